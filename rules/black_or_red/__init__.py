"""Black or Red: call the colour of the next card. The lowest score wins."""

from rules.black_or_red import bots, events, state, stats
from rules.game import Game, Guessing, Move, Setting, Verdict
from rules.messages import N_

ODDS = Setting(
    "odds",
    label=N_("Show the odds"),
    values=(N_("off"), N_("on")),
    default="off",
    help=N_("Show the cards left and the odds before each guess."),
)


def _judge(before: state.State, move: Move, number: int) -> Verdict | None:
    from rules.black_or_red.coach import judge  # Only a review needs it.

    return judge(before, move, number)


GAME = Game(
    key=state.KEY,
    title=N_("Black or Red"),
    verbs=state.VERBS,
    settings=state.SETTINGS,
    seats=state.seats,
    start=state.start,
    ranking=state.ranking,
    bots=bots.BOTS,
    seats_reason=N_("{game} takes {fewest} to {most} players when a player deals, not {given}"),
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
    guessing=Guessing(("black", "red"), answer=events.colour_turned, stakes=lambda position: len(position.stack)),
    highlights=stats.highlights,
    presets={
        N_("classic"): {},
        N_("quick"): {"turns": "1", "streak": "2"},
        N_("gentle"): {"turns": "3", "miss": "passes", "cap": "3"},
    },
)
