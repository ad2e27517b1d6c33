"""Dump the Black: hold five or more red cards and no black one."""

from rules.dump_the_black import bots, state, stats
from rules.game import Game, Move, Verdict
from rules.messages import N_


def _judge(before: state.State, move: Move, number: int) -> Verdict | None:
    from rules.dump_the_black.coach import judge  # Only a review needs it.

    return judge(before, move, number)


GAME = Game(
    key=state.KEY,
    title=N_("Dump the Black"),
    verbs=state.VERBS,
    settings=state.SETTINGS,
    seats=lambda settings: state.SEATS,
    start=state.start,
    ranking=state.ranking,
    bots=bots.BOTS,
    decks=state.decks,
    layout=state.layout,
    judge=_judge,
    bests=(stats.FASTEST_ROUND,),
    feats=stats.feats,
    anyones_verbs=("deal",),
    between_rounds=lambda position: position.round.result is not None,
    hidden_hands=True,
    absent=lambda position: position.rules.out,
    contenders=state.contenders,
    beats={"deal": 1.5, "draw": 0.8},
    highlights=lambda position, moves: stats.highlights(moves),
)
