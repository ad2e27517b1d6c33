"""Fitting a list's columns to its room, and drawing a row in them."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Size

from tui.widgets.letters import large_letters
from tui.widgets.line import Line, fit, join, styled, unstyled, width

Row = tuple[Line, ...]

GAP = 2
# A cell of padding on each side, and the scrollbar.
EDGES = 3
_LARGE_HEIGHT = 3


class ListLayout(NamedTuple):
    """How a list is laid out in a terminal. Columns are given by their index."""

    # The part of the window that it may grow into.
    room: Size = Size(0, 0)
    right_aligned: Sequence[int] = ()
    # These get large letters where there is room.
    large: Sequence[int] = ()
    # The most cells that a column may take.
    most_widths: Mapping[int, int] = {}
    chart_width: int = 0
    dial_width: int = 10


class Shape(NamedTuple):
    # 0 for a column that is left out.
    widths: list[int]
    row_height: int = 1
    has_large_letters: bool = False

    @property
    def width(self) -> int:
        return _total(self.widths)


def _total(widths: list[int]) -> int:
    return sum(each + GAP for each in widths if each) - GAP


def _in_large_letters(cell: Line) -> tuple[str, ...]:
    return large_letters(" ".join(unstyled(cell).split()))


def _without_minor(widths: list[int], minor: Sequence[int], layout: ListLayout) -> list[int]:
    """They are left out, in their order, until the rest fit."""
    widths = list(widths)
    for column in minor:
        if column < len(widths) and _total(widths) > layout.room.width - EDGES:
            widths[column] = 0
    return widths


def _squeezed(widths: list[int], room: int) -> list[int]:
    """The widest columns give way first."""
    widths = list(widths)
    for _ in range(_total(widths) - max(room, 0)):
        widths[widths.index(max(widths))] -= 1
    return widths


def _large_widths(widths: list[int], rows: list[Row], layout: ListLayout) -> list[int]:
    widths = list(widths)
    for row in rows:
        for column in layout.large:
            letters = _in_large_letters(row[column])
            if letters:
                widths[column] = max(widths[column], len(letters[0]) + 1)
    return widths


def shape_for(
    rows: list[Row], headings: Row, layout: ListLayout, *, total: int, minor: Sequence[int], may_be_large: bool
) -> Shape:
    """Rows grow with the room, and at last their letters do. `total` counts the rows of the whole list."""
    widths = [max(map(width, column)) for column in zip_longest(headings, *rows, fillvalue=())]
    for column, most in layout.most_widths.items():
        if column < len(widths):
            widths[column] = min(widths[column], most)
    room_for_rows = layout.room.height - 1 if headings else layout.room.height
    height = room_for_rows // max(1, total)
    if may_be_large and layout.large and height >= _LARGE_HEIGHT:
        large_widths = _without_minor(_large_widths(widths, rows, layout), minor, layout)
        if _total(large_widths) <= layout.room.width - EDGES:
            return Shape(large_widths, min(height, _LARGE_HEIGHT + 1), has_large_letters=True)
    widths = _squeezed(_without_minor(widths, minor, layout), layout.room.width - EDGES)
    return Shape(widths, _LARGE_HEIGHT if height >= _LARGE_HEIGHT else 1)


def _cell_line(cell: Line, y: int, shape: Shape, *, large: bool) -> Line:
    letters = _in_large_letters(cell) if large else ()
    if not letters:
        return cell if y == shape.row_height // 2 else ()
    blank_rows = shape.row_height - len(letters)
    if y < blank_rows:
        return ()
    # The style of its longest span stands for it all.
    _, style = max(cell, key=lambda span: len(span[0]))
    return styled(letters[y - blank_rows], style)


def row_line(row: Row, y: int, shape: Shape, layout: ListLayout) -> Line:
    """Line `y` of a row, with its padding."""
    cells = []
    for column, (cell, column_width) in enumerate(zip_longest(row, shape.widths, fillvalue=None)):
        if column_width:
            large = shape.has_large_letters and column in layout.large
            line = fit(_cell_line(cell or (), y, shape, large=large), column_width)
            slack = styled(" " * (column_width - width(line)))
            cells.append(slack + line if column in layout.right_aligned else line + slack)
    return styled(" ") + join(styled(" " * GAP), cells) + styled(" ")
