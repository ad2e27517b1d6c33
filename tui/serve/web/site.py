"""Where the page is: the address that guests are given, and those under which it will answer."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from tui.core.refusal import Refused
from tui.serve.gate import is_loopback

# How the names of tunnels and container bridges begin. A phone in the room cannot reach those.
_VIRTUAL = (
    *("tun", "tap", "utun", "wg", "wireguard", "tailscale", "zt", "ppp"),
    *("docker", "podman", "br-", "bridge", "veth", "lxc", "lxd", "cni"),
    *("virbr", "vmnet", "vmware", "vboxnet", "virtualbox", "hyper-v"),
)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def room_address() -> str:
    """This machine's address on the network that a phone is most likely to be on."""

    def rank(found: tuple[str, str]) -> tuple[bool, ...]:
        name, address = found[0].lower(), ip_address(found[1])
        at_home = found[1].startswith("192.168.")
        return (
            address.is_loopback,
            address.is_link_local,
            name.startswith(_VIRTUAL),
            not address.is_private,
            not at_home,
        )

    adapters = ifaddr.get_adapters()
    found = [(adapter.nice_name, each.ip) for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)]
    return min(found, key=rank, default=("", "127.0.0.1"))[1]


def parse_url(text: str) -> str:
    """With a scheme, and with no slash at its end."""
    url = text.strip() if "://" in text else f"http://{text.strip()}"
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = url.isascii() and url.isprintable() and not any(mark in url for mark in " ?#@")
        if plain and parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.port != 0 and len(url) <= 200:
            return parts.geturl().rstrip("/")
    raise Refused(f"--url takes an address such as https://example.org/cards, and not {text[:40]!r}")


def _place(url: str) -> tuple[str, int | None]:
    """Its host, and its port unless that is the usual one."""
    with suppress(ValueError):
        parts = urlsplit(url)
        port = None if parts.port in _DEFAULT_PORTS.values() else parts.port
        return (parts.hostname or "").removesuffix("."), port
    return "", None


class Site(NamedTuple):
    url: str
    # Whether the owner gave the URL, as for a proxy.
    given: bool = False

    @staticmethod
    def at(host: str, port: int) -> "Site":
        name = room_address() if host in ("", "0.0.0.0", "::") else host
        return Site(f"http://{f'[{name}]' if ':' in name else name}:{port}")

    def table_url(self, code: str) -> str:
        return f"{self.url}/t/{code}"

    def route(self, target: str) -> str:
        """A request's path. A proxy may have taken the prefix off, or left it on."""
        path, prefix = target.partition("?")[0], urlsplit(self.url).path
        return path.removeprefix(prefix) if path.startswith(f"{prefix}/") else path

    def answers_to(self, host: str) -> bool:
        """Any other name may be a stranger's, pointed at this machine to get round the check on Origin."""
        name, machine = _place(f"//{host}")[0], socket.gethostname().lower()
        with suppress(ValueError):
            return bool(ip_address(name))
        short = machine.partition(".")[0]
        return name in ("localhost", machine, short, f"{short}.local", _place(self.url)[0])

    def trusts(self, origin: str, host: str) -> bool:
        return origin.startswith(("http://", "https://")) and _place(origin) in (_place(f"//{host}"), _place(self.url))

    def caller(self, peer: str, forwarded_for: str) -> str:
        """Behind a proxy on this machine everyone would be loopback, and share one address's limits."""
        if self.given and is_loopback(peer):
            with suppress(ValueError):
                return str(ip_address(forwarded_for.rpartition(",")[2].strip()))
        return peer
