"""Past games, the latest first."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.messages import N_
from tui.presenters.scores import history as presenter
from tui.presenters.scores.tabs import Tab
from tui.screens.scores.tabs import EXPORT, REPLAY_TOOLTIP, REVIEW, TAB_BINDINGS, ScoresTab
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.match import Match
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar
from tui.words.phrases import Text

_PAGE_LENGTH = 40
_WINNER, _SCORES = 3, 4


class HistoryScreen(ScoresTab):
    DEFAULT_CSS = """
    HistoryScreen {
        Prompt { min-height: 2; }
        &.-tall .middle { max-height: 40; }
    }
    """
    TAB = Tab.HISTORY
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,r", "replay", N_("Replay"), tooltip=REPLAY_TOOLTIP),
        REVIEW,
        EXPORT,
        *TAB_BINDINGS,
    ]
    buttons = ("v", "e")

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        self._games: list[Summary] = []
        self._rows: list[tuple[Text, ...]] = []
        self._pages_read = 0
        self._has_more = True

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._games)

    def read_state(self) -> None:
        # History is read a page at a time, as the cursor nears the end of what is known.
        if self._has_more and self.cursor + _PAGE_LENGTH // 2 >= len(self._games):
            page = self.app.session.history.page(_PAGE_LENGTH, self._pages_read * _PAGE_LENGTH)
            self._games += page
            self._rows += [presenter.row(game, self.app.session.clock.date()) for game in page]
            self._pages_read += 1
            self._has_more = bool(page)

    def lay_out(self) -> None:
        window = self.app.size
        self.listing.list_layout = ListLayout(
            self.room_for_a_list(rows_taken=window.height),
            most_widths={_WINNER: 12, _SCORES: max(20, window.width - 52)},
        )

    def present(self) -> Values:
        return presenter.present(
            self.tabs, self._rows, self.cursor, has_more=len(self._games) >= self._pages_read * _PAGE_LENGTH
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "replay" | "export":
                return bool(self._games)
            case "review":
                return bool(self._games and self._games[self.cursor].config.game.judge)
        return super().check_action(action, parameters)

    async def chosen_game(self) -> Match:
        return await self.app.session.history.past_game(self._games[self.cursor].id)
