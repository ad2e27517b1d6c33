"""Listening for SSH, and closing down."""

import asyncio
import socket

import asyncssh

from tui.core import limits
from tui.serve.ports import listen
from tui.serve.server import Server
from tui.serve.ssh.handshake import Handshake
from tui.serve.ssh.internals import take_any_user_name
from tui.session.admission import RELAYED

# At closing time, clients get a second to hang up by themselves.
_CLOSING_POLLS = 20
_CLOSING_POLL_SECONDS = 0.05


class SshDoor:
    def __init__(self, server: Server) -> None:
        take_any_user_name()
        self._server = server
        self._handshakes: set[Handshake] = set()
        self._acceptors: list[asyncssh.SSHAcceptor] = []

    async def open(self, host: str, port: int, key: asyncssh.SSHKey) -> list[tuple[str, int]]:
        """Starts to listen, and returns the addresses that it listens on."""
        listeners = listen(host, port, flag="--port")
        for listener in listeners:
            self._acceptors.append(await self._accept_on(listener, key))
        return [listener.getsockname()[:2] for listener in listeners]

    async def open_to_a_relay(self, key: asyncssh.SSHKey) -> int:
        """Returns the port of a listener of its own: its guests come from loopback, but are not of this machine."""
        (listener,) = listen("127.0.0.1", 0, flag="--port")
        self._acceptors.append(await self._accept_on(listener, key, address=RELAYED))
        port: int = listener.getsockname()[1]
        return port

    async def _accept_on(
        self, listener: socket.socket, key: asyncssh.SSHKey, *, address: str = ""
    ) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            sock=listener,
            server_factory=lambda: Handshake(self._server, self._handshakes, address=address),
            server_host_keys=[key],
            config=None,
            encoding=None,
            line_editor=False,
            window=limits.WAITING_INPUT,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            # Most clients' first choice, but asyncssh sets up three ciphers for each of its packets.
            encryption_algs="-chacha20-poly1305@openssh.com",
            # Dropbear guesses that this comes first, and asyncssh does not recover when it is wrong.
            kex_algs="^curve25519-sha256",
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.SILENCE_SECONDS,
            keepalive_count_max=1,
            backlog=limits.LISTEN_QUEUE,
        )

    def stop_listening(self) -> None:
        for acceptor in self._acceptors:
            acceptor.close()

    async def close(self) -> None:
        # Clients hang up by themselves once they have read their goodbye.
        for _ in range(_CLOSING_POLLS):
            if not self._handshakes:
                break
            await asyncio.sleep(_CLOSING_POLL_SECONDS)
        for handshake in list(self._handshakes):
            handshake.connection.abort()
