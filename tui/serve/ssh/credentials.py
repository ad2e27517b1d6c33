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
_FLAGS = {
    f"{no}{what}" for no in ("", "no-") for what in ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
}
_HARMLESS_FLAGS = {*_FLAGS, "no-touch-required", "touch-required"}
_HARMLESS_VALUES = {"environment", "permitopen", "permitlisten", "tunnel"}
_NOT_HONOURED = {"cert-authority", "principals", "command", "verify-required"}
_TIME_FORMATS = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
# OpenSSH's prompt takes no more.
_LONGEST_PASSWORD = 1023


class _Entry(NamedTuple):
    fingerprint: str
    addresses: HostPatternList | None = None
    expires: float = inf


def _expiry(text: str) -> float:
    digits = text.upper().removesuffix("Z").removesuffix("UTC")
    try:
        moment = datetime.strptime(digits, _TIME_FORMATS[len(digits)])
        return (moment if digits == text else moment.replace(tzinfo=UTC)).timestamp()
    except (KeyError, ValueError, OverflowError):
        raise Refused(f"expiry-time {text!r} is not YYYYMMDD[HHMM[SS]]") from None


def _addresses(text: str) -> HostPatternList:
    for pattern in text.split(","):
        try:
            if "/" in pattern or not pattern:
                ip_network(pattern.removeprefix("!"))
        except ValueError:
            raise Refused(f"from has {pattern!r}, which is no network") from None
    return HostPatternList(text.lower())


def _restricted(entry: _Entry, options: str) -> _Entry:
    at, terminal = 0, True
    while at < len(options):
        if not (found := _OPTION.match(options, at)):
            raise Refused(f"its options cannot be read from {options[at:][:30]!r} on: a value needs double quotes")
        name, value, at = found["name"].lower(), found["value"], found.end()
        if name in _NOT_HONOURED:
            raise Refused(f"Card Table cannot honour {name}")
        if name == "from" and value is not None and entry.addresses is None:
            entry = entry._replace(addresses=_addresses(value))
        elif name == "expiry-time" and value is not None:
            entry = entry._replace(expires=min(entry.expires, _expiry(value)))
        elif name in ("restrict", "no-pty", "pty") and value is None:
            terminal = name == "pty"
        elif name not in (_HARMLESS_FLAGS if value is None else _HARMLESS_VALUES):
            raise Refused(f"sshd would not take the option {name} here")
    if not terminal:
        raise Refused("it allows no terminal: add the option pty")
    return entry


def _entry(line: str) -> _Entry:
    found = _KEY_LINE.fullmatch(line)
    try:
        key = asyncssh.import_public_key(f"{found['kind']} {found['data']}" if found else line)
    except ValueError:
        raise Refused("it is not a whole public key on one line") from None
    return _restricted(_Entry(key.get_fingerprint()), (found and found["options"]) or "")


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """Each key's line, or its several lines in RFC 4716 form."""
    block: list[str] = []
    lines = re.split(r"\r\n|[\r\n]", text)
    for number, raw in enumerate(lines, 1):
        line = re.sub(r"\s", " ", visible(raw)).strip()
        if block or line == "---- BEGIN SSH2 PUBLIC KEY ----":
            block.append(line.encode("ascii", "replace").decode())
            if line.startswith("---- END") or number == len(lines):
                yield number - len(block) + 1, "\n".join(block)
                block = []
        elif line and not line.startswith("#"):
            yield number, line


class AuthorizedKeys:
    """Each line works as it would in sshd, or is in `complaints` and admits nobody."""

    def __init__(self, name: str, text: str, now: Callable[[], float] = time.time) -> None:
        self._now = now
        self._entries: list[_Entry] = []
        self.complaints: list[str] = []
        for number, line in _numbered(text):
            try:
                if (entry := _entry(line)).expires < now():
                    raise Refused("it has expired")
                self._entries.append(entry)
            except Refused as reason:
                self.complaints.append(f"{name}, line {number} admits nobody: {reason}")

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __call__(self, fingerprint: str, address: str) -> bool:
        address = address.removeprefix("::ffff:").partition("%")[0]
        return any(
            entry.fingerprint == fingerprint
            and self._now() <= entry.expires
            and (entry.addresses is None or entry.addresses.matches(address, address, ip_address(address)))
            for entry in self._entries
        )


def sendable_password(name: str, text: str) -> str:
    """The first line, as it will arrive: SSH puts every password through SASLprep."""
    line = [*text.splitlines(), ""][0]
    try:
        password = saslprep(line)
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
