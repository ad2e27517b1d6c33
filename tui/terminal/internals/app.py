"""An app that can share a process with hundreds of others."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from textual.app import App
from textual.await_remove import AwaitRemove
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import MountError, Widget

from tui.terminal.internals import memory  # noqa: F401
from tui.terminal.internals.painting import LeanScreen, Patch, is_at_rest, patches

_parsed: dict[tuple[object, ...], list[RuleSet]] = {}


class _SharedStylesheet(Stylesheet):
    """Parsing is most of an app's start and a fifth of its memory, and gives every guest the same rules."""

    def _parse_rules(self, css: str, *details: Any, **named: Any) -> list[RuleSet]:
        key = (css, *details, *named.values(), *self._variables.values())
        if key not in _parsed:
            _parsed[key] = super()._parse_rules(css, *details, **named)
        return _parsed[key]


class _Backdrop(Screen[None]):
    """The bottom of the stack. It is never seen, so it is never laid out."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        pass


class LeanApp(App[None]):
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
        screen = cast(LeanScreen, self.screen)
        if self._batch_count or self._message_queue.qsize() or screen._dirty_widgets or not is_at_rest(screen):
            for widget, rows in changes:
                widget.refresh(*rows)
            return
        compositor = screen._compositor
        screen.covered = not compositor._dirty_regions
        for widget, rows in changes:
            if widget in compositor.visible_widgets:
                region, clip = compositor.visible_widgets[widget]
                compositor._dirty_regions.update(
                    filter(None, [clip.intersection(row.translate(region.offset)) for row in rows])
                )
        screen._compositor_refresh()
        screen.covered = False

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
            self.on_painted(patches(renderable))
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
