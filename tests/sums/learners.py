"""Simulated children, for the tests and for tests/bench/learners.py."""

from random import Random

from tui.sums import tutor
from tui.sums.hands import TO_TEN, facts_up_to
from tui.sums.progress import Progress

TODAY = "2027-01-15"


def do_hands(progress, count, chance_of, random, day=TODAY):
    """Gives the facts that were met. `chance_of` is the chance that a hand is right at the first try."""
    met = []
    for _ in range(count):
        hand = tutor.next_hand(progress, day, random)
        right = random.random() < chance_of(hand)
        progress.count(tutor.first_try(progress, hand, hand.answer, "right" if right else "missed", day))
        met.append(hand.fact)
    return met


def weak_share(seed, pinned):
    """One who gets five facts right 20% of the time, and the rest 95%: their share of the fourth run, and chance's."""
    random = Random(seed)
    weak = random.sample(facts_up_to(TO_TEN), 5)
    progress = Progress(level=TO_TEN, pinned=True) if pinned else Progress()
    do_hands(progress, 3 * tutor.HANDS_IN_A_RUN, chance := lambda hand: 0.2 if hand.fact in weak else 0.95, random)
    pool = facts_up_to(max(TO_TEN, progress.level))
    return sum(
        fact in weak for fact in do_hands(progress, tutor.HANDS_IN_A_RUN, chance, random)
    ) / tutor.HANDS_IN_A_RUN, 5 / len(pool)


def placed(seed, able):
    """The level after the first run of one who gets 95% right up to this level, and beyond it only guesses."""
    progress = Progress()

    def chance(hand):
        return 0.95 if progress.level <= able else {1: 1 / 3, 2: 1 / 6, 3: 1 / 10}[len(hand.answer)]

    do_hands(progress, tutor.HANDS_IN_A_RUN, chance, Random(seed))
    return progress.level
