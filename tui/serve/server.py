"""What every way of connecting shares: the venue, and the open connections."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from rules.messages import Message, msg
from tui.core.collector import Collector
from tui.core.refusal import Refused
from tui.core.slices import let_others_run
from tui.core.text import clean
from tui.people.person import Person
from tui.session.admission import Caller
from tui.session.directory import TableDirectory
from tui.session.gate import Gate
from tui.session.venue import Venue
from tui.words.phrases import Joined

if TYPE_CHECKING:
    from tui.serve.connection import Connection

CLOSED = msg("The host has closed Card Table. Your seat is kept for when it opens again.")
_CLOSING_SECONDS = 15.0

log = logging.getLogger("cardtable")


def log_caller(caller: Caller, what: str, person: Person | None = None) -> None:
    """Nothing that a caller types is logged, since it may be a code. Erasing finds a person's lines by handle."""
    who = f" {person.handle} {person.name!r}" if person else ""
    log.info("%s%s %s", caller.address, who, clean(what))


def log_refusal(caller: Caller, refusal: Refused) -> None:
    """Only its wording is logged, and nothing that is filled into that."""
    reason = refusal.reason.items[0] if isinstance(refusal.reason, Joined) else refusal.reason
    log_caller(caller, f"refused: {reason.text}" if isinstance(reason, Message) else "refused")


class Server:
    def __init__(self, directory: TableDirectory, gate: Gate, flags: dict[str, str]) -> None:
        """`flags` are the preferences that hold for every guest."""
        self.directory = directory
        self.gate = gate
        self.venue = Venue(directory, gate, flags)
        self.connections: dict[Connection, asyncio.Task[None]] = {}
        self.collector = Collector(directory.clock)
        self._arriving = asyncio.Lock()
        # One app closes at a time, for when a link that many share is cut.
        self.closing = asyncio.Lock()

    @asynccontextmanager
    async def turn_to_arrive(self) -> AsyncIterator[None]:
        """One guest logs in, or one app starts, at a time: fifty at once would hold up every table for a second."""
        async with self._arriving:
            await let_others_run()
            yield

    async def wait_to_log_in(self) -> None:
        """The turn is given up at once, since a wrong guess would keep it for as long as it waits at the gate."""
        async with self.turn_to_arrive():
            pass

    async def close(self) -> None:
        for connection in list(self.connections):
            connection.dismiss(CLOSED)
        if self.connections:
            await asyncio.wait(self.connections.values(), timeout=_CLOSING_SECONDS)
