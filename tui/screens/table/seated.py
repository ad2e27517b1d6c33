"""The base of the screens of someone who is at a table, with the keys that several of them have; and the chat."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.commands import BACK, Command, Place, bindings, permissions_needed
from tui.app.game_ui import GameUI, every_ui, ui_of
from tui.app.screen import CardScreen, cycled
from tui.app.scrolling import TextScreen
from tui.core.refusal import Refused
from tui.screens.table.company import missed_lines, present_chat, present_lines
from tui.tables.chair import Chair
from tui.tables.view import CHAT_LENGTH, Permission
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.pages import Pages
from tui.widgets.paragraph import Prompt
from tui.words.phrases import Mark, Text, facts, spaced

# More lines than this get a screen of their own.
_MISSED_IN_A_NOTICE = 3

CHAT = Command("c,slash", "chat", msg("Chat"), help=msg("say something to the table"), needs=Permission.CHAT)
READ_CHAT = Command("l", "read_chat", msg("All chat"), help=msg("scroll through all that has been said"), in_bar=False)
SIT_DOWN = Command(
    "enter", "sit_down", msg("Sit down"), help=msg("take a free seat, or ask for one"), needs=Permission.SIT_DOWN
)
TO_LOBBY = Command("escape", "app.lobby", msg("Lobby"), help=msg("leave for the lobby, keeping your seat"))
_PAUSE = msg("pause the game for everyone, for as long as you like")
PAUSE_COMMANDS = (
    Command("z", "pause(True)", msg("Pause"), help=_PAUSE, needs=Permission.PAUSE, in_bar=False),
    Command("z", "pause(False)", msg("Carry on"), help=_PAUSE, needs=Permission.PAUSE, picture=Mark.GO_ON),
)
# What is done between games, from the scoreboard or the waiting room.
PRESET = Command(
    "f",
    "next_preset",
    msg("Style"),
    help=msg("step through the ready-made ways to play"),
    needs=Permission.CHANGE_RULES,
    place=Place.SMALL,
)
NEXT_GAME_COMMANDS = (
    PRESET,
    Command(
        "g",
        "change_game",
        msg("Game"),
        help=msg("play another game next; everyone stays seated"),
        needs=Permission.CHANGE_RULES,
    ),
    Command(
        "o",
        "rules",
        msg("Rules"),
        help=msg("set the next game's rules"),
        needs=Permission.CHANGE_RULES,
        place=Place.SMALL,
    ),
)
END_AND_CHANGE = Command(
    "g", "end_and_change", msg("Other game"), help=msg("end this game, and play another"), needs=Permission.CALL_OFF
)
END_NIGHT = Command(
    "full_stop",
    "end_night",
    msg("End night"),
    help=msg("end the night, with a podium and awards; you can play on after"),
    needs=Permission.END_NIGHT,
)
TONIGHT = Command("tab", "tonight", msg("Tonight"), help=msg("the table's tally"), place=Place.CORNER)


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

    @property
    def _is_muted(self) -> bool:
        return self.view.shared is not None and self.view.shared.muted

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needed = permissions_needed(type(self)).get(action)
        if needed is None or self.may(needed):
            return self.allows(action, parameters)
        # The key stays in help, and says why it does nothing.
        return None if self._is_muted and needed in (Permission.CHAT, Permission.REACT) else False

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "pause":
                return view.play is not None and view.play.paused != parameters[0]
            case "ready":
                return view.me is not None and view.me.ready != parameters[0]
            case "end_and_change":
                # Elsewhere a game soon ends by itself, and its scoreboard offers the next.
                return view.shared is not None and (view.shared.is_shared_screen or self.may(Permission.STOP))
            case "next_preset":
                return bool(view.config.game.presets)
            case "read_chat":
                return bool(view.shared and view.shared.chat)
        return super().allows(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action in ("chat", "react"):
            raise Refused(msg("the host has muted you"))

    async def tell_what_was_missed(self) -> None:
        """At a party they have watched it on the shared screen."""
        lines = missed_lines(self.view) if self.view.shared and not self.view.shared.must_stay else ()
        if len(lines) > _MISSED_IN_A_NOTICE:
            await self.app.open("missed", self.chair, lines)
        elif lines:
            self.app.notice.text = spaced(self.app.notice.text, msg("Since you left: {news}", news=facts(*lines)))

    async def action_chat(self) -> None:
        await self.app.questions.ask(msg("Say"), self.chair.say, limit=CHAT_LENGTH)

    async def action_read_chat(self) -> None:
        await self.app.open("chat", self.chair)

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
        return cycled(every_ui(), ui_of(self.view.config.game), 1)

    def action_next_preset(self) -> None:
        self.chair.choose_next_preset()

    def action_end_night(self) -> None:
        self.chair.end_night()

    async def action_tonight(self) -> None:
        await self.app.open("tonight", self.chair)

    def action_change_game(self) -> None:
        self.chair.change_game(self._other_game.game)

    async def action_end_and_change(self) -> None:
        other = self._other_game
        game_number = self.view.game_number
        question = msg("End this game with no winner, and change to {game}?", game=other.title)
        await self.app.questions.confirm(question, lambda: self.chair.end_and_change_game(other.game, game_number))

    async def action_rules(self) -> None:
        await self.app.open("rules", self.view.config, self.view.options, self.chair.choose)

    async def action_seats(self) -> None:
        await self.app.push_screen(self.app.home.seats_screen(self.chair))


class ChatScreen(TextScreen, SeatedScreen):
    BINDINGS = bindings(Command("enter,c,slash", "chat", msg("Say something"), needs=Permission.CHAT), BACK)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Pages(id="text", indent=2)
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        return present_chat(self.view)


class MissedScreen(TextScreen, SeatedScreen):
    BINDINGS = bindings(Command("enter", "app.pop_screen", msg("Go on"), help=msg("go to the table")), BACK)

    def __init__(self, chair: Chair, lines: tuple[Text, ...]) -> None:
        super().__init__(chair)
        self._lines = lines

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Pages(id="text", indent=2)
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        return present_lines(self.view, msg("Since you left"), self._lines)
