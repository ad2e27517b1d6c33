"""The base of most widgets: one reactive value in, cells out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from rich.segment import Segment
from textual import events
from textual.dom import DOMNode
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive, var
from textual.strip import Strip
from textual.widget import Widget

from tui.values import Value
from tui.widgets.canvas import Canvas, Effect, Target
from tui.widgets.internals import SharedProcessApp
from tui.widgets.line import Line
from tui.widgets.look import Look

Kind = TypeVar("Kind", bound=Value)

# Only pictures up to this many cells are kept, so that the cache's count also bounds its bytes.
_MOST_CACHED_CELLS = 2000


class _Row(Strip):
    """A strip that keeps none of its pieces.

    Textual's would keep itself as its only piece, and so outlive its cache until a full collection. And the pieces
    round a flying card are never wanted twice.
    """

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else Strip(self, self.cell_length).divide(cuts)


@lru_cache(maxsize=512)
def to_strip(line: Line, look: Look, columns: int) -> Strip:
    """Strips are shared between apps, because each remembers its escape codes."""
    styles = look.styles
    return _Row([Segment(look.glyphs(text), styles[style]) for text, style in line], columns)


@lru_cache(maxsize=32)
def felt(look: Look, columns: int) -> Strip:
    """An empty row. It is cut at the same places in each frame, so it does keep its pieces."""
    return Strip(to_strip(((" " * columns, "text"),), look, columns), columns)


class Picture(Struct, frozen=True):
    lines: list[Line]
    targets: list[Target]
    strips: list[Strip]
    clipped: bool = False


def _draw(panel: "type[Panel[Any]]", value: Value | None, effect: Effect | None, size: Size, look: Look) -> Picture:
    canvas = Canvas(size, look, style=panel.BACKGROUND, effect=effect)
    if value is not None and size:
        panel.draw(canvas, value)
    lines = canvas.lines()
    strips = [to_strip(line, look, size.width) for line in lines]
    return Picture(lines, canvas.targets, strips, clipped=canvas.clipped)


# Everyone at a table sees much the same, so it is drawn once for them all.
_draw_cached = lru_cache(maxsize=128)(_draw)


class DrawnApp(SharedProcessApp):
    """All that a widget knows of its app."""

    @property
    def look(self) -> Look:
        raise NotImplementedError

    async def perform(self, action: str, node: DOMNode) -> None:
        """Run the action of something that was clicked."""
        raise NotImplementedError

    def request_update(self) -> None:
        """Have the screen present its values again."""
        raise NotImplementedError


class ValueWidget(Widget, Generic[Kind], inherit_css=False):
    """A widget that shows the value in the slot named by its id."""

    app: DrawnApp
    ALLOW_SELECT = False

    value: Reactive[Kind | None] = Reactive(None, repaint=False, compute=False)

    def targets(self) -> list[Target]:
        """Its parts that can be clicked, with regions counted from its own corner."""
        return []

    def on_click(self, event: events.Click) -> None:
        for target in reversed(self.targets()):
            if target.region.contains(event.x, event.y):
                self.clicked(target.action)
                return

    def clicked(self, action: str) -> None:
        self.app.call_later(self.app.perform, action, self.screen)


class Panel(ValueWidget[Kind]):
    """It shows a new `value` or `effect` at the next `repaint`. A panel takes no padding or border."""

    BACKGROUND = "text"
    # The kinds of moment that it shows in motion.
    EFFECTS: ClassVar[tuple[str, ...]] = ()

    effect: Reactive[Effect | None] = Reactive(None, repaint=False, compute=False)
    # A panel never scrolls. Textual's own would have the screen laid out again after each change of size.
    virtual_size = var(Size(0, 0), init=False)

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.picture = Picture([], [], [])
        self._drawn_for: tuple[Size, Look] | None = None
        self._has_changed = False

    @classmethod
    def draw(cls, canvas: Canvas, value: Kind) -> None:
        """A class method, because its picture is shared with other guests' widgets."""
        raise NotImplementedError

    def rows_wanted(self, columns: int) -> int:
        """Its height, where the stylesheet says `auto`."""
        return 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.rows_wanted(width)

    def centre_of(self, index: int | None) -> Offset:
        """Where on the screen a card flies to, for the part with this index or else for the whole."""
        return centre(self.region)

    def watch_value(self) -> None:
        self._has_changed = True

    def watch_effect(self) -> None:
        self._has_changed = True

    @staticmethod
    def repaint(panels: "Iterable[Panel[Any]]") -> None:
        """Show what has changed in the panels of one screen, drawing each only once."""
        changed = [panel for panel in panels if panel._has_changed]
        resized = [panel for panel in changed if panel._needs_another_height()]
        for panel in changed:
            panel._has_changed = False
            if resized:
                # The layout may change the size of any of them, so they are drawn after it.
                panel._drawn_for = None
                panel.refresh(layout=panel in resized)
            else:
                panel._repaint_changed_rows()

    def _needs_another_height(self) -> bool:
        height = self.styles.height
        if not (height and height.is_auto and self.is_mounted):
            return False
        least = int(self.styles.min_height.value) if self.styles.min_height else 0
        wanted = self.rows_wanted(self.outer_size.width or self.app.size.width)
        return max(wanted, least) != self.outer_size.height

    def _redraw(self, size: Size, look: Look) -> None:
        draw = _draw_cached if size.area <= _MOST_CACHED_CELLS else _draw
        self.picture = draw(type(self), self.value, self.effect, size, look)
        self._drawn_for = (size, look)

    def _repaint_changed_rows(self) -> None:
        if self._drawn_for is None:
            return
        size, look = self._drawn_for
        old_lines = self.picture.lines
        self._redraw(size, look)
        for has_changed, run in groupby(range(size.height), lambda y: self.picture.lines[y] != old_lines[y]):
            if has_changed:
                rows = list(run)
                self.refresh(Region(0, rows[0], size.width, len(rows)))

    def render_lines(self, crop: Region) -> list[Strip]:
        # The compositor asks on every update. This skips borders, padding and filters, which cost more than drawing.
        size = self.outer_size
        if (size, self.app.look) != self._drawn_for:
            self._redraw(size, self.app.look)
        if crop.size == size:
            return self.picture.strips
        return [strip.crop(crop.x, crop.right) for strip in self.picture.strips[crop.y : crop.bottom]]

    def targets(self) -> list[Target]:
        return self.picture.targets


def centre(region: Region) -> Offset:
    x, y = region.center
    return Offset(int(x), int(y))
