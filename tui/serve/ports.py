"""What goes wrong in opening a door, in words."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from tui.core.refusal import Refused


class PortTaken(Refused):
    """Something else is listening on the port."""


@contextmanager
def listening(host: str, port: int, flag: str) -> Iterator[str]:
    """Wraps the call that starts to listen, and turns its errors into refusals. `flag` is what sets the port.

    It yields the host as asyncio wants it: to asyncio, "::" is IPv6 alone, and no host is both kinds.
    """
    try:
        yield "" if host == "::" else host
    except (socket.gaierror, UnicodeError):
        raise Refused(f"cannot listen on {host!r}: it is no address or name of this machine") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(f"port {port} is already in use on {host}: choose another with {flag}") from None
        raise Refused(f"cannot listen on {host}, port {port}: {error.strerror or error}") from None
