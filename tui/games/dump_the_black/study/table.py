"""A set of puzzles, with the trend of the player's games behind it."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.games.dump_the_black.study.screen import StudyScreen
from tui.games.dump_the_black.table_screen import DumpTable
from tui.tables.view import Permission

_TREND = N_("how much chance you have given away in your last games")


class PuzzleTable(DumpTable):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "finish_with_trend", N_("Trend"), tooltip=_TREND),
        *DumpTable.BINDINGS,
        Binding("v", "trend", N_("Trend"), tooltip=_TREND),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "finish_with_trend":
            return self.may(Permission.FINISH)
        return super().check_action(action, parameters)

    async def action_trend(self) -> None:
        await self.app.push_screen(StudyScreen())

    async def action_finish_with_trend(self) -> None:
        app = self.app
        await app.navigator.go_to_lobby()
        await app.push_screen(StudyScreen())
