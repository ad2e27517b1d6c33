"""Past games, the latest first."""

from collections.abc import Sequence

from rules.messages import Listed, msg
from tui.presenters.common import passage, rows
from tui.presenters.game_ui import ui_of
from tui.presenters.scores.tabs import Tabs, heading
from tui.store.games import Summary
from tui.values import Values
from tui.words.dates import day
from tui.words.phrases import Text, accent, dim, facts, spaced

_HEADINGS = (msg("id"), msg("when"), msg("game"), msg("winner"), msg("scores"))


def present(tabs: Tabs, games: Sequence[tuple[Text, ...]], cursor: int, *, has_more: bool) -> Values:
    """`games` has the `row` of each game, so that a key need not make them all again."""
    return {
        "heading": heading(tabs),
        "list": rows(len(games), games.__getitem__, cursor=cursor, headings=_HEADINGS, minor=(4, 1), has_more=has_more),
        "prompt": passage("" if games else msg("No finished games yet. Play one!")),
    }


def row(game: Summary, now: float) -> tuple[Text, ...]:
    scores = (f"{seat.name} {score}" for seat, score in zip(game.config.seats, game.scores, strict=True))
    winners = Listed(tuple(game.winners)) if game.winners else "-"
    title = spaced(ui_of(game.config.game).title, dim(msg("(undo)")) if game.had_take_backs else "")
    return game.id, dim(day(game.updated, now)), title, accent(winners), facts(*scores)
