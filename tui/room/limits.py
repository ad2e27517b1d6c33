"""What one guest may use of a server. docs/hosting.md states these."""

from dataclasses import dataclass

MAX_PLAYERS = 500
CONNECTIONS_AN_ADDRESS = 40
TABLES_A_PLAYER = 5
TABLES = 2000
CHAT_LENGTH = 200
LOGIN_SECONDS = 30
WRONG_CODES = 5
WRONG_PASSWORDS = 5
WRONG_PASSWORD_SECONDS = 1.5
ABSENCE_SECONDS = 30
# After this long on one move, anyone seated may call a stand-in, even with the clock off.
PATIENCE_SECONDS = 120
# A table with no game under way is cleared once it has been empty this long.
EMPTY_SECONDS = 3600


@dataclass
class Bucket:
    """A token bucket: `burst` at once, and `rate` a second after that."""

    rate: float
    burst: float
    _spent: float = 0.0
    _at: float = 0.0

    def take(self, now: float, amount: float = 1) -> bool:
        self._spent, self._at = max(0.0, self._spent - (now - self._at) * self.rate), now
        if self._spent + amount > self.burst:
            return False
        self._spent += amount
        return True


def chat_bucket() -> Bucket:
    return Bucket(rate=0.5, burst=5)


def key_bucket() -> Bucket:
    # A held key repeats about 30 times a second.
    return Bucket(rate=60, burst=120)


def byte_bucket() -> Bucket:
    return Bucket(rate=2048, burst=8192)


def flood_bucket() -> Bucket:
    """Past this, the connection is ended."""
    return Bucket(rate=4096, burst=1_000_000)
