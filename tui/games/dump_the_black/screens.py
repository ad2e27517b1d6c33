"""The table and the review of Dump the Black."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from rules.cards import Cards
from rules.dump_the_black.coach import TurnVerdict, for_a_learner, ranked
from rules.dump_the_black.groups import fault, values
from rules.dump_the_black.state import DEAL, DRAW, View
from rules.game import Move
from rules.messages import Listed, msg
from tui.app.commands import Command, Place, bindings, digit_commands
from tui.app.screen import Answers
from tui.core.refusal import Refused
from tui.games.dump_the_black import ear, presenter, prompts, typed, words
from tui.games.dump_the_black import review as review_presenter
from tui.games.dump_the_black import selection as pointing
from tui.games.dump_the_black.picker import TOP, Picker
from tui.games.dump_the_black.selection import (
    Selection,
    hides_sums,
    is_learning,
    is_teaching,
    may_pick,
    may_take,
    move_for_enter,
    position_of,
)
from tui.games.dump_the_black.words import BUTTONS
from tui.screens.review.presenter import Review
from tui.screens.review.screen import ReviewScreen
from tui.screens.table.presenter import play_of
from tui.screens.table.screen import TABLE_COMMANDS, TableScreen, verb_of
from tui.store.progress import Outcome
from tui.sums.progress import count_in_a_game
from tui.tables.chair import Chair
from tui.tables.view import Permission, TableView
from tui.values import Values
from tui.widgets.charts import Bands
from tui.widgets.event_log import EventLog
from tui.widgets.hand import Hand
from tui.widgets.meters import OwnPlace
from tui.widgets.paragraph import Prompt
from tui.widgets.piles import PileRow
from tui.widgets.places import Places
from tui.widgets.spotlight import Spotlight
from tui.widgets.sums import CountedOut
from tui.words.phrases import Mark, Text, by_renderer, by_window

_ENTER = msg("play the picked cards; lift the curtain; deal the next round")
_PICK = msg("pick or drop a card; the last red picked goes on top")
_PICTURES = {"draw": Mark.DRAW, "take": Mark.TAKE, "keep": Mark.KEEP, "dump": Mark.CHECK, "deal": Mark.GO_ON}
_SUMS = msg("hide the sum until it is tried")
# The preference that counts the groups which were picked by typing; after so many, the prompt stops saying how.
_SUMS_TYPED = "sums-typed"
_TYPED_ENOUGH = 3

DUMP_COMMANDS = [
    Command("enter", "lift_curtain", msg("Show my hand"), help=_ENTER, place=Place.APART, picture=Mark.LOOK),
    Command("enter", "deal", msg("Deal"), help=_ENTER, needs=Permission.PLAY, place=Place.LEFT, picture=Mark.GO_ON),
    # Enter is named for the move that it would try.
    *(
        Command("enter", f"confirm('{verb}')", name, help=_ENTER, place=Place.LEFT, picture=_PICTURES[verb])
        for verb, name in BUTTONS.items()
    ),
    Command("enter", "confirm('')", help=_ENTER),
    Command("d", "play('draw')", BUTTONS["draw"], help=msg("draw a card"), place=Place.LEFT, picture=Mark.DRAW),
    Command(
        "t",
        "put_back",
        msg("Put back"),
        help=msg("leave the top red where it is"),
        place=Place.RIGHT,
        picture=Mark.DROP,
    ),
    Command(
        "t", "take", BUTTONS["take"], help=msg("start a group with the top red"), place=Place.RIGHT, picture=Mark.TAKE
    ),
    # Keep cannot be undone, so it never takes the place of Draw.
    Command(
        "k",
        "play('keep')",
        BUTTONS["keep"],
        help=msg("keep your hand, and end your turn"),
        place=Place.RIGHT,
        picture=Mark.KEEP,
    ),
    Command("right", "move(1)", msg("Move"), key_display="←→", help=msg("move along your hand"), place=Place.NONE),
    Command("left", "move(-1)"),
    Command("space", "pick", msg("Pick"), help=_PICK, place=Place.NONE),
    # Space ends no turn, so it is never a bounce.
    Command("space", "lift_curtain_at_once"),
    *digit_commands(msg("type a sum to pick it, 0 or 10 for tens; repeat for the next choice")),
    Command("backspace", "drop_last", key_display="bksp", help=msg("drop the last pick")),
    *TABLE_COMMANDS,
    Command("x", "lower_curtain", msg("Hide hand"), help=msg("hide the hand again, where people share a screen")),
    Command("m", "hide_sums(True)", msg("Hide sums"), help=_SUMS, needs=Permission.HIDE_SUMS),
    Command("m", "hide_sums(False)", msg("Show sums"), help=_SUMS, needs=Permission.HIDE_SUMS),
]


class DumpTable(TableScreen):
    DEFAULT_CSS = Path(__file__).with_name("table.tcss").read_text()
    BINDINGS = bindings(*DUMP_COMMANDS)

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.picker = Picker()
        # Whether there has been a hint in this position.
        self._had_help = False
        # The positions whose sums have been counted as progress. A take-back leads to one of them again.
        self._counted: set[object] = set()
        self._has_typed = False
        self._praised: Cards = ()
        self._wrong_try: Cards = ()
        self.set_class(len(self.position.players) > 4, "-crowded")

    def compose_table(self) -> ComposeResult:
        # A replay's places show every hand.
        yield Places(share=0.45 if self.view.replay else 0.2)
        yield Horizontal(
            Spotlight(id="banner"), PileRow(id="piles"), CountedOut(id="counted"), EventLog(id="log"), id="middle"
        )
        yield Prompt()
        yield Hand(id="hand")
        yield OwnPlace(id="own")

    @property
    def position(self) -> View:
        return position_of(self.view)

    @property
    def selection(self) -> Selection:
        picker = self.picker
        may_hide_sums = self.may(Permission.HIDE_SUMS)
        return Selection(
            cursor=picker.cursor,
            cards=picker.cards,
            picked=tuple(index for index in picker.picks if index != TOP),
            is_taking=picker.is_taking,
            hint=self.hint,
            prefers_hidden_sums=may_hide_sums and self.app.session.preferences.recall("hide-sums") is True,
            praised=self._praised,
            wrong_try=self._wrong_try,
            knows_typing=self._sums_typed >= _TYPED_ENOUGH,
        )

    @property
    def _sums_typed(self) -> int:
        count = self.app.session.preferences.recall(_SUMS_TYPED)
        return count if isinstance(count, int) else 0

    def move_for_a_learner(self, best: Move) -> Move:
        return for_a_learner(self.position)

    def position_changed(self, before: TableView) -> None:
        now = self.position
        then = position_of(before)
        if now.seat != then.seat or now.round.number != then.round.number:
            self.picker = Picker()
        self._had_help = False
        self._has_typed = False
        self.picker.follow(now.hand, now.takeable if self.view.my_turn else None)

    def read_state(self) -> None:
        super().read_state()
        if self._wrong_try != self.picker.cards:
            self._wrong_try = ()

    def lay_out(self) -> None:
        super().lay_out()
        self.set_class(bool(self._wrong_try), "-counting")

    @property
    def pointed_key(self) -> str:
        if self.view.my_turn and not self.position.round.result:
            return pointing.pointer(self.view, self.selection).key
        return super().pointed_key

    def present(self) -> Values:
        return presenter.present(self.view, self.selection)

    def by_ear(self, values: Values) -> Values:
        return ear.present(self.view, self.selection, super().by_ear(values))

    def own_turn_by_ear(self) -> Text:
        return ear.own_turn(self.view, self.selection)

    def answers(self) -> Answers:
        may_ask = self.can_move and self.may(Permission.HINT) and not is_teaching(self.view)
        why_not = msg("The odds come with hints, on your own turn.")
        if self.may(Permission.PLAY) and not self.may(Permission.HINT):
            why_not = msg("There are no hints here, and so no odds.")
        return super().answers() | ear.answers(self.view) | {"odds": self._odds if may_ask else lambda: why_not}

    def _odds(self) -> Text:
        """They give the best move away, so they count as a hint."""
        self.chair.hint(self.view.revision)
        self._had_help = True
        return self.chances()

    def chances(self) -> Text:
        if is_teaching(self.view):
            return ""
        choices = ranked(self.position)
        return by_window(full=words.chances(choices), short=words.chances(choices, most=2))

    def offers(self, verb: str) -> bool:
        return self.position.has_drawn == (verb == "keep")

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        match action:
            case "move" | "pick" | "pick_value":
                return may_pick(view)
            case "confirm":
                move = move_for_enter(view, self.selection)
                return self.can_move and parameters[0] == (move.verb if move else "")
            case "lift_curtain" | "lift_curtain_at_once":
                return play_of(view).curtain
            case "lower_curtain":
                return play_of(view).may_hide_hand
            case "deal":
                return bool(self.position.round.result and play_of(view).own_seats)
            case "take":
                return self.for_players(works_now=self.can_move and may_take(view, self.selection))
            case "put_back":
                return self.can_move and self.picker.is_taking
            case "hide_sums":
                return not is_learning(view) and hides_sums(view, self.selection) != parameters[0]
            case "drop_last" if may_pick(view):
                return True if self.picker.picks else None
            case "drop_last":
                return False
            case "cancel":
                return bool(self.picker.picks or self.hint)
        return super().allows(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "take" and self.can_move and self.picker.top:
            raise Refused(msg("the {card} makes no group with your cards", card=self.picker.top))
        if action == "take":
            super().explain_unavailable("play", ("take",))
        else:
            super().explain_unavailable(action, parameters)

    # Picking. Any change that the player makes puts the hint aside.

    def action_move(self, step: int) -> None:
        self.picker.move_cursor(step)

    def action_pick(self, index: int | None = None) -> None:
        self.hint = None
        if index is not None:
            self.picker.cursor = index
        self.picker.toggle(self.picker.cursor)

    def action_pick_value(self, value: int) -> None:
        self._has_typed = True
        self.hint = None
        if not self.picker.type_value(value, strict=self.position.rules.strict):
            raise Refused(msg("you hold no {value}", value=value))

    def action_take(self) -> None:
        self.hint = None
        self.picker.toggle(TOP)

    action_put_back = action_take

    def action_drop_last(self) -> None:
        self.hint = None
        self.picker.drop_last()

    def action_cancel(self) -> None:
        self.hint = None
        self.picker.choose((), taking=False)

    def action_hint(self) -> None:
        super().action_hint()
        assert self.hint
        self._had_help = True
        self.picker.choose(self.hint.move.cards, taking=self.hint.move.verb == "take")

    def action_hide_sums(self, hide: bool) -> None:
        self.app.session.preferences.remember("hide-sums", hide)

    # Playing.

    @property
    def typed_example(self) -> Text:
        return msg("Type a group after its verb, as in dump 9 4 5, or take 2 3") if self.can_move else ""

    def take_typed_move(self, line: str) -> bool:
        reader = self.app.look.reader
        verb, cards = verb_of(line, self.view.game, reader) or ("", [])
        if verb not in ("dump", "take") or not (cards or (verb == "dump" and not self.picker.picks)):
            return False
        position = self.position
        if not self.can_move:
            raise Refused(msg("show your hand first") if play_of(self.view).curtain else msg("it is not your turn"))
        if verb == "dump" and not position.has_drawn:
            raise Refused(msg("draw first"))
        if not cards:
            raise Refused(self.typed_example)
        taken = position.takeable if verb == "take" else None
        if verb == "take" and taken is None:
            raise Refused(msg("there is no red to take just now"))
        group = typed.group(cards, position.hand, taken=taken, strict=position.rules.strict, reader=reader)
        self.hint = None
        self.picker.choose(group, taking=taken is not None)
        try:
            self.action_confirm(verb)
        except Refused as refusal:
            # A refused line leaves nothing picked, for the next to stumble on.
            self.action_cancel()
            raise Refused(msg("{label}: {detail}", label=Listed(group), detail=refusal.reason)) from None
        return True

    def action_lift_curtain(self) -> None:
        """The enter that ended a turn, or began the game, may bounce. A page's button is away from the last tap."""
        is_on_a_page = self.app.session.door.is_page and self.app.input.is_by_pointer
        if self.app.input.is_repeat and not is_on_a_page and not self.app.renderer.reads_lines:
            raise Refused(msg("the next hand is not for everyone's eyes: press space to show it"))
        self.action_lift_curtain_at_once()

    def action_lift_curtain_at_once(self) -> None:
        self.chair.lift_curtain(self.revision_shown())

    def action_lower_curtain(self) -> None:
        self.chair.lower_curtain()

    def action_undo(self) -> None:
        super().action_undo()
        self._praised = ()

    def action_deal(self) -> None:
        self.play(DEAL)

    def action_confirm(self, verb: str) -> None:
        move = move_for_enter(self.view, self.selection)
        if move is None:
            if why_not := prompts.why_nothing_is_played(self.view):
                raise Refused(by_renderer(drawn=why_not, lines=ear.what_can_be_played(self.view)))
            move = DRAW
        reason = fault(move.cards, strict=self.position.rules.strict) if move.cards else None
        if reason and is_teaching(self.view):
            blacks, reds = values(move.cards)
            if blacks and reds:
                self._count_sum(move, "missed")
                self._wrong_try = move.cards
            raise Refused(prompts.gentle_refusal(move, reason))
        self.play(move)

    def play(self, move: Move) -> None:
        super().play(move)
        if move.cards and self._has_typed and self._sums_typed < _TYPED_ENOUGH:
            self.app.session.preferences.remember(_SUMS_TYPED, self._sums_typed + 1)
        is_a_sum = any(card.red for card in move.cards)
        self._praised = move.cards if is_a_sum and is_learning(self.view) else ()
        if is_a_sum:
            self._count_sum(move, "helped" if self._had_help else "right")

    def _count_sum(self, move: Move, outcome: Outcome) -> None:
        """Once a turn, by its first try. A lesson's sums and a puzzle's are not the player's own."""
        position = self.position
        turn = (position.round.number, position.hand, position.has_drawn, position.takeable)
        if turn in self._counted or self.view.guide:
            return
        self._counted.add(turn)
        mover = play_of(self.view).seats[position.to_act or 0].seat
        if person := self.app.session.person_in(mover):
            count_in_a_game(self.app.session.store, person, move.cards, outcome)


