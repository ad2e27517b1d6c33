"""A position in Dump the Black, as one seat sees it, turned into the value network's inputs.

Each feature is a small count. The numbers that are added to a count, or that multiply it, only move its usual values
into the range that the network reads. The weights were trained on exactly these counts, and tests/train/features.py
works them out for thousands of tables at once. So changing any means changing it there too, and training again.
"""

from typing import NamedTuple

from rules.cards import HIGHEST_VALUE, Card
from rules.dump_the_black.groups import Values
from rules.dump_the_black.memory import SeatMemory, recall
from rules.dump_the_black.state import View


class Feature(NamedTuple):
    name: str
    # A count is kept between 0 and this.
    greatest: int
    # How many counts in a row share their weights.
    step: int = 1


_BELOW_TEN = range(1, HIGHEST_VALUE)

# What is the same for all of a seat's choices.
TABLE = (
    # The round.
    Feature("seats beyond two", 6),
    Feature("two decks", 1),
    Feature("strict dumps", 1),
    Feature("my goal", 6, step=2),
    Feature("turns each", 32, step=8),
    Feature("cards in the draw pile", 48, step=8),
    Feature("reshuffles", 2),
    Feature("share of reds among the unseen cards", 40, step=20),
    Feature("share of reds among those that could be drawn", 40, step=10),
    # The next seat.
    Feature("its goal", 6, step=2),
    Feature("its cards beyond its goal", 14),
    Feature("blacks that it has shed", 16, step=4),
    Feature("reds that it has spent", 12, step=3),
    Feature("its turns since a dump", 6, step=2),
    Feature("whether it has spent reds", 1),
    Feature("its turns since spending", 6, step=2),
    Feature("its cards beyond its goal on spending", 6, step=2),
    Feature("blacks in its last dump", 2),
    Feature("its own reds in its last dump", 3),
    Feature("blacks that it is likely to hold", 24, step=8),
    Feature("reds that it is likely to hold", 24, step=8),
    # What a reshuffle showed.
    Feature("blacks in other hands", 8, step=4),
    Feature("reds in other hands", 12, step=4),
    # The seats after the next.
    Feature("how low their lowest goal is", 6, step=3),
    Feature("how many have spent reds", 3),
    Feature("how near its goal the nearest of those is", 8, step=2),
    Feature("how well the best has shed", 12, step=4),
    # The unseen cards.
    *(Feature(f"unseen black {value}s", 4, step=4) for value in _BELOW_TEN),
    Feature("unseen black 10s", 16, step=16),
    *(Feature(f"unseen red {value}s", 4, step=4) for value in _BELOW_TEN),
    Feature("unseen red 10s", 16, step=16),
)

# What a choice changes.
HAND = (
    # The cards held.
    *(Feature(f"black {value}s", 2) for value in _BELOW_TEN),
    Feature("black 10s", 4),
    *(Feature(f"red {value}s", 2) for value in _BELOW_TEN),
    Feature("red 10s", 4),
    Feature("blacks", 8),
    Feature("reds", 12, step=3),
    Feature("reds beyond my goal", 12),
    Feature("total of the blacks", 48, step=8),
    Feature("total of the reds", 72, step=24),
    # The groups in the hand.
    Feature("pairs", 2),
    Feature("ways to dump one black for one red", 3),
    Feature("ways to dump one black for two reds", 3),
    Feature("ways to dump two blacks for one red", 3),
    Feature("ways to dump two blacks for two reds", 3),
    Feature("how cheap it is to dump every black at once", 4),
    Feature("how near my goal that leaves me", 7),
    # The odds of drawing each kind of helpful card.
    Feature("a black that makes a pair", 24, step=8),
    Feature("that, or one that goes with a black for one red", 24, step=8),
    Feature("those, or one that goes with a black for two reds", 24, step=8),
    Feature("a black that goes for one red", 24, step=8),
    Feature("a black that goes for one or two reds", 24, step=8),
    Feature("a red that dumps one black", 24, step=8),
    Feature("a red that dumps two blacks", 24, step=8),
    Feature("a red that dumps two blacks, alone or with one of mine", 24, step=8),
    Feature("a red that dumps one black, alone or with one of mine", 24, step=8),
    Feature("a red that dumps every black, alone or with one of mine", 24, step=8),
    # The red on top of the discards. Its twins are the blacks of the same value.
    Feature("its value", 10),
    Feature("its unseen twins", 4),
    Feature("cards that the next seat has had since it lacked a twin", 12, step=4),
    Feature("twins that the next seat is likely to hold", 16, step=4),
    Feature("ways that two unseen blacks add up to it", 12, step=6),
    Feature("whether a reshuffle showed a twin to be held", 1),
    Feature("whether it dumps one of my blacks", 1),
    Feature("whether it dumps two of my blacks", 1),
    Feature("whether it dumps any with one of my reds", 1),
    # It is 0 when I have chosen to draw.
    Feature("seats until my turn", 7),
)
_HAND_GREATEST = [feature.greatest for feature in HAND]

