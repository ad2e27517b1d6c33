"""What one person knows of the addition facts."""

from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakKeyDictionary

from rules.cards import Cards
from tui.people.person import Person
from tui.store import Store
from tui.store.progress import Outcome, SumsRow
from tui.sums.hands import FACTS, LEVELS, MATCH, Fact, fact_name, facts_in

_DAYS_KEPT = 60
_FACTS_BY_NAME = {fact_name(fact): fact for fact in FACTS}

Status = Literal["new", "learning", "known"]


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
        if outcome == "helped":
            self.helped += 1
        if outcome == "right":
            self.right += 1
            self.streak += 1
            if today > self.missed_on:
                self.missed_on = ""
        else:
            self.streak = 0
            self.missed_on = today


@dataclass
class Progress:
    """What a person's rows add up to."""

    rows_counted: int = 0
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

    def count(self, row: SumsRow) -> None:
        self.rows_counted += 1
        if row.outcome:
            for fact in filter(None, map(_FACTS_BY_NAME.get, row.facts.split())):
                self.facts.setdefault(fact, Knowledge()).note(row.outcome, hands_done=self.hands, today=row.day)
        if row.ends_hand:
            self._count_hand(row.day, right=row.outcome == "right")
        if row.level in LEVELS:
            self.level, self.run, self.pinned = row.level, row.run, row.pinned

    def _count_hand(self, day: str, *, right: bool) -> None:
        self.hands += 1
        if day:
            done, done_right = self.days.get(day, (0, 0))
            self.days[day] = (done + 1, done_right + 1 if right else done_right)
            self.days = dict(sorted(self.days.items())[-_DAYS_KEPT:])


# Each person's rows, and what they have been added up to, so that a key counts only the new ones.
_counted: WeakKeyDictionary[Person, tuple[list[SumsRow], Progress]] = WeakKeyDictionary()


def progress_of(store: Store, person: Person) -> Progress:
    """It is only to be read. Adding a row to `store.sums` changes it."""
    rows = store.sums.of(person)
    if person not in _counted or _counted[person][0] is not rows:
        _counted[person] = (rows, Progress())
    _, progress = _counted[person]
    for row in rows[progress.rows_counted :]:
        progress.count(row)
    return progress


def names_of(facts: list[Fact]) -> str:
    """As a row has them."""
    return " ".join(map(fact_name, facts))


def count_in_a_game(store: Store, person: Person, group: Cards, outcome: Outcome) -> None:
    if facts := facts_in(group):
        store.sums.add(person, SumsRow(store.today, outcome, names_of(facts)))
