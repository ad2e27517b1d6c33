"""The table and the review of Black or Red."""

from math import inf
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.geometry import Size

from rules.black_or_red import ODDS
from rules.black_or_red.coach import GuessVerdict
from rules.black_or_red.events import Missed
from rules.black_or_red.state import View
from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.presenter import passage
from tui.app.screen import Answers, Timeout
from tui.core.refusal import Refused
from tui.games.black_or_red import presenter
from tui.games.black_or_red import review as review_presenter
from tui.games.black_or_red.words import BUTTONS
from tui.screens.review.presenter import Review
from tui.screens.review.screen import ReviewScreen
from tui.screens.table.screen import TABLE_COMMANDS, TableScreen
from tui.tables.chair import Chair
from tui.tables.view import Permission, TableView
from tui.values import Rows, Values
from tui.widgets.event_log import EventLog
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Prompt
from tui.widgets.places import Places
from tui.widgets.side import SidePanel
from tui.widgets.sizes import is_large
from tui.widgets.spotlight import Spotlight
from tui.widgets.stack import Stack
from tui.widgets.turned import Turned
from tui.words.phrases import Mark, Text

_MISS_SECONDS = 3.5
# A key does not say which card it was meant for. Nobody answers a card sooner than this, so one that does is late.
_REACTION_SECONDS = 0.3
# For this long after the turn has reached someone, a press may still be one that they meant as a side call.
_HANDOVER_SECONDS = 1.2
# A whole line takes longer to type than a key.
_LINE_HANDOVER_SECONDS = 2.5
_ODDS = msg("show or hide the count and the odds")


