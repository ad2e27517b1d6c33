"""Listening for browsers: their requests for the page, and their sockets."""

import asyncio
import logging
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from rules.messages import msg
from tui.serve import limits
from tui.serve.ports import listening
from tui.serve.server import Server
from tui.serve.web.admission import Admission
from tui.serve.web.files import page_file, text_reply
from tui.serve.web.session import PageConnection
from tui.serve.web.site import Site

# websockets would log a traceback for every stray connection.
_QUIET = logging.Logger("websockets", logging.CRITICAL + 1)

_UNKNOWN_HOST = msg(
    "Card Table does not answer to that name. Use its address, or have its owner give the name in --url."
)
_FOREIGN_ORIGIN = msg("That is another site's page.")


def _header(request: Request, name: str) -> str:
    """A header that is repeated has its values joined, and one that is missing is empty."""
    return ",".join(request.headers.get_all(name))


class _Connection(ServerConnection):
    """It is counted at the gate from its first byte, and all that it sends is metered: pings and fragments too."""

    def __init__(self, door: "WebDoor", *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._door = door
        self._gate = door.server.gate
        self._byte_bucket = limits.page_bucket()
        self.address = ""
        # Why it is over a limit.
        self.refusal: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        peer = transport.get_extra_info("peername")
        self.address = peer[0] if peer else ""
        self.refusal = self._gate.connect(self.address)
        self._door.connections.add(self)
        if self.refusal:
            being_refused = [connection for connection in self._door.connections if connection.refusal]
            if len(being_refused) > limits.REFUSALS_AT_ONCE:
                self.transport.abort()

    def count_as(self, address: str) -> None:
        """Moves it to another address at the gate, once a proxy has said whose it is."""
        if address != self.address and not self.refusal:
            self._gate.disconnect(self.address)
            self.address = address
            self.refusal = self._gate.connect(address)

    def data_received(self, data: bytes) -> None:
        now = self._door.server.directory.clock.now()
        if self._byte_bucket.take(now, len(data)):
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
        self.server = server
        self._admission = admission
        self.connections: set[_Connection] = set()

    async def open(self, host: str, port: int, url: str | None) -> None:
        with listening(host, port, flag="--web-port") as interface:
            self._acceptor = await serve(
                self._run_session,
                interface,
                port,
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
        first_socket = next(iter(self._acceptor.sockets))
        self.port: int = first_socket.getsockname()[1]
        self.site = Site(url, given=True) if url else Site.at(host, self.port)

    def _answer_request(self, socket: ServerConnection, request: Request) -> Response | None:
        """Returns a file or a refusal; or None, which lets the socket open."""
        connection = cast(_Connection, socket)
        host = _header(request, "Host")
        if not self.site.answers_to(host):
            return text_reply(HTTPStatus.MISDIRECTED_REQUEST, _UNKNOWN_HOST)

        caller = self.site.caller(connection.address, forwarded_for=_header(request, "X-Forwarded-For"))
        connection.count_as(caller)
        if connection.refusal:
            return text_reply(HTTPStatus.SERVICE_UNAVAILABLE, connection.refusal)

        path = self.site.route(request.path)
        if path != "/socket":
            return page_file(path, request.headers)
        if not self.site.trusts(_header(request, "Origin"), host):
            return text_reply(HTTPStatus.FORBIDDEN, _FOREIGN_ORIGIN)
        return None

    async def _run_session(self, socket: ServerConnection) -> None:
        address = cast(_Connection, socket).address
        connection = PageConnection(self.server, self._admission, socket, address)
        await connection.listen()

    def stop_listening(self) -> None:
        self._acceptor.close(close_connections=False)

    async def close(self) -> None:
        for connection in list(self.connections):
            connection.transport.abort()
        await self._acceptor.wait_closed()
