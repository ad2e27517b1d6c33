"""The base of every widget: one reactive value, drawn on a canvas, and sent only where it changed."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.canvas import Canvas
from tui.widgets.line import Line, width
from tui.widgets.look import Look

Value = TypeVar("Value")


class _Strip(Strip):
    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Textual would cache [self] inside self: cyclic garbage with every key.
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def to_strip(line: Line, look: Look, columns: int) -> Strip:
    styles = look.styles
    return _Strip([Segment(look.glyphs(text), styles[ink]) for text, ink in line], columns)


def _changed_width(old: Line, new: Line, columns: int) -> int:
    """How far along a row the change reaches. Textual always writes from a widget's left edge."""
    for before, after in zip(reversed(old), reversed(new), strict=False):
        if before != after:
            if before[1] == after[1]:
                columns -= min(len(text) - len(text.rstrip(" ")) for text, _ in (before, after))
            break
        columns -= width((after,))
    return columns


class Panel(Widget, Generic[Value]):
    """Assigning `value` is the whole diff: an equal value draws nothing."""

    ALLOW_SELECT = False
    INK = "text"

    value: var[Value | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.area = Region()
        self._rows: list[Line] = []
        self._strips: list[Strip] = []
        self._spots: list[tuple[int, int, int, int, object]] = []

    def draw(self, canvas: Canvas, value: Value) -> None:
        raise NotImplementedError

    def place(self, area: Region, look: Look) -> None:
        if (area, look) != (self.area, self.look):
            self.area, self.look = area, look
            self._rows = []
            self._redraw()

    def watch_value(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        columns, rows = self.area.size
        canvas = Canvas(columns, rows, self.INK, blocks=not self.look.ascii)
        if self.value is not None and columns and rows:
            self.draw(canvas, self.value)
        old, self._rows, self._spots = self._rows, canvas.lines(), canvas.spots
        if len(old) != rows:
            self._strips = [to_strip(line, self.look, columns) for line in self._rows]
            self.refresh()
            return
        dirty = []
        for y, (before, line) in enumerate(zip(old, self._rows, strict=True)):
            if before != line:
                self._strips[y] = to_strip(line, self.look, columns)
                dirty.append(Region(0, y, _changed_width(before, line, columns), 1))
        if dirty:
            self.refresh(*dirty)

    def render_lines(self, crop: Region) -> list[Strip]:
        # This skips Textual's borders, padding and colour filters, which cost more than the drawing.
        if crop.size == self.area.size and not crop.offset:
            return self._strips
        return cropped(self._strips, crop, self.area.size)

    def spot_at(self, x: int, y: int) -> object | None:
        x, y = x - self.area.x, y - self.area.y
        hits = (what for left, top, w, h, what in reversed(self._spots) if left <= x < left + w and top <= y < top + h)
        return next(hits, None)


def cropped(strips: list[Strip], crop: Region, size: Size) -> list[Strip]:
    """Exactly the cells asked for, even while a resize has left the strips another size."""
    blank = Strip.blank(size.width)
    return [(strips[y] if y < len(strips) else blank).crop_extend(crop.x, crop.right, None) for y in crop.line_range]
