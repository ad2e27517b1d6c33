"""The keys that every game's table has: moves, hints, and the ways on and out."""

from dataclasses import replace

from textual.app import ComposeResult

from rules.game import Game, Move
from rules.messages import msg
from tui.app.commands import Command, Place
from tui.app.game_ui import ui_of
from tui.app.layouts import key_name
from tui.app.screen import Answers
from tui.core.text import folded
from tui.screens.table import ear
from tui.screens.table.presenter import (
    ShownHint,
    button_for,
    has_own_learner,
    is_learners_turn,
    keeps_them_waiting,
    play_of,
)
from tui.screens.table.seated import (
    CHAT,
    END_AND_CHANGE,
    END_NIGHT,
    PAUSE_COMMANDS,
    READ_CHAT,
    SIT_DOWN,
    TO_LOBBY,
    TONIGHT,
    SeatedScreen,
)
from tui.tables.chair import Chair, Stale
from tui.tables.view import Permission, Stage, TableView
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.event_log import EventLog
from tui.widgets.motion import Flyer
from tui.widgets.paragraph import Prompt
from tui.widgets.places import Places
from tui.words.phrases import Joined, Mark, Text, accent, by_input, spaced
from tui.words.wording import Reader, plain_text

_HINT = by_input(
    keys=msg("suggest a move and say why; enter then plays it"),
    lines=msg("suggest a move and say why"),
    touch=msg("suggest a move and say why"),
)
# The keys for reacting are signs, since both games have uses for the letters and the digits.
_REACTIONS = {
    "=": (Mark.CLAP, msg("Applaud"), msg("applaud")),
    ")": (Mark.LAUGH, msg("Laugh"), msg("laugh")),
    "@": (Mark.GASP, msg("Gasp"), msg("gasp")),
    ";": (Mark.CRY, msg("Cry"), msg("cry")),
    "*": (Mark.FIRE, msg("Admire"), msg("admire")),
    "<": (Mark.LOVE, msg("Send love"), msg("send love")),
}
_LEGEND = Joined(tuple(spaced(accent(key), mark) for key, (mark, _, _) in _REACTIONS.items()), separator="   ")
_REACTION_COMMANDS = [
    Command("e", "list_reactions", msg("React"), help=msg("show the keys for reacting"), place=Place.NONE),
    *(
        Command(
            key_name(key),
            f"react('{mark.value}')",
            label,
            help=help,
            needs=Permission.REACT,
            place=Place.REACTIONS,
            picture=mark,
            in_bar=False,
            key_display=key,
        )
        for key, (mark, label, help) in _REACTIONS.items()
    ),
]
_REPLAY_COMMANDS = (
    Command(
        "right,space",
        "step(1)",
        msg("Step"),
        key_display="←→",
        help=msg("one move on or back"),
        needs=Permission.SEEK,
        place=Place.LEFT,
    ),
    Command("left", "step(-1)", msg("Step back"), needs=Permission.SEEK, place=Place.SMALL, in_bar=False),
    Command(
        "down,pagedown",
        "step(10)",
        msg("Ten moves"),
        key_display="↑↓",
        help=msg("ten moves on or back"),
        needs=Permission.SEEK,
        place=Place.SMALL,
    ),
    Command("up,pageup", "step(-10)", msg("Ten back"), needs=Permission.SEEK, in_bar=False),
    Command("home", "first_move", msg("First"), help=msg("the deal"), needs=Permission.SEEK),
    Command("end", "last_move", msg("Last"), help=msg("the last move"), needs=Permission.SEEK),
    Command("enter,p", "play_on", msg("Play on"), help=msg("play on from here against bots, unrated")),
    Command("v", "review", msg("Review"), help=msg("the coach's review"), needs=Permission.SEEK),
)
# A game's screen lists its own commands, and then these. Textual would let its `enter` hide inherited ones.
TABLE_COMMANDS = [
    Command("enter", "go_on", msg("Go on"), needs=Permission.GO_ON, picture=Mark.GO_ON, priority=True),
    Command("enter", "finish", msg("Done"), needs=Permission.FINISH, picture=Mark.GO_ON, priority=True),
    Command("enter", "scores", msg("Scoreboard"), needs=Permission.SEE_SCORES, picture=Mark.GO_ON, priority=True),
    Command("enter", "come_back", msg("I'm back"), needs=Permission.PLAY, picture=Mark.GO_ON, priority=True),
    Command("enter", "pause(False)", msg("Carry on"), needs=Permission.PAUSE, picture=Mark.GO_ON, priority=True),
    SIT_DOWN,
    Command(
        "w",
        "go_on_without",
        msg("Skip"),
        help=msg("go on without whoever keeps you waiting, until they are back"),
        needs=Permission.HAND_OVER,
        place=Place.LEADING,
    ),
    Command("h", "hint", msg("Hint"), help=_HINT, needs=Permission.HINT, place=Place.SMALL, picture=Mark.HINT),
    Command("f", "hurry", msg("Faster"), help=msg("have the bot finish its turn at once"), needs=Permission.HURRY),
    Command("u", "undo", msg("Undo"), help=msg("take back your last move"), needs=Permission.UNDO),
    *_REACTION_COMMANDS,
    CHAT.at(Place.SMALL),
    Command("s", "seats", msg("Seats"), help=msg("come and go, hand a seat to a bot, or call the game off")),
    END_AND_CHANGE,
    *PAUSE_COMMANDS,
    READ_CHAT,
    replace(TONIGHT, in_bar=False),
    replace(END_NIGHT, in_bar=False),
    *_REPLAY_COMMANDS,
    Command("escape", "close_legend", msg("Close")),
    Command("escape", "cancel", msg("Cancel"), help=msg("drop what is picked or hinted"), picture=Mark.DROP),
    Command("escape", "back", msg("Back"), help=msg("go back")),
    TO_LOBBY,
]


