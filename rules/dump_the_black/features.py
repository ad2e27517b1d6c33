"""A position in Dump the Black, as one seat sees it, turned into the value network's inputs.

Each feature is a small count. The trainer works out the same counts for thousands of tables at once, so changing any
means changing it there too, and training again.
"""

from dataclasses import dataclass, field
from operator import mul

from rules.cards import DECK, Card
from rules.dump_the_black.groups import Values
from rules.dump_the_black.state import DEALT, View

# For each feature: its greatest count, and how many steps in a row share their weights.
TABLE = (
    *((6, 1), (1, 1), (1, 1), (6, 2)),  # seats, two decks, strict dumps, my goal
    *((32, 8), (48, 8), (2, 1)),  # turns each, the draw pile, reshuffles
    *((40, 20), (40, 10)),  # the share of reds among the unseen cards, and among those that could be drawn
    *((6, 2), (14, 1), (16, 4), (12, 3)),  # the next seat: its goal, cards beyond that, blacks shed, own reds spent
    *((6, 2), (1, 1), (6, 2), (6, 2)),  # turns idle, whether it has spent reds, turns since, cards beyond its goal then
    *(
        (2, 1),
        (3, 1),
        (24, 8),
        (24, 8),
    ),  # its last dump's blacks and own reds, the blacks and reds it is likely to hold
    *((8, 4), (12, 4)),  # blacks and reds that a reshuffle showed to be in other hands
    *((6, 3), (3, 1), (8, 2), (12, 4)),  # the later seats: the least goal, spenders, the nearest one, the best shedder
    *(((4, 4),) * 9 + ((16, 16),)) * 2,  # unseen cards of each value: black, red
)
HAND = (
    *(((2, 1),) * 9 + ((4, 1),)) * 2,  # cards of each value: black, red
    *((8, 1), (12, 3), (12, 1)),  # blacks, reds, reds against the goal
    *((48, 8), (72, 24)),  # totals: black, red
    *((2, 1), (3, 1), (3, 1), (3, 1), (3, 1)),  # pairs, and ways to dump one or two blacks for one or two reds
    *((4, 1), (7, 1)),  # what it costs to dump every black at once, and how near the goal that leaves me
    *((24, 8),) * 10,  # the odds of drawing each kind of helpful card
    *((10, 1), (4, 1), (12, 4), (16, 4), (12, 6)),  # the top red, and how likely the next seat is to have a use for it
    *((1, 1),) * 4,  # whether a reshuffle showed its black twin to be held, and its uses to me
    (7, 1),  # seats until my turn; none when I have chosen to draw
)
_TABLE_TOPS, _HAND_TOPS = [top for top, _ in TABLE], [top for top, _ in HAND]
# Odds are counted in these parts of one.
PARTS = 48
# The values in a set of totals, in which bit n stands for n.
_VALUES = [[value for value in range(1, 11) if bits >> value - 1 & 1] for bits in range(1024)]


@dataclass(slots=True)
class _Seen:
    """What a seat's play has shown."""

    received: int = DEALT
    shed: int = 0
    spent: int = 0
    idle: int = 0
    # To spend its own reds suggests that a seat has enough of them.
    since_spending: int = 0
    size_on_spending: int = 0
    last_shed: int = 0
    last_spent: int = 0
    # For each value, the cards received when it last seemed to hold no such black: it dumped one, or let the red go.
    lacked: list[int] = field(default_factory=lambda: [0] * 11)


def _recall(view: View) -> tuple[list[_Seen], list[Card] | None]:
    """What each seat has shown, and the cards of the last reshuffle."""
    seats = [_Seen() for _ in view.players]
    pile = len(DECK) * view.rules.decks - DEALT * (len(view.players) - len(view.rules.out))
    discards: list[Card] = []
    recycled = None
    for seat, cards, kind in view.turns:
        seen, took = seats[seat], kind == "take"
        if took:
            del discards[-1:]
        else:
            if discards and discards[-1].red:
                seen.lacked[discards[-1].value] = seen.received
            if not pile:
                recycled, discards = discards[:-1], discards[-1:]
                pile = len(recycled)
            pile -= 1
            seen.received += 1
        seen.idle += 1
        seen.since_spending += seen.spent > 0
        if cards:
            discards += cards
            blacks = [card.value for card in cards if not card.red]
            for value in blacks:
                seen.lacked[value] = seen.received
            seen.idle, seen.last_shed, seen.last_spent = 0, len(blacks), len(cards) - len(blacks) - took
            seen.shed += seen.last_shed
            seen.spent += seen.last_spent
            if seen.last_spent:
                seen.since_spending, seen.size_on_spending = 0, seen.received - seen.shed - seen.spent
    return seats, discards[:-1] if view.has_drawn and not pile else recycled


def _sums(cards: Values) -> tuple[int, int, int]:
    """The totals that one, two and three of these cards can make."""
    one = two = three = 0
    for value in cards:
        three |= two << value
        two |= one << value
        one |= 1 << value
    return one, two, three


