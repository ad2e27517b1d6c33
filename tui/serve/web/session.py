"""One page's socket, from its hello to its close."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.app.navigator import Opening
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.screens.questions import LONGEST_ANSWER
from tui.serve import limits
from tui.serve.connection import Connection
from tui.serve.guest import Caller, GuestSession
from tui.serve.names import REPLACED, Banned
from tui.serve.server import CLOSED, Server, log_caller
from tui.serve.web.admission import Admission, Asking
from tui.serve.web.app import FromPage, PageApp
from tui.serve.web.files import language_of, page_version
from tui.serve.web.messages import Answer, Given, Hello, Malformed, Ping, Resize, is_from_an_old_page, parse
from tui.serve.web.trail import parse_trail
from tui.serve.web.visits import Visit, Visits
from tui.session.session import Session
from tui.tables.chair import Chair
from tui.terminal.abilities import Abilities
from tui.words.phrases import Sentence, Text
from tui.words.wording import Reader, plain_text

# After this close code the page waits to be asked. After any other it comes back by itself.
DO_NOT_RETRY = 4000
_CLOSING_SECONDS = 2
_NARROW = (40, 40)
_WIDE = (80, 40)
_UPDATED = msg("Card Table has been updated. Reload this page.")


class PageConnection(Connection):
    def __init__(
        self, server: Server, admission: Admission, socket: ServerConnection, address: str, *, visits: Visits
    ) -> None:
        super().__init__(server, Caller(address, ""), self)
        self._visits = visits
        self.reader = Reader(language_of(socket.request))
        self._admission = admission
        self._socket = socket
        self._is_narrow = False
        self._app: PageApp | None = None
        self._hello: asyncio.Future[Hello] = asyncio.get_running_loop().create_future()
        self._answer: asyncio.Future[str] | None = None
        self._tries = 0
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

    def _say(self, **news: object) -> None:
        if self.unsent() <= limits.BACKLOG:
            self.write(json.dumps(news))

    def _new_session(self) -> GuestSession:
        session = self._make_session(self._visit.session)
        session.history.download = lambda name, text: self._say(download=(name, text))
        return session

    def _new_app(self, session: GuestSession, abilities: Abilities, opening: Opening | None) -> CardTable:
        trail = parse_trail(self._hello.result().trail)
        self._app = self._visit.app(self.link.send, trail, session, abilities, self.link, opening, self.crash)
        self._app.switch_off = self._switch_off
        return self._app

    @property
    def _visit(self) -> Visit:
        return self._visits.get(self._hello.result().place, self._visits[""])

    def _switch_off(self, why: Text) -> None:
        """Nobody can tap a television, so it keeps trying for as long as its table is there."""
        self._may_retry = self.caller.table.upper() in self._server.directory.rooms
        self.dismiss(Sentence(why))

    # Listening.

    async def listen(self) -> None:
        self.begin(self._serve)
        try:
            async for message in self._socket:
                if is_from_an_old_page(message):
                    # It has no way to be told to reload itself.
                    self.dismiss(_UPDATED)
                elif self.farewell is None:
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
        if isinstance(given, Hello) and given.version != page_version():
            self._say(reload=page_version())
            self.dismiss(_UPDATED)
        elif isinstance(given, Hello):
            self._hello.set_result(given)
        elif isinstance(given, Resize):
            self.link.resized()
        elif isinstance(given, Ping):
            self._say()
        elif isinstance(given, Answer) and self._answer and not self._answer.done():
            self._answer.set_result(given.text)
        elif self._app and self.link.admit_key():
            self._app.post_message(FromPage(given))

    # From the gate to the farewell.

    async def _ask(self, asking: Asking) -> str:
        if self._tries:
            log_caller(self.caller, f"wrong {str(asking.asks).lower()}")
        if self._tries >= limits.WRONG_PASSWORDS:
            self.dismiss(msg("Too many wrong tries."))
        else:
            asks, why = plain_text(asking.asks, self.reader), plain_text(asking.why, self.reader)
            self._say(gate={"asks": asks, "why": why, "secret": asking.secret, "limit": LONGEST_ANSWER})
        self._tries += 1
        self._answer = asyncio.get_running_loop().create_future()
        return await self._answer

    async def _pass_the_gate(self) -> tuple[Abilities, Opening | None]:
        hello = await asyncio.shield(self._hello)
        token, ticket, table = await self._admission.admit(hello, self.caller.address, self._ask)
        self.caller = self.caller._replace(code=token, table=table)
        self._say(gate=None, ticket=ticket, token=token)

        async def opening(session: Session) -> Chair:
            return await session.lobby.join(table, watch=hello.watching)

        abilities = Abilities(touch=hello.touch, language=self.reader.language)
        if not (table or hello.place == "screen"):
            return abilities, None
        return abilities, opening

    async def _serve(self) -> None:
        passing = asyncio.create_task(self._pass_the_gate())
        gone = asyncio.create_task(self._dismissed.wait())
        try:
            await asyncio.wait((passing, gone), timeout=limits.LOGIN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if passing.done():
                abilities, opening = passing.result()
                await self.play(abilities, opening)
                self.dismiss(msg("You have left. Your seat is kept."))
        except Refused as refusal:
            log_caller(self.caller, f"refused: {refusal}")
            self.dismiss(Sentence(refusal.reason))
            self._may_retry = not isinstance(refusal, Banned)
        except Exception as error:
            self.crash(error)
        finally:
            passing.cancel()
            gone.cancel()
            self._app = None
            await self._close(may_retry=self._may_retry or self.farewell in (None, "", CLOSED))

    async def _close(self, *, may_retry: bool) -> None:
        farewell = self.farewell or ""
        if farewell == REPLACED:
            farewell = msg("You are playing in another tab, or on another device.")
        self._say(farewell=clean(plain_text(farewell, self.reader)))
        with suppress(TimeoutError):
            # Closing would wait for a page that has stopped reading.
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._socket.close(CloseCode.SERVICE_RESTART if may_retry else DO_NOT_RETRY)
        self._socket.transport.abort()
