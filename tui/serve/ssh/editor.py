"""Editing and recalling a line at a far terminal, by asyncssh's editor."""

import re
from collections.abc import Callable
from typing import Any

from tui.render.lines.lines import LONGEST_LINE
from tui.render.link import AppLink
from tui.serve.ssh.internals import SharingEditor

_LINES_RECALLED = 50
# The editor would type the end of a key that it does not know, such as Page Up.
_UNKNOWN_KEY = re.compile(r"\x1b\[(?![A-DHF]|[134]~)[0-?]*[@-~]")


def _erase_word(line: str, cursor: int) -> tuple[str, int]:
    before = re.sub(r"\S*$", "", line[:cursor].rstrip(), count=1)
    return before + line[cursor:], len(before)


class LineEditor:
    def __init__(
        self, link: AppLink, terminal: str, on_line: Callable[[str], None], on_end: Callable[[], None]
    ) -> None:
        ends: Any = _Ends(link, on_line, on_end)
        self._editor = SharingEditor(
            chan=ends,
            session=ends,
            line_echo=True,
            history_size=_LINES_RECALLED,
            max_line_length=LONGEST_LINE + 1,
            term_type=terminal,
            width=link.size()[0],
        )
        self._editor.register_key("\x17", _erase_word)

    def type(self, keys: str) -> None:
        self._editor.process_input(_UNKNOWN_KEY.sub("", keys), None)

    def write(self, text: str) -> None:
        self._editor.process_output(text)

    def set_width(self, columns: int) -> None:
        self._editor.set_width(columns)


class _Ends:
    """What the editor takes for its channel and its session. The real channel carries bytes, through flow control."""

    def __init__(self, link: AppLink, on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
        self._link = link
        self._on_line = on_line
        self.soft_eof_received = on_end

    def write(self, text: str) -> None:
        if text:
            self._link.send(text)

    def data_received(self, line: str, datatype: None) -> None:
        self._on_line(line.removesuffix("\n"))

    def break_received(self, milliseconds: int) -> None:
        self.soft_eof_received()
