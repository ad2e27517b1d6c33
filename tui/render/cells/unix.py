"""The terminal that the program was started in, where there is termios."""

import asyncio
import os
import select
import signal
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tui.core import limits
from tui.render.cells.renderer import ENTER, LEAVE
from tui.render.link import LinkDriver

_INPUT = 0
_OUTPUT = 1
_READ_BYTES = 65536
# How long a terminal that is not reading may keep the program from ending.
_PARTING_SECONDS = 2.0
# Clicks and the wheel, but not movement, which would keep an idle app busy.
_MOUSE_ON = "\x1b[?1000h\x1b[?1006h"
_MOUSE_OFF = "\x1b[?1006l\x1b[?1000l"
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)


class LocalLink:
    def __init__(self, end: Callable[[], None], *, may_suspend: bool = True) -> None:
        self._end = end
        self._may_suspend = may_suspend
        self._driver: LinkDriver | None = None
        self._mouse = True
        self._unsent = bytearray()
        self._has_dropped = False
        self._was_blocking = os.get_blocking(_OUTPUT)
        # The terminal's settings as we found them. They are None unless we have taken it over.
        self._modes: list[Any] | None = None

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(_OUTPUT)
        except OSError:
            return 0, 0
        return columns, rows

    def attach(self, driver: LinkDriver) -> None:
        loop = asyncio.get_running_loop()
        for number in _ENDING_SIGNALS:
            loop.add_signal_handler(number, self._end)
        loop.add_signal_handler(signal.SIGWINCH, driver.resized)
        loop.add_signal_handler(signal.SIGTSTP, self._on_stop_signal)
        loop.add_signal_handler(signal.SIGCONT, self._resume)
        self._driver = driver
        self._modes = termios.tcgetattr(_INPUT)
        self._take_over(driver)

    def _take_over(self, driver: LinkDriver) -> None:
        tty.setraw(_INPUT, termios.TCSANOW)
        asyncio.get_running_loop().add_reader(_INPUT, self._read, driver)
        os.set_blocking(_OUTPUT, False)
        self._write(ENTER + _MOUSE_ON if self._mouse else ENTER)

    def set_mouse(self, *, on: bool) -> None:
        if on != self._mouse:
            self._mouse = on
            self._write(_MOUSE_ON if on else _MOUSE_OFF)

    def suspend(self) -> None:
        """Stops the whole job, as the terminal would on ctrl+z. The shell waits for a launcher script to stop too."""
        self._stop(lambda: os.killpg(os.getpgrp(), signal.SIGTSTP))

    def _on_stop_signal(self) -> None:
        self._stop(lambda: signal.raise_signal(signal.SIGTSTP))

    def _stop(self, send_signal: Callable[[], None]) -> None:
        """Unlike SIGSTOP, the system ignores SIGTSTP where there is no shell to go back to."""
        if not (self._may_suspend and self._modes):
            return
        modes = self._modes
        self.detach()
        loop = asyncio.get_running_loop()
        loop.remove_signal_handler(signal.SIGTSTP)
        send_signal()
        loop.add_signal_handler(signal.SIGTSTP, self._on_stop_signal)
        self._modes = modes
        self._resume()

    def _resume(self) -> None:
        """After any stop, the shell may have reset the terminal, and the window may have changed."""
        if self._driver and self._modes:
            self._take_over(self._driver)
            self._driver.resized()

    def _read(self, driver: LinkDriver) -> None:
        try:
            data = os.read(_INPUT, _READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            driver.feed(data)
        else:
            asyncio.get_running_loop().remove_reader(_INPUT)
            self._end()

    def detach(self) -> None:
        if self._modes is None:
            return
        asyncio.get_running_loop().remove_reader(_INPUT)
        self._has_dropped = False
        self._write(_MOUSE_OFF + LEAVE)
        while self._unsent and select.select([], [_OUTPUT], [], _PARTING_SECONDS)[1]:
            self._write()
        self._unsent.clear()
        asyncio.get_running_loop().remove_writer(_OUTPUT)
        os.set_blocking(_OUTPUT, self._was_blocking)
        with suppress(termios.error):
            # Flushing keeps keys that were never read away from the shell.
            termios.tcflush(_INPUT, termios.TCIFLUSH)
            termios.tcsetattr(_INPUT, termios.TCSANOW, self._modes)
        self._modes = None

    def send(self, text: str) -> None:
        """A terminal that has stopped reading must hold up no guest, so its frames are dropped until it reads again."""
        if len(self._unsent) > limits.BACKLOG:
            self._has_dropped = True
        else:
            self._write(text)

    def _write(self, text: str = "") -> None:
        if not self._modes:
            return
        self._unsent += text.encode(errors="replace")
        try:
            del self._unsent[: os.write(_OUTPUT, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
            self._end()
        loop = asyncio.get_running_loop()
        if self._unsent:
            loop.add_writer(_OUTPUT, self._write)
            return
        loop.remove_writer(_OUTPUT)
        if self._has_dropped and self._driver:
            self._has_dropped = False
            self._driver.repaint()

    def pause_input(self, *, paused: bool) -> None:
        """Keys are taken as they come."""

    def admit_key(self) -> bool:
        return True
