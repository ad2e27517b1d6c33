"""Every use of Textual's private parts. Each has a test, in tests/terminal/test_internals.py or with the page's."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from textual import events
from textual._compositor import ChopsUpdate, Compositor, LayoutUpdate, ReflowResult
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_remove import AwaitRemove
from textual.binding import ActiveBinding, Binding
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import MountError, Widget


@lru_cache(maxsize=512)
def key_name(character: str) -> str:
    """What a binding calls this character: `?` is `question_mark`."""
    return _character_to_key(character)


_divide = Strip.divide


def _divide_without_a_cycle(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    # Textual would cache [strip] inside the strip: cyclic garbage with every key.
    cuts = list(cuts)
    return [strip] if cuts == [strip.cell_length] else _divide(strip, cuts)


Strip.divide = _divide_without_a_cycle  # type: ignore[method-assign, assignment]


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


def bind(node: DOMNode, binding: Binding) -> None:
    """For keys that are not known when the class is made. Only an app has a public way."""
    node._bindings._add_binding(binding)


def active_bindings(screen: Screen[Any], only: str | None = None) -> dict[str, ActiveBinding]:
    """The screen's `active_bindings` for one key, or for those with a description. To ask about all is slow."""
    found: dict[str, ActiveBinding] = {}
    app, chain = screen.app, [(node, bindings.key_to_bindings) for node, bindings in screen._modal_binding_chain]
    described = (each.key for _, keys in chain for same in keys.values() for each in same if each.description)
    wanted = {only} if only else set(described)
    for node, keys in chain:
        for key in filter(wanted.__contains__, keys):
            for binding in keys[key]:
                if key in found and (found[key].binding.priority or not binding.priority):
                    continue
                if (state := app._check_action_state(binding.action, node)) is not False:
                    found[key] = ActiveBinding(node, binding, bool(state), binding.tooltip)
    return found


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


def take_apart(node: object) -> None:
    """Free at once what a widget or an app that has ended holds in circles."""
    parts = vars(node).copy()
    vars(node).clear()
    for styles in parts.get("_component_styles", {}).values():
        if styles.node is not None:
            take_apart(styles.node)
    for part in parts.values():
        if isinstance(part, LRUCache | StylesCache):
            part.clear()
        elif isinstance(part, Stylesheet | Compositor) or (
            # One that was never mounted is never removed either.
            isinstance(part, Widget) and vars(part).get("_is_mounted") is False
        ):
            take_apart(part)


def on_show(screen: Screen[Any]) -> list[tuple[Widget, Region]]:
    """Where each widget was last painted, in reading order."""
    shown = ((widget, region) for widget, (region, _) in screen._compositor.visible_widgets.items())
    return sorted(shown, key=lambda pair: (pair[1].y, pair[1].x))


# A row, a column, and what is painted from there on.
Patch = tuple[int, int, Strip]


def _patches(update: object) -> Iterator[Patch]:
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


_parsed: dict[tuple[object, ...], list[RuleSet]] = {}


class _SharedStylesheet(Stylesheet):
    """Parsing is most of an app's start and a fifth of its memory, and gives every guest the same rules."""

    def _parse_rules(self, css: str, *details: Any, **named: Any) -> list[RuleSet]:
        key = (css, *details, *named.values(), *self._variables.values())
        if key not in _parsed:
            _parsed[key] = super()._parse_rules(css, *details, **named)
        return _parsed[key]


class LeanScreen(Screen[None], inherit_bindings=False):
    """A screen that is styled and painted once as it opens, where Textual would do each twice."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self.stack_updates > 0

    def _compositor_refresh(self) -> None:
        # In a batch, as at the start, the frame would be made and thrown away.
        if not self.app._batch_count:
            super()._compositor_refresh()


class _Backdrop(Screen[None]):
    """The bottom of the stack. It is never seen, so it is never laid out."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        pass


def _is_at_rest(widget: Widget) -> bool:
    busy = widget._repaint_required or widget._layout_required or widget._refresh_styles_required
    return not (busy or widget._scroll_required or widget._message_queue.qsize()) and all(
        map(_is_at_rest, widget._nodes)
    )


class LeanApp(App[None]):
    """An app that can share a process with hundreds of others."""

    def __init__(self, on_crash: Callable[[Exception], None], **options: Any) -> None:
        super().__init__(**options)
        self._on_crash = on_crash
        # Told of every widget that is removed.
        self.on_removed: Callable[[list[Widget]], None] | None = None
        # Takes what is painted, in place of a terminal.
        self.on_painted: Callable[[Iterable[Patch]], None] | None = None
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())
        # Each would add a widget to every screen of every guest.
        self._disable_tooltips = self._disable_notifications = True
        self._frame: list[tuple[Widget, list[Region]]] | None = None

    def repaint(self, widget: Widget, rows: list[Region]) -> None:
        """`widget.refresh`, for one with no border or padding, and by the shorter way within `one_frame`."""
        if self._frame is None:
            widget.refresh(*rows)
        else:
            self._frame.append((widget, rows))

    @contextmanager
    def one_frame(self) -> Iterator[None]:
        """Have the compositor paint as this ends, if nothing else is under way.

        Otherwise each widget's change reaches it by three messages and a timer, which is a third of a move's cost.
        """
        changes = self._frame = []
        try:
            yield
        finally:
            self._frame = None
        screen = self.screen
        if self._batch_count or self._message_queue.qsize() or screen._dirty_widgets or not _is_at_rest(screen):
            for widget, rows in changes:
                widget.refresh(*rows)
            return
        compositor = screen._compositor
        for widget, rows in changes:
            if widget in compositor.visible_widgets:
                region, clip = compositor.visible_widgets[widget]
                compositor._dirty_regions.update(
                    filter(None, [clip.intersection(row.translate(region.offset)) for row in rows])
                )
        screen._compositor_refresh()

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    def on_load(self) -> None:
        # From Python 3.12, Textual has just made the whole loop's tasks eager, and with those asyncssh's logins hang.
        asyncio.get_running_loop().set_task_factory(None)

    def on_ready(self) -> None:
        # The first frame would otherwise wait for the frame timer's first tick.
        self.screen._on_timer_update()

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        # Our screens are opaque. Textual would still repaint the top one whenever the one below it stirs.
        return []

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        if self.on_painted is None:
            super()._display(screen, renderable)
        elif not self._batch_count:
            self.on_painted(_patches(renderable))
            self.post_display_hook()

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        if self.on_removed:
            widgets = [widget for node in nodes for widget in node.walk_children(Widget, with_self=True)]
            self.on_removed([*widgets, *(bar for widget in widgets for bar in widget._get_virtual_dom())])
        return super()._prune(*nodes, parent=parent)

    def _set_pointer_shape(self, shape: str) -> None:
        """Textual would send a sequence that older terminals print, and that ends in a bell character."""

    def _handle_exception(self, error: Exception) -> None:
        # Textual would render every frame's locals: slow on a shared loop, and they hold hands and seeds.
        # A guest may be dismissed in mid-action, and an app that is closing refuses to mount anything.
        if self._exit and isinstance(error, MountError):
            return
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
            self._on_crash(error)
        self._return_code = 1
        self._close_messages_no_wait()
