"""A position in Dump the Black, as one seat sees it, turned into the value network's inputs.

Each feature is a small count, and picks one row of weights. Changing any means training again.
"""

from itertools import accumulate
from operator import add

from rules.dump_the_black.groups import Values
from rules.dump_the_black.state import View

# How many values each feature can take; larger counts are clamped.
_TABLE_SIZES = (7, 2, 2, 12, 9, 3, 12, 8, 6, 10, 8, 6, 8)
_HAND_SIZES = (
    *(3,) * 20,  # cards of each value: black, red
    *(3, 3),  # more tens than two: black, red
    81,  # blacks × reds
    *(12, 12, 13),  # totals: black, red, the difference
    *(4, 5, 5, 8),  # pairs, blacks with a twin red, blacks that reds can make, ways to dump two for one
    *(10, 10, 10),  # helpful cards still unseen: blacks, reds, reds that dump two
    *(11, 7, 2, 7),  # the top red, unseen blacks that match it, whether the next seat let one go, its use to me
    9,  # seats until my turn, and whether I have chosen to draw
)
_STARTS = list(accumulate(_TABLE_SIZES + _HAND_SIZES, initial=0))
ROWS = _STARTS[-1]
_TABLE_STARTS, _HAND_STARTS = _STARTS[: len(_TABLE_SIZES)], _STARTS[len(_TABLE_SIZES) :]
_TABLE_TOPS, _HAND_TOPS = [size - 1 for size in _TABLE_SIZES], [size - 1 for size in _HAND_SIZES]


class Features:
    """What is the same for all of a seat's choices is worked out once."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        others, seats, decks = view.others, len(view.players), view.rules.decks
        count, following = len(others) + 1, others[0]
        self._decks = decks
        self._unseen = [[0, *[2 * decks] * 9, 8 * decks] for _ in range(2)]
        for card in view.hand + view.discards:
            self._unseen[card.red][card.value] -= 1
        blacks_gone, reds_gone, idle = [0] * seats, [0] * seats, [0] * seats
        self._let_go: set[int] = set()
        top = 0
        for seat, cards, kind in view.turns:
            if seat == following and kind != "take" and top:
                self._let_go.add(top)
            idle[seat] = 0 if cards else idle[seat] + 1
            if cards:
                reds = sum([card.red for card in cards])
                blacks_gone[seat] += len(cards) - reds
                reds_gone[seat] += reds - (kind == "take")
                top = cards[-1].value if reds else 0
        unseen_blacks, unseen_reds = map(sum, self._unseen)
        table = (
            count - 2,
            decks - 1,
            view.rules.strict,
            len(view.turns) // count,
            view.draw_pile // 5,
            view.round.reshuffles,
            max(0, view.sizes[following] - 1),
            blacks_gone[following],
            reds_gone[following],
            max(0, round(20 * unseen_reds / max(1, unseen_reds + unseen_blacks)) - 6),
            max(0, max(blacks_gone[seat] - reds_gone[seat] for seat in others)),
            idle[following],
            max(0, max(view.sizes[seat] for seat in others) - 4),
        )
        self.table = list(map(add, _TABLE_STARTS, map(min, table, _TABLE_TOPS)))

    def hand(self, blacks: Values, reds: Values, top: int, wait: int) -> list[int]:
        """Rows for holding these cards with a red `top` (0 for none), `wait` turns before the seat's own."""
        black_counts, red_counts = [0] * 11, [0] * 11
        # Bit n is set where some of the reds add up to n.
        sums = 1
        for value in reds:
            red_counts[value] += 1
            sums |= sums << value
        for value in blacks:
            black_counts[value] += 1
        kinds = sorted(set(blacks))
        doubles = {
            low + high for low in kinds for high in kinds if low < high or (black_counts[low] > 1 and low == high)
        }
        doubles = {total for total in doubles if total <= 10}
        unseen_blacks, unseen_reds = self._unseen
        black_total, red_total, decks = sum(blacks), sum(reds), self._decks
        hand = (
            *black_counts[1:],
            *red_counts[1:],
            max(0, black_counts[10] - 2),
            max(0, red_counts[10] - 2),
            min(len(blacks), 8) * 9 + min(len(reds), 8),
            (black_total + 2) // 3,
            red_total // 5,
            max(0, (red_total - black_total + 12) // 5),
            sum([black_counts[value] // 2 for value in kinds]),
            sum([min(black_counts[value], red_counts[value]) for value in kinds]),
            sum([sums >> value & 1 for value in blacks]),
            sum([red_counts[total] > 0 for total in doubles]),
            sum([unseen_blacks[value] for value in kinds if black_counts[value] % 2]) // decks,
            sum([unseen_reds[value] for value in kinds]) // (2 * decks),
            sum([unseen_reds[total] for total in doubles]) // (2 * decks),
            top,
            unseen_blacks[top] // decks,
            top in self._let_go,
            (top > 0) * (1 + (black_counts[top] > 0) + 2 * (top in doubles)),
            wait,
        )
        return list(map(add, _HAND_STARTS, map(min, hand, _HAND_TOPS)))
