"""Each player's record in one game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.messages import N_
from tui.presenters.game_ui import GAME_UIS, GameUI
from tui.presenters.scores import standings as presenter
from tui.presenters.scores.tabs import Tab
from tui.screens.base import cycled
from tui.screens.scores.tabs import TAB_BINDINGS, ScoresTab
from tui.tables.chair import Chair
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import FactsPrompt
from tui.widgets.title_bar import TitleBar


class StandingsScreen(ScoresTab):
    DEFAULT_CSS = "StandingsScreen Prompt { min-height: 4; }"
    TAB = Tab.STANDINGS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "next_game(1)", N_("Game"), key_display="←→", tooltip=N_("another game's standings")),
        Binding("left", "next_game(-1)", show=False),
        *TAB_BINDINGS,
    ]
    buttons = ("right",)

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        assert self.topic
        self._show_game(self.topic)

    def _show_game(self, ui: GameUI) -> None:
        self.topic = self._ui = ui
        self._standings = self.app.session.history.standings(ui.game)
        self.cursor = 0

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield FactsPrompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._standings)

    def lay_out(self) -> None:
        room = self.room_for_a_list(rows_taken=8)
        self.listing.list_layout = ListLayout(room, right_aligned=(1, 2, 3, 4), large=(0, 1, 2))

    def present(self) -> Values:
        game = self._ui.game
        rivals = self.app.session.history.rivals(self._standings[self.cursor], game) if self._standings else []
        return presenter.present(self.tabs, game, self._standings, self.cursor, rivals=rivals)

    def action_next_game(self, step: int) -> None:
        self._show_game(cycled(list(GAME_UIS.values()), self._ui, step))
