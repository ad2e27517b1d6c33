"""Black or Red: call the colour of the next card. The lowest score wins."""

from rules.black_or_red import bots, state, stats
from rules.game import Game, Move, Setting, Verdict

ODDS = Setting("odds", "Show the odds", ("off", "on"), "off", "Show the cards left and the odds before each guess.")


def _judge(before: state.State, move: Move, number: int) -> Verdict | None:
    from rules.black_or_red.coach import judge  # Only a review needs it.

    return judge(before, move, number)


GAME = Game(
    key=state.KEY,
    title="Black or Red",
    verbs=state.VERBS,
    settings=state.SETTINGS,
    seats=state.seats,
    start=state.start,
    ranking=state.ranking,
    bots=bots.BOTS,
    seats_reason=" when a player deals",
    layout=state.layout,
    judge=_judge,
    bests=(stats.LONGEST_RUN, stats.TALLEST_STACK),
    feats=stats.feats,
    options=(ODDS,),
    anyones_verbs=("stop",),
    endless=lambda position: position.rules.turns is None,
    absent=lambda position: position.rules.out,
    contenders=state.contenders,
    passes_over=True,
    penalties=True,
    beats={"miss": 2},
)
