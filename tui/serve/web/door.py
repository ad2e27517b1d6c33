"""Listening for browsers: their requests for the page, and their sockets."""

import asyncio
import logging
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from tui.serve import limits
from tui.serve.ports import listening
from tui.serve.server import Server
from tui.serve.web.admission import Admission
from tui.serve.web.files import page_file, reply
from tui.serve.web.session import Session
from tui.serve.web.site import Site

# It would log a traceback for every stray connection.
_QUIET = logging.Logger("websockets", logging.CRITICAL + 1)
_MOST_REFUSING = 50


class _Connection(ServerConnection):
    """It is counted at the gate from its first byte, and all that it sends is metered: pings and fragments too."""

    def __init__(self, door: "WebDoor", *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._door, self._gate, self._bytes = door, door.server.gate, limits.page_bucket()
        self.address = ""
        # Why it is over a limit.
        self.refusal: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self.refusal = self._gate.connect(self.address)
        self._door.connections.add(self)
        if self.refusal and sum(bool(each.refusal) for each in self._door.connections) > _MOST_REFUSING:
            self.transport.abort()

    def count_as(self, address: str) -> None:
        if address != self.address and not self.refusal:
            self._gate.disconnect(self.address)
            self.address, self.refusal = address, self._gate.connect(address)

    def data_received(self, data: bytes) -> None:
        if self._bytes.take(self._door.server.hall.clock.now(), len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._door.connections and not self.refusal:
            self._gate.disconnect(self.address)
        self._door.connections.discard(self)
        super().connection_lost(exc)


class WebDoor:
    def __init__(self, server: Server, admission: Admission) -> None:
        self.server, self._admission = server, admission
        self.connections: set[_Connection] = set()

    async def open(self, host: str, port: int, url: str | None) -> None:
        with listening(host, port, "--web-port") as interface:
            self._acceptor = await serve(
                self._converse,
                interface,
                port,
                process_request=self._answer,
                create_connection=cast(Any, lambda *arguments, **options: _Connection(self, *arguments, **options)),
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
                backlog=512,
            )
        self.port: int = next(iter(self._acceptor.sockets)).getsockname()[1]
        self.site = Site(url, given=True) if url else Site.at(host, self.port)

    def _answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """None opens the socket."""
        connection, site = cast(_Connection, socket), self.site
        host, origin, forwarded = (
            ",".join(request.headers.get_all(name)) for name in ("Host", "Origin", "X-Forwarded-For")
        )
        if not site.answers_to(host):
            why = (
                b"Card Table does not answer to that name. Use its address, or have its owner give the name in --url.\n"
            )
            return reply(HTTPStatus.MISDIRECTED_REQUEST, why)
        connection.count_as(site.caller(connection.address, forwarded))
        if connection.refusal:
            return reply(HTTPStatus.SERVICE_UNAVAILABLE, f"{connection.refusal}\n".encode())
        if (path := site.route(request.path)) != "/socket":
            return page_file(path, request.headers)
        return None if site.trusts(origin, host) else reply(HTTPStatus.FORBIDDEN, b"That is another site's page.\n")

    async def _converse(self, socket: ServerConnection) -> None:
        await Session(self.server, self._admission, socket, cast(_Connection, socket).address).listen()

    def stop_listening(self) -> None:
        self._acceptor.close(close_connections=False)

    async def close(self) -> None:
        for connection in list(self.connections):
            connection.transport.abort()
        await self._acceptor.wait_closed()
