"""What History, Standings and Tonight show, under the heading that all the tabs share."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from rules.game import Game
from rules.messages import Listed, msg, msg_in
from tui.app.game_ui import ui_of
from tui.app.presenter import passage, rows, title
from tui.screens.table import company
from tui.screens.table.presenter import penalties
from tui.store.games import Summary
from tui.store.standings import Rival, Standing
from tui.tables.config import TableConfig
from tui.tables.evening import Tally, Tonight
from tui.values import Column, Heading, Passage, Values
from tui.words.dates import day
from tui.words.phrases import Joined, Mark, Text, accent, by_window, commas, dim, facts, spaced, strong

_RESULTS = {"W": accent(Mark.WIN), "L": dim(Mark.LOSS)}
_LEVELS = {"easy": msg("(easy)"), "normal": msg("(normal)"), "hard": msg("(hard)")}


class Tab(Enum):
    RESULT = "result"
    HISTORY = "history"
    STANDINGS = "standings"
    TREND = "trend"
    TONIGHT = "tonight"


TAB_NAMES = {
    Tab.RESULT: msg("Result"),
    Tab.HISTORY: msg("History"),
    Tab.STANDINGS: msg("Standings"),
    Tab.TREND: msg("Skill"),
    Tab.TONIGHT: msg("Tonight"),
}


class Tabs(NamedTuple):
    available: list[Tab]
    current: Tab


def heading(tabs: Tabs, *subjects: Text) -> Heading:
    name: Text = title(msg("Scoreboard"))
    if subjects:
        name = by_window(full=title(*subjects), short=facts(*subjects))
    names = tuple(TAB_NAMES[tab] for tab in tabs.available)
    return Heading(name, tabs=names, current_tab=tabs.available.index(tabs.current), tab_action="show_tab")


def present_history(
    tabs: Tabs, games: Sequence[tuple[Text, ...]], cursor: int, *, has_more: bool, scores_width: int
) -> Values:
    """`games` has the `history_row` of each game, so that a key need not make them all again."""
    columns = (
        Column(msg("id")),
        Column(msg("when"), gives_way=2),
        Column(msg("game")),
        Column(msg("winner"), most_width=12),
        Column(msg("scores"), gives_way=1, most_width=scores_width),
    )
    return {
        "heading": heading(tabs),
        "list": rows(len(games), games.__getitem__, cursor=cursor, columns=columns, has_more=has_more),
        "prompt": passage("" if games else msg("No finished games yet. Play one!")),
    }


def history_row(game: Summary, now: float) -> tuple[Text, ...]:
    scores = (f"{seat.name} {score}" for seat, score in zip(game.config.seats, game.scores, strict=True))
    winners = Listed(tuple(game.winners)) if game.winners else "-"
    title = spaced(ui_of(game.config.game).title, dim(msg("(undo)")) if game.had_take_backs else "")
    return game.id, dim(day(game.updated, now)), title, accent(winners), facts(*scores)


def present_standings(
    tabs: Tabs, game: Game, standings: Sequence[Standing], cursor: int, *, rivals: Sequence[Rival]
) -> Values:
    """`rivals` are those of the player under the cursor."""
    if standings:
        prompt = _bests_and_rivals(game, standings[cursor], rivals)
    else:
        prompt = passage(msg("No finished games of this kind yet."))
    return {
        "heading": heading(tabs, ui_of(game).title),
        "list": rows(
            len(standings), lambda index: _standing_row(standings[index]), cursor=cursor, columns=_STANDINGS_COLUMNS
        ),
        "prompt": prompt,
    }


_STANDINGS_COLUMNS = (
    Column(msg("player"), is_large=True),
    Column(msg("played"), align="right", is_large=True),
    Column(msg_in("heading", "won"), align="right", is_large=True),
    Column(msg("streak"), align="right", gives_way=3),
    Column(msg("best"), align="right", gives_way=1),
    Column(msg("form"), gives_way=2),
)


def _standing_row(standing: Standing) -> tuple[Text, ...]:
    name = spaced(standing.name, dim(_LEVELS.get(standing.bot, "")))
    form = Joined(tuple(_RESULTS.get(result, dim(Mark.EMPTY)) for result in standing.form), separator="")
    return name, standing.played, standing.won, standing.streak, standing.best_streak, form


def _bests_and_rivals(game: Game, standing: Standing, rivals: Sequence[Rival]) -> Passage:
    bests = [best.describe(standing.bests[best.key]) for best in game.bests if best.key in standing.bests]
    scores = [
        msg("{ahead}-{behind} against {name}", ahead=rival.ahead, behind=rival.behind, name=rival.name)
        for rival in rivals
    ]
    none_yet = [msg("none yet")]
    return passage(
        spaced(accent(msg("{name}'s bests:", name=standing.name)), facts(*(bests or none_yet))),
        spaced(accent(msg("Head to head:")), facts(*(scores or none_yet))),
    )


def present_tonight(tabs: Tabs, tonight: Tonight, cursor: int, *, config: TableConfig | None) -> Values:
    """`config` says who is still at the table, if there is one."""
    tallies = sorted(tonight.tallies, key=lambda tally: (-tally.wins, -tally.beaten))
    about = msg("It starts afresh after six hours with no play.") if tallies else msg("Nothing yet tonight.")
    return {
        "heading": heading(tabs),
        "list": rows(
            len(tallies),
            lambda index: _tally_row(tallies[index], config),
            cursor=cursor,
            columns=_TONIGHT_COLUMNS,
            choosable=False,
        ),
        "prompt": passage(dim(about)),
    }


_TONIGHT_COLUMNS = (
    Column(is_large=True),
    Column(msg_in("heading", "wins"), align="right", is_large=True),
    Column(msg("games"), align="right", gives_way=1),
    Column(align="right", is_large=True),
    Column(gives_way=2),
)


def _tally_row(tally: Tally, config: TableConfig | None) -> tuple[Text, ...]:
    # Someone with no scores has only watched, and called.
    has_left = config is not None and not config.has(tally.seat) and bool(tally.scores)
    name = spaced(strong(tally.seat.name), dim(msg("(left)")) if has_left else "")
    return name, accent(tally.wins), tally.games, commas(*penalties(tally)), dim(company.count(tally.calls))
