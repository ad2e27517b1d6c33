"""One Textual driver for every terminal, near or far. A `Link` carries its bytes."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from tui.terminal.abilities import clamped
from tui.terminal.internals.keys import key_name
from tui.terminal.keyboard import Keyboard
from tui.terminal.presses import Click, Held, Input, Pasted
from tui.terminal.widths import anchored

# The alternate screen, no cursor, marked pastes, no wrapping; and back.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?2004l\x1b[?1049l\x1b[?25h"


class Link(Protocol):
    def size(self) -> tuple[int, int]: ...

    def attach(self, driver: "LinkDriver") -> None:
        """Take over the terminal, and pass its input to the driver."""

    def detach(self) -> None:
        """Put the terminal back as it was. It may be called twice."""

    def send(self, text: str) -> None: ...

    def set_mouse(self, on: bool) -> None:
        """Whether the terminal reports clicks, or keeps them for selecting text."""

    def suspend(self) -> None:
        """Give the terminal back to the shell until `fg`, where there is one."""

    def admit_key(self) -> bool:
        """False while keys come faster than this link may send them."""


class LinkDriver(Driver):
    def __init__(
        self, link: Link, typing: Callable[[], bool], at_a_table: Callable[[], bool], app: App[Any], **options: Any
    ) -> None:
        super().__init__(app, debug=False, mouse=False, size=clamped(*link.size()))
        self._link, self._owner = link, app
        self._last_write = 0
        self.keyboard = Keyboard(asyncio.get_running_loop(), self._deliver, typing, at_a_table)

    def _deliver(self, given: Input) -> None:
        if not self._link.admit_key() and given != ("ctrl+c", None):
            return
        post = self._owner.post_message
        self._last_write = 0
        if given == ("ctrl+z", None):
            self._link.suspend()
        elif isinstance(given, Pasted):
            post(events.Paste(given.text))
        elif isinstance(given, Held):
            self._owner.call_later(
                self._owner.notify, "a held key counts once: pause between presses", severity="warning"
            )
        elif isinstance(given, Click):
            for kind in (events.MouseDown, events.MouseUp):
                post(kind(None, given.x, given.y, 0, 0, 1, False, False, False))
        else:
            post(events.Key(key_name(given.key) if len(given.key) == 1 else given.key, given.character))

    def resized(self) -> None:
        self._last_write = 0
        size = Size(*clamped(*self._link.size()))
        if size == self._owner.size:
            # It may have been another size meanwhile, and lost what was on it.
            self.repaint()
        self._owner.post_message(events.Resize(size, size))

    def repaint(self) -> None:
        self._last_write = 0
        self._owner.post_message(events.Key("ctrl+l", None))

    def write(self, data: str) -> None:
        # Textual paints a new screen twice over. Once is enough for a slow link.
        repeated, self._last_write = hash(data) == self._last_write, hash(data)
        if repeated and data != "\a":
            return
        # Every row is placed by a cursor move. In a window that has just shrunk, line feeds would scroll.
        self._link.send(anchored(data.replace("\n", "")))

    def start_application_mode(self) -> None:
        self._link.attach(self)

    def disable_input(self) -> None:
        self.keyboard.close()

    def stop_application_mode(self) -> None:
        self._link.detach()
