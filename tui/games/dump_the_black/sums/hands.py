"""A hand of Sums: some cards of a group, and reds to finish it from."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from rules.cards import DECK, Card, Cards, in_hand_order
from rules.dump_the_black.groups import fault, values

# Two numbers to add, the smaller first.
Fact = tuple[int, int]
FACTS = [(low, high) for low in range(1, 11) for high in range(low, 11)]

MATCH, TO_FIVE, TO_TEN, MISSING, THREE, TWO_BLACKS, TO_TWENTY = range(1, 8)
LEVELS = {
    MATCH: "match a number",
    TO_FIVE: "make up to 5",
    TO_TEN: "make up to 10",
    MISSING: "find the missing card",
    THREE: "three cards",
    TWO_BLACKS: "two blacks for a red",
    TO_TWENTY: "two blacks, up to 20",
}
_CHOICES = {1: 3, 2: 4, 3: 5}
# A court card has no pips to count.
_CARDS = [card for card in DECK if card.rank not in "JQK"]


def facts_up_to(level: int) -> list[Fact]:
    most = {MATCH: 0, TO_FIVE: 5, TO_TWENTY: 20}.get(level, 10)
    return [fact for fact in FACTS if sum(fact) <= most]


def facts_in(group: Cards) -> list[Fact]:
    """The additions that a group takes, from its smallest numbers up. A black pair alone takes none."""
    found, sides = [], values(group)
    for side in map(sorted, sides) if all(sides) else ():
        for at in range(1, len(side)):
            if (so_far := sum(side[:at])) <= 10:
                found.append((min(so_far, side[at]), max(so_far, side[at])))
    return list(dict.fromkeys(found))


class SumsHand(NamedTuple):
    # What it practises; None when numbers are only matched.
    fact: Fact | None
    given: Cards
    choices: Cards
    answer: Cards

    def is_right(self, picks: Cards) -> bool:
        return bool(picks) and fault(self.given + picks, strict=False) is None


def _numbers(level: int, fact: Fact | None, random: Random) -> tuple[list[int], list[int], list[int]]:
    """The values of the blacks, of any red that is given, and of the answer."""
    if fact is None:
        return [number := random.randint(1, 6)], [], [number]
    total, pair = sum(fact), random.sample(fact, 2)
    if total > 10:
        others = [other for other in FACTS if sum(other) == total and other != fact]
        return pair, [], list(random.choice(others or [fact]))
    if level >= TWO_BLACKS:
        return pair, [], [total]
    if level == MISSING:
        return [total], pair[:1], pair[1:]
    # A deck has only two reds of each number.
    thirds = [third for third in range(1, 11 - total) if pair != [third, third]]
    if level == THREE and thirds:
        return [total + (third := random.choice(thirds))], [], [*pair, third]
    return [total], [], pair


def _take(deck: list[Card], numbers: list[int], red: bool) -> Cards:
    return tuple(deck.pop([(card.value, card.red) for card in deck].index((each, red))) for each in numbers)


def deal(level: int, fact: Fact | None, random: Random) -> SumsHand:
    """No fewer or other cards than the answer make a group, so the fact cannot be dodged. One card more may."""
    blacks, reds, answer = _numbers(level, fact, random)
    while True:
        deck = random.sample(_CARDS, len(_CARDS))
        given, right = _take(deck, blacks, False) + _take(deck, reds, True), _take(deck, answer, True)
        near = [card for card in deck if card.red and card.value <= max(5, sum(blacks) + 2)]
        hand = SumsHand(fact, given, in_hand_order((*right, *near[: _CHOICES[len(right)] - len(right)])), right)
        groups = (picks for size in range(1, 6) for picks in combinations(hand.choices, size) if hand.is_right(picks))
        if all(len(picks) == len(right) + 1 or sorted(values(picks)[1]) == sorted(answer) for picks in groups):
            return hand
