"""Listening for browsers: their requests for the page, and their sockets."""

import asyncio
import json
import logging
import re
import secrets
import socket
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import Server as Acceptor
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from rules.messages import msg
from tui.core import limits
from tui.serve.flow import read_in_small_pieces
from tui.serve.ports import PortTaken, listen
from tui.serve.server import Server
from tui.serve.web.files import is_the_page, language_of, page_file, redirect, text_reply
from tui.serve.web.session import ON_A_SERVER, PageConnection, Visits
from tui.serve.web.site import Site, sites_for
from tui.session.admission import Caller
from tui.session.gate import is_loopback
from tui.words.wording import Reader

# websockets would log a traceback for every stray connection.
_QUIET = logging.Logger("websockets", logging.CRITICAL + 1)

_UNKNOWN_HOST = msg(
    "Card Table does not answer to that name. Use its address, or have its owner give the name in --url."
)
_FOREIGN_ORIGIN = msg("That is another site's page.")
# With none given, these are tried in turn, and then any that is free.
PORTS = range(8080, 8090)
_BYTES = 16
# No browser keeps one for longer.
_SECONDS = 400 * 24 * 3600


def _header(request: Request, name: str) -> str:
    """A header that is repeated has its values joined, and one that is missing is empty."""
    return ",".join(request.headers.get_all(name))


