"""Where guests find a server, and the lines that say so."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from typing import TYPE_CHECKING, NamedTuple

from rules.messages import Listed, msg
from tui.core.refusal import Refused
from tui.serve.web.site import Site
from tui.session.gate import Gate
from tui.tables.directions import Directions, Reach, reach_of
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.serve.ssh.relay import Relay

_HOST_AND_PORT = re.compile(
    r"(?:(?P<name>\w[\w.-]{0,252})|\[(?P<ipv6>[0-9a-fA-F:.]+)])(?::(?P<port>\d{1,5}))?", re.ASCII
)
_HIGHEST_PORT = 65535


class Address(NamedTuple):
    host: str
    # 0 for the port that the server listens on.
    port: int = 0


def parse_address(text: str) -> Address:
    """It goes into a line that friends paste into a shell, so it has only what an address can."""
    text = text.strip()
    try:
        return Address(str(ip_address(text.partition("%")[0])))
    except ValueError:
        found = _HOST_AND_PORT.fullmatch(text)
    if found is None or not 0 < int(found["port"] or 1) <= _HIGHEST_PORT:
        raise Refused(msg("an address is a host and perhaps a port, such as example.org:2222"))
    return Address(found["name"] or found["ipv6"], int(found["port"] or 0))


@dataclass
class Whereabouts:
    """Each line has the invitation as it is now, where one is wanted."""

    # Where the SSH door is on this machine's own network.
    door: Address
    gate: Gate
    site: Site | None = None
    # What the owner has put in its place.
    given: Address | None = None
    relay: "Relay | None" = None

    @property
    def address(self) -> Address:
        if self.relay:
            return Address(self.relay.host, self.relay.port)
        return Address(self.given.host, self.given.port or self.door.port) if self.given else self.door

    @property
    def reach(self) -> Reach:
        if self.relay:
            return self.relay.reach
        reach = reach_of(self.address.host)
        return Reach.UNCHECKED if self.given and reach != Reach.MACHINE else reach

    @property
    def is_private(self) -> bool:
        """Whether only this machine can connect. A proxy lets the world in to a server on loopback."""
        return self.reach == Reach.MACHINE and (self.site is None or self.site.is_local)

    def ssh_line(self, table: str = "") -> str:
        host, port = self.address
        words = " ".join(filter(None, (self.gate.invitation(), table)))
        return f"ssh -t -p {port} NAME@{host} {words}" if words else f"ssh -p {port} NAME@{host}"

    @property
    def _in_links(self) -> str:
        is_private = self.site is None or self.site.is_secure or self.site.is_local
        return self.gate.invitation(is_overheard=not is_private)

    @property
    def url(self) -> str:
        return self.site.lobby_url(self._in_links) if self.site else ""

    def directions(self, code: str) -> Directions:
        needs: Text = ""
        if self.gate.has_password:
            needs = msg("A newcomer also needs the password.")
        elif self.gate.has_keys:
            needs = msg("Their key must be on the server's list.")
        if self.relay and self.reach == Reach.NOWHERE and self.relay.is_connected:
            needs = msg("The relay needs GatewayPorts clientspecified, and that port open in its firewall.")
        url = self.site.table_url(code, self._in_links) if self.site else ""
        return Directions(self.ssh_line(code), url, host=self.address.host, reach=self.reach, needs=needs)

    def invitation_line(self) -> Text:
        """The line in the owner's lobby that tells friends how to join."""
        ways = Listed((self.ssh_line(), self.url), alternatives=True) if self.url else self.ssh_line()
        if self.is_private:
            return msg("{ways} (this machine only)", ways=ways)
        if self.gate.open:
            return msg("{ways} (open to anyone)", ways=ways)
        return ways
