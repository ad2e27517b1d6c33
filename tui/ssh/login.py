"""One connection, from its first byte to its session."""

from typing import Protocol

import asyncssh

from tui.room import limits
from tui.ssh.access import Access


class Porter(Protocol):
    access: Access

    def connected(self, login: "Login") -> None: ...
    def disconnected(self, login: "Login") -> None: ...
    def session(self, login: "Login") -> asyncssh.SSHServerSession[bytes]: ...
    def note(self, login: "Login", what: str) -> None: ...


class Login(asyncssh.SSHServer):
    """asyncssh refuses forwarding of every kind unless it is told otherwise, and it is not."""

    def __init__(self, porter: Porter) -> None:
        self._porter, self._access = porter, porter.access
        self.address = ""
        self.user = ""
        self.ssh_key: str | None = None
        # Why this connection is over a limit. It is told once the line is encrypted, where clients will show it.
        self.refusal: str | None = None
        self._offered: str | None = None
        self._wrong = 0
        self._in_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address = (conn.get_extra_info("peername") or ("",))[0]
        self._porter.connected(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._porter.disconnected(self)

    def begin_auth(self, username: str) -> bool:
        self.user = username
        if self.refusal:
            self._porter.note(self, f"refused: {self.refusal}")
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self.refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return self._access.takes_keys and not self.refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Anyone can offer any public key. It counts only if the login ends on it, with its signature checked.
        self._offered = key.get_fingerprint()
        return self._access.allows_key(key, self.address)

    def kbdint_auth_supported(self) -> bool:
        return self._access.open and not self.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # Clients try this after their keys and before a password, so a keyless guest sees no prompt.
        self._offered = None
        return self._access.open

    def password_auth_supported(self) -> bool:
        return self._access.takes_passwords and not self.refusal

    async def validate_password(self, username: str, password: str) -> bool:
        right = await self._access.allows_password(password, self.address)
        self._offered = None
        if not right:
            self._porter.note(self, "wrong password")
            self._wrong += 1
            if self._wrong >= limits.WRONG_PASSWORDS:
                self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Too many wrong passwords.")
        return right

    def auth_completed(self) -> None:
        self.ssh_key = self._offered

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        # One a connection, or the limit on connections would limit nothing.
        if self._in_session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One session a connection.")
        self._in_session = True
        return self._porter.session(self)
