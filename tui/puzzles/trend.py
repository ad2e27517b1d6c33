"""The scoreboard's tab for a person's skill in their latest games."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.commands import Command, bindings
from tui.app.screen import cycled
from tui.puzzles import trend_presenter
from tui.puzzles.games import studied_games, study_new_games
from tui.screens.scoreboard.tabs import TAB_COMMANDS, ScoresTab
from tui.screens.scoreboard.tabs_presenter import Tab
from tui.tables.chair import Chair
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.charts import Columns
from tui.widgets.paragraph import Prompt


class TrendScreen(ScoresTab):
    DEFAULT_CSS = "TrendScreen { Columns { height: 1fr; } Prompt { min-height: 4; } }"
    TAB = Tab.TREND
    BINDINGS = bindings(
        Command("enter", "puzzles", msg("Puzzles"), help=msg("five positions to solve: your own mistakes first")),
        Command("n", "next_person", msg("Next person"), help=msg("someone else at this keyboard")),
        *TAB_COMMANDS,
    )
    row_count = 0

    def __init__(self, chair: Chair | None = None) -> None:
        super().__init__()
        self.open_from(chair)
        self._is_thinking = True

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
        return trend_presenter.present(self.tabs, session.player.name, games, is_thinking=self._is_thinking)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "next_person":
                return len(self.app.session.players) > 1
            case "puzzles":
                return self.app.navigator.may_leave_table
        return super().allows(action, parameters)

    def action_next_person(self) -> None:
        session = self.app.session
        session.speak_for(cycled(session.players, session.player, 1))
        self._start_thinking()

    async def action_puzzles(self) -> None:
        self.workers.cancel_node(self)
        await self.app.navigator.start_activity("puzzles")
