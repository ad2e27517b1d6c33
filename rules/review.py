"""The coach's second look at a game. Each move is judged on what its player could see then."""

from collections.abc import Iterator
from math import exp
from random import Random
from typing import NamedTuple

from rules import black_or_red, dump_the_black
from rules.bots import advise
from rules.bots.advice import Advice
from rules.bots.features import Features
from rules.bots.prospects import chance, choices, scores, waiting, weigh
from rules.bots.reasons import explain
from rules.game import Move, State
from rules.record import Record

# Smaller losses are within the network's own error.
_NOTICEABLE = 0.02
# Every seat's estimate counts the public cards again, so together they overstate a lead. Fitted by
# tests/bench/coach.py.
SHARPNESS = 0.85


class Verdict(NamedTuple):
    """What the coach makes of one move."""

    number: int
    seat: int
    move: Move
    better: Advice | None = None
    # What the move gave away: chance to win the round, or expected score.
    loss: float = 0.0
    # Dump the Black: the round, and each seat's chance in it where this move opens a turn.
    round: int = 0
    chances: tuple[float, ...] = ()
    # Black or Red: the chance that the guess was right, and what a miss would cost.
    odds: float | None = None
    cost: int = 0
    # How it then turned out, which is no part of the judgement.
    right: bool = False


def review(record: Record) -> Iterator[Verdict]:
    """A verdict for each move. It is lazy because a long game takes seconds."""
    for number, (move, (state, _)) in enumerate(zip(record.moves, record.play(), strict=False)):
        yield verdict(state, move, number)


def verdict(state: State, move: Move, number: int) -> Verdict:
    assert state.to_act is not None
    plain = Verdict(number, state.to_act, move)
    if isinstance(state, dump_the_black.State):
        return _judge_turn(state, plain)
    assert isinstance(state, black_or_red.State)
    return _judge_guess(state.view(state.to_act), plain._replace(right=state.apply(move)[1][0].kind == "right"))


def chances(state: dump_the_black.State, sharpness: float = SHARPNESS) -> tuple[float, ...]:
    """Each seat's chance to win the round, between turns. It pools what all the seats know."""
    weights = []
    for seat in range(len(state.players)):
        view = state.view(seat)
        if seat == state.to_act:
            score = max(weigh(view, list(choices(view))))
        else:
            features = Features(view)
            (score,) = scores(features, [waiting(view, features)])
        weights.append(exp(sharpness * score))
    return tuple(weight / sum(weights) for weight in weights)


def _judge_turn(state: dump_the_black.State, plain: Verdict) -> Verdict:
    if state.round.result:
        return plain
    view = state.view(plain.seat)
    plain = plain._replace(round=state.round.number, chances=() if view.has_drawn else chances(state))
    moves = list(choices(view))
    played, *others = map(chance, weigh(view, [plain.move, *moves]))
    best = moves[others.index(max(others))]
    if max(others) - played < _NOTICEABLE:
        return plain
    reason = explain(view, best)
    if best.cards and set(best.cards) == set(plain.move.cards):
        reason = f"{best.verb.title()}: that red on top is less use to the next player"
    return plain._replace(better=Advice(best, reason), loss=max(others) - played)


def _judge_guess(view: black_or_red.View, plain: Verdict) -> Verdict:
    if plain.move not in (black_or_red.BLACK, black_or_red.RED):
        return plain
    odds = view.odds(plain.move)
    best = advise(view, "hard", Random(0))
    risk = 0.0 if best.move == black_or_red.PASS else 1 - view.odds(best.move)
    loss = (1 - odds - risk) * view.cost
    better = best if loss > 1e-9 else None
    return plain._replace(better=better, loss=loss if better else 0.0, odds=odds, cost=view.cost)
