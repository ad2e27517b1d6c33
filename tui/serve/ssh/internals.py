"""Every use of asyncssh's private parts. Each has a test."""

from typing import Any

import asyncssh
import asyncssh.connection
from asyncssh.constants import MSG_IGNORE
from asyncssh.saslprep import SASLPrepError, saslprep


def unsent_to_tcp(connection: asyncssh.SSHServerConnection) -> int:
    """A stall there never reaches the channel, and asyncssh has no public way to ask."""
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0


def let_go(connection: asyncssh.SSHServerConnection) -> None:
    """A lost connection still refers to itself, which would keep its compressor until a full collection."""
    connection._recv_handler = lambda: False


def _user_name(name: str) -> str:
    try:
        return saslprep(name)
    except SASLPrepError:
        return name


def take_any_user_name() -> None:
    """asyncssh hangs up, with no word, on a name that SASLprep forbids. We judge names ourselves, and ask again."""
    asyncssh.connection.saslprep = _user_name  # type: ignore[attr-defined, assignment]


_send_packet = asyncssh.SSHServerConnection.send_packet


def _send_unless_filler(connection: asyncssh.SSHServerConnection, kind: int, *parts: bytes, **named: Any) -> None:
    if kind != MSG_IGNORE:
        _send_packet(connection, kind, *parts, **named)


def send_no_filler() -> None:
    """asyncssh sends an empty packet before each real one. That guards CBC ciphers, and we offer none."""
    asyncssh.SSHServerConnection.send_packet = _send_unless_filler  # type: ignore[method-assign, assignment]
