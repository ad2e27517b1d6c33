"""A table's tally for the evening."""

from rules.messages import msg, msg_in
from tui.presenters import calls
from tui.presenters.common import passage, penalty, rows
from tui.presenters.game_ui import GAME_UIS
from tui.presenters.scores.tabs import Tabs, heading
from tui.tables.config import TableConfig
from tui.tables.tonight import Tally, Tonight
from tui.values import Values
from tui.words.phrases import Text, accent, commas, dim, spaced, strong


def present(tabs: Tabs, tonight: Tonight, cursor: int, *, config: TableConfig | None) -> Values:
    """`config` says who is still at the table, if there is one."""
    tallies = sorted(tonight.tallies, key=lambda tally: -tally.wins)
    about = msg("It starts afresh after six hours with no play.") if tallies else msg("Nothing yet tonight.")
    return {
        "heading": heading(tabs),
        "list": rows(
            len(tallies),
            lambda index: _row(tallies[index], config),
            cursor=cursor,
            headings=("", msg_in("heading", "wins"), msg("games")),
            minor=(2, 4),
            choosable=False,
        ),
        "prompt": passage(dim(about)),
    }


def penalties(tally: Tally) -> list[Text]:
    return [
        penalty(GAME_UIS[game], tally.seat, score)
        for game, score in tally.scores
        if game in GAME_UIS and GAME_UIS[game].game.penalties
    ]


def _row(tally: Tally, config: TableConfig | None) -> tuple[Text, ...]:
    # Someone with no scores has only watched, and called.
    has_left = config is not None and not config.has(tally.seat) and bool(tally.scores)
    name = spaced(strong(tally.seat.name), dim(msg("(left)")) if has_left else "")
    return name, accent(tally.wins), tally.games, commas(*penalties(tally)), dim(calls.count(tally.calls))
