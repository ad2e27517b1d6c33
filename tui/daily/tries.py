"""A person's latest tries at the deal of the day."""

from datetime import date, timedelta

from msgspec import structs

from tui.people.person import Person
from tui.store import Store
from tui.store.games import Try

# Each try carries its run of days, so older ones are not needed.
_TRIES_READ = 7

# By the ISO date of each deal.
Tries = dict[str, Try]


def tries_of(store: Store, person: Person) -> Tries:
    tries = {attempt.daily.day: attempt for attempt in store.games.latest_tries(person, _TRIES_READ)}
    # A run grows longer when a merge fills a gap in it, or when yesterday's deal is finished late.
    for day, attempt in sorted(tries.items()):
        run = max(attempt.daily.run, run_before(tries, day) + 1)
        tries[day] = structs.replace(attempt, daily=attempt.daily._replace(run=run))
    return tries


def run_before(tries: Tries, day: str) -> int:
    """The run of days that this day's deal would add to."""
    yesterday = tries.get(_day_before(day))
    return yesterday.daily.run if yesterday and yesterday.scores else 0


def day_to_play(tries: Tries, today: str) -> str:
    """A deal that was left before midnight is finished first, and still counts for its own day."""
    yesterday = _day_before(today)
    return yesterday if today not in tries and _is_unfinished(tries.get(yesterday)) else today


def _is_unfinished(attempt: Try | None) -> bool:
    return attempt is not None and attempt.moves > 0 and attempt.scores is None


def _day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(days=1)).isoformat()


def is_under_way(store: Store, person: Person) -> bool:
    tries = tries_of(store, person)
    return _is_unfinished(tries.get(day_to_play(tries, store.today)))
