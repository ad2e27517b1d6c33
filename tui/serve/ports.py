"""Opening a door's sockets, and putting into words what goes wrong."""

import errno
import socket
import sys
from contextlib import ExitStack
from typing import Any, NamedTuple

from tui.core import limits
from tui.core.refusal import Refused

# Windows has numbers of its own for these errors.
_IN_USE = (errno.EADDRINUSE, 10048)
_FORBIDDEN = (errno.EACCES, 10013)
_NO_SUCH_ADDRESS = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL, 10047, 10049)
# Windows's SO_EXCLUSIVEADDRUSE, which the socket module has only there.
EXCLUSIVE_ADDRESS_USE = -5
# With port 0, the port that the first address gets may be taken on the second.
_TRIES_FOR_ANY_PORT = 5


class PortTaken(Refused):
    """Something else is listening on the port, or the system keeps it for itself."""


class _Address(NamedTuple):
    family: socket.AddressFamily
    # The host and the port, and for IPv6 two more numbers.
    parts: tuple[Any, ...]


def listen(host: str, port: int, *, flag: str, platform: str = sys.platform) -> list[socket.socket]:
    """Returns a listening socket for each of the host's addresses, all on one port. `flag` is what sets the port."""
    try:
        return _listen_with_retries(_resolve(host), port, platform=platform)
    except (socket.gaierror, UnicodeError):
        raise Refused(f"cannot listen on {host!r}: it is no address or name of this machine") from None
    except OSError as error:
        if error.errno in _IN_USE:
            raise PortTaken(f"port {port} is already in use on {host}: choose another with {flag}") from None
        if error.errno in _FORBIDDEN:
            raise PortTaken(f"port {port} is reserved by the system on {host}: choose another with {flag}") from None
        raise Refused(f"cannot listen on {host}, port {port}: {error.strerror or error}") from None


def _resolve(host: str) -> list[_Address]:
    # To the system, "::" is IPv6 alone, and no host is both kinds.
    name = None if host in ("", "::") else host
    found = socket.getaddrinfo(name, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    addresses = [_Address(family, parts) for family, _, _, _, parts in found]
    return list(dict.fromkeys(addresses))


def _listen_with_retries(addresses: list[_Address], port: int, *, platform: str) -> list[socket.socket]:
    retries = _TRIES_FOR_ANY_PORT - 1 if port == 0 else 0
    for _ in range(retries):
        try:
            return _listen_on_all(addresses, port, platform=platform)
        except OSError as error:
            if error.errno not in _IN_USE:
                raise
    return _listen_on_all(addresses, port, platform=platform)


def _listen_on_all(addresses: list[_Address], port: int, *, platform: str) -> list[socket.socket]:
    listeners: list[socket.socket] = []
    with ExitStack() as on_failure:
        for address in addresses:
            try:
                listener = _listen_on(address, port, platform=platform)
            except OSError as error:
                # A machine with IPv6 turned off may still list an IPv6 address.
                has_another = bool(listeners) or address != addresses[-1]
                if error.errno in _NO_SUCH_ADDRESS and has_another:
                    continue
                raise
            on_failure.callback(listener.close)
            listeners.append(listener)
            port = listener.getsockname()[1]
        on_failure.pop_all()
    return listeners


def _listen_on(address: _Address, port: int, *, platform: str) -> socket.socket:
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    listener = socket.socket(address.family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if platform == "win32":
            # There, SO_REUSEADDR would let a second server share the port.
            listener.setsockopt(socket.SOL_SOCKET, EXCLUSIVE_ADDRESS_USE, 1)
        else:
            # A restart need not wait for the last run's connections to time out.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if address.family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        host, _, *scope = address.parts
        listener.bind((host, port, *scope))
        listener.listen(limits.LISTEN_QUEUE)
    except OSError:
        listener.close()
        raise
    return listener
