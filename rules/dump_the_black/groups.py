"""Dump the Black's groups: judging one, and listing those in a hand."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from rules.cards import HIGHEST_VALUE, Card, Cards
from rules.messages import Message, msg

Values = tuple[int, ...]
# The values of a group's blacks and of its reds.
Shape = tuple[Values, Values]

# The most that a group's two blacks can add up to.
_HIGHEST_TOTAL = 2 * HIGHEST_VALUE
# Small hands come again and again, so their sums are cached. A large one's are too big to keep.
_MOST_REDS_CACHED = 8


def values(cards: Sequence[Card]) -> Shape:
    """The values of the blacks and of the reds, each in the order given."""
    blacks: list[int] = []
    reds: list[int] = []
    for card in cards:
        if card.red:
            reds.append(card.value)
        else:
            blacks.append(card.value)
    return tuple(blacks), tuple(reds)


def addition(numbers: Values) -> str:
    """`4 + 3 = 7`, or just `4`."""
    if len(numbers) < 2:
        return str(sum(numbers))
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"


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


def _red_sums(reds: Values) -> dict[int, tuple[Values, ...]]:
    """Every way to make each useful total from sorted reds, with the highest value first in each."""
    ways: list[tuple[int, Values]] = [(0, ())]
    newest: list[tuple[int, Values]] = []
    previous = None
    for value in reds:
        # A repeated value only extends the ways that its twin just made, so none comes twice.
        source = newest if value == previous else ways
        newest = [(total + value, (value, *way)) for total, way in source if total + value <= _HIGHEST_TOTAL]
        ways += newest
        previous = value
    by_total: dict[int, list[Values]] = {}
    for total, way in ways:
        by_total.setdefault(total, []).append(way)
    # These are cached, and the garbage collector need not go through tuples of numbers.
    return {total: tuple(its_ways) for total, its_ways in by_total.items()}


_cached_red_sums = lru_cache(maxsize=256)(_red_sums)


@lru_cache(maxsize=256)
def _black_choices(blacks: Values) -> tuple[tuple[Values, int, bool], ...]:
    """Each different choice of one or two blacks: its values, its total, and whether it is a pair."""
    singles = [((value,), value, False) for value in dict.fromkeys(blacks)]
    doubles = [((low, high), low + high, low == high) for low, high in dict.fromkeys(combinations(blacks, 2))]
    return (*singles, *doubles)


def shapes(hand: Cards, strict: bool, taken: Card | None = None) -> list[Shape]:
    """Lists the groups in a sorted hand, by value. By card, a big hand would have over 100,000.

    With `taken`, it lists only the groups that hold that red, which is left out of the shape.
    """
    blacks, reds = values(hand)
    if not blacks:
        return []
    sums = _cached_red_sums(reds) if len(reds) <= _MOST_REDS_CACHED else _red_sums(reds)
    taken_value = taken.value if taken else 0
    found: list[Shape] = []
    for chosen, total, is_pair in _black_choices(blacks):
        if is_pair and not taken:
            found.append((chosen, ()))
        needed = total - taken_value
        if needed not in sums:
            continue
        for way in sums[needed]:
            found.append((chosen, way))
    if strict:
        return [shape for shape in found if _strict_allows(shape, taken)]
    return found


def _strict_allows(shape: Shape, taken: Card | None) -> bool:
    blacks, reds = shape
    red_count = len(reds) + 1 if taken else len(reds)
    return len(blacks) == 1 or red_count <= 1


def group(hand: Cards, shape: Shape, taken: Card | None = None) -> Cards:
    """Picks the cards of a sorted hand that make up a shape, with the lowest red last."""
    wanted_blacks = list(shape[0])
    wanted_reds = list(shape[1])
    blacks = []
    reds = []
    for card in hand:
        if card.red:
            if card.value in wanted_reds:
                wanted_reds.remove(card.value)
                reds.append(card)
        elif card.value in wanted_blacks:
            wanted_blacks.remove(card.value)
            blacks.append(card)
    if taken:
        lower = [card for card in reds if card.value < taken.value]
        reds.insert(len(lower), taken)
    reds.reverse()
    return tuple(blacks + reds)
