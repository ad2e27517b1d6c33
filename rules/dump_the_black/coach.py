"""The coach's second look at Dump the Black. Each move is judged on what its player could see then."""

from dataclasses import dataclass
from math import exp, inf
from typing import NamedTuple

from rules.dump_the_black.features import Features
from rules.dump_the_black.groups import values
from rules.dump_the_black.network import chance, choices, scores, waiting, weigh
from rules.dump_the_black.reasons import explain, explain_top
from rules.dump_the_black.state import State, View
from rules.game import Move, Verdict

# Smaller losses are within the network's own error.
_NOTICEABLE = 0.02
# Every seat's estimate counts the public cards again, so together they overstate a lead. Fitted by
# tests/bench/coach.py.
SHARPNESS = 0.89
# A round that was lost with less than this given away in all was lost by luck.
BLAMELESS = 0.05
# A puzzle's best move is at least this far ahead of the next.
CLEAR_LEAD = 0.06


class Choice(NamedTuple):
    move: Move
    # Of winning the round, as its player could judge it.
    chance: float


@dataclass(frozen=True, slots=True)
class TurnVerdict(Verdict):
    """Its `loss` is in chance to win the round."""

    round: int
    # Each seat's chance, where this move opens a turn.
    chances: tuple[float, ...]
    # Best first.
    choices: tuple[Choice, ...]


def same_choice(one: Move, other: Move) -> bool:
    """Suits, and which red is left on top, make no other choice."""
    return one.verb == other.verb and list(map(sorted, values(one.cards))) == list(map(sorted, values(other.cards)))


def ranked(view: View) -> list[Choice]:
    """Each different choice, in its best form, and the best first."""
    moves, found = list(choices(view)), list[Choice]()
    for score, move in sorted(zip(weigh(view, moves), moves, strict=True), key=lambda pair: -pair[0]):
        if not any(same_choice(move, other.move) for other in found):
            found.append(Choice(move, chance(score)))
    return found


def is_a_puzzle(found: list[Choice] | tuple[Choice, ...]) -> bool:
    return len(found) > 1 and found[0].chance - found[1].chance >= CLEAR_LEAD


def chances(state: State, sharpness: float = SHARPNESS) -> tuple[float, ...]:
    """Each seat's chance to win the round, between turns. It pools what all the seats know."""
    weights = []
    for seat in range(len(state.players)):
        view = state.view(seat)
        if seat in state.rules.out:
            score = -inf
        elif seat == state.to_act:
            score = max(weigh(view, list(choices(view))))
        else:
            features = Features(view)
            (score,) = scores(features, [waiting(view, features)])
        weights.append(exp(sharpness * score))
    return tuple(weight / sum(weights) for weight in weights)


def judge(state: State, move: Move, number: int, *, graphed: bool = True) -> TurnVerdict | None:
    if state.round.result or state.to_act is None:
        return None
    view = state.view(state.to_act)
    best, *others = ranked(view)
    better, loss = None, 0.0 if move == best.move else best.chance - chance(*weigh(view, [move]))
    if loss >= _NOTICEABLE:
        same = same_choice(best.move, move)
        better = explain_top(view, best.move, move) if same else explain(view, best.move)
    odds = chances(state) if graphed and not view.has_drawn else ()
    return TurnVerdict(
        number, state.to_act, move, better, loss if better else 0.0, state.round.number, odds, (best, *others)
    )
