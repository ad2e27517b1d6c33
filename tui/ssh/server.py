"""Listening, counting connections, and closing down."""

import asyncio
import errno
import ipaddress
import logging
import socket
from collections import Counter
from contextlib import suppress

import asyncssh

from tui.room import limits
from tui.room.door import Door
from tui.room.hall import Hall
from tui.ssh.access import Access
from tui.ssh.login import Login
from tui.ssh.session import Session
from tui.ssh.sweeper import Sweeper
from tui.text import clean

# Telling a client why it is refused takes a key exchange. Past this many at once, they are just cut off.
_MOST_REFUSING = 50
_CLOSING_SECONDS = 5.0

log = logging.getLogger("cardtable")


def is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    return False


class Server:
    def __init__(self, hall: Hall, access: Access, flags: dict[str, str], max_players: int) -> None:
        self.hall, self.access, self.flags = hall, access, flags
        self.door = Door(hall)
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self.starting = asyncio.Lock()
        self._max_players = max_players
        self._logins: set[Login] = set()
        self._refusing: set[Login] = set()
        self._addresses: Counter[str] = Counter()
        self._sweeper = Sweeper()

    async def listen(self, host: str, port: int, key: asyncssh.SSHKey) -> list[tuple[str, int]]:
        """The addresses now listened on. Raises ValueError with the reason."""
        try:
            self._acceptor = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Login(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                # Most clients' first choice, but asyncssh sets up three ciphers for each of its packets.
                encryption_algs="-chacha20-poly1305@openssh.com",
                login_timeout=limits.LOGIN_SECONDS,
                keepalive_interval=30,
                keepalive_count_max=1,
                reuse_address=True,
                backlog=512,
            )
        except (socket.gaierror, UnicodeError):
            raise ValueError(f"cannot listen on {host!r}: it is no address or name of this machine") from None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise ValueError(f"port {port} is already in use on {host}: choose another with --port") from None
            raise ValueError(f"cannot listen on {host}, port {port}: {error.strerror or error}") from None
        self._sweeper.start()
        return [address[:2] for address in self._acceptor.get_addresses()]

    async def close(self) -> None:
        self._acceptor.close()
        for session in list(self.sessions):
            session.dismiss("The host has closed Card Table. Your seat is kept for when it opens again.")
        if self.sessions:
            await asyncio.wait(self.sessions.values(), timeout=_CLOSING_SECONDS)
        # Clients hang up by themselves once they have read their goodbye.
        for _ in range(20):
            if self._logins:
                await asyncio.sleep(0.05)
        for login in (*self._logins, *self._refusing):
            login.connection.abort()
        self._sweeper.stop()

    def refusal(self, address: str) -> str | None:
        if len(self._logins) >= self._max_players:
            return f"Card Table is full: its limit is {self._max_players} connections. Try again later."
        if self._addresses[address] >= limits.CONNECTIONS_AN_ADDRESS and not is_loopback(address):
            return f"Card Table takes at most {limits.CONNECTIONS_AN_ADDRESS} connections from one address."
        return None

    def connected(self, login: Login) -> None:
        login.refusal = self.refusal(login.address)
        if not login.refusal:
            self._logins.add(login)
            self._addresses[login.address] += 1
        elif len(self._refusing) < _MOST_REFUSING:
            self._refusing.add(login)
        else:
            asyncio.get_running_loop().call_soon(login.connection.abort)

    def disconnected(self, login: Login) -> None:
        self._refusing.discard(login)
        if login in self._logins:
            self._logins.remove(login)
            self._addresses -= Counter([login.address])
        self.stirred(departure=False)

    def session(self, login: Login) -> Session:
        return Session(self, login)

    def note(self, login: Login, what: str) -> None:
        log.info("%s %r %s", login.address, login.user[:40], clean(what))

    def stirred(self, departure: bool = False) -> None:
        self._sweeper.stirred(departure)