class _Connection(ServerConnection):
    """All that it sends is metered: pings and fragments too."""

    def __init__(self, door: "WebDoor", *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._door = door
        self._byte_bucket = limits.page_bucket()
        self.address = ""
        # A connection counts at the gate only once it has opened the page's socket, and been given a place.
        self.is_player = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        read_in_small_pieces(transport)
        peer = transport.get_extra_info("peername")
        self.address = peer[0] if peer else ""
        if self._door.has_room_for_a_request(self.address):
            self._door.connections.add(self)
        else:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        now = self._door.server.directory.clock.now()
        if self._byte_bucket.take(now, len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.connections.discard(self)
        super().connection_lost(exc)


class WebDoor:
    def __init__(self, server: Server, *, visits: Visits = ON_A_SERVER) -> None:
        self.server = server
        self._visits = visits
        self._acceptors: list[Acceptor] = []
        self.connections: set[_Connection] = set()

    async def open(self, host: str, port: int, url: str | None) -> None:
        """`url` is the page's address as the owner typed it."""
        listeners = listen(host, port, flag="--web-port")
        self.port: int = listeners[0].getsockname()[1]
        # Every address that guests could be given, the likeliest first.
        self.sites = sites_for(host, self.port, url=url)
        for listener in listeners:
            self._acceptors.append(await self._accept_on(listener))

    async def _accept_on(self, listener: socket.socket) -> Acceptor:
        return await serve(
            self._run_session,
            sock=listener,
            process_request=self._answer_request,
            create_connection=cast(Any, partial(_Connection, self)),
            # A compressor would be a tenth of a guest's memory, and a frame is small without one.
            compression=None,
            server_header=None,
            open_timeout=limits.REQUEST_SECONDS,
            ping_interval=limits.SILENCE_SECONDS,
            ping_timeout=limits.SILENCE_SECONDS,
            close_timeout=1,
            max_size=limits.MESSAGE,
            # Past this, websockets would pause. The link drops frames before then.
            write_limit=4 * limits.BACKLOG,
            logger=_QUIET,
            backlog=limits.LISTEN_QUEUE,
        )

    @property
    def site(self) -> Site:
        return self.sites[0]

    def has_room_for_a_request(self, address: str) -> bool:
        addresses = [connection.address for connection in self.connections if not connection.is_player]
        if len(addresses) >= limits.REQUESTS_AT_ONCE:
            return False
        return is_loopback(address) or addresses.count(address) < limits.REQUESTS_AN_ADDRESS

    def _answer_request(self, asker: ServerConnection, request: Request) -> Response | None:
        """Returns a file, a redirection or a refusal; or None, which lets the socket open."""
        connection = cast(_Connection, asker)
        host = _header(request, "Host")
        if not self.site.answers_to(host):
            return text_reply(HTTPStatus.MISDIRECTED_REQUEST, _UNKNOWN_HOST, request)
        connection.address = self.site.caller(connection.address, forwarded_for=_header(request, "X-Forwarded-For"))

        location = self.site.corrected(request.path)
        if location is not None:
            return redirect(location)
        path = self.site.route(request.path)
        if path != "/socket":
            return self._file(path, request, host=host)
        if not self.site.trusts(_header(request, "Origin"), host):
            return text_reply(HTTPStatus.FORBIDDEN, _FOREIGN_ORIGIN, request)
        return None

    def _file(self, path: str, request: Request, *, host: str) -> Response:
        site = self.site
        server_id = self.server.venue.id
        response = page_file(
            path, request, socket_origins=site.socket_origins(host), other_host=site.other_host(host), server=server_id
        )
        if is_the_page(path):
            name_the_browser(request, response, server=server_id, is_secure=site.is_secure_at(host))
        return response

    def _caller(self, connection: _Connection) -> Caller:
        request = connection.request
        assert request
        page = Site(_header(request, "Origin"))
        is_private = page.is_secure or (page.is_local and is_loopback(connection.address))
        cookie = browsers_name(request, server=self.server.venue.id)
        return Caller(connection.address, cookie=cookie, is_overheard=not is_private)

    async def _run_session(self, opened: ServerConnection) -> None:
        connection = cast(_Connection, opened)
        refusal = self.server.gate.connect(connection.address, Reader(language_of(connection.request)))
        if refusal:
            await _turn_away(connection, refusal)
            return
        connection.is_player = True
        try:
            await PageConnection(self.server, connection, self._caller(connection), visits=self._visits).listen()
        finally:
            connection.is_player = False
            self.server.gate.disconnect(connection.address)

    def stop_listening(self) -> None:
        for acceptor in self._acceptors:
            acceptor.close(close_connections=False)

    async def close(self) -> None:
        for connection in list(self.connections):
            connection.transport.abort()
        for acceptor in self._acceptors:
            await acceptor.wait_closed()


async def _turn_away(connection: ServerConnection, refusal: str) -> None:
    """A page cannot read why its socket failed to open, so it is told over an open one. It then keeps trying."""
    with suppress(ConnectionClosed):
        await connection.send(json.dumps({"farewell": refusal}))
        await connection.close(CloseCode.TRY_AGAIN_LATER)


async def open_on_a_usual_port(
    door: WebDoor, host: str, port: int | None, *, url: str | None, known_port: int = 0
) -> None:
    """A `port` that was asked for is the only one tried."""
    if port is None:
        # Phones come back by themselves only to the port that they know.
        for usual in (known_port, *PORTS) if known_port else PORTS:
            with suppress(PortTaken):
                await door.open(host, usual, url)
                return
    await door.open(host, port or 0, url)


def browsers_name(request: Request, *, server: str) -> str:
    """It is empty if the browser has none. Cookies know no ports, so each server's has the server's id."""
    # `http.cookies` would give up on the whole header at another program's odd cookie.
    own = re.compile(rf"(?:^|[;\s])cardtable-{server}=([0-9a-f]{{{2 * _BYTES}}})(?![^;\s])")
    found = own.search("; ".join(request.headers.get_all("Cookie")))
    return found[1] if found else ""


def name_the_browser(request: Request, response: Response, *, server: str, is_secure: bool) -> None:
    """Nothing is stored of it until the browser has become somebody."""
    name = browsers_name(request, server=server) or secrets.token_hex(_BYTES)
    cookie = f"cardtable-{server}={name}; Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    response.headers["Set-Cookie"] = f"{cookie}; Secure" if is_secure else cookie
    # A shared cache would give every browser the same name.
    del response.headers["Cache-Control"]
    response.headers["Cache-Control"] = "no-cache, private"
