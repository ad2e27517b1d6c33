"""A person's latest tries at the deal of the day, and what the lobby says of them."""

from datetime import date

from msgspec import structs

from rules.messages import msg, plural, quoted
from tui.core.refusal import Refused
from tui.people.person import Person
from tui.store import Store
from tui.store.games import Try
from tui.words.phrases import Text, accent, by_window, facts

DAYS_LISTED = 30
# Each try carries its run of days, so older ones are not needed.
_TRIES_READ = DAYS_LISTED + 5

# By the ISO date of each deal.
Tries = dict[str, Try]


def tries_of(store: Store, person: Person, *, until: str = "9999-12-31") -> Tries:
    tries = {attempt.daily.day: attempt for attempt in store.games.latest_tries(person, _TRIES_READ, until=until)}
    # A run grows longer when a merge fills a gap in it, or when yesterday's deal is finished late.
    for day, attempt in sorted(tries.items()):
        run = attempt.daily.run and max(attempt.daily.run, run_before(tries, day) + 1)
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
    return attempt is not None and attempt.daily.run > 0 and attempt.moves > 0 and attempt.scores is None


def _day_before(day: str, days: int = 1) -> str:
    return date.fromordinal(max(1, date.fromisoformat(day).toordinal() - days)).isoformat()


def earlier_days(today: str) -> list[str]:
    return [_day_before(today, days) for days in range(1, DAYS_LISTED + 1)]


def parse_day(text: str, today: str) -> str:
    """Raises Refused unless that day has had its deal."""
    try:
        day = date.fromisoformat(text).isoformat()
    except ValueError:
        day = ""
    if not day or day != text:
        raise Refused(msg("{text} is not a date: write it as in {today}", text=quoted(text), today=today))
    if day > today:
        raise Refused(msg("the deal of {day} is still to come: today is {today}", day=day, today=today))
    return day


def is_under_way(store: Store, person: Person, today: str) -> bool:
    tries = tries_of(store, person)
    return _is_unfinished(tries.get(day_to_play(tries, today)))


def _run(days: int) -> Text:
    return plural("played {count} day in a row", "played {count} days in a row", days)


def score_in_words(attempt: Try) -> Text:
    assert attempt.scores
    own, bots = attempt.scores
    if attempt.won:
        return msg("won {own}-{bots}", own=own, bots=bots)
    return msg("lost {own}-{bots}", own=own, bots=bots)


def in_the_lobby(tries: Tries, today: str) -> Text:
    day = day_to_play(tries, today)
    attempt = tries.get(day)
    if attempt and attempt.scores:
        return facts(
            msg("done: {score}", score=score_in_words(attempt)), by_window(full=_run(attempt.daily.run), short="")
        )
    if attempt and attempt.moves:
        return accent(msg("carry on"))
    if run := run_before(tries, day):
        return by_window(full=facts(_run(run), accent(msg("keep it going"))), short=msg("day {day}", day=run + 1))
    return by_window(full=msg("the same cards for everyone"), short=msg("new each day"))
