"""Who gets in, and how many. Every door asks here."""

import asyncio
import hmac
import ipaddress
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.serve import limits

Found = TypeVar("Found")

# Whether the key with this fingerprint may come from an address.
KeyList = Callable[[str, str], bool]


def is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    return False


def _normal(password: str) -> bytes:
    # SSH passwords arrive in this form.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


class Gate:
    def __init__(
        self,
        clock: Clock,
        keys: KeyList | None = None,
        password: str | None = None,
        max_players: int = limits.MAX_PLAYERS,
    ) -> None:
        self._clock, self._keys, self._password, self._max_players = clock, keys, password, max_players
        self._connections: Counter[str] = Counter()
        # For each address that has guessed wrong, when its next guess will be looked at.
        self._not_before: dict[str, float] = {}

    @property
    def open(self) -> bool:
        return self._keys is None and self._password is None

    @property
    def takes_keys(self) -> bool:
        return self.open or self._keys is not None

    @property
    def takes_passwords(self) -> bool:
        return self.open or self._password is not None

    def connect(self, address: str) -> str | None:
        """Count a connection until `disconnect`; or say which limit it is over."""
        if self._connections.total() >= self._max_players:
            return f"Card Table is full: its limit is {self._max_players} connections. Try again later."
        if self._connections[address] >= limits.CONNECTIONS_AN_ADDRESS and not is_loopback(address):
            return f"Card Table takes at most {limits.CONNECTIONS_AN_ADDRESS} connections from one address."
        self._connections[address] += 1
        return None

    def disconnect(self, address: str) -> None:
        self._connections -= Counter([address])

    def allows_key(self, key: str, address: str) -> bool:
        return self.open or (self._keys is not None and self._keys(key, address))

    async def allows_password(self, password: str, address: str) -> bool:
        if (known := self._password) is None:
            return self.open
        try:
            return bool(await self.guess(address, lambda: secrets.compare_digest(_normal(password), _normal(known))))
        except Refused:
            return False

    def ticket(self, secret: bytes) -> str:
        """What a browser keeps in place of the password. A new password voids it."""
        return "" if self._password is None else hmac.new(secret, _normal(self._password), "sha256").hexdigest()

    async def guess(self, address: str, find: Callable[[], Found | None]) -> Found | None:
        """Look up a password or a code of any kind. Nothing found is a wrong guess.

        Guesses from one address queue behind its wrong ones, so guessing in parallel is no faster.
        """
        now = self._clock.now()
        self._not_before = {known: moment for known, moment in self._not_before.items() if moment > now}
        wait = self._not_before.get(address, now) - now
        if wait > limits.LONGEST_QUEUE_SECONDS:
            raise Refused("there have been too many wrong guesses from your address: wait a minute")
        if not (found := find()):
            wait += limits.WRONG_GUESS_SECONDS
            self._not_before[address] = now + wait
        if wait:
            waited = asyncio.Event()
            self._clock.call_later(wait, waited.set)
            await waited.wait()
        return found or None