# Odds and shares are counted in these parts of one.
ODDS_PARTS = 48
SHARE_PARTS = 40
# The cost, in reds, that stands for "no one group dumps every black".
CANNOT_CLEAR = 4

# A set of totals, in which bit n stands for the total n. So `&` gives the totals in both sets and `|` those in either,
# `<< n` adds n to each total and `>> n` takes n from each. A move weighs dozens of hands, and sets would be too slow.
Totals = int

# The totals from 0 to 10, and for each set of those, the card values in it.
_UP_TO_TEN: Totals = (1 << (HIGHEST_VALUE + 1)) - 1
_CARD_VALUES = [
    [value for value in range(1, HIGHEST_VALUE + 1) if totals & (1 << value)] for totals in range(_UP_TO_TEN + 1)
]


def _sums(cards: Values) -> tuple[Totals, Totals, Totals]:
    """The totals that one, two and three of these cards can make."""
    of_one = of_two = of_three = 0
    for value in cards:
        of_three |= of_two << value
        of_two |= of_one << value
        of_one |= 1 << value
    return of_one, of_two, of_three


def _remainders(totals: Totals, cards: Values) -> Totals:
    """The values that make one of these totals together with one of these cards."""
    remainders = 0
    for value in cards:
        remainders |= totals >> value
    return remainders


def _has(totals: Totals, total: int) -> int:
    """Gives 1 if the set has this total, and 0 if not."""
    return (totals >> total) & 1


def _count_by_value(cards: Values) -> list[int]:
    """How many of these cards there are of each value, from 1 to 10."""
    counts = [0] * HIGHEST_VALUE
    for value in cards:
        counts[value - 1] += 1
    return counts


def _drawable(unseen: list[int], recycled: list[Card] | None, *, red: bool) -> list[int]:
    """Of the unseen cards of one colour, those that could be in the draw pile. A reshuffle narrows them down."""
    if recycled is None:
        return unseen
    counts = [0] * len(unseen)
    for card in recycled:
        if card.red == red and counts[card.value] < unseen[card.value]:
            counts[card.value] += 1
    return counts


