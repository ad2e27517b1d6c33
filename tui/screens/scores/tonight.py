"""A table's tally for the evening, or this keyboard's."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.messages import N_, msg
from tui.presenters.scores import tonight as presenter
from tui.presenters.scores.tabs import Tab
from tui.screens.scores.tabs import TAB_BINDINGS, ScoresTab
from tui.tables.chair import Chair
from tui.tables.tonight import Tonight
from tui.tables.view import Permission
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar


class TonightScreen(ScoresTab):
    DEFAULT_CSS = "TonightScreen Prompt { min-height: 2; }"
    TAB = Tab.TONIGHT
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "start_afresh", N_("Start afresh"), tooltip=N_("clear the tally")),
        *TAB_BINDINGS,
    ]
    buttons = ("n",)

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        self._tonight = chair.view().tonight if chair else self.app.session.lobby.evening()

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(Listing(), classes="middle")
        yield Prompt()
        yield KeyBar()

    @property
    def row_count(self) -> int:
        return len(self._tonight.tallies)

    def read_state(self) -> None:
        if self.table_chair:
            self._tonight = self.table_chair.view().tonight
        self.move_cursor_to(self.cursor)

    def lay_out(self) -> None:
        room = self.room_for_a_list(rows_taken=4)
        self.listing.list_layout = ListLayout(room, right_aligned=(1, 2, 3), large=(0, 1, 3))

    def present(self) -> Values:
        config = self.table_chair.view().config if self.table_chair else None
        return presenter.present(self.tabs, self._tonight, self.cursor, config=config)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "start_afresh":
            chair = self.table_chair
            is_allowed = chair is None or Permission.NEW_EVENING in chair.view().permissions
            return is_allowed and bool(self._tonight.tallies)
        return super().check_action(action, parameters)

    async def action_start_afresh(self) -> None:
        await self.app.questions.confirm(msg("Clear tonight's tally?"), self._clear)

    def _clear(self) -> None:
        if self.table_chair:
            self.table_chair.new_evening()
        else:
            self.app.session.lobby.new_evening()
        self._tonight = Tonight()
