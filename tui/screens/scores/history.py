"""Past games, the latest first."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui.core.text import day, listed
from tui.screens.scores.tabs import EXPORT, REVIEW, TAB_BINDINGS, ScoresTab
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import fit, inked
from tui.widgets.listing import Columns, Listing

_PAGE = 40
_HEADINGS = ("id", "when", "game", "winner", "scores")


class HistoryScreen(ScoresTab):
    DEFAULT_CSS = """
    HistoryScreen {
        Listing { max-height: 100%; }
        Prompt { min-height: 2; }
        &.-tall .middle { max-height: 40; }
    }
    """
    TAB = "History"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,r", "replay", "Replay", tooltip="step through the game with all hands open"),
        REVIEW,
        EXPORT,
        *TAB_BINDINGS,
    ]
    buttons = ("v", "e", "", "tab")

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__(chair)
        self._list = Listing(Columns(optional=(4, 1)))
        self._games: list[Summary] = []
        self._rows: list[Row] = []
        self._read, self._more = 0, True

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self._list, classes="middle")
        yield self.prompt
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("replay", "review", "export"):
            return bool(self._games) and (action != "review" or bool(self._games[self._list.index].config.game.judge))
        return super().check_action(action, parameters)

    async def chosen_game(self) -> Match:
        return await self.app.session.history.past_game(self._games[self._list.index].id)

    def _row(self, game: Summary) -> Row:
        scores = " · ".join(f"{seat.name} {score}" for seat, score in zip(game.config.seats, game.scores, strict=True))
        when, winners = day(game.updated, self.app.session.clock.date()), listed(game.winners) or "-"
        return (
            inked(str(game.id)),
            inked(when, "dim"),
            inked(game.config.game.title),
            fit(inked(winners, "accent"), 12),
            fit(inked(scores), max(20, self.app.size.width - 52)),
        )

    def update_view(self) -> None:
        # History is read a page at a time, as the cursor nears the end of what is known.
        if self._more and self._list.index + _PAGE // 2 >= len(self._games):
            found = self.app.session.history.page(_PAGE, self._read)
            self._games += found
            self._rows += map(self._row, found)
            self._read, self._more = self._read + _PAGE, bool(found)
        self.show_title()
        self._list.room = self.room(self.app.size.height)
        self._list.show(self._rows, _HEADINGS if self._rows else ())
        self.prompt.show(() if self._games else inked("No finished games yet. Play one!"))
