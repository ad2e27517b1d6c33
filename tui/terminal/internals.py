"""Every use of Textual's private parts. tests/terminal/test_internals.py has a test for each."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual.app import App


class LeanApp(App[None]):
    def __init__(self, on_crash: Callable[[Exception], None], **options: Any) -> None:
        super().__init__(**options)
        self._on_crash = on_crash
        # Each would add a widget to every screen of every guest.
        self._disable_tooltips = self._disable_notifications = True

    def on_load(self) -> None:
        # From Python 3.12, Textual has just made the whole loop's tasks eager, and with those asyncssh's logins hang.
        asyncio.get_running_loop().set_task_factory(None)

    def _set_pointer_shape(self, shape: str) -> None:
        """Textual would send a sequence that older terminals print, and that ends in a bell character."""

    def _handle_exception(self, error: Exception) -> None:
        # Textual would render every frame's locals: slow on a shared loop, and they hold hands and seeds.
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
            self._on_crash(error)
        self._return_code = 1
        self._close_messages_no_wait()
