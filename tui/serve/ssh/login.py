"""One connection, from its first byte to its session."""

import asyncio

import asyncssh

from tui.serve import limits
from tui.serve.guest import Caller
from tui.serve.server import Server, log_caller
from tui.serve.ssh.internals import let_go
from tui.serve.ssh.session import Session

# Telling a client why it is refused takes a key exchange. Past this many at once, they are just cut off.
_MOST_REFUSING = 50


class Login(asyncssh.SSHServer):
    """asyncssh refuses forwarding of every kind unless it is told otherwise, and it is not."""

    def __init__(self, server: Server, logins: set["Login"]) -> None:
        self._server, self._gate, self._logins = server, server.gate, logins
        self._caller = Caller("", "")
        # Why this connection is over a limit. It is told once the line is encrypted, where clients will show it.
        self.refusal: str | None = None
        self._offered: str | None = None
        self._wrong = 0
        self._in_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._caller = Caller((conn.get_extra_info("peername") or ("",))[0], "")
        self.refusal = self._gate.connect(self._caller.address)
        self._logins.add(self)
        if self.refusal and sum(bool(login.refusal) for login in self._logins) > _MOST_REFUSING:
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._logins and not self.refusal:
            self._gate.disconnect(self._caller.address)
        self._logins.discard(self)
        let_go(self.connection)

    def begin_auth(self, username: str) -> bool:
        self._caller = self._caller._replace(name=username)
        if self.refusal:
            log_caller(self._caller, f"refused: {self.refusal}")
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self.refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return self._gate.takes_keys and not self.refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Anyone can offer any public key. It counts only if the login ends on it, with its signature checked.
        self._offered = key.get_fingerprint()
        allowed = self._gate.allows_key(self._offered, self._caller.address)
        if not allowed:
            log_caller(self._caller, f"refused the key {self._offered}")
        return allowed

    def kbdint_auth_supported(self) -> bool:
        return self._gate.open and not self.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # Clients try this after their keys and before a password, so a keyless guest sees no prompt.
        self._offered = None
        return self._gate.open

    def password_auth_supported(self) -> bool:
        return self._gate.takes_passwords and not self.refusal

    async def validate_password(self, username: str, password: str) -> bool:
        right = await self._gate.allows_password(password, self._caller.address)
        self._offered = None
        if not right:
            log_caller(self._caller, "wrong password")
            self._wrong += 1
            if self._wrong >= limits.WRONG_PASSWORDS:
                self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Too many wrong passwords.")
        return right

    def auth_completed(self) -> None:
        self._caller = self._caller._replace(key=self._offered)

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        # One a connection, or the limit on connections would limit nothing.
        if self._in_session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One session a connection.")
        self._in_session = True
        return Session(self._server, self._caller, self.connection)
