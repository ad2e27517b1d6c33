"""Every use of Textual's private parts. Each has a test in tests/render/cells/test_internals.py that needs it."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual._compositor import Compositor, ReflowResult
from textual._styles_cache import StylesCache
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import MountError, Widget

_parsed_rules: dict[tuple[object, ...], list[RuleSet]] = {}


class _SharedStylesheet(Stylesheet):
    """Parsing is most of an app's start and over a third of its memory, and gives every guest the same rules."""

    def _parse_rules(self, css: str, *details: Any, **options: Any) -> list[RuleSet]:
        key = (css, *details, *options.values(), *self._variables.values())
        if key not in _parsed_rules:
            _parsed_rules[key] = super()._parse_rules(css, *details, **options)
        return _parsed_rules[key]


class _RepaintingCompositor(Compositor):
    """Asking where a widget is can quietly redo the map of the screen.

    Textual's next layout then sees no change, and leaves the old picture in the terminal. So we compare with the map
    as it was last laid out.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last_laid_out = self._full_map

    def reflow(self, parent: Widget, size: Size) -> ReflowResult:
        if self._full_map != self._last_laid_out:
            self._full_map = self._last_laid_out
            self._dirty_regions.add(size.region)
        result = super().reflow(parent, size)
        self._last_laid_out = self._full_map
        self._full_map_invalidated = False
        return result


class RepaintingScreen(Screen[None], inherit_bindings=False):
    """A screen that never misses a change of layout, and leaves nothing behind."""

    def __init__(self, *, classes: str) -> None:
        super().__init__(classes=classes)
        self._compositor = _RepaintingCompositor()

    def on_unmount(self) -> None:
        # This cache of a method keeps the drawn rows of the last 1,024 widgets, long after they have gone.
        StylesCache.get_inner_outer.cache_clear()


class SharedProcessApp(App[None]):
    """An app that can share a process, and an event loop, with hundreds of others."""

    def __init__(self, on_crash: Callable[[Exception], None], **options: Any) -> None:
        super().__init__(**options)
        self._on_crash = on_crash
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())
        # We show neither, and each would add a widget to every screen, even one that is never drawn.
        self._disable_tooltips = self._disable_notifications = True

    def on_load(self) -> None:
        # From Python 3.12, Textual has just made the whole loop's tasks eager, and with those asyncssh's logins hang.
        asyncio.get_running_loop().set_task_factory(None)

    def _set_pointer_shape(self, shape: str) -> None:
        """Textual would send a sequence that older terminals print, and that ends in a bell character."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual would render every frame's locals, which is slow on a shared loop. They also hold hands and seeds."""
        # A guest may be dismissed in mid-action, and an app that is closing refuses to mount anything.
        if self._exit and isinstance(error, MountError):
            return
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
            self._on_crash(error)
        self._return_code = 1
        self._close_messages_no_wait()
