"""Flow control between an app and a far terminal: how fast input may come, and what happens to unread output."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from tui.core.clock import Clock, Timer
from tui.serve import limits
from tui.serve.names import Dismiss
from tui.terminal.driver import ENTER, LEAVE, LinkDriver

_RETRY_SECONDS = 0.5
_RESIZE_SECONDS = 0.1


class Wire(Protocol):
    """What a door provides for each guest."""

    def size(self) -> tuple[int, int]: ...

    def write(self, text: str) -> None: ...

    def unsent(self) -> int:
        """How many written bytes are still on this side."""


class RemoteLink:
    # What takes the far side over, and what gives it back.
    GREETING, GOODBYE = ENTER, LEAVE

    def __init__(self, wire: Wire, clock: Clock, dismiss: Dismiss) -> None:
        self._wire, self._clock, self._dismiss = wire, clock, dismiss
        self._driver: LinkDriver | None = None
        self._early: list[bytes] = []
        self._keys, self._flood = limits.key_bucket(), limits.flood_bucket()
        self._stall: Timer | None = None
        self._resize: Timer | None = None
        # Set once the first frame has gone out.
        self.drawn = asyncio.Event()
        self.on_frame: Callable[[], None] = lambda: None

    def size(self) -> tuple[int, int]:
        return self._wire.size()

    def attach(self, driver: LinkDriver) -> None:
        self._wire.write(self.GREETING)
        self._driver = driver
        driver.keyboard.feed(b"".join(self._early))
        self._early.clear()

    def detach(self) -> None:
        for timer in (self._stall, self._resize):
            if timer:
                timer.cancel()
        if self._driver:
            self._driver = None
            self._wire.write(self.GOODBYE)

    def close(self) -> None:
        """Both lead back here, and such a circle would keep the whole connection until a full collection."""
        self.detach()
        del self._wire, self._dismiss

    def receive(self, data: bytes) -> None:
        now = self._clock.now()
        # Small pieces are read key by key, which is the dearest way, so they count for more.
        if not self._flood.take(now, len(data) + min(len(data), 600) * 15):
            self._dismiss("Too much input at once, so this connection has ended. Your seat is kept.")
        elif self._driver:
            self._driver.keyboard.feed(data)
        else:
            self._early.append(data)

    def set_mouse(self, on: bool) -> None:
        """It stays off: a cut link would leave the guest's terminal reporting it."""

    def suspend(self) -> None:
        """There is no shell to go back to."""

    def admit_key(self) -> bool:
        return self._keys.take(self._clock.now())

    def resized(self) -> None:
        """However fast a window is dragged, it is drawn ten times a second."""
        if self._resize is None:
            self._resize = self._clock.call_later(_RESIZE_SECONDS, self._apply_size)

    def _apply_size(self) -> None:
        self._resize = None
        if self._driver:
            self._driver.resized()

    def send(self, text: str) -> None:
        """Frames for a guest who is not reading are dropped. The screen is sent whole once they read again."""
        if self._driver and not self._stall:
            if self._wire.unsent() > limits.BACKLOG:
                self._wait_for_reader()
            else:
                self._wire.write(text)
                self.drawn.set()
                self.on_frame()

    def _wait_for_reader(self) -> None:
        if self._wire.unsent() > limits.BACKLOG:
            self._stall = self._clock.call_later(_RETRY_SECONDS, self._wait_for_reader)
        elif self._driver:
            self._stall = None
            self._driver.repaint()
