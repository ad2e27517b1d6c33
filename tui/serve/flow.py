"""Flow control between an app and a far terminal: how fast input may come, and what happens to unread output."""

import asyncio
from functools import partial
from typing import Protocol

from rules.messages import msg
from tui.core import limits
from tui.core.clock import Timer
from tui.render.cells.renderer import ENTER, LEAVE
from tui.render.link import LinkDriver
from tui.session.login import Dismiss
from tui.store import Store

_RETRY_SECONDS = 0.5
_RESIZE_SECONDS = 0.1
# The start of each piece of input is parsed key by key, which is the dearest way, so those bytes count for more.
_BYTES_PARSED_AS_KEYS = 600
_EXTRA_COST_OF_A_KEY = 15
_READ_BYTES = 4096

_TOO_MUCH_INPUT = msg("Too much input at once, so this connection has ended. Your seat is kept.")


def read_in_small_pieces(transport: asyncio.BaseTransport) -> None:
    """asyncio would take 256 KB for each key, and give back all but a few bytes.

    Those split the room that the next key needs, so a busy server's heap would grow for as long as it ran.
    asyncio does not document this attribute, so it has a test.
    """
    transport.max_size = _READ_BYTES  # type: ignore[attr-defined]


class Wire(Protocol):
    """What a door provides for each guest."""

    def size(self) -> tuple[int, int]: ...

    def write(self, text: str) -> None: ...

    def unsent(self) -> int:
        """Returns how many written bytes are still on this side."""

    def pause_reading(self, *, paused: bool) -> None: ...


class RemoteLink:
    def __init__(self, wire: Wire, store: Store, dismiss: Dismiss) -> None:
        self._wire = wire
        self._clock = store.clock
        self._database = store.database
        self._dismiss = dismiss
        self._driver: LinkDriver | None = None
        # What was typed before there was a driver to take it.
        self._early_input: list[bytes] = []
        self._input_has_ended = False
        self._key_bucket = limits.key_bucket()
        self._flood_bucket = limits.flood_bucket()
        # Runs while the guest is not reading what is sent.
        self._stall_timer: Timer | None = None
        self._resize_timer: Timer | None = None
        # Set once the first frame has gone out.
        self.drawn = asyncio.Event()

    def size(self) -> tuple[int, int]:
        return self._wire.size()

    def attach(self, driver: LinkDriver) -> None:
        if driver.TAKES_THE_SCREEN:
            self._wire.write(ENTER)
        self._driver = driver
        early_input, self._early_input = self._early_input, []
        driver.feed(b"".join(early_input))
        if driver.TAKES_THE_SCREEN and early_input:
            self.pause_input(paused=False)
        if self._input_has_ended:
            driver.end_input()

    def end_input(self) -> None:
        self._input_has_ended = True
        if self._driver:
            self._driver.end_input()

    def detach(self) -> None:
        # This lets out any frames that are held back.
        self._database.flush()
        for timer in (self._stall_timer, self._resize_timer):
            if timer:
                timer.cancel()
        driver = self._driver
        self._driver = None
        if driver and driver.TAKES_THE_SCREEN:
            self._wire.write(LEAVE)

    def close(self) -> None:
        """The wire and `dismiss` both refer back to this link. Such a cycle would outlive the connection."""
        self.detach()
        del self._wire, self._dismiss

    def receive(self, data: bytes) -> None:
        cost = len(data) + min(len(data), _BYTES_PARSED_AS_KEYS) * _EXTRA_COST_OF_A_KEY
        if not self._flood_bucket.take(self._clock.now(), cost):
            self._dismiss(_TOO_MUCH_INPUT)
        elif self._driver:
            self._driver.feed(data)
        else:
            self._early_input.append(data)
            self.pause_input(paused=sum(map(len, self._early_input)) > limits.WAITING_INPUT)

    def set_mouse(self, *, on: bool) -> None:
        """It stays off: a cut link would leave the guest's terminal reporting it."""

    def suspend(self) -> None:
        """There is no shell to go back to."""

    def pause_input(self, *, paused: bool) -> None:
        self._wire.pause_reading(paused=paused)

    def admit_key(self) -> bool:
        """A line waits for a reader who is behind, since its answer would be dropped."""
        is_behind = self._driver and self._driver.HOLDS_INPUT and self._wire.unsent() > limits.BACKLOG // 2
        return not is_behind and self._key_bucket.take(self._clock.now())

    def resized(self) -> None:
        """However fast a window is dragged, it is drawn ten times a second."""
        if self._resize_timer is None:
            self._resize_timer = self._clock.call_later(_RESIZE_SECONDS, self._apply_size)

    def _apply_size(self) -> None:
        self._resize_timer = None
        if self._driver:
            self._driver.resized()

    def send(self, text: str) -> None:
        """A frame may show a move, so it is held back until all that has been written is on the disk."""
        self._database.when_saved(partial(self._send_now, text))

    def _send_now(self, text: str) -> None:
        """Frames for a guest who is not reading are dropped. The screen is sent whole once they read again."""
        if self._driver is None or self._stall_timer:
            return
        if self._wire.unsent() > limits.BACKLOG:
            self._wait_for_reader()
            return
        self._wire.write(text)
        self.drawn.set()

    def _wait_for_reader(self) -> None:
        if self._wire.unsent() > limits.BACKLOG:
            self._stall_timer = self._clock.call_later(_RETRY_SECONDS, self._wait_for_reader)
        elif self._driver:
            self._stall_timer = None
            self._driver.repaint()
