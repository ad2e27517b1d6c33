"""The coach's second look at Dump the Black. Each move is judged on what its player could see then."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, inf
from typing import NamedTuple

from rules.dump_the_black.features import Features
from rules.dump_the_black.groups import values
from rules.dump_the_black.network import chance, scores, waiting, weigh, weighed_choices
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
# Skill halves for each this much chance that is given away in the average choice.
_HALVES_SKILL = 0.035
# Measured by tests/bench/skill.py.
SKILL_OF_BOTS = {"easy": 26, "normal": 81, "hard": 100}
# How much chance a learner's hint may give up, to have her add.
_WORTH_A_SUM = 0.12


class Choice(NamedTuple):
    move: Move
    # The chance of winning the round, as its player could judge it.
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
    """Whether two moves differ only in their suits, or in which red is left on top."""
    return one.verb == other.verb and _sorted_values(one) == _sorted_values(other)


def _sorted_values(move: Move) -> tuple[list[int], list[int]]:
    blacks, reds = values(move.cards)
    return sorted(blacks), sorted(reds)


def ranked(view: View) -> list[Choice]:
    """Each different choice, in its best form, and the best first."""
    score_of = weighed_choices(view)
    found: list[Choice] = []
    for move in sorted(score_of, key=lambda move: score_of[move], reverse=True):
        if not any(same_choice(move, other.move) for other in found):
            found.append(Choice(move, chance(score_of[move])))
    return found


def is_a_puzzle(found: Sequence[Choice]) -> bool:
    return len(found) > 1 and found[0].chance - found[1].chance >= CLEAR_LEAD


def chances(state: State, sharpness: float = SHARPNESS) -> tuple[float, ...]:
    """Each seat's chance to win the round, between turns. It pools what all the seats know."""
    weights = [exp(sharpness * _own_estimate(state, seat)) for seat in range(len(state.players))]
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def _own_estimate(state: State, seat: int) -> float:
    """The log odds that a seat wins the round, from what it can see."""
    if seat in state.rules.out:
        return -inf
    view = state.view(seat)
    if seat == state.to_act:
        return max(weighed_choices(view).values())
    features = Features(view)
    return scores(features, [waiting(view, features)])[0]


def judge(state: State, move: Move, number: int, *, graphed: bool = True) -> TurnVerdict | None:
    """Judges a move made from this state. Without `graphed` it leaves out every seat's chances, which are slow."""
    if state.round.result or state.to_act is None:
        return None
    view = state.view(state.to_act)
    found = ranked(view)
    best = found[0]
    loss = 0.0
    if move != best.move:
        loss = best.chance - chance(weigh(view, [move])[0])
    if loss < _NOTICEABLE:
        better = None
        loss = 0.0
    elif same_choice(best.move, move):
        better = explain_top(view, better=best.move, played=move)
    else:
        better = explain(view, best.move)
    return TurnVerdict(
        number=number,
        seat=state.to_act,
        move=move,
        better=better,
        loss=loss,
        round=state.round.number,
        chances=chances(state) if graphed and not view.has_drawn else (),
        choices=tuple(found),
    )


def skill(choices: int, given_away: float) -> int | None:
    """From 0 to 100, given how many choices someone had and the chance that they gave away in all of them."""
    return round(100 * 0.5 ** (given_away / choices / _HALVES_SKILL)) if choices else None


def for_a_learner(view: View) -> Move:
    """A group to add up, if there is one that leaves her chances nearly as good."""
    found = ranked(view)
    good_enough = [each for each in found if each.chance >= found[0].chance - _WORTH_A_SUM]
    return next((each for each in good_enough if each.move.cards), found[0]).move