class _Hand:
    """A hand by value, with the totals that its cards can make."""

    def __init__(self, blacks: Values, reds: Values) -> None:
        self.blacks = blacks
        self.reds = reds
        self.black_counts = _count_by_value(blacks)
        self.pairs = sum([count // 2 for count in self.black_counts])
        self.one_black, self.two_blacks, _ = _sums(blacks)
        self.one_red, self.two_reds, self.three_reds = _sums(reds)
        # Empty unless one group could hold every black.
        self.all_blacks: Totals = 1 << sum(blacks) if len(blacks) in (1, 2) else 0
        # The reds that, with one from the hand, would dump one black or two.
        self.completes_one = _remainders(self.one_black, reds)
        self.completes_two = _remainders(self.two_blacks, reds)

    def cost_to_clear(self) -> int:
        """How many reds it costs to dump every black at once."""
        if self.all_blacks and self.pairs:
            return 0
        for cost, totals in enumerate((self.one_red, self.two_reds, self.three_reds), start=1):
            if self.all_blacks & totals:
                return cost
        return CANNOT_CLEAR


class Features:
    """The counts for one view. `table` is worked out once, and `hand` for each choice. Lists are indexed by value."""

    def __init__(self, view: View) -> None:
        next_seat, *later_seats = view.others
        memories, recycled = recall(view)
        self._goal = view.goal
        self._decks = view.rules.decks
        self._unseen_blacks = view.unseen(red=False)
        self._unseen_reds = view.unseen(red=True)
        self._drawable_blacks = _drawable(self._unseen_blacks, recycled, red=False)
        self._drawable_reds = _drawable(self._unseen_reds, recycled, red=True)
        self._unseen = max(1, sum(self._unseen_blacks) + sum(self._unseen_reds))
        self._drawable = max(1, sum(self._drawable_blacks) + sum(self._drawable_reds))
        # The cards that the next seat has received since it last seemed to lack each black.
        memory = memories[next_seat]
        self._since_lacking = [0] + [memory.received - then for then in memory.lacked[1:]]
        counts = [
            *self._round_counts(view, seats=len(later_seats) + 2),
            *self._next_seat_counts(memory, goal=view.rules.goals[next_seat], size=view.sizes[next_seat]),
            sum(self._unseen_blacks) - sum(self._drawable_blacks),
            sum(self._unseen_reds) - sum(self._drawable_reds),
            *self._later_seat_counts(view, later_seats, memories=memories),
            *[2 * count // self._decks for count in self._unseen_blacks[1:] + self._unseen_reds[1:]],
        ]
        self.table = [min(max(0, count), feature.greatest) for count, feature in zip(counts, TABLE, strict=True)]

    def _round_counts(self, view: View, *, seats: int) -> list[int]:
        return [
            seats - 2,
            self._decks - 1,
            int(view.rules.strict),
            self._goal - 2,
            len(view.turns) // seats,
            view.draw_pile,
            view.round.reshuffles,
            SHARE_PARTS * sum(self._unseen_reds) // self._unseen,
            SHARE_PARTS * sum(self._drawable_reds) // self._drawable,
        ]

    def _next_seat_counts(self, memory: SeatMemory, *, goal: int, size: int) -> list[int]:
        chances = [unseen * cards for unseen, cards in zip(self._unseen_blacks, self._since_lacking, strict=True)]
        likely_blacks = 2 * sum(chances) // self._unseen
        likely_reds = memory.received - 2 * (memory.spent + goal) + 14
        return [
            goal - 2,
            size - goal + 6,
            memory.shed,
            memory.spent,
            memory.idle,
            min(memory.spent, 1),
            memory.since_spending,
            memory.size_on_spending - goal,
            memory.last_shed,
            memory.last_spent,
            likely_blacks,
            likely_reds,
        ]

    def _later_seat_counts(self, view: View, seats: list[int], *, memories: list[SeatMemory]) -> list[int]:
        goals = view.rules.goals
        spenders = [seat for seat in seats if memories[seat].spent]
        lowest_goal = max([8 - goals[seat] for seat in seats], default=0)
        nearest_spender = max([8 + goals[seat] - view.sizes[seat] for seat in spenders], default=0)
        best_shedder = max([2 * memories[seat].shed - memories[seat].received + 10 for seat in seats], default=0)
        return [lowest_goal, len(spenders), nearest_spender, best_shedder]

    def hand(self, blacks: Values, reds: Values, *, top: int, wait: int) -> list[int]:
        """The counts for holding these cards with a red `top` (0 for none), `wait` turns before the seat's own."""
        hand = _Hand(blacks, reds)
        counts = [
            *self._card_counts(hand),
            *self._group_counts(hand),
            *self._draw_odds(hand),
            *self._top_red_counts(hand, top),
            wait,
        ]
        return list(map(min, counts, _HAND_GREATEST))

    def _card_counts(self, hand: _Hand) -> list[int]:
        return [
            *hand.black_counts,
            *_count_by_value(hand.reds),
            len(hand.blacks),
            len(hand.reds),
            max(0, len(hand.reds) - self._goal + 7),
            sum(hand.blacks),
            sum(hand.reds),
        ]

    def _group_counts(self, hand: _Hand) -> list[int]:
        cost = hand.cost_to_clear()
        nearness = 0 if cost == CANNOT_CLEAR else max(0, len(hand.reds) - cost - self._goal + 6)
        return [
            hand.pairs,
            (hand.one_black & hand.one_red).bit_count(),
            (hand.one_black & hand.two_reds).bit_count(),
            (hand.two_blacks & hand.one_red).bit_count(),
            (hand.two_blacks & hand.two_reds).bit_count(),
            CANNOT_CLEAR - cost,
            nearness,
        ]

    def _draw_odds(self, hand: _Hand) -> list[int]:
        blacks = self._drawable_blacks
        reds = self._drawable_reds
        pair_or_one_red = hand.one_black | _remainders(hand.one_red, hand.blacks)
        return [
            self._odds(blacks, hand.one_black),
            self._odds(blacks, pair_or_one_red),
            self._odds(blacks, pair_or_one_red | _remainders(hand.two_reds, hand.blacks)),
            self._odds(blacks, hand.one_red),
            self._odds(blacks, hand.one_red | hand.two_reds),
            self._odds(reds, hand.one_black),
            self._odds(reds, hand.two_blacks),
            self._odds(reds, hand.two_blacks | hand.completes_two),
            self._odds(reds, hand.one_black | hand.completes_one),
            self._odds(reds, hand.all_blacks | _remainders(hand.all_blacks, hand.reds)),
        ]

    def _odds(self, drawable: list[int], wanted: Totals) -> int:
        """The odds of drawing one of these cards with one of the wanted values."""
        helpful = sum([drawable[value] for value in _CARD_VALUES[wanted & _UP_TO_TEN]])
        return ODDS_PARTS * helpful // self._drawable

    def _top_red_counts(self, hand: _Hand, top: int) -> list[int]:
        unseen = self._unseen_blacks
        twins = unseen[top]
        ways_to_add_up = sum([unseen[low] * unseen[top - low] for low in range(1, top)])
        return [
            top,
            twins // self._decks,
            self._since_lacking[top],
            8 * twins * self._since_lacking[top] // self._unseen,
            ways_to_add_up // (2 * self._decks**2),
            twins - self._drawable_blacks[top],
            _has(hand.one_black, top),
            _has(hand.two_blacks, top),
            _has(hand.completes_one | hand.completes_two, top) if top else 0,
        ]
