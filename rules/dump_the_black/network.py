"""The hard bot's judgement: a small network's estimate that a seat wins the round."""

from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from itertools import accumulate, compress, islice
from math import exp
from operator import getitem, mul
from struct import Struct

from rules.dump_the_black.features import HAND, TABLE, Features
from rules.dump_the_black.groups import Shape, Values, group, shapes, values
from rules.dump_the_black.state import DRAW, KEEP, View
from rules.game import Move

# A huge hand has thousands of groups. Those that shed most blacks for fewest reds are enough.
MOST_GROUPS = 24
# The score, in log odds, of a position that is won.
WON = 30.0

# The hand's features for the position after a move; None where the move wins.
Outcome = list[int] | None


class _Layer:
    """A layer's units side by side in one long integer, so that one addition of Python's serves them all."""

    def __init__(self, text: str) -> None:
        lines = [list(map(int, line.split())) for line in text.splitlines()]
        self._format = Struct(f"<{len(lines[0])}i")
        # With its sign bit flipped no unit is negative, so none borrows from its neighbour.
        self._signs = int.from_bytes(b"\0\0\0\x80" * len(lines[0]), "little")
        *self.rows, self.bias = [
            (int.from_bytes(self._format.pack(*line), "little") ^ self._signs) - self._signs for line in lines
        ]

    def units(self, total: int) -> tuple[int, ...]:
        """The units of a sum of rows, with none below zero."""
        total += self._signs
        positive = total & self._signs
        return self._format.unpack((total & positive - (positive >> 31)).to_bytes(self._format.size, "little"))


class _Network:
    def __init__(self) -> None:
        # Imported late: most commands never ask the hard bot anything.
        from rules.dump_the_black import weights

        self.scale, self.first, self.second = weights.SCALE, _Layer(weights.FIRST), _Layer(weights.SECOND)
        *self.output, self.bias = map(int, weights.OUTPUT.split())
        rows = iter(self.first.rows)
        # What each count of each feature adds to the first layer.
        self.table, self.hand = (
            [
                list(accumulate([row for row in islice(rows, top // step) for _ in range(step)], initial=0))
                for top, step in features
            ]
            for features in (TABLE, HAND)
        )

    def score(self, table: int, hand: list[int]) -> float:
        units = self.first.units(sum(map(getitem, self.hand, hand), table))
        total = sum(map(mul, filter(None, units), compress(self.second.rows, units)), self.second.bias * self.scale)
        output: int = sum(map(mul, self.output, self.second.units(total)))
        return (output / self.scale**2 + self.bias) / self.scale


_network = cache(_Network)


def scores(features: Features, outcomes: list[Outcome]) -> list[float]:
    """The log odds of winning the round from each outcome."""
    network = _network()
    table = sum(map(getitem, network.table, features.table), network.first.bias)
    return [WON if outcome is None else network.score(table, outcome) for outcome in outcomes]


def chance(score: float) -> float:
    return 1 / (1 + exp(-score))


def _without(held: Values, gone: Values) -> Values:
    left = list(held)
    for value in gone:
        left.remove(value)
    return tuple(left)


def _top_red(view: View) -> int:
    return view.top.value if view.top and view.top.red else 0


def outcome(view: View, features: Features, move: Move) -> Outcome:
    blacks, reds = values(view.hand)
    top = _top_red(view)
    if move.cards:
        gone, spent = values(move.cards)
        blacks, reds = _without(blacks, gone), _without((*reds, top) if move.verb == "take" else reds, spent)
        if not blacks and len(reds) >= view.goal:
            return None
        top = spent[-1] if spent else 0
    return features.hand(blacks, reds, top, 0 if move == DRAW else len(view.players) - len(view.rules.out) - 1)


def waiting(view: View, features: Features) -> list[int]:
    """The hand's features for a seat as it waits for the others."""
    assert view.seat is not None and view.to_act is not None
    turns = [view.seat, *view.others[::-1]].index(view.to_act)
    return features.hand(*values(view.hand), _top_red(view), turns)


def _thrift(shape: Shape) -> tuple[int, int]:
    return len(shape[1]) - 2 * len(shape[0]), -sum(shape[0])


def choices(view: View) -> Iterator[Move]:
    """The moves worth weighing, with each red that could be left on top."""
    yield KEEP if view.has_drawn else DRAW
    if not (view.has_drawn or view.takeable):
        return
    verb = "dump" if view.has_drawn else "take"
    for shape in nsmallest(MOST_GROUPS, shapes(view.hand, view.rules.strict, view.takeable), key=_thrift):
        cards = group(view.hand, shape, view.takeable)
        tops = {card.value: index for index, card in enumerate(cards) if card.red}
        for index in tops.values() or [len(cards) - 1]:
            yield Move(verb, (*cards[:index], *cards[index + 1 :], cards[index]))


def weigh(view: View, moves: list[Move]) -> list[float]:
    features = Features(view)
    return scores(features, [outcome(view, features, move) for move in moves])


def best_move(view: View) -> Move:
    moves = list(choices(view))
    if len(moves) == 1:
        return moves[0]
    weights = weigh(view, moves)
    return moves[weights.index(max(weights))]
