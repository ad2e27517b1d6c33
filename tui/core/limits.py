"""What one guest may use of a server. docs/server.md states these."""

from dataclasses import dataclass

MAX_PLAYERS = 500
CONNECTIONS_AN_ADDRESS = 40
TABLES_A_PLAYER = 5
TABLES = 2000
LOGIN_SECONDS = 120
# A link that says nothing for this long is asked for a sign of life, and is ended after as long again.
SILENCE_SECONDS = 10
# Past this much waiting behind wrong guesses, an address's next guess is not looked at.
LONGEST_QUEUE_SECONDS = 30
# How many wrong tries one connection gets, and how long each holds up its address.
WRONG_CODES = 5
WRONG_PASSWORDS = 5
WRONG_GUESS_SECONDS = 1.5
# More than a question takes can be typed or pasted, up to this, so that a long answer is refused whole and not cut.
LONGEST_ANSWER = 1000
# More unsent bytes than this, and the guest has stopped reading.
BACKLOG = 256 * 1024
# How many bytes of plain lines may wait to be obeyed. A script is then held up, and the rest of a paste is dropped.
WAITING_INPUT = 64 * 1024
# The longest message that a page may send, in bytes.
MESSAGE = 8192
# How long a browser has to ask for a file or open its socket.
REQUEST_SECONDS = 10
# Browsers' connections that are not players: those that fetch a file, or have yet to ask. A browser opens about six.
REQUESTS_AT_ONCE = 500
# A class behind one router opens the page at once.
REQUESTS_AN_ADDRESS = 6 * CONNECTIONS_AN_ADDRESS
# Telling an SSH client why it is refused takes work. Past this many at once, they are just cut off.
REFUSALS_AT_ONCE = 50
# How many connections may wait for a door to accept them.
LISTEN_QUEUE = 512


@dataclass
class Bucket:
    """A token bucket: `burst` at once, and `rate` a second after that."""

    rate: float
    burst: float
    _spent: float = 0.0
    _updated_at: float = 0.0

    def take(self, now: float, amount: float = 1) -> bool:
        """Spends this many tokens if there are enough, and returns whether there were."""
        refilled = (now - self._updated_at) * self.rate
        self._spent = max(0.0, self._spent - refilled)
        self._updated_at = now
        if self._spent + amount > self.burst:
            return False
        self._spent += amount
        return True


def key_bucket() -> Bucket:
    # A held key repeats about 30 times a second.
    return Bucket(rate=60, burst=120)


def flood_bucket() -> Bucket:
    """Meters all input. Past this, the connection is ended."""
    return Bucket(rate=16_384, burst=8_000_000)


def page_bucket() -> Bucket:
    """Meters every byte that a browser sends. Past this, the connection is cut."""
    return Bucket(rate=8192, burst=65_536)


def motion_bucket() -> Bucket:
    """This one is shared by the whole server: motion is the first thing that a busy one gives up."""
    return Bucket(rate=3, burst=12)
