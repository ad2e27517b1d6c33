"""What the lobby and its menus share: the game that would start, and the ways to a table."""

from rules.game import Setting
from rules.messages import msg
from tui.app.commands import Command, Place
from tui.app.game_ui import GameUI
from tui.app.scrolling import ListScreen
from tui.session.lobby import Offer
from tui.session.preferences import BOT_LEVEL
from tui.session.session import Session
from tui.tables.config import Seat, TableConfig, against_a_bot
from tui.values import Choice

OPEN_HELP = msg("open what is highlighted")
OPEN = Command("enter", "open_row", msg("Open"), help=OPEN_HELP, place=Place.NONE)
NEW_TABLE = Command("n", "new_table", msg("Open a table"), help=msg("open a table for friends to join"), in_bar=False)
JOIN = Command("j", "join", msg("Join by code"), help=msg("join a table by its code"), in_bar=False)
LESSON = Command("l", "lesson", msg("Lesson"), help=msg("a two-minute lesson in this game"), in_bar=False)
PRACTISE = Command(
    "p", "practise", msg("Practice"), help=msg("play with open hands and undo; not stored"), in_bar=False
)
SUMS = Command("a", "activity('sums')", msg("Sums"), help=msg("learn to add"), in_bar=False)
PUZZLES = Command("z", "activity('puzzles')", msg("Puzzles"), help=msg("five positions to solve"), in_bar=False)


class NextGame:
    def __init__(self, session: Session, ui: GameUI) -> None:
        self.ui = ui
        self._session = session
        self._lobby = session.lobby

    @property
    def kept(self) -> TableConfig:
        """With only the rules that the player has chosen."""
        return self._lobby.config(self.ui.game)

    @property
    def as_seated(self) -> TableConfig:
        return self.ui.with_usual_length(self.kept)

    @property
    def solo(self) -> TableConfig:
        """The player against bots: those that are seated, or else one."""
        config = self.kept
        if not config.is_solo:
            pair = against_a_bot(config.game, self._session.seat, level=self._session.preferences.bot_level)
            config = config._replace(seats=pair.seats)
        return self.ui.with_usual_length(config)

    @property
    def options(self) -> tuple[Setting, ...]:
        return (*self.ui.game.options, *self._lobby.options)

    @property
    def has_rules(self) -> bool:
        return bool(self.ui.game.settings or self.options)

    def choose(self, setting: Setting, value: str) -> TableConfig:
        self._lobby.keep(self.kept.choosing_outright(setting, value))
        return self.as_seated

    def switch_length(self) -> None:
        """To the long game, or from it to the usual one."""
        assert self.ui.long_game
        setting = self.ui.long_game.setting
        long = self.ui.long_game.value
        is_long = self.kept.choice(setting) == long
        self._lobby.keep(self.kept.choosing(setting, setting.default if is_long else long))

    def set_level(self, level: str) -> None:
        self._session.preferences.remember(BOT_LEVEL, level)
        if self.kept.is_solo:
            self._lobby.keep(self.kept.with_bots_at(level))

    def seat(self, seats: tuple[Seat, ...]) -> None:
        self._lobby.keep(self.kept.seating(seats))

    def remember(self) -> None:
        """The lobby opens on this game next time."""
        self._lobby.keep(self.kept)
        self._session.preferences.remember("game", self.ui.game.key)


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

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "new_table" | "join":
                return Offer.FRIENDS in self.lobby.offers
            case "lesson":
                return self.next_game.ui.lesson is not None
        return super().allows(action, parameters)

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
        async def join(text: str) -> None:
            await self.app.navigator.sit(await self.lobby.join(text))

        await self.app.questions.ask(msg("Table code"), join)

    async def action_activity(self, name: str) -> None:
        await self.app.navigator.start_activity(name)
