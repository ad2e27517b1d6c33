"""One page's socket, from its hello to its close."""

import asyncio
import json
import string
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from rules.messages import msg
from tui.app.abilities import Abilities
from tui.app.home import Home
from tui.app.navigator import Opening
from tui.app.renderer import Renderer
from tui.core import limits
from tui.core.limits import LONGEST_ANSWER
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.people.codes import invitations_in, seat_code
from tui.render.page.messages import Answer, Given, Hello, Malformed, PathEnd, Ping, Resize, parse
from tui.render.page.renderer import PageRenderer
from tui.screens.unattended import Television
from tui.serve.connection import Connection
from tui.serve.server import CLOSED, Server, log_caller, log_refusal
from tui.serve.web.files import language_of, page_version
from tui.session.admission import Asking, Caller
from tui.session.door import PAGE_CARD_DOOR, PAGE_DOOR, Door
from tui.session.login import ERASED, REPLACED, SHUT_OUT, Login
from tui.session.names import TurnedAway
from tui.session.session import Session
from tui.tables.chair import Chair
from tui.words.phrases import Sentence, Text
from tui.words.wording import Reader, plain_text

# After this close code the page waits to be asked. After any other it comes back by itself.
DO_NOT_RETRY = 4000
_CLOSING_SECONDS = 2
_NARROW = (40, 40)
_WIDE = (80, 40)
_UPDATED = msg("Card Table has been updated. Reload this page.")


class Visit(NamedTuple):
    """What a page gets."""

    home: Callable[[], Home] = Home
    door: Door = PAGE_DOOR


# By what a page's address ends with. A place that is missing is given what there is at "".
Visits = Mapping[PathEnd, Visit]
ON_A_SERVER: Visits = {"": Visit(), "screen": Visit(Television), "sums": Visit(door=PAGE_CARD_DOOR)}


def _with_what_they_brought(caller: Caller, hello: Hello, door: Door) -> Caller:
    if door.is_card:
        # A card counts for nothing else that the browser holds, but a password's ticket.
        return caller._replace(code=_code_in(hello.fragment), ticket=hello.ticket, cookie="")
    if door.only_sums:
        return caller._replace(code=_code_in(hello.fragment), token=hello.token, cookie="")
    invitation = next(iter(invitations_in(hello.fragment)), hello.fragment)
    return caller._replace(invitation=invitation, table=hello.table, token=hello.token, ticket=hello.ticket)


def _code_in(fragment: str) -> str:
    """A link in a message takes along the punctuation after it."""
    return seat_code(fragment.strip(string.punctuation)) or fragment


