"""Plain lines on this program's own input and output, which may be a terminal, a pipe or a file."""

import asyncio
import os
import signal
import threading
from contextlib import suppress

from tui.render.lines.lines import LONGEST_LINE
from tui.render.lines.renderer import LineDriver
from tui.render.link import LinkDriver


class StdioLink:
    """It reads a line only when one is wanted, so that a long file is not held in memory."""

    def __init__(self) -> None:
        self._driver: LinkDriver | None = None
        self._is_reading = False
        # With no buffer, it takes nothing that is meant for whatever runs next.
        self._input = open(0, "rb", buffering=0, closefd=False)  # noqa: SIM115

    def size(self) -> tuple[int, int]:
        return 0, 0

    def attach(self, driver: LinkDriver) -> None:
        assert isinstance(driver, LineDriver)
        self._driver = driver
        driver.renderer.ask_for_a_line = self._ask_for_a_line
        # Left to asyncio, ctrl+c cancels a task, which Textual may swallow. Windows has nothing better.
        with suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, driver.app.leave)

    def detach(self) -> None:
        self._driver = None

    def _ask_for_a_line(self) -> None:
        if not self._is_reading:
            self._is_reading = True
            # No one way of waiting for input works for terminals, pipes and files on every system.
            threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        data = b""
        with suppress(OSError):
            data = self._input.readline(4 * LONGEST_LINE)
        # The loop may have closed meanwhile.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._deliver, data)

    def _deliver(self, data: bytes) -> None:
        self._is_reading = False
        if self._driver and data:
            self._driver.feed(data)
        elif self._driver:
            self._driver.end_input()

    def send(self, text: str) -> None:
        try:
            with open(1, "wb", closefd=False) as output:
                output.write(text.replace("\n", os.linesep).encode())
        except OSError:
            # Whoever was reading has gone.
            if self._driver:
                self._driver.app.leave()

    def set_mouse(self, *, on: bool) -> None:
        """There is none."""

    def suspend(self) -> None:
        """The terminal does that itself."""

    def admit_key(self) -> bool:
        return True
