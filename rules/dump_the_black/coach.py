"""The coach's second look at Dump the Black. Each move is judged on what its player could see then."""

from dataclasses import dataclass
from math import exp, inf

from rules.dump_the_black.features import Features
from rules.dump_the_black.network import chance, choices, scores, waiting, weigh
from rules.dump_the_black.reasons import explain
from rules.dump_the_black.state import State
from rules.game import Advice, Move, Verdict

# Smaller losses are within the network's own error.
_NOTICEABLE = 0.02
# Every seat's estimate counts the public cards again, so together they overstate a lead. Fitted by
# tests/bench/coach.py.
SHARPNESS = 0.85


@dataclass(frozen=True, slots=True)
class TurnVerdict(Verdict):
    """Its `loss` is in chance to win the round."""

    round: int
    # Each seat's chance, where this move opens a turn.
    chances: tuple[float, ...]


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


def judge(state: State, move: Move, number: int) -> TurnVerdict | None:
    if state.round.result or state.to_act is None:
        return None
    view = state.view(state.to_act)
    moves = list(choices(view))
    played, *others = map(chance, weigh(view, [move, *moves]))
    better, loss = None, 0.0
    if max(others) - played >= _NOTICEABLE:
        best, loss = moves[others.index(max(others))], max(others) - played
        same_group = best.cards and set(best.cards) == set(move.cards)
        reason = f"{best.verb.title()}: that red on top is less use to the next player"
        better = Advice(best, reason if same_group else explain(view, best))
    odds = () if view.has_drawn else chances(state)
    return TurnVerdict(number, state.to_act, move, better, loss, state.round.number, odds)