class PageConnection(Connection):
    def __init__(self, server: Server, socket: ServerConnection, caller: Caller, *, visits: Visits) -> None:
        origins = socket.request.headers.get_all("Origin") if socket.request else []
        super().__init__(server, caller._replace(origin=next(iter(origins), "")), self)
        self._visits = visits
        self.reader = Reader(language_of(socket.request))
        self._socket = socket
        self._is_narrow = False
        self._page: PageRenderer | None = None
        self._hello: asyncio.Future[Hello] = asyncio.get_running_loop().create_future()
        # An answer may come while the one before it is still being slowed. Only the latest waits.
        self._answers: asyncio.Queue[str] = asyncio.Queue(maxsize=1)
        self._was_asked = False
        self._may_retry = False

    # What the connection needs of a wire.

    def size(self) -> tuple[int, int]:
        """Nothing is laid out in it. It only chooses between the long and the short forms of texts."""
        return _NARROW if self._is_narrow else _WIDE

    def write(self, text: str) -> None:
        # This way of sending does not wait for the reader.
        if text:
            broadcast([self._socket], text)

    def unsent(self) -> int:
        return self._socket.transport.get_write_buffer_size()

    def pause_reading(self, *, paused: bool) -> None:
        """A page sends whole messages, which have limits of their own."""

    def _say(self, **news: object) -> None:
        if self.unsent() <= limits.BACKLOG:
            self.write(json.dumps(news))

    def _renderer(self, session: Session, abilities: Abilities) -> Renderer:
        self._page = PageRenderer(abilities, self.link, send=self.link.send, switch_off=self._switch_off)
        return self._page

    @property
    def _visit(self) -> Visit:
        return self._visits.get(self._hello.result().place, self._visits[""])

    def _switch_off(self, why: Text) -> None:
        """Nobody can tap a television, so it keeps trying for as long as its table is there."""
        self._may_retry = self.caller.table.upper() in self._server.directory.tables
        self.dismiss(Sentence(why))

    # Listening.

    async def listen(self) -> None:
        self.begin(self._serve)
        try:
            async for message in self._socket:
                if self.farewell is None:
                    self._take(parse(message))
        except Malformed:
            log_caller(self.caller, "sent a malformed message")
            self._socket.transport.abort()
        except ConnectionClosed:
            pass
        finally:
            self.dismiss("")

    def _take(self, given: Given) -> None:
        # A hello comes first, and only once.
        expects_hello = not self._hello.done()
        if isinstance(given, Hello) != expects_hello:
            raise Malformed
        if isinstance(given, Hello | Resize):
            self._is_narrow = given.narrow
        server_id = self._server.venue.id
        if isinstance(given, Hello) and (given.version != page_version() or given.server not in ("", server_id)):
            self._say(reload=f"{page_version()} {server_id}")
            self.dismiss(_UPDATED)
        elif isinstance(given, Hello):
            self._hello.set_result(given)
        elif isinstance(given, Resize):
            self.link.resized()
        elif isinstance(given, Ping):
            self._say()
        elif isinstance(given, Answer) and self._page is None:
            if self._answers.full():
                self._answers.get_nowait()
            self._answers.put_nowait(given.text)
        elif self._page and self.link.admit_key():
            self._page.give(given)

    # From the gate to the farewell.

    async def _ask(self, asking: Asking) -> str:
        if self._answers.full():
            return self._answers.get_nowait()
        asks, why = plain_text(asking.asks, self.reader), plain_text(asking.why, self.reader)
        self._say(gate={"asks": asks, "why": why, "secret": asking.secret, "limit": LONGEST_ANSWER})
        return await self._answers.get()

    async def _pass_the_gate(self) -> None:
        try:
            hello = await asyncio.wait_for(asyncio.shield(self._hello), limits.LOGIN_SECONDS)
        except TimeoutError:
            self.dismiss("")
            return
        visit = self._visit
        self.caller = _with_what_they_brought(self.caller, hello, visit.door)._replace(utc_offset=hello.utc_offset)
        login = self.start_login(visit.door, is_television=visit.home is Television)
        login.download = lambda name, text: self._say(download=(name, text))
        await self._server.wait_to_log_in()
        await login.arrive()
        while not login.admission.is_admitted:
            answer = await self._ask(login.admission.question)
            self._was_asked = True
            await login.answer(answer)
            if not login.admission.is_admitted:
                log_caller(self.caller, "gave a wrong answer at the gate")
        self._say(gate=None, ticket=login.admission.ticket)

    def _opening(self, login: Login) -> Opening | None:
        hello = self._hello.result()
        table = hello.table
        party = self._server.directory.party
        person = login.session.person
        # At a party, only someone who has stepped away from its table comes back to the outside of it.
        if party and (self._was_asked or person is None or person.player_id in party.players):
            table = party.code
        self.caller = self.caller._replace(table=table)

        async def opening(session: Session) -> Chair:
            return await session.lobby.join(table, watch=hello.watching)

        return opening if table or hello.place == "screen" else None

    async def _serve(self) -> None:
        try:
            await self.unless_dismissed(self._pass_the_gate())
            if self.login and self.farewell is None:
                abilities = Abilities(touch=self._hello.result().touch, language=self.reader.language)
                await self.play(abilities, self._opening(self.login), self._visit.home())
                self.dismiss(msg("You have left. Your seat is kept."))
        except Refused as refusal:
            log_refusal(self.caller, refusal)
            is_turned_away = isinstance(refusal, TurnedAway)
            self._may_retry = self.farewell is None and not is_turned_away
            self.dismiss(refusal.reason if is_turned_away else Sentence(refusal.reason))
        except Exception as error:
            self.crash(error)
        finally:
            self._page = None
            await self._close(may_retry=self._may_retry or self.farewell in (None, "", CLOSED))

    async def _close(self, *, may_retry: bool) -> None:
        farewell = self.farewell or ""
        if farewell == REPLACED:
            farewell = msg("You are playing in another tab, or on another device.")
        if farewell == ERASED:
            self._say(forget=True)
        self._say(farewell=clean(plain_text(farewell, self.reader)), shut_out=farewell in SHUT_OUT)
        with suppress(TimeoutError):
            # Closing would wait for a page that has stopped reading.
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._socket.close(CloseCode.SERVICE_RESTART if may_retry else DO_NOT_RETRY)
        self._socket.transport.abort()
