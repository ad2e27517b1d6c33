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

from tui.terminal.driver import ENTER, LEAVE, LinkDriver

_INPUT, _OUTPUT = 0, 1
# Clicks and the wheel, but not movement, which would keep an idle app busy.
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
_ENDING = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)


class LocalLink:
    def __init__(self, end: Callable[[], None], *, may_suspend: bool = True) -> None:
        self._end, self._may_suspend = end, may_suspend
        self._driver: LinkDriver | None = None
        self._mouse = True
        self._modes: list[Any] | None = None

    def size(self) -> tuple[int, int]:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(_OUTPUT)
            return columns, rows
        return 0, 0

    def attach(self, driver: LinkDriver) -> None:
        loop = asyncio.get_running_loop()
        for number in _ENDING:
            loop.add_signal_handler(number, self._end)
        loop.add_signal_handler(signal.SIGWINCH, driver.resized)
        loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        loop.add_signal_handler(signal.SIGCONT, self._resume)
        self._driver = driver
        self._modes = termios.tcgetattr(_INPUT)
        self._take_over(driver)

    def _take_over(self, driver: LinkDriver) -> None:
        tty.setraw(_INPUT, termios.TCSANOW)
        asyncio.get_running_loop().add_reader(_INPUT, self._read, driver)
        self.send(ENTER + _MOUSE_ON * self._mouse)

    def set_mouse(self, on: bool) -> None:
        if on != self._mouse:
            self._mouse = on
            self.send(_MOUSE_ON if on else _MOUSE_OFF)

    def suspend(self) -> None:
        if not (self._may_suspend and self._modes):
            return
        modes = self._modes
        self.detach()
        os.kill(os.getpid(), signal.SIGSTOP)
        self._modes = modes
        self._resume()

    def _resume(self) -> None:
        """After any stop, the shell may have reset the terminal, and the window may have changed."""
        if self._driver and self._modes:
            self._take_over(self._driver)
            self._driver.resized()

    def _read(self, driver: LinkDriver) -> None:
        try:
            data = os.read(_INPUT, 65536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            driver.keyboard.feed(data)
        else:
            asyncio.get_running_loop().remove_reader(_INPUT)
            self._end()

    def detach(self) -> None:
        if self._modes is None:
            return
        asyncio.get_running_loop().remove_reader(_INPUT)
        self.send(_MOUSE_OFF + LEAVE)
        with suppress(termios.error):
            # Flushing keeps keys that were never read away from the shell.
            termios.tcflush(_INPUT, termios.TCIFLUSH)
            termios.tcsetattr(_INPUT, termios.TCSANOW, self._modes)
        self._modes = None

    def send(self, text: str) -> None:
        data = text.encode(errors="replace") if self._modes else b""
        while data:
            try:
                data = data[os.write(_OUTPUT, data) :]
            except BlockingIOError:
                select.select([], [_OUTPUT], [])
            except OSError:
                self._end()
                return

    def admit_key(self) -> bool:
        return True
