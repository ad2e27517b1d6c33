"""A set of puzzles."""

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.app.commands import Command, bindings
from tui.games.dump_the_black.screens import DUMP_COMMANDS, DumpTable
from tui.puzzles.puzzles import chair_at_puzzles
from tui.tables.chair import Chair
from tui.tables.view import Permission

_TREND = msg("your skill in your last games")


class PuzzleTable(DumpTable):
    BINDINGS = bindings(
        Command("enter", "finish_with_trend", msg("Trend"), help=_TREND, needs=Permission.FINISH, priority=True),
        *DUMP_COMMANDS,
        Command("v", "trend", msg("Trend"), help=_TREND),
    )

    @classmethod
    async def chair_before(cls, app: CardTable, *details: str) -> Chair:
        app.notice.text = msg("The coach is going through your games…")
        await app.update_view()
        app.notice.text = ""
        return await chair_at_puzzles(app.session)

    async def action_trend(self) -> None:
        await self.app.open("trend", self.chair)

    async def action_finish_with_trend(self) -> None:
        app = self.app
        await app.navigator.go_to_lobby()
        await app.navigator.start_activity("trend")
