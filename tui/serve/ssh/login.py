"""One connection, from its first byte to its session."""

import asyncio

import asyncssh

from rules.messages import msg
from tui.serve import limits
from tui.serve.guest import Caller
from tui.serve.server import Server, log_caller
from tui.serve.ssh.session import SshConnection

_TOO_MANY_WRONG_PASSWORDS = msg("Too many wrong passwords.")
_ONE_SESSION_ONLY = msg("One session a connection.")


class Login(asyncssh.SSHServer):
    """asyncssh refuses forwarding of every kind unless it is told otherwise, and it is not."""

    def __init__(self, server: Server, logins: set["Login"]) -> None:
        self._server = server
        self._gate = server.gate
        self._logins = logins
        self._caller = Caller(address="", name="")
        # Why this connection is over a limit. It is told once the line is encrypted, where clients will show it.
        self.refusal: str | None = None
        self._offered_key: str | None = None
        self._wrong_passwords = 0
        self._in_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        peer = conn.get_extra_info("peername")
        self._caller = Caller(address=peer[0] if peer else "", name="")
        self.refusal = self._gate.connect(self._caller.address)
        self._logins.add(self)
        if self.refusal:
            # Telling a client why it is refused takes a key exchange.
            being_refused = [login for login in self._logins if login.refusal]
            if len(being_refused) > limits.REFUSALS_AT_ONCE:
                asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._logins and not self.refusal:
            self._gate.disconnect(self._caller.address)
        self._logins.discard(self)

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
        self._offered_key = key.get_fingerprint()
        allowed = self._gate.allows_key(self._offered_key, self._caller.address)
        if not allowed:
            log_caller(self._caller, f"refused the key {self._offered_key}")
        return allowed

    def kbdint_auth_supported(self) -> bool:
        return self._gate.open and not self.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # Clients try this after their keys and before a password, so a keyless guest sees no prompt.
        self._offered_key = None
        return self._gate.open

    def password_auth_supported(self) -> bool:
        return self._gate.takes_passwords and not self.refusal

    async def validate_password(self, username: str, password: str) -> bool:
        is_right = await self._gate.allows_password(password, self._caller.address)
        self._offered_key = None
        if not is_right:
            log_caller(self._caller, "wrong password")
            self._wrong_passwords += 1
            if self._wrong_passwords >= limits.WRONG_PASSWORDS:
                self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, str(_TOO_MANY_WRONG_PASSWORDS))
        return is_right

    def auth_completed(self) -> None:
        self._caller = self._caller._replace(key=self._offered_key)

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        # A connection gets one session, or the limit on connections would limit nothing.
        if self._in_session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, str(_ONE_SESSION_ONLY))
        self._in_session = True
        return SshConnection(self._server, self._caller, self.connection)
