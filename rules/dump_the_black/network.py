"""The hard bot's judgement: a small network's estimate that a seat wins the round."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from heapq import nsmallest
from math import exp
from operator import getitem, mul
from struct import Struct

from rules.dump_the_black.features import HAND, TABLE, Feature, Features
from rules.dump_the_black.groups import Shape, Values, group, shapes, values
from rules.dump_the_black.state import DRAW, KEEP, View
from rules.game import Move

# A huge hand has thousands of groups. Those that shed most blacks for fewest reds are enough.
MOST_GROUPS = 24
# The score, in log odds, of a position that is won.
WON = 30.0

# The hand's features for the position after a move; None where the move wins.
Outcome = list[int] | None

# A number for each unit of a layer, side by side in one long integer with 32 bits for each. One addition of Python's
# then adds them all, and one multiplication scales them all. That is what makes the network fast without NumPy.
Packed = int
_SIGN_BIT = 31


class _Layer:
    """A layer's weights: a packed row for each of its inputs, and one for its biases."""

    def __init__(self, text: str) -> None:
        lines = [[int(word) for word in line.split()] for line in text.splitlines()]
        units = len(lines[0])
        self._struct = Struct(f"<{units}i")
        self._sign_bits = self._pack([1] * units) << _SIGN_BIT
        self.rows = [self._pack_signed(line) for line in lines[:-1]]
        self.bias = self._pack_signed(lines[-1])

    def _pack(self, numbers: list[int]) -> Packed:
        return int.from_bytes(self._struct.pack(*numbers), "little")

    def _pack_signed(self, numbers: list[int]) -> Packed:
        # Flipping a sign bit adds 2**31 to that number. Taking it away again by subtraction makes a negative number
        # borrow from its neighbour, as it must for sums of rows to come out right.
        return (self._pack(numbers) ^ self._sign_bits) - self._sign_bits

    def activate(self, total: Packed) -> tuple[int, ...]:
        """Unpacks a sum of rows, with each negative unit made zero (a ReLU)."""
        # With 2**31 added, no unit borrows from its neighbour, and its top bit is set unless it was negative.
        raised = total + self._sign_bits
        top_bits = raised & self._sign_bits
        # Each top bit less 1 is a mask of the 31 bits below it.
        mask = top_bits - (top_bits >> _SIGN_BIT)
        return self._struct.unpack((raised & mask).to_bytes(self._struct.size, "little"))


def _running_sums(feature: Feature, rows: Iterator[Packed]) -> list[Packed]:
    """Takes a feature's rows from `rows`, and gives what each of its counts adds to the first layer."""
    sums = [0]
    for _ in range(feature.greatest // feature.step):
        row = next(rows)
        for _ in range(feature.step):
            sums.append(sums[-1] + row)
    return sums


class _Network:
    """Two hidden layers and one output. The weights are whole numbers: the real ones times `scale`."""

    def __init__(self) -> None:
        # Imported late: most commands never ask the hard bot anything.
        from rules.dump_the_black import weights

        self._scale = weights.SCALE
        self._first = _Layer(weights.FIRST)
        self._second = _Layer(weights.SECOND)
        *self._output_weights, self._output_bias = map(int, weights.OUTPUT.split())
        rows = iter(self._first.rows)
        self._table_sums = [_running_sums(feature, rows) for feature in TABLE]
        self._hand_sums = [_running_sums(feature, rows) for feature in HAND]

    def table_total(self, table: list[int]) -> Packed:
        """The part of the first layer's sum that all of a seat's choices share."""
        return sum(map(getitem, self._table_sums, table), start=self._first.bias)

    def score(self, table_total: Packed, hand: list[int]) -> float:
        first_total = sum(map(getitem, self._hand_sums, hand), start=table_total)
        second_total = self._second.bias * self._scale
        for unit, row in zip(self._first.activate(first_total), self._second.rows, strict=True):
            if unit:
                second_total += unit * row
        output: int = sum(map(mul, self._output_weights, self._second.activate(second_total)))
        return (output / self._scale**2 + self._output_bias) / self._scale


_network = cache(_Network)


def scores(features: Features, outcomes: list[Outcome]) -> list[float]:
    """The log odds of winning the round from each outcome."""
    network = _network()
    table_total = network.table_total(features.table)
    return [WON if outcome is None else network.score(table_total, outcome) for outcome in outcomes]


def chance(score: float) -> float:
    """Turns log odds into a chance."""
    return 1 / (1 + exp(-score))


def _without(held: Values, gone: Values) -> Values:
    left = list(held)
    for value in gone:
        left.remove(value)
    return tuple(left)


def _top_red(view: View) -> int:
    """The value of the top discard if it is red, and otherwise 0."""
    return view.top.value if view.top and view.top.red else 0


def outcome(view: View, features: Features, move: Move) -> Outcome:
    blacks, reds = values(view.hand)
    top = _top_red(view)
    if move.verb == "take":
        reds = (*reds, top)
    if move.cards:
        dumped_blacks, dumped_reds = values(move.cards)
        blacks = _without(blacks, dumped_blacks)
        reds = _without(reds, dumped_reds)
        if not blacks and len(reds) >= view.goal:
            return None
        top = dumped_reds[-1] if dumped_reds else 0
    others = len(view.players) - len(view.rules.out) - 1
    return features.hand(blacks, reds, top=top, wait=0 if move == DRAW else others)


def waiting(view: View, features: Features) -> list[int]:
    """The hand's features for a seat as it waits for the others."""
    assert view.seat is not None and view.to_act is not None
    going_back = [view.seat, *reversed(view.others)]
    blacks, reds = values(view.hand)
    return features.hand(blacks, reds, top=_top_red(view), wait=going_back.index(view.to_act))


def _rough_cost(shape: Shape) -> tuple[int, int]:
    """Sorts first the groups that shed the most blacks for the fewest reds, and then the highest totals."""
    blacks, reds = shape
    return len(reds) - 2 * len(blacks), -sum(blacks)


def choices(view: View) -> Iterator[Move]:
    """Yields the moves worth weighing, with each red that could be left on top."""
    yield KEEP if view.has_drawn else DRAW
    if not (view.has_drawn or view.takeable):
        return
    verb = "dump" if view.has_drawn else "take"
    options = shapes(view.hand, strict=view.rules.strict, taken=view.takeable)
    for shape in nsmallest(MOST_GROUPS, options, key=_rough_cost):
        cards = group(view.hand, shape, taken=view.takeable)
        index_of_red = {card.value: index for index, card in enumerate(cards) if card.red}
        if not index_of_red:
            yield Move(verb, cards)
        for index in index_of_red.values():
            yield Move(verb, (*cards[:index], *cards[index + 1 :], cards[index]))


def weigh(view: View, moves: list[Move]) -> list[float]:
    """The log odds of winning the round after each move."""
    features = Features(view)
    return scores(features, [outcome(view, features, move) for move in moves])


# A hint asks twice about one position: for the best move, and then for the chances of the others.
@lru_cache(maxsize=1)
def weighed_choices(view: View) -> Mapping[Move, float]:
    moves = list(choices(view))
    return dict(zip(moves, weigh(view, moves), strict=True))


def best_move(view: View) -> Move:
    if not (view.has_drawn or view.takeable):
        return DRAW
    score_of = weighed_choices(view)
    return max(score_of, key=lambda move: score_of[move])
