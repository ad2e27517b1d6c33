"""Dump the Black's groups: judging one, and listing those in a hand."""

from collections.abc import Sequence
from functools import lru_cache

from rules.cards import Card, Cards
from rules.messages import Message, msg

Values = tuple[int, ...]
# The values of a group's blacks and of its reds.
Shape = tuple[Values, Values]


def values(cards: Sequence[Card]) -> Shape:
    blacks: list[int] = []
    reds: list[int] = []
    for card in cards:
        (reds if card.red else blacks).append(card.value)
    return tuple(blacks), tuple(reds)


def addition(numbers: Values) -> str:
    """`4 + 3 = 7`, or just `4`."""
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}" if len(numbers) > 1 else str(sum(numbers))


def fault(cards: Sequence[Card], strict: bool) -> Message | None:
    """Says why these cards are no group, or gives None if they are one."""
    blacks, reds = values(cards)
    if not blacks:
        if len(reds) > 1:
            return msg("{addition}, but a group needs a black card", addition=addition(reds))
        return msg("a group needs a black card")
    if len(blacks) > 2:
        return msg("at most two black cards go at once")
    missing = sum(blacks) - sum(reds)
    if not reds:
        if len(blacks) == 1:
            return msg("need {value} in red, or another black {value}", value=missing)
        if blacks[0] == blacks[1]:
            return None
        return msg("{addition}, need {missing} in red", addition=addition(blacks), missing=missing)
    if strict and len(blacks) == 2 and len(reds) > 1:
        return msg("at this table two blacks go with a single red only")
    if missing > 0:
        return msg("{addition}, need {missing} more", addition=addition(reds), missing=missing)
    if missing < 0:
        return msg("{addition}, {excess} too many", addition=addition(reds), excess=-missing)
    return None


def _red_sums(reds: Values) -> dict[int, list[Values]]:
    """Every way to make each total up to 20 from sorted reds, highest value first in each."""
    ways: list[tuple[int, Values]] = [(0, ())]
    fresh, previous = 0, 0
    for value in reds:
        # A repeated value only extends the ways that its twin just made, so none comes twice.
        source = ways[fresh:] if value == previous else ways
        fresh, previous = len(ways), value
        ways += [(total + value, (value, *way)) for total, way in source if total + value <= 20]
    by_total: dict[int, list[Values]] = {}
    for total, way in ways:
        by_total.setdefault(total, []).append(way)
    return by_total


# Small hands come again and again. A large one's sums are too big to keep.
_FEW_REDS = 8
_few_red_sums = lru_cache(maxsize=4096)(_red_sums)


@lru_cache(maxsize=4096)
def _black_sets(blacks: Values) -> list[tuple[int, Values, bool]]:
    """Each choice of one or two blacks: its total, its values, and whether it is a pair."""
    sets: dict[Values, int] = {(value,): value for value in blacks}
    for index, low in enumerate(blacks):
        for high in blacks[index + 1 :]:
            sets[low, high] = low + high
    return [(total, chosen, chosen[1:] == chosen[:1]) for chosen, total in sets.items()]


def shapes(hand: Cards, strict: bool, taken: Card | None = None) -> list[Shape]:
    """The groups in a sorted hand, by value: by card, a big hand would have over 100,000.

    With `taken`, only the groups that hold that red, which is left out of the shape.
    """
    blacks, reds = values(hand)
    sums = _few_red_sums(reds) if len(reds) <= _FEW_REDS else _red_sums(reds)
    given = taken.value if taken else 0
    found: list[Shape] = []
    for total, chosen, pair in _black_sets(blacks):
        if pair and not taken:
            found.append((chosen, ()))
        if total - given in sums:
            for way in sums[total - given]:
                if not (strict and len(chosen) == 2 and len(way) + bool(taken) > 1):
                    found.append((chosen, way))
    return found


def group(hand: Cards, shape: Shape, taken: Card | None = None) -> Cards:
    """Cards of a sorted hand that make up a shape, with the lowest red last."""
    blacks, reds = list(shape[0]), list(shape[1])
    cards, red_cards = [], []
    for card in hand:
        if not card.red:
            if card.value in blacks:
                blacks.remove(card.value)
                cards.append(card)
        elif card.value in reds:
            reds.remove(card.value)
            red_cards.append(card)
    if taken:
        red_cards.insert(sum(card.value < taken.value for card in red_cards), taken)
    return tuple(cards + red_cards[::-1])
