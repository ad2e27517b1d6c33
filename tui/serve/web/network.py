"""Asking the system for this machine's interfaces and routes. Nothing is sent to any host."""

import re
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import psutil

from tui.serve.web.addresses import Interface, Route, rank_addresses

_COMMAND_SECONDS = 3
_LINUX_ROUTES = Path("/proc/net/route")
_LINUX_LINKS = Path("/sys/class/net")
_LINUX_NO_ADDRESS = "00000000"
# The columns are the interface, destination, gateway, flags, two counts, metric and mask.
_LINUX_ROW = re.compile(
    r"^(?P<name>\S+)\s+\w{8}\s+(?P<gateway>\w{8})(?:\s+\w+){3}\s+(?P<metric>\d+)\s+(?P<mask>\w{8})", re.MULTILINE
)
# The columns are the destination, gateway, flags, two counts on some systems, and the interface.
_BSD_ROW = re.compile(r"^(?P<to>\S+) +\S+ +(?P<flags>U\w*)(?: +[\d-]+)* +(?P<name>[a-z]\S*)", re.MULTILINE)
# The columns are the destination, mask, gateway, the interface's address, and metric. Headings vary with the language.
_WINDOWS_ROW = re.compile(
    r"^ *[\d.]+ +(?P<mask>[\d.]+) +[\d.]+ +(?P<address>[\d.]+) +(?P<metric>\d+)\s*$", re.MULTILINE
)


def room_addresses() -> list[str]:
    """Returns the addresses that a phone might reach, the likeliest first."""
    interfaces = _interfaces()
    return rank_addresses(interfaces, _routes(interfaces))


def _interfaces() -> list[Interface]:
    try:
        links = psutil.net_if_stats()
        addresses_by_label = psutil.net_if_addrs()
    except OSError:
        return []
    interfaces = []
    for label, addresses in addresses_by_label.items():
        # Linux may label a link's second address `eth0:1`.
        name = label if label in links else label.partition(":")[0]
        link = links.get(name)
        if link is None:
            continue
        is_tunnel = "pointopoint" in link.flags or (_LINUX_LINKS / name / "tun_flags").exists()
        for address in addresses:
            if address.family == socket.AF_INET:
                interfaces.append(Interface(name, address.address, is_up=link.isup, is_tunnel=is_tunnel))
    return interfaces


def _routes(interfaces: Sequence[Interface]) -> list[Route]:
    """Returns none if the routing table cannot be read. The addresses are then ranked without it."""
    try:
        if _LINUX_ROUTES.exists():
            return parse_linux_routes(_LINUX_ROUTES.read_text(errors="replace"))
        if sys.platform == "win32":
            return parse_windows_routes(_output_of("route", "print", "-4"), interfaces)
        return parse_bsd_routes(_output_of("netstat", "-rn", "-f", "inet"))
    except (OSError, subprocess.SubprocessError):
        return []


def _output_of(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMMAND_SECONDS)
    return done.stdout.decode(errors="replace")


def parse_linux_routes(table: str) -> list[Route]:
    """Reads the text of /proc/net/route."""
    routes = []
    for row in _LINUX_ROW.finditer(table):
        is_default = row["mask"] == _LINUX_NO_ADDRESS
        if is_default or row["gateway"] != _LINUX_NO_ADDRESS:
            routes.append(Route(row["name"], is_default=is_default, metric=int(row["metric"])))
    return routes


def parse_bsd_routes(table: str) -> list[Route]:
    """Reads what `netstat -rn` prints on macOS, where the preferred route comes first."""
    routes = []
    for index, row in enumerate(_BSD_ROW.finditer(table)):
        # The flag G marks a route through a gateway.
        if "G" in row["flags"]:
            routes.append(Route(row["name"], is_default=row["to"] == "default", metric=index))
    return routes


def parse_windows_routes(table: str, interfaces: Sequence[Interface]) -> list[Route]:
    """Reads what `route print` prints."""
    names = {interface.address: interface.name for interface in interfaces}
    routes = []
    for row in _WINDOWS_ROW.finditer(table):
        if row["address"] in names:
            is_default = row["mask"] == "0.0.0.0"
            routes.append(Route(names[row["address"]], is_default=is_default, metric=int(row["metric"])))
    return routes
