"""What every way of connecting shares: the tables, the gate, the names and the open connections."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.collector import Collector
from tui.core.text import clean
from tui.players.codes import any_code
from tui.serve.directory import TableDirectory
from tui.serve.gate import Gate
from tui.serve.guest import Caller
from tui.serve.names import Names
from tui.session.bookmarks import Bookmarks

if TYPE_CHECKING:
    from tui.serve.connection import Connection

CLOSED = msg("The host has closed Card Table. Your seat is kept for when it opens again.")
_CLOSING_SECONDS = 15.0
_LONGEST_NAME_LOGGED = 40

log = logging.getLogger("cardtable")


def log_caller(caller: Caller, what: str) -> None:
    # A code that was typed as a name would let in whoever reads the log.
    name = "(a code)" if any_code(caller.name) else caller.name[:_LONGEST_NAME_LOGGED]
    log.info("%s %r %s", caller.address, name, clean(what))


class Server:
    def __init__(self, directory: TableDirectory, gate: Gate, flags: dict[str, str]) -> None:
        self.directory = directory
        self.gate = gate
        # The preferences that hold for every guest.
        self.flags = flags
        self.names = Names(directory)
        self.connections: dict[Connection, asyncio.Task[None]] = {}
        self.bookmarks = Bookmarks(directory.clock)
        self.collector = Collector(directory.clock)
        # One app starts at a time: fifty at once would hold up every table for a second.
        self.starting = asyncio.Lock()
        # And one closes at a time, for when a link that many share is cut.
        self.closing = asyncio.Lock()

    async def close(self) -> None:
        for connection in list(self.connections):
            connection.dismiss(CLOSED)
        if self.connections:
            await asyncio.wait(self.connections.values(), timeout=_CLOSING_SECONDS)
