"""One connection's time on the server, whatever door it came through."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from rules.messages import msg
from tui.app.abilities import Abilities
from tui.app.card_table import CardTable
from tui.app.home import Home
from tui.app.navigator import Opening
from tui.app.renderer import Renderer
from tui.core import limits
from tui.core.clock import Timer
from tui.render.cells.renderer import Cells
from tui.render.lines.lines import NewEditor
from tui.render.lines.renderer import PlainLines, Typist
from tui.serve.flow import RemoteLink, Wire
from tui.serve.server import Server, log, log_caller
from tui.session.admission import Caller
from tui.session.door import Door
from tui.session.login import Login
from tui.session.session import Session
from tui.words.phrases import Joined, Text
from tui.words.wording import Reader

# The next guest's app waits no longer than this for this one's first frame.
_LONGEST_START_SECONDS = 1.0
# An app that takes longer than this to close is waiting for something, such as its turn at the gate.
_LONGEST_CLOSE_SECONDS = 2.0
_TOO_SLOW = msg("Nothing was typed in time. Connect again.")


def _release_streams() -> None:
    """An app captures these, and holds on to whatever it found there. That must not be another guest's app."""
    sys.stdout = sys.__stdout__
    sys.stderr = sys.__stderr__


class Connection:
    def __init__(self, server: Server, caller: Caller, wire: Wire) -> None:
        self.caller = caller
        self.link = RemoteLink(wire, server.directory.store, self.dismiss)
        # What the guest is told at the end. It is None until the connection must end.
        self.farewell: Text | None = None
        self.crashed = False
        # Made once the door knows what they have come with.
        self.login: Login | None = None
        # Whom the farewell, and any refusal, is worded for.
        self.reader = Reader()
        # Whether plain lines have been asked for, and how they are then typed.
        self.wants_lines = False
        self.typist = Typist.FAR
        self.new_editor: NewEditor | None = None
        self._server = server
        self._gate_timer: Timer | None = None
        self._dismissed = asyncio.Event()
        # The app, from when it starts until it is told to leave.
        self._running_app: CardTable | None = None

    def begin(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        # Textual finds "the" app through context variables, so each guest needs a context of their own.
        task = asyncio.get_running_loop().create_task(work(), context=Context())
        self._server.connections[self] = task
        task.add_done_callback(lambda _: self._finish())

    def _finish(self) -> None:
        del self._server.connections[self]
        self.dismiss("")
        self._log_out()
        self.link.close()

    def _log_out(self) -> None:
        login, self.login = self.login, None
        if login:
            login.end()
        if self._gate_timer:
            self._gate_timer.cancel()
            self._gate_timer = None

    def receive(self, data: bytes) -> None:
        if self.farewell is not None:
            return
        try:
            self.link.receive(data)
        except Exception as error:
            self.dismiss("")
            self.crash(error)

    def dismiss(self, farewell: Text) -> None:
        """End the connection. Only the first farewell counts."""
        if self.farewell is None:
            self.farewell = farewell
            self._dismissed.set()
            if app := self._running_app:
                # Its session may be another connection's from now on.
                app.is_leaving = True
                # A busy app would work through all its queued input before any other task could tell it to stop.
                if app.message_queue_size:
                    self._stop_app()

    def _stop_app(self) -> None:
        app = self._running_app
        self._running_app = None
        if app:
            app.leave()

    def crash(self, error: Exception) -> None:
        log.error("%s hit a bug", self.caller.address, exc_info=error)
        if self.login:
            # The way back might lead to the same bug.
            self.login.session.forget_place()
        self.farewell = msg("Sorry: Card Table hit a bug. Your seat is kept, so just connect again.")
        self.crashed = True

    def start_login(self, door: Door, *, is_television: bool = False) -> Login:
        """Call it once `caller` has all that they came with. A stranger has only so long to be let in."""
        venue = self._server.venue
        self.login = Login(venue, self.caller, door, dismiss=self.dismiss, is_television=is_television)
        self._gate_timer = venue.clock.call_later(limits.LOGIN_SECONDS, self._end_if_not_admitted)
        return self.login

    def _end_if_not_admitted(self) -> None:
        if self.login and not self.login.admission.is_admitted:
            self.dismiss(_TOO_SLOW)

    async def unless_dismissed(self, work: Coroutine[Any, Any, None]) -> None:
        """A guest who is dismissed while they wait at the gate waits no longer."""
        task = asyncio.create_task(work)
        await self._wait_unless_dismissed(task)
        if task.done():
            task.result()
        else:
            task.cancel()

    def _renderer(self, session: Session, abilities: Abilities) -> Renderer:
        if self.wants_lines or session.preferences.get("plain") == "on":
            return PlainLines(abilities, self.link, typist=self.typist, new_editor=self.new_editor)
        return Cells(abilities, self.link)

    async def play(self, abilities: Abilities, opening: Opening | None, home: Home | None = None) -> None:
        """Run the app until the guest leaves or is dismissed."""
        server = self._server
        login = self.login
        assert login
        async with server.turn_to_arrive():
            if self.farewell is not None:
                return
            log_caller(self.caller, f"joined with {self.caller.key or 'no key'}", login.session.person)
            renderer = self._renderer(login.session, abilities)
            app = CardTable(login.session, renderer, home, opening=opening, on_crash=self.crash)
            app.collector = server.collector
            server.collector.note_arrival()
            self._running_app = app
            running = asyncio.create_task(app.run_async())
            running.add_done_callback(lambda _: self.link.drawn.set())
            with suppress(TimeoutError):
                await asyncio.wait_for(self.link.drawn.wait(), _LONGEST_START_SECONDS)
            _release_streams()
        try:
            await self._wait_for_end(running)
            self._remind_of_seat_code(login)
        finally:
            self._clean_up(app)
        self._leave_parting_words(app)

    async def _wait_unless_dismissed(self, task: asyncio.Task[Any]) -> None:
        dismissed = asyncio.create_task(self._dismissed.wait())
        try:
            await asyncio.wait((task, dismissed), return_when=asyncio.FIRST_COMPLETED)
        finally:
            dismissed.cancel()

    async def _wait_for_end(self, running: asyncio.Task[Any]) -> None:
        await self._wait_unless_dismissed(running)
        # Only an app that has not begun to close waits its turn.
        if running.done() or self._running_app is None:
            await self._close_app(running)
            return
        async with self._server.closing:
            await self._close_app(running)

    async def _close_app(self, running: asyncio.Task[Any]) -> None:
        self._stop_app()
        with suppress(TimeoutError):
            await asyncio.wait_for(running, _LONGEST_CLOSE_SECONDS)

    def _clean_up(self, app: CardTable) -> None:
        self.reader = app.look.reader._replace(lines=False)
        app.navigator.stand_up()
        self.link.detach()
        self._log_out()
        self._server.collector.note_departure()
        person = app.session.person
        if not (person and person.erased):
            log_caller(self.caller, "left", person)
        _release_streams()

    def _leave_parting_words(self, app: CardTable) -> None:
        if app.parting_words and not app.session.door.is_page:
            self.farewell = Joined((app.parting_words, self.farewell or ""), separator="\n")

    def _remind_of_seat_code(self, login: Login) -> None:
        code = login.code_to_note
        if code and self._server.venue.names.has_record_or_seat(login.session.player):
            reminder = msg("To get your seat and your record back, connect again with this code: {code}", code=code)
            self.farewell = Joined((reminder, self.farewell or ""), separator="\n")