def _position_key(view: TableView) -> object:
    """It changes whenever what was picked or hinted no longer holds."""
    play = play_of(view)
    return view.revision, play.own_seats, play.curtain


class TableScreen(SeatedScreen):
    """A game's screen gives `present` and `compose_table`, and binds keys to `play('verb')`."""

    DEFAULT_CSS = """
    TableScreen {
        Spotlight { visibility: hidden; }
        &.-wide.-tall Spotlight, &.-shared Spotlight { visibility: visible; }
        &.-narrow Spotlight { display: none; }
        &.-short Prompt { max-height: 6; }
        &.-short.-teaching Prompt { max-height: 7; }
        &.-short.-teaching Places { max-height: 1; }
    }
    """

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.hint: ShownHint | None = None
        self._position_key: object = None
        self._shows_legend = False
        if self.view.replay:
            self.blocks_navigation = True
        self.set_class(self.view.replay is not None, "-replay")
        self.set_class(self.view.teaching, "-teaching")
        self.set_class(self.view.shared is not None and self.view.shared.is_shared_screen, "-shared")

    # What a game may change.

    def compose_table(self) -> ComposeResult:
        yield Places()
        yield EventLog(id="log")
        yield Prompt()

    def position_changed(self, before: TableView) -> None:
        """Bring the game's own selection up to date, before the new position is shown."""

    def chances(self) -> Text:
        """Below a hint: the chances of the best few choices."""
        return ""

    def move_for_a_learner(self, best: Move) -> Move:
        return best

    def own_turn_by_ear(self) -> Text:
        return msg("Your turn")

    def offers(self, verb: str) -> bool:
        """Whether the key bar should list this move on the player's own turn."""
        return True

    # What is shown.

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield from self.compose_table()
        yield KeyBar()
        yield Flyer()

    def read_state(self) -> None:
        self._shows_legend = self.app.notice.text is _LEGEND
        before = self.view
        latest = self.chair.view()
        if latest.play is None or latest.game_number != before.game_number:
            # Another screen is about to take this one's place.
            return
        self.view = latest
        if _position_key(latest) != self._position_key:
            self._position_key = _position_key(latest)
            self.hint = None
            self.position_changed(before)

    def by_ear(self, values: Values) -> Values:
        return ear.present(self.view, values, own_turn=self.own_turn_by_ear(), hint=self.hint)

    def answers(self) -> Answers:
        return ear.answers(self.view)

    def lay_out(self) -> None:
        self.set_class(bool(self.view.shared and self.view.shared.fresh_chat), "-chatting")

    # Keys.

    @property
    def can_move(self) -> bool:
        play = play_of(self.view)
        return play.my_turn and not play.curtain and not self.view.game.between_rounds(play.position)

    @property
    def is_for_a_child(self) -> bool:
        return has_own_learner(self.view) or self.view.occasion == "lesson"

    @property
    def pointed_key(self) -> str:
        """Between games and rounds it is enter, and in a lesson the key of its next move."""
        if not self.is_for_a_child:
            return ""
        view = self.view
        if view.lesson_move and view.my_turn:
            action = f"play('{view.lesson_move.verb}')"
            return next((key for key, active in self.keys.items() if active.binding.action == action), "")
        position = play_of(view).position
        is_between = position.to_act is None or view.game.between_rounds(position) or self.may(Permission.GO_ON)
        return "enter" if is_between or self.may(Permission.FINISH) else ""

    @property
    def shows_reactions(self) -> bool:
        has_company = sum(not member.seat.bot for member in self.view.members) > 1
        return self.may(Permission.REACT) and has_company and not self.view.my_turn

    def for_players(self, *, works_now: bool) -> bool | None:
        """For `allows`. A key that will work later gives None: help lists it, and the key bar does not."""
        if works_now:
            return True
        plays_here = play_of(self.view).own_seats and self.view.stage == Stage.PLAYING
        return None if plays_here else False

    def revision_shown(self) -> int:
        """The revision that the key being handled is an answer to."""
        if self.app.input.came_early:
            raise Stale
        return self.view.revision

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "play":
                return self.for_players(works_now=self.can_move and self.offers(str(parameters[0])))
            case "play_hint":
                return self.hint is not None and self.hint.move.verb == parameters[0]
            case "hint":
                return self.for_players(works_now=self.can_move)
            case "go_on_without":
                return keeps_them_waiting(self.view) is not None
            case "come_back":
                return play_of(self.view).stood_in_for
            case "cancel":
                return self.hint is not None
            case "close_legend":
                return self._shows_legend
            case "seats":
                may_change_seats = self.may(Permission.HAND_OVER) or self.may(Permission.SIT_DOWN)
                return self.view.stage == Stage.PLAYING and may_change_seats
            case "list_reactions":
                return self.shows_reactions
            case "tonight":
                return self.view.shared is not None
            case "review":
                return self.view.game.judge is not None
            case "play_on":
                return bool(self.view.replay and self.view.replay.upcoming) and self.app.navigator.may_leave_table
            case "back":
                return self.chair is not self.app.navigator.chair
        return super().allows(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "play" and self.can_move:
            # The rules say why not.
            self.action_play(str(parameters[0]))
        super().explain_unavailable(action, parameters)

    def play(self, move: Move) -> None:
        self.chair.play(move, self.revision_shown())

    def action_play(self, verb: str) -> None:
        self.play(Move(verb))

    def action_play_hint(self, verb: str) -> None:
        assert self.hint
        self.play(self.hint.move)

    def action_hint(self) -> None:
        hint = self.chair.hint(self.revision_shown())
        if is_learners_turn(self.view):
            # The coach's reasons speak of chances.
            move = hint.move if self.view.guide else self.move_for_a_learner(hint.move)
            button = button_for(self.view, move.verb)
            self.hint = ShownHint(move, msg("{label}: {detail}", label=msg("Try this"), detail=button))
        else:
            self.hint = ShownHint(hint.move, hint.reason, self.chances())

    def action_react(self, reaction: str) -> None:
        self.chair.react(Mark(reaction))

    def action_list_reactions(self) -> None:
        self.app.notice.text = _LEGEND

    def action_close_legend(self) -> None:
        """Any action clears the notice."""

    def action_cancel(self) -> None:
        self.hint = None

    def action_go_on_without(self) -> None:
        seat = keeps_them_waiting(self.view)
        assert seat
        self.revision_shown()
        self.chair.hand_over(seat.player_id, stand_in=True)

    def action_come_back(self) -> None:
        self.chair.come_back()

    def action_hurry(self) -> None:
        self.chair.hurry()

    def action_undo(self) -> None:
        self.chair.undo()

    def action_go_on(self) -> None:
        self.chair.go_on()

    async def action_finish(self) -> None:
        await self.app.navigator.go_to_lobby()

    async def action_back(self) -> None:
        await self.app.pop_screen()

    async def action_scores(self) -> None:
        await self.app.open("result", self.chair)

    # In a replay.

    @property
    def reached(self) -> tuple[int, ...]:
        return (self.view.replay.moves_made,) if self.view.replay else ()

    def go_back_to(self, reached: tuple[int, ...]) -> None:
        if self.view.replay:
            self.chair.seek(*reached)

    def action_step(self, moves: int) -> None:
        assert self.view.replay
        self.chair.seek(self.view.replay.moves_made + moves)

    def action_first_move(self) -> None:
        self.chair.seek(0)

    def action_last_move(self) -> None:
        self.chair.seek(len(self.chair.whole_game().moves))

    async def action_play_on(self) -> None:
        """In the seat to act; or, at a bot's turn, in their own."""
        view = self.view
        assert view.play and view.replay
        to_act = view.play.position.to_act or 0
        seat = None if view.play.seats[to_act].seat.bot else to_act
        chair = await self.app.session.practice.try_again(self.chair.whole_game(), view.replay.moves_made, seat)
        await self.app.navigator.sit(chair)

    async def action_review(self) -> None:
        async def show_move(number: int) -> None:
            self.chair.seek(number)
            await self.app.pop_screen()

        await self.app.open(f"{self.view.game.key} review", self.chair.whole_game(), show_move)


def verb_of(line: str, game: Game, reader: Reader) -> tuple[str, list[str]] | None:
    """It may be as in a record, or the name of its button. Returns it with the words after it."""
    words = line.replace(",", " ").replace("+", " ").replace("=", " ").split()
    buttons = ui_of(game).buttons
    for verb in game.verbs:
        for name in (verb, plain_text(buttons.get(verb, verb), reader)):
            length = len(name.split())
            if folded(" ".join(words[:length])) == folded(name):
                return verb, words[length:]
    return None
