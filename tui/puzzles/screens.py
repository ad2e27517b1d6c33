"""A set of puzzles, and the trend of the player's games behind it."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.card_table import CardTable
from tui.app.commands import Command, bindings
from tui.app.screen import CardScreen, cycled
from tui.games.dump_the_black.screens import DUMP_COMMANDS, DumpTable
from tui.puzzles import presenter
from tui.puzzles.games import studied_games, study_new_games
from tui.puzzles.puzzles import chair_at_puzzles
from tui.tables.chair import Chair
from tui.tables.view import Permission
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.charts import Columns
from tui.widgets.paragraph import Prompt

_TREND = msg("how much chance you have given away in your last games")


class StudyScreen(CardScreen):
    DEFAULT_CSS = "StudyScreen { Columns { height: 1fr; } Prompt { min-height: 4; } }"
    BINDINGS = bindings(
        Command("enter", "puzzles", msg("Puzzles"), help=msg("five positions to solve: your own mistakes first")),
        Command("tab", "next_person", msg("Next person"), help=msg("someone else at this keyboard")),
        Command("escape", "app.pop_screen", msg("Back"), help=msg("go back")),
    )

    _is_thinking = True

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Columns(id="trend")
        yield Prompt()
        yield KeyBar()

    def on_mount(self) -> None:
        self._start_thinking()

    def _start_thinking(self) -> None:
        self._is_thinking = True
        self.run_worker(self._think(), exclusive=True)

    async def _think(self) -> None:
        session = self.app.session
        await study_new_games(session, session.player)
        self._is_thinking = False
        self.app.request_update()

    def present(self) -> Values:
        session = self.app.session
        games = studied_games(session.store, session.player)
        return presenter.present(session.player.name, games, is_thinking=self._is_thinking)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_person" or len(self.app.session.players) > 1

    def action_next_person(self) -> None:
        session = self.app.session
        session.speak_for(cycled(session.players, session.player, 1))
        self._start_thinking()

    async def action_puzzles(self) -> None:
        self.workers.cancel_node(self)
        await self.app.navigator.sit(await chair_at_puzzles(self.app.session))


class PuzzlesScreen(StudyScreen):
    """The activity, which begins with a set."""

    @classmethod
    async def chair_before(cls, app: CardTable) -> Chair:
        app.notice.text = msg("The coach is going through your games…")
        await app.update_view()
        app.notice.text = ""
        return await chair_at_puzzles(app.session)


class PuzzleTable(DumpTable):
    BINDINGS = bindings(
        Command("enter", "finish_with_trend", msg("Trend"), help=_TREND, needs=Permission.FINISH, priority=True),
        *DUMP_COMMANDS,
        Command("v", "trend", msg("Trend"), help=_TREND),
    )

    async def action_trend(self) -> None:
        await self.app.push_screen(StudyScreen())

    async def action_finish_with_trend(self) -> None:
        app = self.app
        await app.navigator.go_to_lobby()
        await app.navigator.start_activity("trend")
