"""What one person knows of the addition facts."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import date
from enum import Enum, auto
from typing import Any

from rules.cards import Cards
from tui.games.dump_the_black.sums.hands import FACTS, LEVELS, MATCH, Fact, facts_in
from tui.session.session import Session
from tui.tables.config import Seat

NOTES = "sums"
_DAYS_KEPT = 60


class Outcome(Enum):
    """Of the first try."""

    RIGHT = auto()
    MISSED = auto()
    HELPED = auto()


@dataclass
class Knowledge:
    tries: int = 0
    right: int = 0
    helped: int = 0
    # Right this many times in a row.
    streak: int = 0
    # How many hands had been done when it was last met.
    met_at: int = 0
    # The day of its last miss, until it has been right on a later one.
    missed_on: str = ""

    @property
    def misses(self) -> int:
        return self.tries - self.right

    @property
    def status(self) -> str:
        return "new" if not self.tries else "known" if self.streak >= 2 and not self.missed_on else "learning"

    def note(self, outcome: Outcome, hands: int, today: str) -> None:
        right = outcome == Outcome.RIGHT
        self.tries, self.right, self.met_at = self.tries + 1, self.right + right, hands
        self.helped, self.streak = self.helped + (outcome == Outcome.HELPED), (self.streak + 1) * right
        self.missed_on = today if not right else "" if today > self.missed_on else self.missed_on


@dataclass
class Progress:
    # Done in Sums.
    hands: int = 0
    level: int = MATCH
    # Whether a parent chose the level, so that it stays.
    pinned: bool = False
    # Fresh hands in a row at this level: right, or below zero, missed.
    run: int = 0
    facts: dict[Fact, Knowledge] = field(default_factory=dict)
    # For each day, the hands done, and how many were right at the first try.
    days: dict[str, tuple[int, int]] = field(default_factory=dict)

    def of(self, fact: Fact) -> Knowledge:
        return self.facts.get(fact) or Knowledge()

    def note(self, facts: list[Fact], outcome: Outcome, today: str) -> None:
        for fact in facts:
            self.facts.setdefault(fact, Knowledge()).note(outcome, self.hands, today)

    def count_hand(self, right: bool, today: str) -> None:
        done, good = self.days.get(today, (0, 0))
        self.days = dict(sorted((self.days | {today: (done + 1, good + right)}).items())[-_DAYS_KEPT:])
        self.hands += 1

    def to_json(self) -> dict[str, Any]:
        facts = {f"{low}+{high}": asdict(known) for (low, high), known in sorted(self.facts.items())}
        return vars(self) | {"facts": facts}

    @staticmethod
    def from_json(data: Any) -> "Progress":
        """What is garbled starts afresh."""
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            blank, stored = asdict(Knowledge()), data["facts"]
            facts = {
                (low, high): Knowledge(**{key: type(value)(known.get(key, value)) for key, value in blank.items()})
                for low, high in FACTS
                if (known := stored.get(f"{low}+{high}"))
            }
            days = {
                date.fromisoformat(day).isoformat(): (int(done), int(good))
                for day, (done, good) in data["days"].items()
            }
            level = data["level"] if data["level"] in LEVELS else MATCH
            return Progress(int(data["hands"]), level, bool(data["pinned"]), int(data["run"]), facts, days)
        return Progress()


def today(session: Session) -> str:
    return date.fromtimestamp(session.clock.date()).isoformat()


def progress_of(session: Session, seat: Seat) -> Progress:
    return Progress.from_json(session.notes.get(seat, NOTES))


def count_in_a_game(session: Session, seat: Seat, group: Cards, outcome: Outcome) -> None:
    if facts := facts_in(group):
        (progress := progress_of(session, seat)).note(facts, outcome, today(session))
        session.notes.keep(seat, NOTES, progress.to_json())
