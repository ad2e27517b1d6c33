"""What one person knows of the addition facts."""

from dataclasses import asdict, dataclass, field
from datetime import date
from enum import Enum, auto
from typing import Any, Literal

import msgspec

from rules.cards import Cards
from tui.games.dump_the_black.sums.hands import FACTS, LEVELS, MATCH, Fact, fact_name, facts_in
from tui.session.session import Session
from tui.tables.config import Seat

NOTES = "sums"
_DAYS_KEPT = 60

Status = Literal["new", "learning", "known"]


class Outcome(Enum):
    """How the first try went."""

    RIGHT = auto()
    MISSED = auto()
    HELPED = auto()


@dataclass
class Knowledge:
    """Of one fact."""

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
    def status(self) -> Status:
        if not self.tries:
            return "new"
        return "known" if self.streak >= 2 and not self.missed_on else "learning"

    def note(self, outcome: Outcome, *, hands_done: int, today: str) -> None:
        self.tries += 1
        self.met_at = hands_done
        if outcome == Outcome.HELPED:
            self.helped += 1
        if outcome == Outcome.RIGHT:
            self.right += 1
            self.streak += 1
            if today > self.missed_on:
                self.missed_on = ""
        else:
            self.streak = 0
            self.missed_on = today


class _Stored(msgspec.Struct):
    """A `Progress` as it is kept in a person's notes."""

    hands: int
    level: int
    pinned: bool
    run: int
    facts: dict[str, Knowledge]
    days: dict[date, tuple[int, int]]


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
            self.facts.setdefault(fact, Knowledge()).note(outcome, hands_done=self.hands, today=today)

    def count_hand(self, today: str, *, right: bool) -> None:
        done, done_right = self.days.get(today, (0, 0))
        self.days[today] = (done + 1, done_right + 1 if right else done_right)
        self.days = dict(sorted(self.days.items())[-_DAYS_KEPT:])
        self.hands += 1

    def to_json(self) -> dict[str, Any]:
        facts = {fact_name(fact): asdict(known) for fact, known in sorted(self.facts.items())}
        return vars(self) | {"facts": facts}

    @staticmethod
    def from_json(data: object) -> "Progress":
        """What is garbled starts afresh."""
        try:
            stored = msgspec.convert(data, _Stored, strict=False)
        except msgspec.ValidationError:
            return Progress()
        return Progress(
            hands=stored.hands,
            level=stored.level if stored.level in LEVELS else MATCH,
            pinned=stored.pinned,
            run=stored.run,
            facts={fact: stored.facts[fact_name(fact)] for fact in FACTS if fact_name(fact) in stored.facts},
            days={day.isoformat(): counts for day, counts in stored.days.items()},
        )


def progress_of(session: Session, seat: Seat) -> Progress:
    return Progress.from_json(session.notes.get(seat, NOTES))


def keep_progress(session: Session, seat: Seat, progress: Progress) -> None:
    session.notes.keep(seat, NOTES, progress.to_json())


def count_in_a_game(session: Session, seat: Seat, group: Cards, outcome: Outcome) -> None:
    facts = facts_in(group)
    if facts:
        progress = progress_of(session, seat)
        progress.note(facts, outcome, session.today)
        keep_progress(session, seat, progress)
