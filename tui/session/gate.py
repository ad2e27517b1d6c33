"""Who gets in, and how many. Every door asks here."""

import asyncio
import hmac
import ipaddress
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from rules.messages import Message, msg, plural
from tui.core import limits
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.people import codes
from tui.store import Store
from tui.words.wording import Reader, plain_text

Found = TypeVar("Found")

# Whether the key with this fingerprint may come from an address.
KeyList = Callable[[str, str], bool]


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def _normalised(password: str) -> bytes:
    # SSH passwords arrive in this form.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


class Invitation:
    """The word that lets a stranger in. It is made once, and kept until the owner asks for a new one."""

    _KIND = "invitation"

    def __init__(self, store: Store) -> None:
        self._store = store
        self._code = codes.new_invitation()
        self._generation: int | None = None

    def __call__(self) -> str:
        if self._generation != self._store.generation:
            self._generation = self._store.generation
            self._code = self._store.documents.settle_on(self._KIND, draft=self._code)
        return self._code

    def renew(self) -> None:
        self._generation = None
        self._code = codes.new_invitation()
        self._store.documents.save(self._KIND, "", lambda: self._code)


class Gate:
    def __init__(
        self,
        clock: Clock,
        *,
        invitation: Callable[[], str] | None,
        keys: KeyList | None = None,
        password: str | None = None,
        secret: bytes = b"",
        max_players: int = limits.MAX_PLAYERS,
    ) -> None:
        """With no invitation, keys or password, it is open. `secret` is the server's own, and outlasts a restart."""
        self._clock = clock
        self._invitation = invitation
        self._keys = keys
        self._password = password
        self._max_players = max_players
        self._connections: Counter[str] = Counter()
        # For each address that has guessed wrong, when its next guess will be looked at.
        self._not_before: dict[str, float] = {}
        # What a browser keeps in place of the password. A new password voids it.
        self.ticket = "" if password is None else hmac.new(secret, _normalised(password), "sha256").hexdigest()

    @property
    def has_keys(self) -> bool:
        return self._keys is not None

    @property
    def has_password(self) -> bool:
        return self._password is not None

    @property
    def is_listed(self) -> bool:
        """Whether a list of keys or a password decides, in place of the invitation."""
        return self.has_keys or self.has_password

    @property
    def open(self) -> bool:
        return self._invitation is None and not self.is_listed

    def invitation(self, *, is_overheard: bool = False) -> str:
        """It is empty where none is wanted. It stands in for a password that others could read on its way."""
        is_wanted = not self.is_listed or (self.has_password and is_overheard)
        return self._invitation() if self._invitation and is_wanted else ""

    def connect(self, address: str, reader: Reader = Reader()) -> str | None:  # noqa: B008
        """Counts a connection until `disconnect`; or, if it is over a limit, returns the words to turn it away with."""
        refusal = self._limit_reached(address)
        if refusal is not None:
            return plain_text(refusal, reader)
        self._connections[address] += 1
        return None

    def _limit_reached(self, address: str) -> Message | None:
        if self._connections.total() >= self._max_players:
            return msg(
                "Card Table is full: its limit is {limit} connections. Try again later.", limit=self._max_players
            )
        if self._connections[address] >= limits.CONNECTIONS_AN_ADDRESS and not is_loopback(address):
            return plural(
                "Card Table takes at most {count} connection from one address.",
                "Card Table takes at most {count} connections from one address.",
                limits.CONNECTIONS_AN_ADDRESS,
            )
        return None

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if self._connections[address] <= 0:
            del self._connections[address]

    def lists_key(self, key: str, address: str) -> bool:
        return self._keys is not None and self._keys(key, address)

    def is_password(self, text: str) -> bool:
        """Call it only within `guess`."""
        return self._password is not None and secrets.compare_digest(_normalised(text), _normalised(self._password))

    async def guess(self, address: str, find: Callable[[], Found | None]) -> Found | None:
        """Looks up a password or a code of any kind. Finding nothing is a wrong guess.

        Guesses from one address queue behind its wrong ones, so guessing in parallel is no faster.
        """
        now = self._clock.now()
        self._not_before = {known: moment for known, moment in self._not_before.items() if moment > now}
        wait = self._not_before.get(address, now) - now
        if wait > limits.LONGEST_QUEUE_SECONDS:
            raise Refused(msg("there have been too many wrong guesses from your address: wait a minute"))
        found = find()
        if not found:
            wait += limits.WRONG_GUESS_SECONDS
            self._not_before[address] = now + wait
        if wait:
            await self._sleep(wait)
        return found or None

    async def _sleep(self, seconds: float) -> None:
        """Sleeps by the injected clock."""
        elapsed = asyncio.Event()
        self._clock.call_later(seconds, elapsed.set)
        await elapsed.wait()