class GuessTable(TableScreen):
    DEFAULT_CSS = Path(__file__).with_name("table.tcss").read_text()
    BINDINGS = bindings(
        *(Command("enter", f"play_hint('{verb}')", name) for verb, name in BUTTONS.items()),
        Command(
            "b",
            "call('black')",
            BUTTONS["black"],
            help=msg("call black on the side, for nothing but glory"),
            needs=Permission.CALL,
            place=Place.LEFT,
            colour="black",
        ),
        Command(
            "r",
            "call('red')",
            BUTTONS["red"],
            help=msg("call red on the side; change it until the card turns"),
            needs=Permission.CALL,
            place=Place.RIGHT,
            colour="red",
        ),
        Command("b", "play('black')", BUTTONS["black"], help=msg("guess black"), place=Place.LEFT, colour="black"),
        Command("r", "play('red')", BUTTONS["red"], help=msg("guess red"), place=Place.RIGHT, colour="red"),
        Command(
            "p",
            "play('pass')",
            BUTTONS["pass"],
            help=msg("pass the stack on, after a full streak"),
            place=Place.SMALL,
            picture=Mark.GO_ON,
        ),
        Command("x", "stop", msg("Stop"), help=msg("stop an endless game"), needs=Permission.STOP),
        Command("o", "odds('on')", msg("Odds"), help=_ODDS, needs=Permission.CHANGE_OPTIONS),
        Command("o", "odds('off')", msg("Hide odds"), help=_ODDS, needs=Permission.CHANGE_OPTIONS),
        *TABLE_COMMANDS,
    )

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._misses: tuple[Missed, ...] = ()
        self._showing_misses = Timeout(self, _MISS_SECONDS)
        self._card_turned_at = -inf
        self._may_call_since = inf
        self._handing_over = Timeout(
            self, _LINE_HANDOVER_SECONDS if self.app.renderer.reads_lines else _HANDOVER_SECONDS
        )
        self.set_class(self.view.shared is not None, "-calling")

    def compose_table(self) -> ComposeResult:
        # Those who call the card need the height.
        yield Places(share=0.26, most_of_a_large_window=0.3 if self.view.shared else 0.45)
        with Horizontal(id="middle"):
            yield Spotlight(id="banner")
            yield SidePanel(id="left")
            yield Turned(id="turned")
            yield SidePanel(id="right")
            yield EventLog(id="log")
        yield Stack(id="stack")
        yield Prompt()

    def on_mount(self) -> None:
        # Someone whose line was cut may have been making side calls until this moment.
        has_company = sum(not member.seat.bot for member in self.view.members) > 1
        is_returning = self.app.input.count == 0 and self.position.last is not None
        if is_returning and self.view.shared and self.view.my_turn and has_company:
            self._handing_over.start()

    def on_unmount(self) -> None:
        self._showing_misses.stop()
        self._handing_over.stop()

    @property
    def position(self) -> View:
        return presenter.position_of(self.view)

    @property
    def _misses_on_show(self) -> tuple[Missed, ...]:
        return self._misses if self._showing_misses.running else ()

    def position_changed(self, before: TableView) -> None:
        self._follow_the_turn()
        now, then = self.position, presenter.position_of(before)
        seen = then.last
        # A game is played through again when someone is renamed, and the same card is then another object.
        if now.last == seen and (now.reds_left, now.blacks_left) == (then.reds_left, then.blacks_left):
            return
        self._card_turned_at = self.app.session.clock.now()
        self._misses = presenter.misses_in_a_row(self.view, seen=seen, on_show=self._misses_on_show)
        if self._misses:
            self._showing_misses.start()
        else:
            self._showing_misses.stop()

    def _follow_the_turn(self) -> None:
        now = self.app.session.clock.now()
        if self.may(Permission.CALL):
            self._may_call_since = min(now, self._may_call_since)
            return
        if self.view.my_turn and now - self._may_call_since >= _REACTION_SECONDS:
            self._handing_over.start()
        self._may_call_since = inf

    @property
    def chosen_action(self) -> str:
        call = presenter.own_call(self.view)
        return f"call('{call.verb}')" if call and call.right is None else ""

    @property
    def is_holding_back(self) -> bool:
        return self._handing_over.running or bool(presenter.guess_made(self.view))

    @property
    def can_move(self) -> bool:
        return super().can_move and not presenter.guess_made(self.view)

    def present(self) -> Values:
        return presenter.present(self.view, hint=self.hint, misses=self._misses_on_show)

    def by_ear(self, values: Values) -> Values:
        own_call = presenter.own_call(self.view)
        heard = super().by_ear(values)
        prompt = heard.pop("prompt")
        return heard | {"call": passage(presenter.call_so_far(own_call)) if own_call else None, "prompt": prompt}

    def own_turn_by_ear(self) -> Text:
        return presenter.question_by_ear(self.view)

    def answers(self) -> Answers:
        last = self.position.last
        return super().answers() | {
            "hand": lambda: presenter.stakes_by_ear(self.view),
            "top": lambda: msg("On top: {card}", card=last.cards[0]) if last else msg("No card has been turned yet"),
            "odds": self._odds,
        }

    def _odds(self) -> Text:
        """Whether the cards are counted for everyone is for the host to say."""
        is_allowed = self.view.config.choice(ODDS) == "on" or self.may(Permission.CHANGE_OPTIONS)
        return self.chances() if is_allowed else msg("The host has not turned the odds on")

    def chances(self) -> Text:
        return presenter.chances(self.position)

    def offers(self, verb: str) -> bool:
        return verb != "pass" or self.position.may_pass

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "play" if self._handing_over.running:
                return None
            case "odds":
                return self.view.config.choice(ODDS) != parameters[0]
        return super().allows(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        if action == "play" and self._handing_over.running:
            raise Refused(msg("it is your own turn now, so guess again"))
        super().explain_unavailable(action, parameters)

    def action_call(self, verb: str) -> None:
        is_too_soon = self.app.session.clock.now() - self._card_turned_at < _REACTION_SECONDS
        if self.app.input.came_early or (is_too_soon and not self.app.input.is_by_pointer):
            raise Refused(msg("too late for that card"))
        self.chair.call(verb, self.view.revision)

    def action_hint(self) -> None:
        # Whoever asks for one knows that it is their turn.
        self._handing_over.stop()
        super().action_hint()

    async def action_stop(self) -> None:
        question = msg("Stop the game, with totals and no winner?")
        game_number = self.view.game_number
        await self.app.questions.confirm(question, lambda: self.chair.stop(game_number))

    def action_odds(self, value: str) -> None:
        self.chair.choose(ODDS, value)


class GuessReview(ReviewScreen[GuessVerdict]):
    DEFAULT_CSS = """
    GuessReview #picture { height: auto; max-height: 45%; margin-top: 1; align-horizontal: center; }
    GuessReview #list { height: 1fr; }
    GuessReview.-short #picture { margin-top: 0; }
    """
    BINDINGS = bindings(
        Command(
            "right",
            "scroll_players(3)",
            msg("Players"),
            key_display="←→",
            help=msg("scroll the players"),
            place=Place.SMALL,
        ),
        Command("left", "scroll_players(-3)", msg("Players back"), in_bar=False),
    )
    STYLE = review_presenter.STYLE

    _luck_table: Rows | None = None

    def compose_picture(self) -> ComposeResult:
        self._luck = Listing(id="luck")
        yield Container(self._luck, id="picture")

    def lay_out(self) -> None:
        super().lay_out()
        window = self.app.size
        room = Size(window.width, window.height * 2 // 5 if is_large(window) else 0)
        self._luck.list_layout = ListLayout(room)

    def present_review(self, review: Review[GuessVerdict]) -> Values:
        if self._luck_table is None:
            self._luck_table = review_presenter.luck_table(review)
        return review_presenter.present(review, self.cursor, luck=self._luck_table)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "scroll_players":
            rows = self._luck_table.total + 1 if self._luck_table else 0
            return self.app.renderer.draws_cells and rows > self.app.size.height * 0.4
        return super().allows(action, parameters)

    def action_scroll_players(self, rows: int) -> None:
        self._luck.scroll_by(rows)
