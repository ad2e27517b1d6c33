"""The base of the lobby and its menus: rows to choose from, and the ways to a table that several of them offer."""

from textual.binding import Binding

from rules.messages import N_, msg
from tui.presenters.game_ui import GameUI, activities
from tui.screens.bindings import CURSOR
from tui.screens.list_screen import ListScreen
from tui.screens.lobby.next_game import NextGame
from tui.session.lobby import Offer
from tui.values import Choice

OPEN_TOOLTIP = N_("open what is highlighted")
OPEN = Binding("enter", "open_row", N_("Open"), tooltip=OPEN_TOOLTIP, id=CURSOR)
NEW_TABLE = Binding("n", "new_table", N_("Open a table"), show=False, tooltip=N_("open a table for friends to join"))
JOIN = Binding("j", "join", N_("Join by code"), show=False, tooltip=N_("join a table by its code"))
LESSON = Binding("l", "lesson", N_("Lesson"), show=False, tooltip=N_("a two-minute lesson in this game"))
PRACTISE = Binding("p", "practise", N_("Practice"), show=False, tooltip=N_("play with open hands and undo; not stored"))
SUMS = Binding("a", "activity('sums')", N_("Sums"), show=False, tooltip=N_("learn to add"))
PUZZLES = Binding("z", "activity('puzzles')", N_("Puzzles"), show=False, tooltip=N_("five positions to solve"))


class MenuScreen(ListScreen):
    def __init__(self, ui: GameUI) -> None:
        super().__init__()
        self.lobby = self.app.session.lobby
        self.choose_game(ui)

    def choose_game(self, ui: GameUI) -> None:
        self.topic = ui
        self.next_game = NextGame(self.app.session, ui)

    @property
    def choices(self) -> list[Choice]:
        raise NotImplementedError

    @property
    def row_count(self) -> int:
        return len(self.choices)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "new_table" | "join":
                return Offer.FRIENDS in self.lobby.offers
            case "lesson":
                return self.next_game.ui.lesson is not None
        return super().check_action(action, parameters)

    async def action_open_row(self) -> None:
        await self.run_action(self.choices[self.cursor].action)

    async def action_play(self) -> None:
        self.next_game.remember()
        await self.app.navigator.sit(self.lobby.play(self.next_game.as_seated))

    async def action_practise(self) -> None:
        self.next_game.remember()
        await self.app.navigator.sit(self.app.session.practice.practise(self.next_game.kept))

    async def action_lesson(self) -> None:
        ui = self.next_game.ui
        assert ui.lesson
        self.next_game.remember()
        await self.app.navigator.sit(self.app.session.practice.learn(ui.game, ui.lesson))

    async def action_new_table(self) -> None:
        self.next_game.remember()
        await self.app.navigator.sit(self.lobby.open_table(self.next_game.kept))

    async def action_join(self) -> None:
        async def join(code: str) -> None:
            await self.app.navigator.sit(await self.lobby.join(code))

        await self.app.questions.ask(msg("Table code"), join, limit=8)

    async def action_activity(self, name: str) -> None:
        await self.app.navigator.start_activity(activities()[name])
