"""Where the page is: the address that guests are given, and those under which it will answer."""

import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from tui.core.refusal import Refused
from tui.serve.gate import is_loopback

# How the names of tunnels and container bridges begin. A phone in the room cannot reach those.
_VIRTUAL_ADAPTERS = (
    "tun",
    "tap",
    "utun",
    "wg",
    "wireguard",
    "tailscale",
    "zt",
    "ppp",
    "docker",
    "podman",
    "br-",
    "bridge",
    "veth",
    "lxc",
    "lxd",
    "cni",
    "virbr",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "hyper-v",
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_ALL_INTERFACES = ("", "0.0.0.0", "::")
_LONGEST_URL = 200


class _Interface(NamedTuple):
    name: str
    address: str


def _drawbacks(interface: _Interface) -> tuple[bool, ...]:
    """Returns the reasons to think that a phone cannot reach it, the strongest first."""
    address = ip_address(interface.address)
    return (
        address.is_loopback,
        address.is_link_local,
        interface.name.lower().startswith(_VIRTUAL_ADAPTERS),
        not address.is_private,
        # Most home networks are in this range.
        not interface.address.startswith("192.168."),
    )


def room_address() -> str:
    """Returns this machine's address on the network that a phone is most likely to be on."""
    interfaces = []
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            # ifaddr gives an IPv4 address as a string, and an IPv6 one as a tuple.
            if isinstance(address.ip, str):
                interfaces.append(_Interface(adapter.nice_name, address.ip))
    if not interfaces:
        return "127.0.0.1"
    return min(interfaces, key=_drawbacks).address


def _is_site_url(url: str) -> bool:
    if len(url) > _LONGEST_URL or not url.isascii() or not url.isprintable():
        return False
    if any(character in url for character in " ?#@"):
        return False
    try:
        parts = urlsplit(url)
        return parts.scheme in _DEFAULT_PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def parse_url(text: str) -> str:
    """Returns the URL with a scheme, and with no slash at its end."""
    url = text.strip()
    if "://" not in url:
        url = f"http://{url}"
    if not _is_site_url(url):
        raise Refused(f"--url takes an address such as https://example.org/cards, and not {text[:40]!r}")
    return urlsplit(url).geturl().rstrip("/")


class _Authority(NamedTuple):
    host: str
    # None for the usual one.
    port: int | None


def _authority(url: str) -> _Authority:
    """The host is empty if the URL cannot be read."""
    try:
        parts = urlsplit(url)
        port = None if parts.port in _DEFAULT_PORTS.values() else parts.port
    except ValueError:
        return _Authority("", port=None)
    host = parts.hostname or ""
    return _Authority(host.removesuffix("."), port)


def _is_ip_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


class Site(NamedTuple):
    url: str
    # Whether the owner gave the URL, as for a proxy.
    given: bool = False

    @staticmethod
    def at(host: str, port: int) -> "Site":
        name = room_address() if host in _ALL_INTERFACES else host
        if ":" in name:
            # A URL has an IPv6 address in brackets.
            name = f"[{name}]"
        return Site(f"http://{name}:{port}")

    def table_url(self, code: str) -> str:
        return f"{self.url}/t/{code}"

    def route(self, target: str) -> str:
        """Returns a request's path within the site. A proxy may have taken the prefix off, or left it on."""
        path = target.partition("?")[0]
        prefix = urlsplit(self.url).path
        return path.removeprefix(prefix) if path.startswith(f"{prefix}/") else path

    def answers_to(self, host: str) -> bool:
        """Whether a Host header names this site.

        Any other name may be a stranger's, pointed at this machine to get round the check on Origin.
        """
        name = _authority(f"//{host}").host
        if _is_ip_address(name):
            return True
        machine = socket.gethostname().lower()
        short_name = machine.partition(".")[0]
        return name in ("localhost", machine, short_name, f"{short_name}.local", _authority(self.url).host)

    def trusts(self, origin: str, host: str) -> bool:
        """Whether an Origin header is that of this site's own page."""
        if not origin.startswith(("http://", "https://")):
            return False
        return _authority(origin) in (_authority(f"//{host}"), _authority(self.url))

    def caller(self, peer: str, forwarded_for: str) -> str:
        """Returns the guest's address.

        Behind a proxy on this machine everyone would be loopback, and share one address's limits.
        """
        if not self.given or not is_loopback(peer):
            return peer
        # The last entry is the proxy's own word. Those before it are whatever the guest sent.
        forwarded = forwarded_for.rpartition(",")[2].strip()
        return str(ip_address(forwarded)) if _is_ip_address(forwarded) else peer
