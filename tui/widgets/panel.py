"""The base of every widget: one reactive value, drawn on a canvas, and sent only where it changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.canvas import Canvas
from tui.widgets.line import Line
from tui.widgets.look import Look

Value = TypeVar("Value")


class _Strip(Strip):
    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Textual would cache [self] inside self: cyclic garbage with every key.
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


@lru_cache(maxsize=4096)
def to_strip(line: Line, look: Look, columns: int) -> Strip:
    """Shared, because a strip remembers its escape codes."""
    styles = look.styles
    return _Strip([Segment(look.glyphs(text), styles[ink]) for text, ink in line], columns)


@lru_cache(maxsize=4096)
def to_ansi(line: Line, look: Look) -> str:
    """What the line's strip would send. A strip is a dozen objects, which slow every garbage collection."""
    styles = look.styles
    return "".join([styles[ink].render(look.glyphs(text)) for text, ink in line])


class Change(NamedTuple):
    """A widget's new row, and where on the screen it starts."""

    x: int
    y: int
    line: Line


class _Picture(NamedTuple):
    lines: list[Line]
    spots: list[tuple[int, int, int, int, object]]


@lru_cache(maxsize=512)
def _drawn(kind: "type[Panel[Any]]", value: object, size: Size, look: Look) -> _Picture:
    """Everyone at a table sees much the same, so it is drawn once."""
    canvas = Canvas(*size, kind.INK, blocks=not look.ascii)
    if value is not None and size:
        kind.draw(canvas, value)
    return _Picture(canvas.lines(), canvas.spots)


class Panel(Widget, Generic[Value]):
    """Assigning `value` is the whole diff: an equal value draws nothing."""

    ALLOW_SELECT = False
    INK = "text"

    value: var[Value | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.area = Region()
        self._picture = _Picture([], [])
        # The rows as `take_changes` last saw them.
        self._taken: list[Line] = []

    @classmethod
    def draw(cls, canvas: Canvas, value: Value) -> None:
        """It has no widget to look at, because its picture is shared."""
        raise NotImplementedError

    def to_draw(self) -> Value | None:
        return self.value

    def place(self, area: Region, look: Look) -> None:
        if (area, look) != (self.area, self.look):
            self.area, self.look = area, look
            self._taken = []
            self._redraw()

    def watch_value(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        self._picture = _drawn(type(self), self.to_draw(), self.area.size, self.look)

    def take_changes(self) -> list[Change]:
        """The rows that differ since the last call. One repaint for a whole screen's is cheaper than one each."""
        lines = self._picture.lines
        old, self._taken = self._taken, lines
        if old is lines or not self.area:
            return []
        x, y, _, _ = self.area
        return [Change(x, y + row, line) for row, line in enumerate(lines) if not old or line != old[row]]

    def render_lines(self, crop: Region) -> list[Strip]:
        # This skips Textual's borders, padding and colour filters, which cost more than the drawing.
        strips = [to_strip(line, self.look, self.area.width) for line in self._picture.lines]
        return strips if crop == self.area.reset_offset else cropped(strips, crop, self.area.size)

    def spot_at(self, x: int, y: int) -> object | None:
        x, y = x - self.area.x, y - self.area.y
        spots = reversed(self._picture.spots)
        hits = (what for left, top, w, h, what in spots if left <= x < left + w and top <= y < top + h)
        return next(hits, None)


def cropped(strips: list[Strip], crop: Region, size: Size) -> list[Strip]:
    """Exactly the cells asked for, even while a resize has left the strips another size."""
    blank = Strip.blank(size.width)
    return [(strips[y] if y < len(strips) else blank).crop_extend(crop.x, crop.right, None) for y in crop.line_range]
