"""The coach's second look at Black or Red. Each guess is judged on the count, and not on how it turned out."""

from dataclasses import dataclass
from random import Random

from rules.black_or_red import bots
from rules.black_or_red.state import BLACK, PASS, RED, State
from rules.game import Move, Verdict

_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True, slots=True)
class GuessVerdict(Verdict):
    """Its `loss` is in expected score."""

    # The chance that the guess was right, and what a miss would cost.
    odds: float
    cost: int
    right: bool


def judge(state: State, move: Move, number: int) -> GuessVerdict | None:
    if move not in (BLACK, RED) or state.to_act is None:
        return None
    view = state.view(state.to_act)
    odds = view.odds(move)
    best = bots.hard(view, Random(0))
    least_risk = 0.0 if best.move == PASS else 1 - view.odds(best.move)
    loss = (1 - odds - least_risk) * view.cost
    is_mistake = loss > _ROUNDING_ERROR
    called_red = move == RED
    return GuessVerdict(
        number=number,
        seat=state.to_act,
        move=move,
        better=best if is_mistake else None,
        loss=loss if is_mistake else 0.0,
        odds=odds,
        cost=view.cost,
        right=state.pile[0].red == called_red,
    )
