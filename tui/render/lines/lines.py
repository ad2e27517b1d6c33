"""Turning a link's bytes into whole lines."""

import codecs
import re
from collections import deque
from collections.abc import Callable
from typing import Protocol

from tui.core import limits

# A longer line is refused.
LONGEST_LINE = 1000
_LINES_AHEAD = 2
# An editor may redraw the whole line for one key, so it is given only this many at a time.
_EDITED_AT_ONCE = 128
_LINE_END = re.compile("\r\n|[\r\n]")
_CTRL_C = "\x03"
# What an arrow key sends, for one.
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[@-~]|O.)?")


class Editor(Protocol):
    def type(self, keys: str) -> None: ...

    def write(self, text: str) -> None:
        """Above any half-typed line, which is then shown again."""

    def set_width(self, columns: int) -> None: ...


# Given what to call with each line, and what at the end of the input.
NewEditor = Callable[[Callable[[str], None], Callable[[], None]], Editor]


class Lines:
    def __init__(self, *, on_change: Callable[[], None], new_editor: NewEditor | None = None) -> None:
        self.waiting: deque[str] = deque()
        self.editor = new_editor(self.waiting.append, self._give_up) if new_editor else None
        self._on_change = on_change
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._input_has_ended = False
        self._unread = ""
        # The start of a line, where there is no editor to hold it.
        self._typed = ""
        self._follows_a_return = False

    @property
    def is_full(self) -> bool:
        return len(self._unread) >= limits.WAITING_INPUT

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    @property
    def has_ended(self) -> bool:
        return self._input_has_ended and not self._unread

    def feed(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        if self._follows_a_return:
            text = text.removeprefix("\n")
        self._follows_a_return = text.endswith("\r")
        if self.editor and _CTRL_C in text:
            self.waiting.clear()
            self._give_up()
        elif not (self._input_has_ended or (self.editor and self.is_full)):
            self._unread += text
        self.read_on()

    def _give_up(self) -> None:
        self._unread = self._typed = ""
        self._input_has_ended = True

    def take(self) -> str:
        line = self.waiting.popleft()
        self.read_on()
        return line

    def read_on(self) -> None:
        """It reads only a little ahead, so that a long paste costs little at any one time."""
        if self._unread and len(self.waiting) < _LINES_AHEAD:
            most = _EDITED_AT_ONCE if self.editor else len(self._unread)
            end = _LINE_END.search(self._unread)
            if end and end.start() <= most:
                text, self._unread = self._unread[: end.start()] + "\r", self._unread[end.end() :]
            else:
                text, self._unread = self._unread[:most], self._unread[most:]
            self._type(text)
        if self.has_ended and self._typed:
            # The last line counts, although nothing ends it.
            self._type("\r")
        self._on_change()

    def _type(self, text: str) -> None:
        if self.editor:
            self.editor.type(text)
            return
        self._typed = (self._typed + text.removesuffix("\r"))[: LONGEST_LINE + 1]
        if text.endswith("\r"):
            self.waiting.append(_ESCAPE_SEQUENCE.sub("", self._typed))
            self._typed = ""

    def end(self) -> None:
        self._input_has_ended = True
        self.read_on()

    def close(self) -> None:
        self._on_change = lambda: None
        self.editor = None
