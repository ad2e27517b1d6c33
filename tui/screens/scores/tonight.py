"""The table's tally for the evening."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui.core.text import counted
from tui.screens.kit import KITS
from tui.screens.scores.tabs import TAB_BINDINGS, ScoresTab
from tui.tables.chair import Chair
from tui.tables.tonight import Tally, Tonight
from tui.tables.view import Permission
from tui.widgets.columns import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import inked
from tui.widgets.listing import Columns, Listing


class TonightScreen(ScoresTab):
    DEFAULT_CSS = "TonightScreen Prompt { min-height: 2; }"
    TAB = "Tonight"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "afresh", "Start afresh", tooltip="clear the tally"),
        *TAB_BINDINGS,
    ]
    buttons = ("n", "", "", "tab")

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__(chair)
        self._evening = Tonight() if chair else self.app.session.history.evening()
        self._list = Listing(Columns(right=(1, 2, 3), optional=(2,), large=(0, 1, 3)), second_click="")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self._list, classes="middle")
        yield self.prompt
        yield KeyBar()

    @property
    def _tonight(self) -> Tonight:
        return self._seat.view().tonight if self._seat else self._evening

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "afresh":
            return bool(self._tonight.tallies) and (
                self._seat is None or Permission.NEW_EVENING in self._seat.view().permissions
            )
        return super().check_action(action, parameters)

    async def action_afresh(self) -> None:
        await self.app.confirm("Clear tonight's tally?", self._start_afresh)

    def _start_afresh(self) -> None:
        (self._seat.game if self._seat else self.app.session.history).new_evening()
        self._evening = Tonight()

    def _row(self, tally: Tally) -> Row:
        kits = [(KITS[game], score) for game, score in tally.scores if game in KITS and KITS[game].game.penalties]
        taken = ", ".join(counted(score, kit.unit(self.app.look, tally.seat)) for kit, score in kits)
        left = self._seat is not None and not self._seat.view().config.has(tally.seat)
        name = inked(tally.seat.name, "strong") + inked(" (left)" * left, "dim")
        return name, inked(str(tally.wins), "accent"), inked(str(tally.games)), inked(taken)

    def update_view(self) -> None:
        self.show_title()
        tallies = sorted(self._tonight.tallies, key=lambda tally: -tally.wins)
        self._list.room = self.room(4)
        self._list.show(list(map(self._row, tallies)), ("", "wins", "games") if tallies else ())
        self.prompt.show(
            inked("It starts afresh after six hours with no play." if tallies else "Nothing yet tonight.", "dim")
        )
