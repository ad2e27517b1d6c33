"""What Textual writes to a terminal, turned into runs of styled cells for the page's grid."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rich.color import Color
from rich.text import Text

from tui.widgets.line import cells
from tui.widgets.look import Look

# A run is its text and its pen. A patch is a row, a column, and the runs from there on.
Run = tuple[str | tuple[str, ...], str]
Patch = tuple[int, int, list[Run]]

_CURSOR_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
# Textual gives every run its whole style, so only the last sequence before the text counts. A row ends in a
# sequence with no text after it.
_RUN = re.compile(r"(\x1b\[[\d;]*m)*([^\x1b]*)")


def _hex(colour: Color | None) -> str:
    return "" if colour is None or colour.is_default else colour.get_truecolor().hex


@lru_cache(maxsize=1024)
def _pen(escape_sequence: str) -> str:
    """Such as `#ffffff #005f00 bu`, where b is bold and u underlined."""
    spans = Text.from_ansi(f"{escape_sequence}x").spans
    style = spans[0].style if spans else None
    if style is None or isinstance(style, str):
        return "  "
    bold = "b" if style.bold else ""
    underline = "u" if style.underline else ""
    return f"{_hex(style.color)} {_hex(style.bgcolor)} {bold}{underline}"


def _run(escape_sequence: str, text: str) -> Run:
    """Text goes as it is if it has one character to a cell, and otherwise cell by cell."""
    is_simple = text.isascii() or cells(text) == tuple(text)
    return text if is_simple else cells(text), _pen(escape_sequence)


def patches(frame: str) -> Iterator[Patch]:
    _, *pieces = _CURSOR_MOVE.split(frame)
    for index in range(0, len(pieces), 3):
        row, column, painted = pieces[index : index + 3]
        runs = [_run(escape_sequence, text) for escape_sequence, text in _RUN.findall(painted) if text]
        if runs:
            yield int(row) - 1, int(column) - 1, runs


def palette(look: Look) -> dict[str, str]:
    roles = ("table", "text", "dim", "accent", "warn", "bar")
    return {role: _hex(Color.from_ansi(getattr(look.palette, role))) for role in roles}
