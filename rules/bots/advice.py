"""What a bot answers."""

from typing import NamedTuple

from rules.game import Move


class Advice(NamedTuple):
    """A move and why. The reason can give a hand away: show it only as a hint or in review."""

    move: Move
    reason: str
