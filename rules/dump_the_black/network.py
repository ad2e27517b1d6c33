"""The hard bot's judgement: a small network's estimate that a seat wins the round."""

from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from math import exp
from operator import mul

from rules.dump_the_black.features import Features
from rules.dump_the_black.groups import Shape, Values, group, shapes, values
from rules.dump_the_black.state import DRAW, KEEP, View
from rules.game import Move

# A huge hand has thousands of groups. Those that shed most blacks for fewest reds are enough.
MOST_GROUPS = 24
# The score, in log odds, of a position that is won.
WON = 30.0

# The network's rows for the position after a move; None where the move wins.
Outcome = list[int] | None


@cache
def _network() -> tuple[list[tuple[float, ...]], list[float], float]:
    # Imported late: most commands never ask the hard bot anything.
    from rules.dump_the_black import weights

    rows = [tuple(int(word) / weights.SCALE for word in line.split()) for line in weights.HIDDEN.splitlines()]
    return rows, [int(word) / weights.SCALE for word in weights.OUTPUT.split()], weights.BIAS


def scores(features: Features, outcomes: list[Outcome]) -> list[float]:
    """The log odds of winning the round from each outcome."""
    rows, output, bias = _network()
    table = tuple(map(sum, zip(*[rows[row] for row in features.table], strict=True)))
    results = []
    for outcome in outcomes:
        if outcome is None:
            results.append(WON)
        else:
            hidden = map(sum, zip(table, *[rows[row] for row in outcome], strict=True))
            results.append(bias + sum(map(mul, output, [unit if unit > 0 else 0 for unit in hidden])))
    return results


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
    """The rows for a seat as it waits for the others."""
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
