"""Rows of text in aligned columns."""

from collections.abc import Iterable
from itertools import zip_longest

from tui.widgets.line import Line, width

Row = tuple[Line, ...]


def natural_widths(rows: Iterable[Row]) -> list[int]:
    return [max(map(width, column)) for column in zip_longest(*rows, fillvalue=())]


def squeezed(widths: list[int], room: int, gap: int) -> list[int]:
    """The widest columns give way first. An empty one takes no gap."""
    widths = list(widths)
    for _ in range(sum(size + gap for size in widths if size) - gap - max(room, 0)):
        widths[widths.index(max(widths))] -= 1
    return widths
