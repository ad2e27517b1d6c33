"""One connection, from its first byte to its session."""

import asyncio
from functools import partial

import asyncssh

from rules.messages import msg
from tui.core import limits
from tui.core.refusal import Refused
from tui.people.codes import seat_code
from tui.serve.flow import read_in_small_pieces
from tui.serve.server import Server, log_caller
from tui.serve.ssh.internals import transport_of
from tui.serve.ssh.session import SshConnection
from tui.session.admission import Caller

_TOO_MANY_WRONG_PASSWORDS = msg("Too many wrong passwords.")
_ONE_SESSION_ONLY = msg("One session a connection.")


class Handshake(asyncssh.SSHServer):
    """asyncssh refuses forwarding of every kind unless it is told otherwise, and it is not."""

    def __init__(self, server: Server, handshakes: set["Handshake"], *, address: str = "") -> None:
        """`address` stands in for the peer's own."""
        self._server = server
        self._gate = server.gate
        self._handshakes = handshakes
        self._caller = Caller(address)
        # Why this connection is over a limit. It is told once the line is encrypted, where clients will show it.
        self.refusal: str | None = None
        self._offered_key: str | None = None
        self._wrong_passwords = 0
        # The code of a pupil's card, if one was given for the password.
        self._card = ""
        self._in_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        if transport := transport_of(conn):
            read_in_small_pieces(transport)
        self.connection = conn
        peer = conn.get_extra_info("peername")
        self._caller = Caller(self._caller.address or (peer[0] if peer else ""))
        self.refusal = self._gate.connect(self._caller.address)
        self._handshakes.add(self)
        if self.refusal:
            # Telling a client why it is refused takes a key exchange.
            being_refused = [each for each in self._handshakes if each.refusal]
            if len(being_refused) > limits.REFUSALS_AT_ONCE:
                asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._handshakes and not self.refusal:
            self._gate.disconnect(self._caller.address)
        self._handshakes.discard(self)

    def begin_auth(self, username: str) -> bool:
        self._caller = self._caller._replace(name=username)
        if self.refusal:
            log_caller(self._caller, f"refused: {self.refusal}")
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self.refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return (self._gate.has_keys or not self._gate.is_listed) and not self.refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Anyone can offer any public key. It counts only if the login ends on it, with its signature checked.
        self._offered_key = key.get_fingerprint()
        allowed = not self._gate.is_listed or self._gate.lists_key(self._offered_key, self._caller.address)
        if not allowed:
            log_caller(self._caller, f"refused the key {self._offered_key}")
        return allowed

    def kbdint_auth_supported(self) -> bool:
        return not self._gate.is_listed and not self.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # Clients try this after their keys and before a password, so a keyless guest sees no prompt.
        self._offered_key = None
        return not self._gate.is_listed

    def password_auth_supported(self) -> bool:
        return self._gate.has_password and not self.refusal

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            is_right = bool(await self._gate.guess(self._caller.address, partial(self._check_password, password)))
        except Refused:
            is_right = False
        self._offered_key = None
        if not is_right:
            log_caller(self._caller, "wrong password")
            self._wrong_passwords += 1
            if self._wrong_passwords >= limits.WRONG_PASSWORDS:
                self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, str(_TOO_MANY_WRONG_PASSWORDS))
        return is_right

    def _check_password(self, text: str) -> bool:
        """A pupil's code does in its place, and then opens only their Sums."""
        if self._gate.is_password(text):
            return True
        proof = self._server.venue.names.by_code(code) if (code := seat_code(text)) else None
        if proof and proof.is_card:
            self._card = proof.code
        return bool(self._card)

    def auth_completed(self) -> None:
        # With no list and no password, everyone gets this far, and the invitation is asked for next.
        is_admitted = self._gate.is_listed and not self._card
        self._caller = self._caller._replace(key=self._offered_key, code=self._card, is_admitted=is_admitted)

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        # A connection gets one session, or the limit on connections would limit nothing.
        if self._in_session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, str(_ONE_SESSION_ONLY))
        self._in_session = True
        return SshConnection(self._server, self._caller, self.connection)
