"""Where the page is: the address that guests are given, and those under which it will answer."""

import re
import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from tui.core.refusal import Refused
from tui.serve.web.network import room_addresses
from tui.session.gate import is_loopback

_DEFAULT_PORTS = {"http": 80, "https": 443}
ALL_INTERFACES = ("", "0.0.0.0", "::")
_LONGEST_URL = 200
# All that a content security policy can name. It cannot name an IPv6 address.
_POLICY_SOURCE = re.compile(r"wss?://[A-Za-z0-9.-]+(:[0-9]+)?")
# A link in a message takes along the punctuation after it, and one that is typed may lack its `t/`.
_AFTER_A_LINK = r"[\W_]*"
# A table's code has no vowels, so no word is taken for one.
_TABLE_LINK = re.compile(
    rf"/(?:t/(?P<code>[^\W_]{{1,12}})|(?P<bare_code>[^\W_aeiou]{{4}})){_AFTER_A_LINK}", re.IGNORECASE
)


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


def _in_brackets(host: str) -> str:
    """A URL has an IPv6 address in brackets. Anything else is left as it is."""
    return f"[{host}]" if ":" in host and _is_ip_address(host) else host


def parse_url(text: str) -> str:
    """Returns the URL with a scheme, and with no slash at its end."""
    url = _in_brackets(text.strip())
    if "://" not in url:
        url = f"http://{url}"
    if not _is_site_url(url):
        raise Refused(f"--url takes an address such as https://example.org/cards, and not {text[:40]!r}")
    if _authority(url).host in ("0.0.0.0", "::"):
        raise Refused("--url takes the address that others reach this machine by, and that one is only for --host")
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

    @property
    def host(self) -> str:
        return _authority(self.url).host

    @property
    def is_local(self) -> bool:
        """Whether its address means this machine only to this machine."""
        return self.host == "localhost" or self.host.endswith(".localhost") or is_loopback(self.host)

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https://")

    def is_secure_at(self, host: str) -> bool:
        """Whether a request with this Host header has surely come by https."""
        return self.is_secure and _authority(f"//{host}") == _authority(self.url)

    def lobby_url(self, invitation: str = "") -> str:
        return f"{self.url}/#{invitation}" if invitation else self.url

    def table_url(self, code: str, invitation: str = "") -> str:
        return f"{self.url}/t/{code}#{invitation}".removesuffix("#")

    def sums_url(self, code: str) -> str:
        """A browser never sends what follows the #, so the code stays out of any proxy's log."""
        return f"{self.url}/sums#{code}"

    def route(self, target: str) -> str:
        """Returns a request's path within the site. A proxy may have taken the prefix off, or left it on."""
        path = target.partition("?")[0]
        prefix = urlsplit(self.url).path
        return path.removeprefix(prefix) if path.startswith(f"{prefix}/") else path

    def corrected(self, target: str) -> str | None:
        """Returns where to send a request for a link that is nearly right, or None for any other."""
        prefix = urlsplit(self.url).path
        whole_path = target.partition("?")[0]
        if whole_path != f"{prefix}/" and re.fullmatch(re.escape(prefix) + _AFTER_A_LINK, unquote(whole_path)):
            # Behind a proxy that takes the prefix off, the page itself is asked for as `/`.
            return None if whole_path == "/" else f"{prefix}/"
        path = self.route(target)
        link = _TABLE_LINK.fullmatch(unquote(path))
        if link is None:
            return None
        code = link["code"] or link["bare_code"]
        if unquote(path).lower().removesuffix("/") == f"/t/{code}".lower():
            return None
        # `way_to_root` is relative, so that it holds under any prefix.
        way_to_root = "../" * (path.count("/") - 1)
        return f"{way_to_root}t/{quote(code)}"

    def answers_to(self, host: str) -> bool:
        """Whether a Host header names this site.

        Any other name may be a stranger's, pointed at this machine to get round the check on Origin.
        """
        name = _authority(f"//{host}").host
        if _is_ip_address(name):
            return True
        machine = socket.gethostname().lower()
        short_name = machine.partition(".")[0]
        return name in ("localhost", machine, short_name, f"{short_name}.local", self.host)

    def socket_origins(self, host: str) -> list[str]:
        """Where the page may open its socket, given a Host header. Behind a proxy, that is the proxy's."""
        parts = urlsplit(self.url)
        origins = [f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}", f"ws://{host}"]
        return [origin for origin in dict.fromkeys(origins) if _POLICY_SOURCE.fullmatch(origin)]

    def other_host(self, host: str) -> str:
        """This machine's name on the wifi, for a guest who has come by its address there."""
        name = _authority(f"//{host}").host
        if self.given or not _is_ip_address(name) or ip_address(name).is_global:
            return ""
        return f"{socket.gethostname().lower().partition('.')[0]}.local"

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


def sites_for(host: str, port: int, *, url: str | None) -> list[Site]:
    """Returns the addresses that guests could be given for a door, the likeliest first. `url` is the owner's word."""
    if url:
        return [_given_site(url, port)]
    names = room_addresses() if host in ALL_INTERFACES else [host]
    return [Site(f"http://{_in_brackets(name)}:{port}") for name in names]


def _given_site(text: str, port: int) -> Site:
    """A bare host is this machine, and gets its port. With a scheme or a path, the address is a proxy's."""
    url = parse_url(text)
    parts = urlsplit(url)
    if "://" not in text and parts.port is None and not parts.path:
        url = f"{url.removesuffix(':')}:{port}"
    return Site(url, given=True)