class DumpReview(ReviewScreen[TurnVerdict]):
    DEFAULT_CSS = """
    DumpReview {
        Bands { height: 1fr; }
        #list { height: 5; }
    }
    """
    BINDINGS = bindings(
        Command(
            "right",
            "next_round(1)",
            msg("Round"),
            key_display="←→",
            help=msg("the graph of another round"),
            place=Place.SMALL,
        ),
        Command("left", "next_round(-1)"),
    )
    STYLE = review_presenter.STYLE

    _round_shown = 1
    _last_chosen: TurnVerdict | None = None

    def compose_picture(self) -> ComposeResult:
        yield Bands(id="graph")

    @property
    def _round_count(self) -> int:
        return self.review.verdicts[-1].round if self.review and self.review.verdicts else 0

    def read_state(self) -> None:
        """The graph goes to the round of each move that is chosen."""
        chosen = self.chosen
        if chosen and chosen is not self._last_chosen:
            self._last_chosen = chosen
            self._round_shown = chosen.round

    def present_review(self, review: Review[TurnVerdict]) -> Values:
        return review_presenter.present(review, self.cursor, round_number=self._round_shown)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_round":
            return self._round_count > 1 and not self.app.renderer.reads_lines
        return super().allows(action, parameters)

    def action_next_round(self, step: int) -> None:
        self._round_shown = (self._round_shown - 1 + step) % self._round_count + 1
