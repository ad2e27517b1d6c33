"""Layout, and what the compositor has painted."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rich.control import Control
from textual import events
from textual._compositor import ChopsUpdate, Compositor, LayoutUpdate, ReflowResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

_reflow = Compositor.reflow


def _reflow_missing_nothing(compositor: Compositor, parent: Widget, size: Size) -> ReflowResult:
    # Asking where a widget is can quietly redo the map. The next layout then sees no change, and paints nothing.
    laid_out = vars(compositor).get("_laid_out", compositor._full_map)
    if laid_out != compositor._full_map:
        compositor._full_map = laid_out
        compositor._dirty_regions.add(size.region)
    result = _reflow(compositor, parent, size)
    vars(compositor).update(_laid_out=compositor._full_map, _full_map_invalidated=False)
    return result


Compositor.reflow = _reflow_missing_nothing  # type: ignore[method-assign, assignment]


# The compositor builds a cursor move for every piece that it writes.
Control.move_to = lru_cache(maxsize=2048)(Control.move_to)  # type: ignore[method-assign]


def on_show(screen: Screen[Any]) -> list[tuple[Widget, Region]]:
    """Where each widget was last painted, in reading order."""
    shown = ((widget, region) for widget, (region, _) in screen._compositor.visible_widgets.items())
    return sorted(shown, key=lambda pair: (pair[1].y, pair[1].x))


# A row, a column, and what is painted from there on.
Patch = tuple[int, int, Strip]


def patches(update: object) -> Iterator[Patch]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            x = update.region.x
            for strip in strips:
                yield y, x, strip
                x += strip.cell_length
    elif isinstance(update, ChopsUpdate):
        for y, start, stop in update.spans:
            for end, (x, chop) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if chop is not None and x < stop and end > start:
                    yield y, x, chop


class LeanScreen(Screen[None], inherit_bindings=False):
    """A screen that is styled and painted once as it opens, where Textual would do each twice."""

    # True while only rows that widgets wholly cover are being painted.
    covered = False

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self.stack_updates > 0

    def _compositor_refresh(self) -> None:
        # In a batch, as at the start, the frame would be made and thrown away.
        if not self.app._batch_count:
            super()._compositor_refresh()


def is_at_rest(widget: Widget) -> bool:
    busy = widget._repaint_required or widget._layout_required or widget._refresh_styles_required
    return not (busy or widget._scroll_required or widget._message_queue.qsize()) and all(
        map(is_at_rest, widget._nodes)
    )
