"""A hand of Sums: some cards of a group, and reds to finish it from."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from rules.cards import DECK, Card, Cards, in_hand_order
from rules.dump_the_black.groups import fault, values
from rules.messages import N_

# Two numbers to add, the smaller first.
Fact = tuple[int, int]
FACTS = [(low, high) for low in range(1, 11) for high in range(low, 11)]

MATCH, TO_FIVE, TO_TEN, MISSING, THREE, TWO_BLACKS, TO_TWENTY = range(1, 8)
LEVELS = {
    MATCH: N_("match a number"),
    TO_FIVE: N_("make up to 5"),
    TO_TEN: N_("make up to 10"),
    MISSING: N_("find the missing card"),
    THREE: N_("three cards"),
    TWO_BLACKS: N_("two blacks for a red"),
    TO_TWENTY: N_("two blacks, up to 20"),
}
_GREATEST_TOTAL = {MATCH: 0, TO_FIVE: 5, TO_TWENTY: 20}
# How many reds are offered besides the answer.
_DECOYS = 2
# A court card has no pips to count.
_CARDS = [card for card in DECK if card.rank not in ("J", "Q", "K")]


def fact_name(fact: Fact) -> str:
    """`3+4`"""
    low, high = fact
    return f"{low}+{high}"


def facts_up_to(level: int) -> list[Fact]:
    return [fact for fact in FACTS if sum(fact) <= _GREATEST_TOTAL.get(level, 10)]


def facts_in(group: Cards) -> list[Fact]:
    """The additions that a group takes, from its smallest numbers up. A black pair alone takes none."""
    blacks, reds = values(group)
    if not (blacks and reds):
        return []
    facts: list[Fact] = []
    for side in (blacks, reds):
        total, *rest = sorted(side)
        for number in rest:
            fact = (min(total, number), max(total, number))
            if total <= 10 and fact not in facts:
                facts.append(fact)
            total += number
    return facts


class SumsHand(NamedTuple):
    # What it practises; None when numbers are only matched.
    fact: Fact | None
    given: Cards
    choices: Cards
    answer: Cards

    def is_right(self, picks: Cards) -> bool:
        return bool(picks) and fault(self.given + picks, strict=False) is None


class _Numbers(NamedTuple):
    """The values of a hand's cards."""

    blacks: list[int]
    answer: list[int]
    given_reds: tuple[int, ...] = ()


def _numbers(level: int, fact: Fact | None, random: Random) -> _Numbers:
    if fact is None:
        number = random.randint(1, 6)
        return _Numbers([number], answer=[number])
    total = sum(fact)
    pair = random.sample(fact, 2)
    if total > 10:
        others = [other for other in FACTS if sum(other) == total and other != fact]
        return _Numbers(pair, answer=list(random.choice(others or [fact])))
    if level >= TWO_BLACKS:
        return _Numbers(pair, answer=[total])
    if level == MISSING:
        return _Numbers([total], answer=[pair[1]], given_reds=(pair[0],))
    # A deck has only two reds of each number.
    thirds = [third for third in range(1, 11 - total) if pair != [third, third]]
    if level == THREE and thirds:
        third = random.choice(thirds)
        return _Numbers([total + third], answer=[*pair, third])
    return _Numbers([total], answer=pair)


def _take(deck: list[Card], numbers: list[int], *, red: bool) -> Cards:
    """Remove a card of each value from the deck."""
    taken = []
    for number in numbers:
        card = next(card for card in deck if card.value == number and card.red == red)
        deck.remove(card)
        taken.append(card)
    return tuple(taken)


def _can_be_dodged(hand: SumsHand) -> bool:
    """Whether other cards than the answer make a group. One that takes one card more is allowed."""
    answer_values = sorted(card.value for card in hand.answer)
    for size in range(1, len(hand.choices) + 1):
        for picks in combinations(hand.choices, size):
            is_allowed = size == len(hand.answer) + 1 or sorted(card.value for card in picks) == answer_values
            if hand.is_right(picks) and not is_allowed:
                return True
    return False


def deal(level: int, fact: Fact | None, random: Random) -> SumsHand:
    numbers = _numbers(level, fact, random)
    greatest_decoy = max(5, sum(numbers.blacks) + 2)
    while True:
        deck = random.sample(_CARDS, len(_CARDS))
        given = _take(deck, numbers.blacks, red=False) + _take(deck, list(numbers.given_reds), red=True)
        answer = _take(deck, numbers.answer, red=True)
        decoys = [card for card in deck if card.red and card.value <= greatest_decoy][:_DECOYS]
        hand = SumsHand(fact, given, choices=in_hand_order((*answer, *decoys)), answer=answer)
        if not _can_be_dodged(hand):
            return hand
