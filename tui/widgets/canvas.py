"""A grid of cells to draw on."""

from itertools import groupby
from typing import NamedTuple

from tui.widgets.line import Line, cells, fit, inked, join, width


class Spot(NamedTuple):
    """A rectangle, the action that a click in it runs, and what a screen reader calls it.

    People's text never goes in an action.
    """

    x: int
    y: int
    width: int
    height: int
    does: str
    name: Line = ()


class Canvas:
    def __init__(self, columns: int, rows: int, ink: str = "text", *, blocks: bool = True, touch: bool = False) -> None:
        self.width, self.height = columns, rows
        # Whether pictures can be made of half blocks.
        self.blocks, self.touch = blocks, touch
        self._cells = [[" "] * columns for _ in range(rows)]
        self._inks = [[ink] * columns for _ in range(rows)]
        # Whether anything did not fit, and was lost.
        self.clipped = False
        # Later ones lie on top.
        self.spots: list[Spot] = []

    def spot(self, x: int, y: int, columns: int, rows: int, does: str, name: Line = ()) -> None:
        self.spots.append(Spot(x, y, columns, rows, does, name))

    def describe(self, *lines: Line) -> None:
        """What a screen reader says of it all."""
        self.spot(0, 0, self.width, self.height, "", join(inked(" "), lines))

    def put(self, x: int, y: int, text: str, ink: str = "text") -> int:
        """Draw text, clipped to the canvas. Returns the column after it."""
        parts = cells(text)
        end = x + len(parts)
        self.clipped |= (x < 0 or end > self.width or not 0 <= y < self.height) and bool(text.strip())
        if 0 <= y < self.height and end > 0 and x < self.width:
            if x < 0 or end > self.width:
                parts = tuple(part if width(((part, ink),)) == 1 else " " for part in parts)
                parts, x = parts[max(0, -x) : self.width - x], max(0, x)
            self._cells[y][x : x + len(parts)] = parts
            self._inks[y][x : x + len(parts)] = [ink] * len(parts)
        return end

    def write(self, x: int, y: int, line: Line) -> int:
        self.clipped |= width(line) > self.width - x
        for text, ink in fit(line, self.width - x):
            x = self.put(x, y, text, ink)
        return x

    def centre(self, y: int, line: Line, x: int = 0, columns: int | None = None) -> None:
        self.write(x + max(0, ((columns or self.width) - width(line)) // 2), y, line)

    def frame(self, x: int, y: int, columns: int, rows: int, ink: str, *, heavy: bool = False) -> None:
        """A box, filled in."""
        first, second, third, fourth, level, side = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"
        self.put(x, y, first + level * (columns - 2) + second, ink)
        for row in range(y + 1, y + rows - 1):
            self.put(x, row, side + " " * (columns - 2) + side, ink)
        self.put(x, y + rows - 1, third + level * (columns - 2) + fourth, ink)

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """It must fit."""
        self.clipped |= other.clipped
        for row in range(other.height):
            self._cells[y + row][x : x + other.width] = other._cells[row]
            self._inks[y + row][x : x + other.width] = other._inks[row]

    def lines(self) -> list[Line]:
        rows: list[Line] = []
        for row, inks in zip(self._cells, self._inks, strict=True):
            if inks and inks.count(inks[0]) == len(inks):
                rows.append((("".join(row), inks[0]),))
                continue
            spans, at = [], 0
            for ink, run in groupby(inks):
                end = at + len(list(run))
                spans.append(("".join(row[at:end]), ink))
                at = end
            rows.append(tuple(spans))
        return rows
