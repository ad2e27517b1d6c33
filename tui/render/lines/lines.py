"""Turning a link's bytes into whole lines."""

import codecs
import re
from collections import deque
from collections.abc import Callable

# A longer line is refused.
LONGEST_LINE = 1000
_ERASERS = ("\x7f", "\b")
_CTRL_C, _CTRL_D, _CTRL_U = "\x03", "\x04", "\x15"
# What an arrow key sends, for one.
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[@-~]|O.)?")


class Lines:
    """A far terminal leaves it to us to show what is typed. Then `echo` is given, and lines can be corrected."""

    def __init__(self, *, on_change: Callable[[], None], echo: Callable[[str], None] | None) -> None:
        self.waiting: deque[str] = deque()
        self.has_ended = False
        self._on_change = on_change
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._typed = ""
        self._last_character = ""

    def feed(self, data: bytes) -> None:
        for character in _ESCAPE_SEQUENCE.sub("", self._decoder.decode(data)):
            self._take(character)
            self._last_character = character
        self._on_change()

    def _take(self, character: str) -> None:
        if self.has_ended or (character == "\n" and self._last_character == "\r"):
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
            self._typed = ""
            self.end()
        elif (character >= " " or character == "\t") and len(self._typed) <= LONGEST_LINE:
            self._typed += character
            self._show(character)

    def _erase(self, count: int) -> None:
        self._typed = self._typed[: len(self._typed) - count]
        self._show("\b \b" * count)

    def _show(self, text: str) -> None:
        if self._echo:
            self._echo(text)

    def end(self) -> None:
        """The last line counts, although nothing ends it."""
        if self._typed:
            self.waiting.append(self._typed)
            self._typed = ""
        self.has_ended = True
        self._on_change()

    def close(self) -> None:
        self._on_change = lambda: None
        self._echo = None
