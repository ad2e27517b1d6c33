"""A guest's terminal, at the far end of an SSH channel."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from tui.room import limits
from tui.terminal.driver import ENTER, LEAVE, LinkDriver

# More unsent bytes than this, and the guest has stopped reading.
_BACKLOG = 256 * 1024
_RETRY_SECONDS = 0.5
_RESIZE_SECONDS = 0.1


def unsent(connection: asyncssh.SSHServerConnection) -> int:
    """Bytes that TCP has not taken. A stall there never reaches the channel, and asyncssh has no public way to ask."""
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0


class ChannelLink:
    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], dismiss: Callable[[str], None]) -> None:
        self._channel, self._dismiss = channel, dismiss
        self._connection = channel.get_extra_info("connection")
        self._driver: LinkDriver | None = None
        self._early = b""
        self._keys, self._bytes, self._flood = (
            limits.key_bucket(),
            limits.byte_bucket(),
            limits.flood_bucket(),
        )
        self._stall: asyncio.TimerHandle | None = None
        self._resize: asyncio.TimerHandle | None = None
        # Set once the first frame has gone out.
        self.drawn = asyncio.Event()

    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def attach(self, driver: LinkDriver) -> None:
        # No mouse: a cut link would leave the guest's terminal reporting it.
        self.write(ENTER)
        self._driver = driver
        driver.keyboard.feed(self._early)

    def detach(self) -> None:
        for timer in (self._stall, self._resize):
            if timer:
                timer.cancel()
        if self._driver:
            self._driver = None
            self.write(LEAVE)

    def receive(self, data: bytes) -> None:
        now = time.monotonic()
        if not self._flood.take(now, len(data)):
            self._dismiss("Too much input at once, so this connection has ended. Your seat is kept.")
        elif not self._bytes.take(now, len(data)):
            return
        elif self._driver:
            self._driver.keyboard.feed(data)
        else:
            self._early = (self._early + data)[:256]

    def admit_key(self) -> bool:
        return self._keys.take(time.monotonic())

    def resized(self) -> None:
        """However fast a window is dragged, it is drawn ten times a second."""
        if self._resize is None:
            self._resize = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._apply_size)

    def _apply_size(self) -> None:
        self._resize = None
        if self._driver:
            self._driver.resized()

    def send(self, text: str) -> None:
        """Frames for a guest who is not reading are dropped. The screen is sent whole once they read again."""
        if self._driver and not self._stall:
            if self._backed_up():
                self._wait_for_reader()
            else:
                self.write(text)
                self.drawn.set()

    def _backed_up(self) -> bool:
        return self._channel.get_write_buffer_size() + unsent(self._connection) > _BACKLOG

    def _wait_for_reader(self) -> None:
        self._stall = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._wait_for_reader)
        if self._driver and not self._backed_up():
            self._stall.cancel()
            self._stall = None
            self._driver.repaint()

    def write(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))
