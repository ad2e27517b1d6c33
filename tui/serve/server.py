"""What all the doors lead to."""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from contextlib import nullcontext, suppress
from contextvars import Context
from typing import Any

from tui.app import CardTable, Opening
from tui.core.text import clean
from tui.players.codes import any_code
from tui.serve.collector import Collector
from tui.serve.flow import RemoteLink, Wire
from tui.serve.gate import Gate
from tui.serve.guest import Caller, GuestVisit
from tui.serve.hall import Hall
from tui.serve.names import Names
from tui.terminal.abilities import Abilities

CLOSED = "The host has closed Card Table. Your seat is kept for when it opens again."
_LONGEST_START = 1.0
_CLOSING_SECONDS = 15.0

log = logging.getLogger("cardtable")


def log_caller(caller: Caller, what: str) -> None:
    log.info("%s %r %s", caller.address, "(a code)" if any_code(caller.name) else caller.name[:40], clean(what))


class Server:
    def __init__(self, hall: Hall, gate: Gate, flags: dict[str, str]) -> None:
        self.hall, self.gate, self.flags = hall, gate, flags
        self.names = Names(hall)
        self.collector = Collector(hall.clock, lambda: len(self.stays))
        # One start at a time: fifty at once would hold up every table for a second.
        self.starting = asyncio.Lock()
        # And one closing, for when a link that many share is cut.
        self.closing = asyncio.Lock()
        self.stays: dict[Stay, asyncio.Task[None]] = {}

    async def close(self) -> None:
        for stay in list(self.stays):
            stay.dismiss(CLOSED)
        if self.stays:
            await asyncio.wait(self.stays.values(), timeout=_CLOSING_SECONDS)


class Stay:
    """One connection's time on the server, whatever door it came through."""

    LINK = RemoteLink

    def __init__(self, server: Server, caller: Caller, wire: Wire) -> None:
        self.caller = caller
        self.link = self.LINK(wire, server.hall.clock, self.dismiss)
        self.link.on_frame = server.collector.sweep_soon
        # Set when the stay must end, to what the guest is told.
        self.farewell: str | None = None
        self.crashed = False
        self._server = server
        self._dismissed = asyncio.Event()

    def begin(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        # Textual finds "the" app through context variables, so each guest needs a context of their own.
        task = self._server.stays[self] = asyncio.get_running_loop().create_task(work(), context=Context())
        task.add_done_callback(lambda _: self._finish())

    def _finish(self) -> None:
        del self._server.stays[self]
        self.dismiss("")
        self.link.close()

    def receive(self, data: bytes) -> None:
        if self.farewell is not None:
            return
        try:
            self.link.receive(data)
        except Exception as error:
            self.dismiss("")
            self.crash(error)

    def dismiss(self, farewell: str) -> None:
        if self.farewell is None:
            self.farewell = farewell
            self._dismissed.set()

    def crash(self, error: Exception) -> None:
        log.error("%s %r hit a bug", self.caller.address, self.caller.name, exc_info=error)
        self.farewell, self.crashed = "Sorry: Card Table hit a bug. Your seat is kept, so just connect again.", True

    def _new_visit(self) -> GuestVisit:
        server = self._server
        return GuestVisit(server.hall, server.names, server.gate, self.caller, self.dismiss, server.flags)

    def _new_app(self, visit: GuestVisit, abilities: Abilities, opening: Opening | None) -> CardTable:
        return CardTable(visit, abilities, self.link, opening, self.crash)

    async def play(self, abilities: Abilities, opening: Opening | None) -> None:
        """Run the app until the guest leaves or is dismissed."""
        server, visit = self._server, self._new_visit()
        await visit.arrive()
        async with server.starting:
            if self.farewell is not None:
                visit.end()
                return
            log_caller(self.caller, f"joined with {self.caller.key or 'no key'}")
            app = self._new_app(visit, abilities, opening)
            app.on_removed = server.collector.retire
            running = asyncio.create_task(app.run_async())
            running.add_done_callback(lambda _: self.link.drawn.set())
            with suppress(TimeoutError):
                await asyncio.wait_for(self.link.drawn.wait(), _LONGEST_START)
        dismissed = asyncio.create_task(self._dismissed.wait())
        try:
            await asyncio.wait((running, dismissed), return_when=asyncio.FIRST_COMPLETED)
            async with server.closing if not running.done() else nullcontext():
                app.leave()
                await running
        finally:
            dismissed.cancel()
            app.stand_up()
            self.link.detach()
            visit.end()
            server.collector.retire([app], departure=True)
            log_caller(self.caller, f"left as {visit.player.name}" if visit.player.name else "left")
            # Apps that overlap each put back the other's capture of these.
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        if visit.code_to_note and (visit.first_chair() or visit.history(1, 0)):
            reminder = f"To get your seat and your record back, connect again with this code: {visit.seat_code}"
            self.farewell = "\n".join(filter(None, (reminder, self.farewell)))
