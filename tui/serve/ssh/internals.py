"""Every use of asyncssh's private parts. Each has a test."""

import asyncio
import re

import asyncssh
import asyncssh.connection
from asyncssh.editor import SSHLineEditor
from asyncssh.saslprep import SASLPrepError, saslprep

_printable_patterns: dict[frozenset[str], re.Pattern[str]] = {}


class SharingEditor(SSHLineEditor):
    """Each editor would try 65,536 characters to make the same pattern, while nobody is answered."""

    def _build_printable(self) -> None:
        keys = frozenset(self._keymap)
        if keys not in _printable_patterns:
            super()._build_printable()
            _printable_patterns[keys] = self._printable
        self._printable: re.Pattern[str] = _printable_patterns[keys]


def transport_of(connection: asyncssh.SSHServerConnection) -> asyncio.Transport | None:
    """It is None once the connection has closed. asyncssh has no public way to ask."""
    return connection._transport


def unsent_to_tcp(connection: asyncssh.SSHServerConnection) -> int:
    """Returns how many bytes wait for the socket. A stall there never reaches the channel."""
    transport = transport_of(connection)
    return transport.get_write_buffer_size() if transport else 0


def _lenient_saslprep(name: str) -> str:
    try:
        return saslprep(name)
    except SASLPrepError:
        return name


def take_any_user_name() -> None:
    """asyncssh hangs up, with no word, on a name that SASLprep forbids. We judge names ourselves, and ask again."""
    asyncssh.connection.saslprep = _lenient_saslprep  # type: ignore[attr-defined, assignment]
