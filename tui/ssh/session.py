"""One guest's session: a shortcut answered, or the app run until they leave."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Protocol

import asyncssh

from tui.app import CardTable
from tui.room.door import Door, seat_code
from tui.room.hall import Hall
from tui.room.visit import Guest, Visit
from tui.ssh import shortcuts
from tui.ssh.channel import ChannelLink
from tui.ssh.login import Login
from tui.terminal.abilities import abilities
from tui.text import clean

_LONGEST_START = 1.0
# How long a client has to close its end once its session is over.
_GOODBYE_SECONDS = 2.0

log = logging.getLogger("cardtable")


class House(Protocol):
    hall: Hall
    door: Door
    flags: dict[str, str]
    sessions: dict["Session", asyncio.Task[None]]
    starting: asyncio.Lock

    def note(self, login: Login, what: str) -> None: ...
    def stirred(self, departure: bool = False) -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, house: House, login: Login) -> None:
        self._house, self._login = house, login
        self._command = ""
        self._app: CardTable | None = None
        # Set when the session must end, to what the guest is told.
        self._farewell: str | None = None
        self._status = 0

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._link = ChannelLink(chan, self.dismiss)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._command = command.strip()
        return True

    def session_started(self) -> None:
        # Textual finds "the" app through context variables, so each guest needs a context of their own.
        self._house.sessions[self] = asyncio.get_running_loop().create_task(self._serve(), context=Context())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._house.stirred()
        try:
            self._link.receive(data)
        except Exception as error:
            self._crashed(error)
            self.dismiss("")

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._link.resized()

    def eof_received(self) -> bool:
        self.dismiss("")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.dismiss("")

    def dismiss(self, farewell: str) -> None:
        if self._farewell is None:
            self._farewell = farewell
            if self._app:
                self._app.leave()

    def _crashed(self, error: Exception) -> None:
        log.error("%s %r hit a bug", self._login.address, self._login.user, exc_info=error)
        self._farewell, self._status = (
            "Sorry: Card Table hit a bug. Your seat is kept, so just connect again.",
            1,
        )

    async def _serve(self) -> None:
        try:
            await self._answer()
        except ValueError as refusal:
            self._house.note(self._login, f"refused {self._command[:40]!r}: {refusal}")
            self._status = 1
            with suppress(BrokenPipeError):
                self._channel.write_stderr(f"{clean(str(refusal))}\r\n".encode())
        except Exception as error:
            self._crashed(error)
        finally:
            if self._farewell:
                self._link.write(f"{self._farewell}\r\n")
            self._channel.exit(self._status)
            asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, self._login.connection.abort)
            del self._house.sessions[self]

    async def _answer(self) -> None:
        house, login, (first, *rest) = self._house, self._login, self._command.split() or [""]
        if first.lower() == "export":
            record = shortcuts.export(rest, login.user, login.ssh_key, house.hall)
            self._link.write(record.replace("\n", "\r\n") if self._channel.get_terminal_type() else record)
            return
        code = seat_code(self._command)
        opening = shortcuts.opening("" if code else self._command, house.hall)
        if self._channel.get_terminal_type() is None:
            raise ValueError("Card Table needs a terminal: add -t, as in ssh -t ...")
        guest = Guest(house.hall, house.door, login.user, login.ssh_key, self.dismiss, code)
        visit = Visit(house.hall.store, house.hall.clock, house.flags, guest)
        try:
            await self._run_app(visit, opening)
        finally:
            self._app = None
            self._link.detach()
            house.door.leave(visit.who, self.dismiss)
            house.stirred(departure=True)
            house.note(login, f"left as {visit.name}" if visit.who else "left")
            # Apps that overlap each put back the other's capture of these.
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        if guest.code and visit.who and house.hall.unfinished(visit.who):
            self._link.write(f"To get your seat back, connect again and type this code: {guest.code}\r\n")

    async def _run_app(self, visit: Visit, opening: Callable[[CardTable], None] | None) -> None:
        # One start at a time: fifty at once would hold up every table for a second.
        async with self._house.starting:
            if self._farewell is not None:
                return
            self._house.note(self._login, f"joined with {self._login.ssh_key or 'no key'}")
            app = self._app = CardTable(visit, abilities(self._environment()), self._link, opening, self._crashed)
            running = asyncio.create_task(app.run_async())
            running.add_done_callback(lambda _: self._link.drawn.set())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._link.drawn.wait(), _LONGEST_START)
        try:
            await running
        finally:
            app.stand_up()

    def _environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        environment = {key.decode(errors="replace"): value.decode(errors="replace") for key, value in sent.items()}
        return environment | {"TERM": self._channel.get_terminal_type() or ""}
