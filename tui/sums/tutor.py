"""Which hand comes next, and when the level changes."""

from random import Random
from typing import Any

from rules.cards import Cards
from tui.store.progress import Outcome, SumsRow
from tui.sums.hands import (
    FACTS,
    LEVELS,
    MATCH,
    TO_FIVE,
    TO_TWENTY,
    Fact,
    SumsHand,
    deal,
    fact_name,
    facts_in,
    facts_up_to,
)
from tui.sums.progress import Knowledge, Progress, names_of

HANDS_IN_A_RUN = 10
# These hands of a run are not kept for missed facts, so that new ones are met and a run is not all uphill.
_FRESH_HANDS = (0, 4, 7)
# Fresh hands in a row that move the level up, and down.
_RIGHT_TO_GO_UP = 6
_MISSES_TO_GO_DOWN = 3


def _is_due(known: Knowledge, today: str) -> bool:
    """Until it has been right as often in a row as it was missed, up to thrice; and again on a later day."""
    was_missed_on_an_earlier_day = bool(known.missed_on) and known.missed_on < today
    return known.streak < min(3, known.misses) or was_missed_on_an_earlier_day


def _weight(fact: Fact, known: Knowledge) -> float:
    """How likely a fact is to be chosen. Those up to ten come first, since the larger ones are built on them."""
    if known.status == "new":
        return 12 if sum(fact) <= 10 else 3
    return 1 if known.status == "learning" else 0.1


def _is_finding_the_level(progress: Progress) -> bool:
    return progress.hands < HANDS_IN_A_RUN and not progress.pinned


def to_practise(progress: Progress) -> list[Fact]:
    """The most missed first, and then what is new at their level."""
    missed = [fact for fact, known in progress.facts.items() if known.misses and known.status != "known"]
    missed.sort(key=lambda fact: (progress.of(fact).streak, -progress.of(fact).misses, fact))
    new = [fact for fact in facts_up_to(max(TO_FIVE, progress.level)) if fact not in progress.facts]
    return missed + sorted(new, key=sum)


def _was_just_met(fact: Fact, progress: Progress) -> bool:
    known = progress.of(fact)
    return known.tries > 0 and known.met_at >= progress.hands - 1


def _fact_to_repeat(pool: list[Fact], progress: Progress, today: str) -> Fact | None:
    """Of the missed facts that are due, the one that has waited longest."""
    if progress.hands % HANDS_IN_A_RUN in _FRESH_HANDS:
        return None
    due = [fact for fact in pool if _is_due(progress.of(fact), today)]
    if _is_finding_the_level(progress):
        # Most of the first run is needed for that, so a fact comes back in it only once.
        due = [fact for fact in due if progress.of(fact).tries == 1 and progress.of(fact).met_at <= progress.hands - 3]
    return min(due, key=lambda fact: progress.of(fact).met_at, default=None)


def next_hand(progress: Progress, today: str, random: Random) -> SumsHand:
    level = progress.level
    if level == MATCH:
        return deal(level, None, random)
    # Never the same fact twice running.
    pool = [fact for fact in facts_up_to(level) if not _was_just_met(fact, progress)]
    if fact := _fact_to_repeat(pool, progress, today):
        return deal(level, fact, random)
    pool = pool or facts_up_to(level)
    if _is_finding_the_level(progress) and level > TO_FIVE:
        # Only a fact that the level is about can show whether it suits.
        least_total = 11 if level == TO_TWENTY else 6
        pool = [fact for fact in pool if sum(fact) >= least_total] or pool
    (fact,) = random.choices(pool, weights=[_weight(fact, progress.of(fact)) for fact in pool])
    return deal(level, fact, random)


def first_try(progress: Progress, hand: SumsHand, picks: Cards, outcome: Outcome, today: str) -> SumsRow:
    """The row for the first try at a hand."""
    is_right = outcome == "right"
    facts = [hand.fact] if hand.fact else []
    if is_right and len(picks) != len(hand.answer):
        # They found another way.
        facts = facts_in(hand.given + picks)
    # A fact that is already known to be hard says nothing of the level.
    is_known_to_be_hard = hand.fact and progress.of(hand.fact).missed_on
    level, run = (None, 0) if progress.pinned or is_known_to_be_hard else _level_and_run(progress, right=is_right)
    return SumsRow(today, outcome, names_of(facts), ends_hand=hand.is_right(picks), level=level, run=run)


def _level_and_run(progress: Progress, *, right: bool) -> tuple[int, int]:
    """After one more fresh hand."""
    run = max(0, progress.run) + 1 if right else min(0, progress.run) - 1
    right_needed = _RIGHT_TO_GO_UP
    misses_needed = _MISSES_TO_GO_DOWN
    if _is_finding_the_level(progress):
        # The first run climbs a level a hand. From its first miss on, a lucky guess must not be enough.
        has_missed = any(known.misses for known in progress.facts.values())
        right_needed = 2 if has_missed else 1
        misses_needed = 1
    if run >= right_needed:
        return min(TO_TWENTY, progress.level + 1), 0
    if -run >= misses_needed:
        return max(MATCH, progress.level - 1), 0
    return progress.level, run


def report(progress: Progress) -> dict[str, Any]:
    """For `cardtable progress`."""
    facts = {}
    for fact in FACTS:
        if known := progress.facts.get(fact):
            counts = {"tries": known.tries, "right": known.right, "helped": known.helped}
            facts[fact_name(fact)] = {**counts, "status": known.status}
    return {
        "hands": progress.hands,
        "level": LEVELS[progress.level],
        "facts": facts,
        "days": {day: {"hands": done, "right": right} for day, (done, right) in progress.days.items()},
        "practise": [fact_name(fact) for fact in to_practise(progress)[:5]],
    }
