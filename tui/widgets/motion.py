"""How a terminal shows a moment: a few frames, in which panels get an effect and a card may fly."""

from collections.abc import Callable
from typing import Any, Protocol, cast

from textual.geometry import Offset, Size
from textual.widget import Widget

from tui.core.clock import Timer
from tui.values import Moment, Spot
from tui.widgets.canvas import Canvas, Effect
from tui.widgets.card_faces import draw_back, draw_card
from tui.widgets.panel import Panel, ValueWidget
from tui.widgets.sizes import is_compact, is_large

_FRAME_SECONDS = 0.06
_FRAMES = {
    "deal": 3,
    "draw": 3,
    "right": 3,
    "sum": 4,
    "pair": 4,
    "miss": 4,
    "pass": 5,
    "wrong": 5,
    "suspense": 8,
    "win": 10,
    "celebration": 14,
    "solved": 24,
}


class MovingScreen(Protocol):
    """The screen that a motion plays on."""

    slots: dict[str, ValueWidget[Any]]

    def after(self, seconds: float, callback: Callable[[], None]) -> Timer: ...


class Motion:
    def __init__(self, screen: MovingScreen, *, may_animate: Callable[[], bool]) -> None:
        self._may_animate = may_animate
        self._screen = screen
        self._moment: Moment | None = None
        # Where a card flies from and to.
        self._path: tuple[Offset, Offset] | None = None
        self._timer: Timer | None = None

    def follow(self, moment: Moment | None) -> None:
        """Start on a new moment, unless the pace is instant or the server is busy. The caller repaints."""
        if moment == self._moment:
            return
        self.stop()
        self._moment = moment
        if moment and self._may_animate():
            start = self._locate(moment.source)
            end = self._locate(moment.target)
            self._path = None if start is None or end is None else (start, end)
            self._show_frame(moment, 1)

    def stop(self) -> None:
        if self._timer is None:
            return
        self._timer.cancel()
        self._timer = None
        for panel in self._panels():
            panel.effect = None
            if isinstance(panel, Flyer):
                panel.hide()

    def _panels(self) -> list[Panel[Any]]:
        return list(cast(Widget, self._screen).walk_children(Panel))

    def _locate(self, place: Spot | None) -> Offset | None:
        """None also before the screen has been laid out."""
        widget = self._screen.slots.get(place.slot) if place else None
        if place and isinstance(widget, Panel) and widget.outer_size:
            return widget.centre_of(place.index)
        return None

    def _show_frame(self, moment: Moment, frame: int) -> None:
        progress = frame / (_FRAMES[moment.kind] + 1)
        for panel in self._panels():
            if moment.kind in panel.EFFECTS:
                panel.effect = Effect(moment.kind, progress)
            elif isinstance(panel, Flyer) and self._path:
                start, end = self._path
                panel.show_at(moment, start.blend(end, progress))
        self._timer = self._screen.after(_FRAME_SECONDS, lambda: self._advance(moment, frame + 1))

    def _advance(self, moment: Moment, frame: int) -> None:
        # The motion may have been stopped while this call was in the screen's queue.
        if self._timer is None or moment is not self._moment:
            return
        if frame > _FRAMES[moment.kind]:
            self.stop()
        else:
            self._show_frame(moment, frame)
        Panel.repaint(self._panels())


def _card_size(window: Size) -> Size:
    if is_large(window):
        return Size(11, 9)
    return Size(5, 3) if is_compact(window) else Size(7, 5)


class Flyer(Panel[Moment]):
    """It lies over the other widgets, and is hidden while nothing flies."""

    DEFAULT_CSS = "Flyer { layer: overlay; position: absolute; display: none; }"

    def show_at(self, moment: Moment, middle: Offset) -> None:
        window = self.app.size
        size = _card_size(window)
        x = min(middle.x - size.width // 2, window.width - size.width)
        # The card keeps clear of the key bar.
        y = min(middle.y - size.height // 2, window.height - size.height - 2)
        self.value = moment
        self.styles.offset = (max(0, x), max(0, y))
        if not self.display:
            self.styles.width, self.styles.height = size
            self.display = True

    def hide(self) -> None:
        if self.display:
            self.display = False

    @classmethod
    def draw(cls, canvas: Canvas, value: Moment) -> None:
        if value.card:
            draw_card(canvas, canvas.size.region, value.card)
        else:
            draw_back(canvas, canvas.size.region)
