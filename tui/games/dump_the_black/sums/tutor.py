"""Which hand comes next, and when the level changes."""

from random import Random
from typing import Any

from rules.cards import Cards
from tui.games.dump_the_black.sums.hands import (
    FACTS,
    LEVELS,
    MATCH,
    TO_FIVE,
    TO_TWENTY,
    Fact,
    SumsHand,
    deal,
    facts_in,
    facts_up_to,
)
from tui.games.dump_the_black.sums.progress import Knowledge, Outcome, Progress

RUN = 10
# These hands of a run are not kept for missed facts, so that new ones are met and a run is not all uphill.
_FRESH_HANDS = (0, 4, 7)
# Fresh hands in a row that move the level up, and down.
_UP, _DOWN = 6, -3


def _is_due(known: Knowledge, today: str) -> bool:
    """Until it has been right as often in a row as it was missed, up to thrice; and again on a later day."""
    return known.streak < min(3, known.misses) or "" < known.missed_on < today


def _weight(fact: Fact, known: Knowledge) -> float:
    # The facts up to ten come first, since the larger ones are built on them.
    return {"new": 12 if sum(fact) <= 10 else 3, "learning": 1, "known": 0.1}[known.status]


def to_practise(progress: Progress) -> list[Fact]:
    """The most missed first, and then what is new at their level."""
    missed = [fact for fact, known in progress.facts.items() if known.misses and known.status != "known"]
    missed.sort(key=lambda fact: (progress.of(fact).streak, -progress.of(fact).misses))
    return missed + sorted(
        (fact for fact in facts_up_to(max(TO_FIVE, progress.level)) if fact not in progress.facts), key=sum
    )


def next_hand(progress: Progress, today: str, random: Random) -> SumsHand:
    level, of = progress.level, progress.of
    # Never the same fact twice running.
    pool = [fact for fact in facts_up_to(level) if not (of(fact).tries and of(fact).met_at >= progress.hands - 1)]
    pool, due = pool or facts_up_to(level), [fact for fact in pool if _is_due(of(fact), today)]
    if not pool:
        return deal(level, None, random)
    if _placing(progress):
        # Most of the first run is needed to find the level, so a fact comes back in it only once.
        due = [fact for fact in due if of(fact).tries == 1 and of(fact).met_at <= progress.hands - 3]
    if due and progress.hands % RUN not in _FRESH_HANDS:
        return deal(level, min(due, key=lambda fact: of(fact).met_at), random)
    if _placing(progress) and level > TO_FIVE:
        # Only a fact that the level is about can show whether it suits.
        pool = [fact for fact in pool if sum(fact) > (10 if level == TO_TWENTY else 5)] or pool
    return deal(level, random.choices(pool, [_weight(fact, of(fact)) for fact in pool])[0], random)


def _placing(progress: Progress) -> bool:
    return progress.hands < RUN and not progress.pinned


def note_first_try(progress: Progress, hand: SumsHand, picks: Cards, outcome: Outcome, today: str) -> None:
    right, known = outcome == Outcome.RIGHT, progress.of(hand.fact) if hand.fact else Knowledge()
    # A fact that is already known to be hard says nothing of the level.
    if not (progress.pinned or known.missed_on):
        _move_level(progress, right)
    by_another_way = right and len(picks) != len(hand.answer)
    progress.note(facts_in(hand.given + picks) if by_another_way else [hand.fact] if hand.fact else [], outcome, today)


def _move_level(progress: Progress, right: bool) -> None:
    progress.run = max(0, progress.run) + 1 if right else min(0, progress.run) - 1
    up, down = _UP, _DOWN
    if _placing(progress):
        # The first run climbs a level a hand. From its first miss on, a lucky guess must not be enough.
        up, down = 1 + any(known.misses for known in progress.facts.values()), -1
    if not down < progress.run < up:
        progress.level, progress.run = max(MATCH, min(TO_TWENTY, progress.level + (1 if right else -1))), 0


def report(notes: object) -> dict[str, Any]:
    """For `cardtable progress`."""
    progress = Progress.from_json(notes)
    facts = {
        f"{low}+{high}": {"tries": known.tries, "right": known.right, "helped": known.helped, "status": known.status}
        for low, high in FACTS
        if (known := progress.facts.get((low, high)))
    }
    return {
        "hands": progress.hands,
        "level": LEVELS[progress.level],
        "facts": facts,
        "days": {day: {"hands": done, "right": good} for day, (done, good) in progress.days.items()},
        "practise": [f"{low}+{high}" for low, high in to_practise(progress)[:5]],
    }
