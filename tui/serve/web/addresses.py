"""Choosing among this machine's addresses the one that a phone in the room is most likely to reach."""

from collections.abc import Sequence
from ipaddress import ip_address
from math import inf
from typing import NamedTuple

LOOPBACK = "127.0.0.1"

# How the names of tunnels begin, and words that they have anywhere.
_TUNNEL_PREFIXES = ("tap", "wg", "zt", "ppp", "ipsec", "gpd", "feth", "ham", "nordlynx", "proton", "mullvad")
_TUNNEL_WORDS = ("tun", "vpn", "wireguard", "tailscale", "zerotier", "warp", "anyconnect")
# How the names of the links to containers and virtual machines begin.
_BRIDGE_PREFIXES = (
    "docker",
    "podman",
    "br-",
    "bridge",
    "veth",
    "lxc",
    "lxd",
    "incus",
    "cni",
    "virbr",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "hyper-v",
    "waydroid",
)


class Interface(NamedTuple):
    """One IPv4 address, and the link that has it."""

    name: str
    address: str
    is_up: bool = True
    # Whether the system says that it is a tunnel, whatever its name.
    is_tunnel: bool = False


class Route(NamedTuple):
    """A default route, or another that goes through a gateway."""

    interface: str
    is_default: bool = True
    # Of several default routes, the one with the lowest metric is used.
    metric: int = 0


def _is_tunnel(interface: Interface) -> bool:
    name = interface.name.lower()
    return interface.is_tunnel or name.startswith(_TUNNEL_PREFIXES) or any(word in name for word in _TUNNEL_WORDS)


def _drawbacks(interface: Interface, routes: Sequence[Route]) -> tuple[float, ...]:
    """Returns the reasons to think that a phone cannot reach it, the strongest first."""
    address = ip_address(interface.address)
    own_routes = [route for route in routes if route.interface == interface.name]
    default_metrics = [route.metric for route in own_routes if route.is_default]
    return (
        _is_tunnel(interface),
        address.is_link_local,
        min(default_metrics, default=inf),
        # A VPN that takes the default route still leaves one to its own server, through the room's gateway.
        not own_routes,
        interface.name.lower().startswith(_BRIDGE_PREFIXES),
        not address.is_private,
        # Most home networks are in this range.
        not interface.address.startswith("192.168."),
    )


def rank_addresses(interfaces: Sequence[Interface], routes: Sequence[Route]) -> list[str]:
    """Returns the addresses that a phone might reach, the likeliest first. If there are none, it returns loopback."""
    usable = [each for each in interfaces if each.is_up and not ip_address(each.address).is_loopback]
    usable.sort(key=lambda interface: _drawbacks(interface, routes))
    addresses = dict.fromkeys(interface.address for interface in usable)
    return list(addresses) or [LOOPBACK]