def _less(totals: int, cards: Values) -> int:
    """What makes one of these totals together with one of these cards."""
    wanted = 0
    for value in cards:
        wanted |= totals >> value
    return wanted


class Features:
    """What is the same for all of a seat's choices is worked out once."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        (following, *later), decks, goals = view.others, view.rules.decks, view.rules.goals
        seats, recycled = _recall(view)
        unseen = [[0, *[2 * decks] * 9, 8 * decks] for _ in range(2)]
        for card in view.hand + view.discards:
            unseen[card.red][card.value] -= 1
        drawable = unseen
        if recycled is not None:
            drawable = [[0] * 11, [0] * 11]
            for card in recycled:
                drawable[card.red][card.value] += drawable[card.red][card.value] < unseen[card.red][card.value]
        blacks, reds = map(sum, unseen)
        black_draws, red_draws = map(sum, drawable)
        seen, goal = seats[following], goals[following]
        self._goal, self._decks, self._unseen, self._drawable = view.goal, decks, unseen[0], drawable
        self._cards, self._draws = max(1, blacks + reds), max(1, black_draws + red_draws)
        self._fresh = [0, *[seen.received - then for then in seen.lacked[1:]]]
        spenders = [seat for seat in later if seats[seat].spent]
        table = (
            len(later),
            decks - 1,
            view.rules.strict,
            view.goal - 2,
            len(view.turns) // (len(later) + 2),
            view.draw_pile,
            view.round.reshuffles,
            40 * reds // self._cards,
            40 * red_draws // self._draws,
            goal - 2,
            view.sizes[following] - goal + 6,
            seen.shed,
            seen.spent,
            seen.idle,
            seen.spent,
            seen.since_spending,
            seen.size_on_spending - goal,
            seen.last_shed,
            seen.last_spent,
            2 * sum(map(mul, self._unseen, self._fresh)) // self._cards,
            seen.received - 2 * (seen.spent + goal) + 14,
            blacks - black_draws,
            reds - red_draws,
            max([8 - goals[seat] for seat in later], default=0),
            len(spenders),
            max([8 + goals[seat] - view.sizes[seat] for seat in spenders], default=0),
            max([2 * seats[seat].shed - seats[seat].received + 10 for seat in later], default=0),
            *[2 * count // decks for colour in unseen for count in colour[1:]],
        )
        self.table = [min(max(0, count), top) for count, top in zip(table, _TABLE_TOPS, strict=True)]

    def _odds(self, red: bool, wanted: int) -> int:
        counts = self._drawable[red]
        return PARTS * sum([counts[value] for value in _VALUES[wanted >> 1 & 1023]]) // self._draws

    def hand(self, blacks: Values, reds: Values, top: int, wait: int) -> list[int]:
        """The counts for holding these cards with a red `top` (0 for none), `wait` turns before the seat's own."""
        counts = [0] * 20
        for value in blacks:
            counts[value - 1] += 1
        for value in reds:
            counts[value + 9] += 1
        (black1, black2, _), (red1, red2, red3) = _sums(blacks), _sums(reds)
        pairs, spare, total = sum([count // 2 for count in counts[:10]]), len(reds) - self._goal, sum(blacks)
        last = 1 << total if len(blacks) in (1, 2) else 0
        # The reds that it costs to dump every black at once; 4 if it cannot be done.
        cost = 0 if last and pairs else 1 if last & red1 else 2 if last & red2 else 3 if last & red3 else 4
        with_red1, with_red2 = _less(black1, reds), _less(black2, reds)
        two_for_one = black1 | _less(red1, blacks)
        unseen, odds = self._unseen, self._odds
        hand = (
            *counts,
            len(blacks),
            len(reds),
            max(0, spare + 7),
            total,
            sum(reds),
            pairs,
            (black1 & red1).bit_count(),
            (black1 & red2).bit_count(),
            (black2 & red1).bit_count(),
            (black2 & red2).bit_count(),
            4 - cost,
            max(0, spare - cost + 6) if cost < 4 else 0,
            odds(False, black1),
            odds(False, two_for_one),
            odds(False, two_for_one | _less(red2, blacks)),
            odds(False, red1),
            odds(False, red1 | red2),
            odds(True, black1),
            odds(True, black2),
            odds(True, black2 | with_red2),
            odds(True, black1 | with_red1),
            odds(True, last | _less(last, reds)),
            top,
            unseen[top] // self._decks,
            self._fresh[top],
            8 * unseen[top] * self._fresh[top] // self._cards,
            sum([unseen[low] * unseen[top - low] for low in range(1, top)]) // (2 * self._decks**2),
            unseen[top] - self._drawable[0][top],
            black1 >> top & 1,
            black2 >> top & 1,
            top and (with_red1 | with_red2) >> top & 1,
            wait,
        )
        return list(map(min, hand, _HAND_TOPS))
