"""A person's tries at the deal of the day, as their notes keep them."""

from datetime import date, timedelta

import msgspec
from msgspec import Struct

from tui.session.notes import Notes
from tui.tables.config import Seat

NOTES = "daily"
# Each try carries its run of days, so older ones are not needed.
_DAYS_KEPT = 7


class Try(Struct, frozen=True):
    # As in a record.
    moves: tuple[str, ...] = ()
    # The turns at which they had a choice, those at which the coach knew no better, and the chance that the rest lost.
    choices: int = 0
    best_choices: int = 0
    given_away: float = 0.0
    # Once it is over: the rounds that they and the bot won, and how many days in a row they have finished one.
    scores: tuple[int, int] | None = None
    run: int = 0

    @property
    def won(self) -> bool:
        return self.scores is not None and self.scores[0] > self.scores[1]


# By the ISO date of each deal.
Tries = dict[str, Try]


def parse_tries(notes: object) -> Tries:
    """Garbled notes count as none."""
    try:
        return msgspec.convert(notes, Tries)
    except msgspec.ValidationError:
        return {}


def tries_of(notes: Notes, seat: Seat) -> Tries:
    return parse_tries(notes.get(seat, NOTES))


def keep_try(notes: Notes, seat: Seat, day: str, attempt: Try) -> None:
    tries = tries_of(notes, seat) | {day: attempt}
    latest = {each: tries[each] for each in sorted(tries)[-_DAYS_KEPT:]}
    notes.keep(seat, NOTES, msgspec.to_builtins(latest | {day: attempt}))


def run_before(tries: Tries, day: str) -> int:
    """The run of days that this day's deal would add to."""
    yesterday = date.fromisoformat(day) - timedelta(days=1)
    return tries.get(yesterday.isoformat(), Try()).run


def merge_tries(source_notes: object, target_notes: object) -> object:
    """Of two tries at one deal, a finished one stands; and of two finished ones, the target's."""
    merged = parse_tries(source_notes)
    for day, attempt in parse_tries(target_notes).items():
        if attempt.scores or not merged.get(day, Try()).scores:
            merged[day] = attempt
    for day in sorted(merged):
        if merged[day].scores:
            run = max(merged[day].run, run_before(merged, day) + 1)
            merged[day] = msgspec.structs.replace(merged[day], run=run)
    return msgspec.to_builtins(merged)
