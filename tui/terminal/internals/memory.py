"""Keeping a guest's memory small, and free of circles that only a full collection would undo."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from rich.segment import Segment
from textual._animator import Animator
from textual._compositor import Compositor
from textual._styles_cache import StylesCache
from textual.cache import FIFOCache, LRUCache
from textual.css.styles import RenderStyles
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.strip import Strip
from textual.widget import Widget

_divide = Strip.divide


def _divide_without_a_cycle(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    # Textual would cache [strip] inside the strip: cyclic garbage with every key.
    cuts = list(cuts)
    return [strip] if cuts == [strip.cell_length] else _divide(strip, cuts)


Strip.divide = _divide_without_a_cycle  # type: ignore[method-assign, assignment]


class LeanStrip(Strip):
    """Textual gives each strip seven caches, and most of ours use none. These are made when first asked for."""

    __slots__ = ()

    def __init__(self, segments: list[Segment], cell_length: int) -> None:
        self._segments, self._cell_length = segments, cell_length
        self._render_cache = self._link_ids = self._cell_count = None

    def __getattr__(self, name: str) -> FIFOCache[Any, Any]:
        # This raises for a name that is no slot.
        setattr(self, name, cache := FIFOCache[Any, Any](4))
        return cache


def uncache_cell_styles(table: Any) -> None:
    """DataTable has an `lru_cache` on a method, which would keep closed apps alive."""
    table._get_styles_to_render_cell = lru_cache(maxsize=0)(table._get_styles_to_render_cell.__wrapped__)


def shrink_caches(table: Any) -> None:
    """DataTable would keep a thousand lines, which is megabytes for each guest who scrolls one."""
    for cache in (table._line_cache, table._row_render_cache, table._cell_render_cache):
        cache.maxsize = 160


_clear = LRUCache.clear


def _clear_without_cycles(cache: LRUCache[Any, Any]) -> None:
    # Its entries are linked in a ring, which only a full collection would free.
    for link in cache._cache.values():
        link.clear()
    _clear(cache)


LRUCache.clear = _clear_without_cycles  # type: ignore[method-assign, assignment]


class _ComponentStyles(dict[str, RenderStyles]):
    """Each is in a circle with a node of its own. Textual drops them whenever it restyles or removes their widget."""

    def clear(self) -> None:
        for styles in self.values():
            vars(styles.node).clear()
        super().clear()


_style_components = Stylesheet._process_component_classes


def _style_components_without_cycles(stylesheet: Stylesheet, node: DOMNode) -> None:
    if node._get_component_classes() and not node._component_styles:
        node._component_styles = _ComponentStyles()
    _style_components(stylesheet, node)


Stylesheet._process_component_classes = _style_components_without_cycles  # type: ignore[method-assign, assignment]


def take_apart(node: object) -> None:
    """Free at once what a widget or an app that has ended holds in circles."""
    parts = vars(node).copy()
    vars(node).clear()
    for part in parts.values():
        if isinstance(part, LRUCache | StylesCache | _ComponentStyles):
            part.clear()
        elif isinstance(part, Stylesheet | Compositor | Driver | Animator) or (
            # One that was never mounted is never removed either.
            isinstance(part, Widget) and vars(part).get("_is_mounted") is False
        ):
            take_apart(part)
