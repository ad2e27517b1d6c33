"""The keys that every game's table has: moves, hints, and the ways on and out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.game import Move
from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.presenters.table import ShownHint, button_for, has_own_learner, is_learners_turn, play_of
from tui.screens.bindings import LargeButton, Tooltip
from tui.screens.reactions import LEGEND, REACTION_BINDINGS
from tui.screens.replay import REPLAY_BINDINGS, REPLAY_BUTTONS, REPLAY_LARGE_BUTTONS, ReplayKeys
from tui.screens.seated import CHAT, END_AND_CHANGE, END_NIGHT, PAUSE_BINDINGS, READ_CHAT, SIT_DOWN, TO_LOBBY, TONIGHT
from tui.tables.chair import Chair, Stale
from tui.tables.view import Permission, Stage, TableView
from tui.widgets.event_log import EventLog
from tui.widgets.flyer import Flyer
from tui.widgets.key_bar import KeyBar
from tui.widgets.paragraph import Prompt
from tui.widgets.places import Places
from tui.widgets.title_bar import TitleBar
from tui.words.phrases import Mark, Text

_HINT = Tooltip(keys=N_("suggest a move and say why; enter then plays it"), touch=N_("suggest a move and say why"))
# A game's screen lists its own bindings, and then these. Textual would let its `enter` hide inherited ones.
TABLE_BINDINGS: list[BindingType] = [
    Binding("enter", "go_on", N_("Go on"), priority=True),
    Binding("enter", "finish", N_("Done"), priority=True),
    Binding("enter", "scores", N_("Scoreboard"), priority=True),
    Binding("enter", "come_back", N_("I'm back"), priority=True),
    Binding("enter", "pause(False)", N_("Carry on"), priority=True),
    SIT_DOWN,
    Binding("h", "hint", N_("Hint"), tooltip=_HINT),
    Binding("u", "undo", N_("Undo"), tooltip=N_("take back your last move")),
    *REACTION_BINDINGS,
    CHAT,
    Binding("s", "seats", N_("Seats"), tooltip=N_("come and go, hand a seat to a bot, or call the game off")),
    END_AND_CHANGE,
    *PAUSE_BINDINGS,
    READ_CHAT,
    replace(TONIGHT, show=False),
    replace(END_NIGHT, show=False),
    *REPLAY_BINDINGS,
    Binding("escape", "cancel", N_("Cancel"), tooltip=N_("drop what is picked or hinted")),
    Binding("escape", "back", N_("Back"), tooltip=N_("go back")),
    TO_LOBBY,
]
_PICTURES = {
    **dict.fromkeys(("Go on", "Done", "Scoreboard", "Carry on", "I'm back"), Mark.GO_ON),
    "Hint": Mark.HINT,
    "Cancel": Mark.DROP,
}
_PERMISSION_NEEDED = {
    "go_on": Permission.GO_ON,
    "finish": Permission.FINISH,
    "scores": Permission.SEE_SCORES,
    "undo": Permission.UNDO,
}


def _position_key(view: TableView) -> object:
    """It changes whenever what was picked or hinted no longer holds."""
    play = play_of(view)
    return view.revision, play.own_seats, play.curtain


class TableScreen(ReplayKeys):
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
    buttons: tuple[str, ...] = ("h", "c")
    # On a learner's buttons for the game's own moves.
    PICTURES: ClassVar[Mapping[str, Mark]] = {}

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.hint: ShownHint | None = None
        self._position_key: object = None
        if self.view.replay:
            self.blocks_navigation = True
            self.large_buttons = REPLAY_LARGE_BUTTONS
            self.buttons = REPLAY_BUTTONS
        elif not self.large_buttons:
            moves = [each for each in Binding.make_bindings(self.BINDINGS) if each.action.startswith("play(")]
            self.large_buttons = tuple(LargeButton((binding.key,)) for binding in moves)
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

    def lay_out(self) -> None:
        self.set_class(bool(self.view.shared and self.view.shared.chat), "-chatting")

    # Keys.

    @property
    def can_move(self) -> bool:
        play = play_of(self.view)
        return play.my_turn and not play.curtain and not self.view.game.between_rounds(play.position)

    @property
    def pictures(self) -> Mapping[str, Mark]:
        return {**_PICTURES, **self.PICTURES} if has_own_learner(self.view) or self.view.occasion == "lesson" else {}

    @property
    def pointed_key(self) -> str:
        """Between games and rounds it is enter, and in a lesson the key of its next move."""
        if not self.pictures:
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
        """For `check_action`. A key that will work later gives None: help lists it, and the key bar does not."""
        if works_now:
            return True
        plays_here = play_of(self.view).own_seats and self.view.stage == Stage.PLAYING
        return None if plays_here else False

    def revision_shown(self) -> int:
        """The revision that the key being handled is an answer to."""
        if self.app.input.came_early:
            raise Stale
        return self.view.revision

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "play":
                return self.for_players(works_now=self.can_move and self.offers(str(parameters[0])))
            case "play_hint":
                return self.hint is not None and self.hint.move.verb == parameters[0]
            case "hint":
                return self.may(Permission.HINT) and self.for_players(works_now=self.can_move)
            case "come_back":
                return self.may(Permission.PLAY) and play_of(self.view).stood_in_for
            case "cancel":
                return self.hint is not None
            case "seats":
                may_change_seats = self.may(Permission.HAND_OVER) or self.may(Permission.SIT_DOWN)
                return self.view.stage == Stage.PLAYING and may_change_seats
            case "react" if self.view.shared and self.view.shared.muted:
                return None
            case "react":
                return self.may(Permission.REACT)
            case "list_reactions":
                return self.shows_reactions
            case "tonight":
                return self.view.shared is not None
            case "back":
                return self.chair is not self.app.navigator.chair
        if action in _PERMISSION_NEEDED:
            return self.may(_PERMISSION_NEEDED[action])
        return super().check_action(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "react":
            raise Refused(msg("the host has muted you"))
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
            move = button_for(self.view, hint.move.verb)
            self.hint = ShownHint(hint.move, msg("{label}: {detail}", label=msg("Try this"), detail=move))
        else:
            self.hint = ShownHint(hint.move, hint.reason, self.chances())

    def action_react(self, reaction: str) -> None:
        self.chair.react(Mark(reaction))

    def action_list_reactions(self) -> None:
        self.app.notice.text = LEGEND

    def action_cancel(self) -> None:
        self.hint = None

    def action_come_back(self) -> None:
        self.chair.come_back()

    def action_undo(self) -> None:
        self.chair.undo()

    def action_go_on(self) -> None:
        self.chair.go_on()

    async def action_finish(self) -> None:
        await self.app.navigator.go_to_lobby()

    async def action_back(self) -> None:
        await self.app.pop_screen()

    async def action_scores(self) -> None:
        from tui.screens.scores.result import ResultScreen

        await self.app.push_screen(ResultScreen(self.chair))
