"""Opening ports, with made-up sockets for what other systems do."""

import errno
import socket
from types import SimpleNamespace

import pytest

from tui.serve import ports
from tui.serve.web.door import open_on_a_usual_port


@pytest.fixture
def system(monkeypatch):
    """It has IPv4 and IPv6, and binds nothing. `errors` holds what binding a host and a port raises."""
    system = SimpleNamespace(errors={}, sockets=[])

    class Socket:
        def __init__(self, *kind):
            self.options = set()
            self.closed = False
            system.sockets.append(self)

        def setsockopt(self, level, option, value):
            self.options.add(option)

        def bind(self, address):
            host, port = address[:2]
            if (host, port) in system.errors:
                raise OSError(system.errors[host, port], "made up")
            self.address = (host, port or 40_000 + len(system.sockets))

        def getsockname(self):
            return self.address

        def listen(self, backlog):
            pass

        def close(self):
            self.closed = True

    def resolve(name, *_, **options):
        both = [(socket.AF_INET, 0, 0, "", ("0.0.0.0", 0)), (socket.AF_INET6, 0, 0, "", ("::", 0, 0, 0))]
        return both if name is None else both[:1]

    made_up = vars(socket) | {"socket": Socket, "getaddrinfo": resolve}
    monkeypatch.setattr(ports, "socket", SimpleNamespace(**made_up))
    return system


def opened(host, port, **options):
    return [each.getsockname() for each in ports.listen(host, port, flag="--port", **options)]


def test_every_address_gets_the_one_port(system):
    assert opened("::", 0) == [("0.0.0.0", 40_001), ("::", 40_001)]


def test_any_port_is_tried_again_if_it_is_taken_on_the_second_address(system):
    system.errors["::", 40_001] = errno.EADDRINUSE
    assert opened("::", 0) == [("0.0.0.0", 40_003), ("::", 40_003)]
    assert [each.closed for each in system.sockets] == [True, True, False, False]


def test_a_machine_without_ipv6_still_listens(system):
    system.errors["::", 2222] = errno.EADDRNOTAVAIL
    assert opened("::", 2222) == [("0.0.0.0", 2222)]


@pytest.mark.parametrize(
    ("platform", "option"), [("win32", ports.EXCLUSIVE_ADDRESS_USE), ("linux", socket.SO_REUSEADDR)]
)
def test_windows_is_told_not_to_share_the_port(system, platform, option):
    opened("0.0.0.0", 2222, platform=platform)
    assert system.sockets[0].options == {option}


@pytest.mark.parametrize(
    ("number", "reason"),
    [(10048, "in use"), (errno.EADDRINUSE, "in use"), (10013, "reserved"), (errno.EACCES, "reserved")],
)
async def test_a_port_that_cannot_be_had_is_refused_and_a_party_takes_the_next(system, number, reason):
    system.errors["0.0.0.0", 8080] = number
    with pytest.raises(ports.PortTaken, match=reason):
        opened("0.0.0.0", 8080, platform="win32")

    class Door:
        async def open(self, host, port, url):
            self.addresses = opened(host, port, platform="win32")

    door = Door()
    await open_on_a_usual_port(door, "127.0.0.1", None, url=None)
    assert door.addresses == [("0.0.0.0", 8081)]


def test_two_servers_never_share_a_real_port():
    (first,) = ports.listen("127.0.0.1", 0, flag="--port")
    with first, pytest.raises(ports.PortTaken):
        ports.listen("127.0.0.1", first.getsockname()[1], flag="--port")
