"""Plain lines on this program's own input and output, which may be a terminal, a pipe or a file."""

import asyncio
import os
import queue
import signal
import sys
import threading
from contextlib import suppress

from tui.render.lines.lines import LONGEST_LINE
from tui.render.lines.renderer import LineDriver
from tui.render.lines.teller import PROMPT
from tui.render.link import LinkDriver

_SETTLING_SECONDS = 1.0
_MOST_UNWRITTEN = 1000


def _write_out(text: str) -> None:
    with open(1, "wb", closefd=False) as output:
        output.write(text.replace("\n", os.linesep).encode())


class StdioLink:
    """It reads a line only when one is wanted, so that a long file is not held in memory."""

    def __init__(self, *, is_a_hosts: bool) -> None:
        """A host's terminal must hold up no guest. So a thread writes to it, and unread lines are dropped."""
        self._unwritten: queue.Queue[str] | None = queue.Queue(_MOST_UNWRITTEN) if is_a_hosts else None
        if self._unwritten:
            threading.Thread(target=self._keep_writing, args=(self._unwritten,), daemon=True).start()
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
            data = self._read_line()
        # The loop may have closed meanwhile.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._deliver, data)

    def _read_line(self) -> bytes:
        return self._input.readline(4 * LONGEST_LINE)

    def _deliver(self, data: bytes) -> None:
        self._is_reading = False
        if self._driver and data:
            self._driver.feed(data)
        elif self._driver:
            self._driver.end_input()

    def send(self, text: str) -> None:
        if self._unwritten is None:
            self._write(text)
        else:
            with suppress(queue.Full):
                self._unwritten.put_nowait(text)

    def _keep_writing(self, unwritten: "queue.Queue[str]") -> None:
        while True:
            with suppress(OSError):
                _write_out(unwritten.get())

    def _write(self, text: str) -> None:
        try:
            _write_out(text)
        except OSError:
            # Whoever was reading has gone.
            if self._driver:
                self._driver.app.leave()

    def pause_input(self, *, paused: bool) -> None:
        """It reads only when it is asked."""

    def set_mouse(self, *, on: bool) -> None:
        """There is none."""

    def suspend(self) -> None:
        """The terminal does that itself."""

    def admit_key(self) -> bool:
        return True


class ReadlineLink(StdioLink):
    """A terminal at which readline edits and recalls lines. Making one raises ImportError where there is none."""

    def __init__(self, *, is_a_hosts: bool) -> None:
        import readline
        import termios

        super().__init__(is_a_hosts=is_a_hosts)
        self._half_typed = readline.get_line_buffer
        # The program may end while readline has the terminal.
        self._modes = termios.tcgetattr(0)
        self._is_prompting = False
        # Clear from when a line is asked for until readline has changed the terminal's modes.
        self._is_settled = threading.Event()
        self._is_settled.set()
        readline.set_startup_hook(self._is_settled.set)

    def _ask_for_a_line(self) -> None:
        if not self._is_reading:
            # Textual has put its own there, and `input` then leaves readline out.
            sys.stdout = sys.__stdout__
            sys.stderr = sys.__stderr__
            self._is_prompting = True
            self._is_settled.clear()
        super()._ask_for_a_line()

    def _read_line(self) -> bytes:
        try:
            return f"{input(PROMPT)}\n".encode(errors="replace")
        except UnicodeDecodeError:
            return "\ufffd\n".encode()
        except EOFError:
            return b""
        finally:
            self._is_prompting = False

    def send(self, text: str) -> None:
        """News goes above the line that is being typed."""
        if self._is_prompting:
            # Some versions still have the line before, with its end.
            typed = self._half_typed()
            text = f"\n{text}{PROMPT}" + ("" if typed.endswith("\n") else typed)
        super().send(text)

    def detach(self) -> None:
        super().detach()
        import termios

        self._is_settled.wait(_SETTLING_SECONDS)
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, self._modes)
