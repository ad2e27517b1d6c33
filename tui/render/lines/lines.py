"""Turning a link's bytes into whole lines."""

import codecs
import re
from collections import deque
from collections.abc import Callable

from tui.core import limits

# A longer line is refused.
LONGEST_LINE = 1000
_LINES_AHEAD = 2
_LINE_END = re.compile("[\r\n]")
_ERASERS = ("\x7f", "\b")
_CTRL_C, _CTRL_D, _CTRL_U = "\x03", "\x04", "\x15"
# What an arrow key sends, for one.
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[@-~]|O.)?")


class Lines:
    """A far terminal leaves it to us to show what is typed. Then `echo` is given, and lines can be corrected."""

    def __init__(self, *, on_change: Callable[[], None], echo: Callable[[str], None] | None) -> None:
        self.waiting: deque[str] = deque()
        self._input_has_ended = False
        self._unread = ""
        # What is still to be echoed.
        self._shown = ""
        self._on_change = on_change
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._typed = ""
        self._last_character = ""

    @property
    def is_full(self) -> bool:
        return len(self._unread) >= limits.WAITING_INPUT

    @property
    def has_ended(self) -> bool:
        return self._input_has_ended and not self._unread

    def feed(self, data: bytes) -> None:
        text = _ESCAPE_SEQUENCE.sub("", self._decoder.decode(data))
        if self._echo and _CTRL_C in text:
            self._unread = self._typed = ""
            self.waiting.clear()
            self._input_has_ended = True
        elif not (self._input_has_ended or (self._echo and self.is_full)):
            self._unread += text
        self._read_on()

    def take(self) -> str:
        line = self.waiting.popleft()
        self._read_on()
        return line

    def _read_on(self) -> None:
        """It reads only a few lines ahead, so that a long paste costs little at any one time."""
        count = 0
        while count < len(self._unread) and len(self.waiting) < _LINES_AHEAD:
            if len(self._typed) > LONGEST_LINE and self._unread[count] not in "\r\n":
                line_end = _LINE_END.search(self._unread, count)
                count = line_end.start() if line_end else len(self._unread)
                continue
            character = self._unread[count]
            self._take(character)
            self._last_character = character
            count += 1
        self._unread = self._unread[count:]
        if self.has_ended and self._typed:
            # The last line counts, although nothing ends it.
            self.waiting.append(self._typed)
            self._typed = ""
        shown, self._shown = self._shown, ""
        if self._echo and shown:
            self._echo(shown)
        self._on_change()

    def _take(self, character: str) -> None:
        if character == "\n" and self._last_character == "\r":
            return
        if character in "\r\n":
            self._show("\n")
            self.waiting.append(self._typed)
            self._typed = ""
        elif character in _ERASERS:
            self._erase(min(1, len(self._typed)))
        elif character == _CTRL_U:
            self._erase(len(self._typed))
        elif character in (_CTRL_C, _CTRL_D):
            self._typed = self._unread = ""
            self._input_has_ended = True
        elif (character >= " " or character == "\t") and len(self._typed) <= LONGEST_LINE:
            self._typed += character
            self._show(character)

    def _erase(self, count: int) -> None:
        self._typed = self._typed[: len(self._typed) - count]
        self._show("\b \b" * count)

    def _show(self, text: str) -> None:
        self._shown += text

    def end(self) -> None:
        self._input_has_ended = True
        self._read_on()

    def close(self) -> None:
        self._on_change = lambda: None
        self._echo = None
