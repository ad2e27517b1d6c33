"""How a friend gets to a table, and from where that works."""

from enum import Enum, auto
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from rules.messages import msg
from tui.words.phrases import Text, Typed


class Reach(Enum):
    MACHINE = auto()
    NETWORK = auto()
    ANYWHERE = auto()
    # An address that the host gave.
    UNCHECKED = auto()
    # A relay that does not answer.
    NOWHERE = auto()

    def in_words(self, host: str) -> Text:
        match self:
            case Reach.MACHINE:
                return msg("This works only on the machine that runs the server.")
            case Reach.NETWORK:
                return msg("This works only on the server's own network.")
            case Reach.ANYWHERE:
                return msg("This works from anywhere, through {host}.", host=Typed(host))
            case Reach.UNCHECKED:
                return msg("This works if {host} leads to the server. That has not been checked.", host=Typed(host))
            case Reach.NOWHERE:
                return msg(
                    "This does not work just now: the server cannot be reached through {host}.", host=Typed(host)
                )


def reach_of(host: str) -> Reach:
    """As far as a name or an address tells by itself."""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return Reach.MACHINE
        return Reach.NETWORK if host.endswith(".local") or "." not in host else Reach.UNCHECKED
    if address.is_loopback:
        return Reach.MACHINE
    return Reach.UNCHECKED if address.is_global else Reach.NETWORK


class Directions(NamedTuple):
    """The line and the link each have any invitation, and are empty where there is no such door."""

    ssh: str = ""
    url: str = ""
    # The host that the line names, and from where it can be reached.
    host: str = ""
    reach: Reach = Reach.UNCHECKED
    # What else a newcomer needs, such as a password.
    needs: Text = ""

    @property
    def url_host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def television_url(self) -> str:
        page, sign, invitation = self.url.partition("#")
        return f"{page}/screen{sign}{invitation}"

    def as_seen_from(self, origin: str) -> "Directions":
        """With the link at the address that a browser is itself using, which is known to work."""
        link = urlsplit(self.url)
        if not (origin and self.url) or urlsplit(origin).netloc == link.netloc:
            return self
        # A prefix belongs to the proxy's address.
        table = link.path[link.path.rindex("/t/") :]
        return self._replace(url=f"{origin}{table}#{link.fragment}".removesuffix("#"))
