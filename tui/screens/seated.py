"""The base of the screens of someone who is at a table, with the keys that several of them have."""

from textual.binding import Binding

from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.presenters.game_ui import GAME_UIS, GameUI, ui_of
from tui.screens.base import CardScreen, cycled
from tui.screens.bindings import CORNER
from tui.tables.chair import Chair
from tui.tables.view import CHAT_LENGTH, Permission

CHAT = Binding("c,slash", "chat", N_("Chat"), tooltip=N_("say something to the table"))
READ_CHAT = Binding("l", "read_chat", N_("All chat"), show=False, tooltip=N_("scroll through all that has been said"))
SIT_DOWN = Binding("enter", "sit_down", N_("Sit down"), tooltip=N_("take a free seat, or ask for one"))
TO_LOBBY = Binding("escape", "app.lobby", N_("Lobby"), tooltip=N_("leave for the lobby, keeping your seat"))
_PAUSE = N_("pause the game for everyone, for as long as you like")
PAUSE_BINDINGS = (
    Binding("z", "pause(True)", N_("Pause"), show=False, tooltip=_PAUSE),
    Binding("z", "pause(False)", N_("Carry on"), tooltip=_PAUSE),
)
# What is done between games, from the scoreboard or the waiting room.
PRESET = Binding("f", "next_preset", N_("Style"), tooltip=N_("step through the ready-made ways to play"))
NEXT_GAME_BINDINGS = (
    PRESET,
    Binding("g", "change_game", N_("Game"), tooltip=N_("play another game next; everyone stays seated")),
    Binding("o", "rules", N_("Rules"), tooltip=N_("set the next game's rules")),
)
END_AND_CHANGE = Binding("g", "end_and_change", N_("Other game"), tooltip=N_("end this game, and play another"))
END_NIGHT = Binding(
    "full_stop",
    "end_night",
    N_("End night"),
    tooltip=N_("end the night, with a podium and awards; you can play on after"),
)
TONIGHT = Binding("tab", "tonight", N_("Tonight"), tooltip=N_("the table's tally"), id=CORNER)
_PERMISSION_NEEDED = {
    "end_night": Permission.END_NIGHT,
    "change_game": Permission.CHANGE_RULES,
    "rules": Permission.CHANGE_RULES,
    "sit_down": Permission.SIT_DOWN,
    "start": Permission.START,
    "rematch": Permission.REMATCH,
}


class SeatedScreen(CardScreen):
    """It reaches the table only through `chair`, and knows it only by `view`."""

    def __init__(self, chair: Chair) -> None:
        super().__init__()
        self.chair = chair
        self.view = chair.view()
        self.topic = ui_of(self.view.game)

    def read_state(self) -> None:
        self.view = self.chair.view()

    def may(self, permission: Permission) -> bool:
        return permission in self.view.permissions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "pause":
                return self.may(Permission.PAUSE) and view.play is not None and view.play.paused != parameters[0]
            case "ready":
                return self.may(Permission.BE_READY) and view.me is not None and view.me.ready != parameters[0]
            case "chat" if view.shared and view.shared.muted:
                # The key stays in help, and says why it does nothing.
                return None
            case "chat":
                return self.may(Permission.CHAT)
            case "end_and_change":
                # Elsewhere a game soon ends by itself, and its scoreboard offers the next.
                is_wanted = view.shared and (view.shared.is_shared_screen or self.may(Permission.STOP))
                return bool(is_wanted) and self.may(Permission.CALL_OFF)
            case "next_preset":
                return self.may(Permission.CHANGE_RULES) and bool(view.config.game.presets)
            case "read_chat":
                return bool(view.shared and view.shared.chat)
        if action in _PERMISSION_NEEDED:
            return self.may(_PERMISSION_NEEDED[action])
        return super().check_action(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "chat":
            raise Refused(msg("the host has muted you"))

    async def action_chat(self) -> None:
        await self.app.questions.ask(msg("Say"), self.chair.chat, limit=CHAT_LENGTH)

    async def action_read_chat(self) -> None:
        from tui.screens.chat import ChatScreen

        await self.app.push_screen(ChatScreen(self.chair))

    def action_pause(self, paused: bool) -> None:
        self.chair.pause(paused=paused)

    def action_sit_down(self) -> None:
        self.chair.sit_down()
        me = self.chair.view().me
        if me and me.asking:
            self.app.notice.tell(msg("You have asked for a seat."))

    def action_ready(self, ready: bool) -> None:
        self.chair.be_ready(ready=ready)

    def action_start(self) -> None:
        self.chair.start()

    def action_rematch(self) -> None:
        self.chair.rematch()

    @property
    def _other_game(self) -> GameUI:
        return cycled(list(GAME_UIS.values()), ui_of(self.view.config.game), 1)

    def action_next_preset(self) -> None:
        self.chair.choose_next_preset()

    def action_end_night(self) -> None:
        self.chair.end_night()

    async def action_tonight(self) -> None:
        from tui.screens.scores.tonight import TonightScreen

        await self.app.push_screen(TonightScreen(self.chair))

    def action_change_game(self) -> None:
        self.chair.change_game(self._other_game.game)

    async def action_end_and_change(self) -> None:
        other = self._other_game
        game_number = self.view.game_number
        question = msg("End this game with no winner, and change to {game}?", game=other.title)
        await self.app.questions.confirm(question, lambda: self.chair.end_and_change_game(other.game, game_number))

    async def action_rules(self) -> None:
        from tui.screens.forms import RulesScreen

        await self.app.push_screen(RulesScreen(self.view.config, self.view.options, self.chair.choose))

    async def action_seats(self) -> None:
        await self.app.push_screen(self.app.seats_screen(self.chair))
