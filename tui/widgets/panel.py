"""A line-drawn widget: one reactive value in, cells out."""

from functools import lru_cache
from itertools import groupby
from operator import ne
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.reactive import Reactive, var
from textual.strip import Strip
from textual.widget import Widget

from tui.terminal.internals.memory import LeanStrip
from tui.widgets.canvas import Canvas, Spot
from tui.widgets.line import Line
from tui.widgets.look import Look

if TYPE_CHECKING:
    from tui.app import CardTable

Value = TypeVar("Value")

# Only pictures up to this many cells are kept, so that the cache's count also bounds its bytes.
_CACHED_CELLS = 2000


@lru_cache(maxsize=2048)
def to_strip(line: Line, look: Look, columns: int) -> Strip:
    """Shared, because a strip remembers its escape codes."""
    styles = look.styles
    return LeanStrip([Segment(look.glyphs(text), styles[ink]) for text, ink in line], columns)


class Picture(NamedTuple):
    lines: list[Line]
    spots: list[Spot]
    strips: list[Strip]
    clipped: bool = False


def _draw(kind: "type[Panel[Any]]", value: object, size: Size, look: Look) -> Picture:
    canvas = Canvas(*size, kind.INK, blocks=not look.ascii, touch=look.touch)
    if value is not None and size:
        kind.draw(canvas, value)
    lines = canvas.lines()
    return Picture(lines, canvas.spots, [to_strip(line, look, size.width) for line in lines], canvas.clipped)


# Everyone at a table sees much the same, so it is drawn once.
_draw_once = lru_cache(maxsize=512)(_draw)


class Panel(Widget, Generic[Value]):
    """Assigning `value` is the whole diff: only the rows that differ are repainted. It takes no padding or border."""

    app: "CardTable"
    ALLOW_SELECT = False
    INK = "text"

    value: Reactive[Value | None] = Reactive(None, repaint=False, compute=False)
    # It never scrolls. Textual's own would have the screen laid out again after each change of size.
    virtual_size = var(Size(0, 0), init=False)

    def __init__(self, value: Value | None = None, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.picture = Picture([], [], [])
        self._drawn_for: tuple[Size, Look] | None = None
        self.set_reactive(Panel.value, value)  # type: ignore[misc]

    @classmethod
    def draw(cls, canvas: Canvas, value: Value) -> None:
        """It has no widget to look at, because its picture is shared."""
        raise NotImplementedError

    def rows_wanted(self, columns: int) -> int:
        """Its height, where the stylesheet says `auto`."""
        return 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.rows_wanted(width)

    def _redraw(self, size: Size, look: Look) -> None:
        self._drawn_for = size, look
        self.picture = (_draw_once if size.area <= _CACHED_CELLS else _draw)(type(self), self.value, size, look)

    def watch_value(self) -> None:
        height, least = self.styles.height, self.styles.min_height
        if height and height.is_auto and self.is_mounted:
            wanted = self.rows_wanted(self.outer_size.width or self.app.size.width)
            if max(wanted, int(least.value) if least else 0) != self.outer_size.height:
                self.refresh(repaint=False, layout=True)
        if self._drawn_for is None:
            return
        before, columns, rows = self.picture.lines, self._drawn_for[0].width, list[Region]()
        self._redraw(*self._drawn_for)
        y = 0
        for changed, run in groupby(map(ne, before, self.picture.lines)):
            count = len(list(run))
            rows += [Region(0, y, columns, count)] if changed else []
            y += count
        if rows:
            self.app.repaint(self, rows)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The compositor asks on every update. This skips borders, padding and filters, which cost more than drawing.
        size, look = self.outer_size, self.app.look
        if (size, look) != self._drawn_for:
            self._redraw(size, look)
        if crop.size == size:
            return self.picture.strips
        return [strip.crop(crop.x, crop.right) for strip in self.picture.strips[crop.y : crop.bottom]]

    def spots(self) -> list[Spot]:
        return self.picture.spots

    def on_click(self, event: events.Click) -> None:
        for spot in reversed(self.picture.spots):
            if spot.does and Region(*spot[:4]).contains(event.x, event.y):
                self.clicked(spot.does)
                return

    def clicked(self, action: str) -> None:
        self.app.call_later(self.app.perform, action, self.screen)
