"""The files that close a server: its list of keys, and its password.

asyncssh's own reader of key lists skips lines in silence and ignores options that it does not know, which fails open.
"""

import re
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network
from math import inf
from typing import NamedTuple

import asyncssh
from asyncssh.pattern import HostPatternList
from asyncssh.saslprep import SASLPrepError, saslprep

from rules.pasted import visible
from tui.core.refusal import Refused

_KEY_LINE = re.compile(
    r'(?:(?P<options>(?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+)??(?P<kind>(?:ssh|ecdsa|sk)-\S+)\s+(?P<data>\S+)(?:\s.*)?'
)
_OPTION = re.compile(r'(?P<name>[\w-]+)(?:="(?P<value>(?:\\.|[^"\\])*)")?(?:,(?!$)|$)')
# These grant or withhold what a card table never gives.
_HARMLESS_FLAGS = {
    "agent-forwarding",
    "no-agent-forwarding",
    "port-forwarding",
    "no-port-forwarding",
    "x11-forwarding",
    "no-x11-forwarding",
    "user-rc",
    "no-user-rc",
}
_HARMLESS_VALUES = {"environment", "permitopen", "permitlisten", "tunnel"}
_NOT_HONOURED = {"cert-authority", "principals", "command", "verify-required"}
# The forms of expiry-time, by their length.
_TIME_FORMATS = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
# OpenSSH's prompt takes no more.
_LONGEST_PASSWORD = 1023
# How much of a line a complaint quotes.
_QUOTED_LENGTH = 30
_BLOCK_START = "---- BEGIN SSH2 PUBLIC KEY ----"
_BLOCK_END = "---- END"


class _Entry(NamedTuple):
    """One key on the list, with its restrictions."""

    fingerprint: str
    addresses: HostPatternList | None = None
    expires: float = inf
    is_security_key: bool = False
    waives_touch: bool = False

    def admits(self, address: str, now: float) -> bool:
        if now > self.expires:
            return False
        return self.addresses is None or self.addresses.matches(address, address, ip_address(address))


def _parse_expiry(text: str) -> float:
    digits = text.upper().removesuffix("Z").removesuffix("UTC")
    is_utc = digits != text
    try:
        moment = datetime.strptime(digits, _TIME_FORMATS[len(digits)])
        if is_utc:
            moment = moment.replace(tzinfo=UTC)
        return moment.timestamp()
    except (KeyError, ValueError, OverflowError):
        raise Refused(f"expiry-time {text!r} is not YYYYMMDD[HHMM[SS]]") from None


def _parse_addresses(text: str) -> HostPatternList:
    for pattern in text.split(","):
        if "/" in pattern or not pattern:
            try:
                ip_network(pattern.removeprefix("!"))
            except ValueError:
                raise Refused(f"from has {pattern!r}, which is no network") from None
    return HostPatternList(text.lower())


def _split_options(options: str) -> Iterator[tuple[str, str | None]]:
    """Yields each option's name and value. A flag's value is None."""
    index = 0
    while index < len(options):
        option = _OPTION.match(options, index)
        if option is None:
            quoted = options[index : index + _QUOTED_LENGTH]
            raise Refused(f"its options cannot be read from {quoted!r} on: a value needs double quotes")
        yield option["name"].lower(), option["value"]
        index = option.end()


def _apply_options(entry: _Entry, options: str) -> _Entry:
    allows_terminal = True
    for name, value in _split_options(options):
        if name in _NOT_HONOURED:
            raise Refused(f"Card Table cannot honour {name}")
        harmless = _HARMLESS_FLAGS if value is None else _HARMLESS_VALUES
        if name == "from" and value is not None and entry.addresses is None:
            entry = entry._replace(addresses=_parse_addresses(value))
        elif name == "expiry-time" and value is not None:
            entry = entry._replace(expires=min(entry.expires, _parse_expiry(value)))
        elif name in ("restrict", "no-pty", "pty") and value is None:
            allows_terminal = name == "pty"
        elif name in ("touch-required", "no-touch-required") and value is None:
            entry = entry._replace(waives_touch=name == "no-touch-required")
        elif name not in harmless:
            raise Refused(f"sshd would not take the option {name} here")
    if not allows_terminal:
        raise Refused("it allows no terminal: add the option pty")
    return entry


def _parse_entry(line: str) -> _Entry:
    parts = _KEY_LINE.fullmatch(line)
    if parts:
        key_text = f"{parts['kind']} {parts['data']}"
        options = parts["options"] or ""
    else:
        # asyncssh knows other forms, which have no options.
        key_text = line
        options = ""
    try:
        key = asyncssh.import_public_key(key_text)
    except ValueError:
        raise Refused("it is not a whole public key on one line") from None
    entry = _Entry(key.get_fingerprint(), is_security_key=key.get_algorithm().startswith("sk-"))
    return _apply_options(entry, options)


def _numbered_keys(text: str) -> Iterator[tuple[int, str]]:
    """Yields each key's line, or its several lines in RFC 4716 form, with the number of the first."""
    block: list[str] = []
    lines = re.split(r"\r\n|[\r\n]", text)
    for number, raw_line in enumerate(lines, start=1):
        line = re.sub(r"\s", " ", visible(raw_line)).strip()
        if block or line == _BLOCK_START:
            block.append(line.encode("ascii", errors="replace").decode())
            if line.startswith(_BLOCK_END) or number == len(lines):
                yield number - len(block) + 1, "\n".join(block)
                block = []
        elif line and not line.startswith("#"):
            yield number, line


class AuthorizedKeys:
    """Each line works as it would in sshd, or is named in `complaints` and admits less, usually nobody."""

    def __init__(self, name: str, text: str, now: Callable[[], float] = time.time) -> None:
        self._now = now
        self._entries: list[_Entry] = []
        self.complaints: list[str] = []
        for number, line in _numbered_keys(text):
            try:
                entry = self._add(line)
            except Refused as reason:
                self.complaints.append(f"{name}, line {number} admits nobody: {reason}")
                continue
            if entry.is_security_key and entry.waives_touch:
                self.complaints.append(
                    f"{name}, line {number} admits its key only with a touch: Card Table cannot honour"
                    " no-touch-required, so a key that was made with that option is refused"
                )

    def _add(self, line: str) -> _Entry:
        entry = _parse_entry(line)
        if entry.expires < self._now():
            raise Refused("it has expired")
        self._entries.append(entry)
        return entry

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __call__(self, fingerprint: str, address: str) -> bool:
        """Whether the key with this fingerprint may come from this address."""
        # An IPv4 address may arrive in IPv6 form, and an IPv6 one with its interface after a %.
        bare_address = address.removeprefix("::ffff:").partition("%")[0]
        now = self._now()
        return any(entry.fingerprint == fingerprint and entry.admits(bare_address, now) for entry in self._entries)


def sendable_password(name: str, text: str) -> str:
    """Returns the first line, as it will arrive: SSH puts every password through SASLprep."""
    lines = text.splitlines()
    first_line = lines[0] if lines else ""
    try:
        password = saslprep(first_line)
    except SASLPrepError as reason:
        advice = "leave out emoji and control characters, and keep to one direction of writing"
        raise Refused(f"SSH cannot send the password in {name} ({reason}): {advice}") from None
    if not password.strip():
        raise Refused(f"{name} has no password on its first line")
    if password != password.strip():
        raise Refused(f"the password in {name} begins or ends with a space, which nobody would know to type")
    if len(password.encode()) > _LONGEST_PASSWORD:
        raise Refused(f"the password in {name} is over {_LONGEST_PASSWORD} bytes, more than ssh will send")
    return password
