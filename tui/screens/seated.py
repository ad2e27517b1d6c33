"""A screen of someone who is at a table."""

from textual.binding import Binding

from tui.screens.base import CardScreen
from tui.screens.kit import KITS
from tui.screens.view_parts import play_of, room_of
from tui.tables.chair import Chair
from tui.tables.view import CHAT_LENGTH, Permission, TableView

CHAT = Binding("c,slash", "chat", "Chat", tooltip="say something to the table")
READ_CHAT = Binding("l", "read_chat", "All chat", tooltip="scroll through all that has been said")
TO_LOBBY = Binding("escape", "app.lobby", "Lobby", tooltip="leave for the lobby, keeping your seat")
_PAUSE = "pause the game for everyone, for as long as you like"
PAUSE_BINDINGS = (
    Binding("z", "pause(True)", "Pause", show=False, tooltip=_PAUSE),
    Binding("z", "pause(False)", "Carry on", tooltip=_PAUSE),
)
# What is done between games, from the scoreboard or the waiting room.
NEXT_GAME_BINDINGS = (
    Binding("g", "change_game", "Game", tooltip="play another game next; everyone stays seated"),
    Binding("o", "rules", "Rules", tooltip="set the next game's rules"),
)
_RIGHTS = {
    "chat": Permission.CHAT,
    "change_game": Permission.CHANGE_RULES,
    "rules": Permission.CHANGE_RULES,
    "sit_down": Permission.SIT_DOWN,
    "start": Permission.START,
    "rematch": Permission.REMATCH,
}


class SeatedScreen(CardScreen):
    """It reaches the table only through `chair`, and knows it only by `view`."""

    def __init__(self, chair: Chair) -> None:
        self.take_chair(chair)
        super().__init__(self.kit)

    def take_chair(self, chair: Chair) -> None:
        self.chair, self.view = chair, chair.view()
        self.kit = KITS[self.view.game.key]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "pause":
                return Permission.PAUSE in view.permissions and play_of(view).paused != parameters[0]
            case "ready":
                return (
                    Permission.BE_READY in view.permissions and view.me is not None and view.me.ready != parameters[0]
                )
            case "read_chat":
                return bool(room_of(view).chat)
        return action not in _RIGHTS or _RIGHTS[action] in view.permissions

    async def action_chat(self) -> None:
        await self.app.ask("Say", self.chair.room.chat, CHAT_LENGTH)

    async def action_read_chat(self) -> None:
        from tui.screens.chat import ChatScreen

        await self.app.push_screen(ChatScreen(self.chair))

    def action_pause(self, paused: bool) -> None:
        self.chair.game.pause(paused=paused)

    def action_sit_down(self) -> None:
        self.chair.seats.sit_down()
        if (me := self.chair.view().me) and me.asking:
            self.notify("You have asked for a seat.")

    def action_ready(self, ready: bool) -> None:
        self.chair.game.be_ready(ready=ready)

    def action_start(self) -> None:
        self.chair.game.start()

    def action_rematch(self) -> None:
        self.chair.game.rematch()

    def action_change_game(self) -> None:
        keys = list(KITS)
        self.chair.rules.change_game(KITS[keys[(keys.index(self.view.config.game.key) + 1) % len(keys)]].game)

    async def action_rules(self) -> None:
        from tui.screens.forms import RulesScreen

        await self.app.push_screen(RulesScreen(self.view.config, self.view.options, self.chair.rules.choose))


def not_ready(view: TableView) -> list[str]:
    """The names of the players who are here and keep the next game waiting."""
    guests = (person for person in view.members if view.config.has(person.seat) and not person.seat.bot)
    return [person.seat.name for person in guests if not (person.ready or person.away or person.seat.companion)]
