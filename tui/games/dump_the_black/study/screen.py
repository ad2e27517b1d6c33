"""The trend of a person's play, which is behind their puzzles."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.games.dump_the_black.study import presenter
from tui.games.dump_the_black.study.games import studied_games, study_new_games
from tui.games.dump_the_black.study.puzzles import chair_at_puzzles
from tui.screens.base import CardScreen, cycled
from tui.values import Values
from tui.widgets.charts import Columns
from tui.widgets.key_bar import KeyBar
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar


class StudyScreen(CardScreen):
    DEFAULT_CSS = "StudyScreen { Columns { height: 1fr; } Prompt { min-height: 4; } }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "puzzles", N_("Puzzles"), tooltip=N_("five positions to solve: your own mistakes first")),
        Binding("tab", "next_person", N_("Next person"), tooltip=N_("someone else at this keyboard")),
        Binding("escape", "app.pop_screen", N_("Back"), tooltip=N_("go back")),
    ]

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_person" or len(self.app.session.players) > 1

    def action_next_person(self) -> None:
        session = self.app.session
        session.speak_for(cycled(session.players, session.player, 1))
        self._start_thinking()

    async def action_puzzles(self) -> None:
        self.workers.cancel_node(self)
        await self.app.navigator.sit(await chair_at_puzzles(self.app.session))
