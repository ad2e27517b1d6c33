"""The table for Dump the Black."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from rules.dump_the_black.coach import ranked
from rules.dump_the_black.events import Dumped, RanOut
from rules.dump_the_black.groups import addition, fault, shapes, values
from rules.dump_the_black.state import DEAL, DRAW, MOST_RESHUFFLES, REDS_TO_WIN, View
from rules.game import Move
from tui.core.refusal import Refused
from tui.core.text import sentence
from tui.games.dump_the_black.picker import TOP, Picker
from tui.games.dump_the_black.piles import OwnPlace, Piles, PilesValue, Standing
from tui.games.dump_the_black.sums.progress import Outcome, count_in_a_game
from tui.games.dump_the_black.words import chances_line, group_line
from tui.screens.table import TABLE_BINDINGS, TableScreen, centre
from tui.screens.view_parts import play_of
from tui.tables.chair import Chair
from tui.tables.view import Permission
from tui.widgets.flyer import Flight
from tui.widgets.hand import Hand, HandValue
from tui.widgets.key_bar import CURSOR
from tui.widgets.line import Line, chip, chips, inked, join
from tui.widgets.places import Places, Spot
from tui.widgets.spotlight import Shout

_ENTER = "play the picked cards; lift the curtain; deal the next round"
_DIGITS = "type a sum to pick it, 0 or 10 for tens; repeat for the next choice"
_SUMS = "hide the sum until it is tried"


class DumpTable(TableScreen[View]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text()
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "lift_curtain", "Show my hand", tooltip=_ENTER),
        Binding("enter", "deal", "Deal", tooltip=_ENTER),
        *(
            Binding("enter", f"confirm('{verb}')", verb.title(), tooltip=_ENTER)
            for verb in ("dump", "take", "draw", "keep")
        ),
        Binding("enter", "confirm('')", show=False, tooltip=_ENTER),
        Binding("d", "play('draw')", "Draw", tooltip="draw a card"),
        Binding("t", "take", "Take", tooltip="start a group with the top red"),
        Binding("k", "play('keep')", "Keep", tooltip="keep your hand, and end your turn"),
        Binding("right", "move(1)", "Move", key_display="←→", tooltip="move along your hand", id=CURSOR),
        Binding("left", "move(-1)", show=False),
        Binding("space", "pick", "Pick", tooltip="pick or drop a card; the last red picked goes on top", id=CURSOR),
        *(
            Binding(str(n % 10), f"pick_value({n})", show=False, key_display="0-9", tooltip=_DIGITS)
            for n in range(1, 11)
        ),
        Binding("backspace", "drop_last", show=False, key_display="bksp", tooltip="drop the last pick"),
        *TABLE_BINDINGS,
        Binding("m", "hide_sums(True)", "Hide sums", tooltip=_SUMS),
        Binding("m", "hide_sums(False)", "Show sums", tooltip=_SUMS),
    ]
    buttons = ("d", "t", "k", "h")

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        if play_of(self.view).open_hands:
            self.places = Places(0.45 if self.absorbing else 0.2)
        self.piles, self.hand, self.own_place = Piles(), Hand(), OwnPlace()
        self.picker = Picker()
        # In this position: whether there has been a hint, and whether a sum has been counted.
        self._had_help = self._counted = False
        # It stays until the next move at this keyboard.
        self._praise: Line = ()
        self.set_class(len(self.position.players) > 4, "-crowded")

    def compose_table(self) -> ComposeResult:
        yield Horizontal(self.spotlight, self.piles, self.event_log, id="middle")
        yield self.prompt
        yield self.hand
        yield self.own_place

    def position_changed(self, before: View) -> None:
        now = self.position
        if (now.seat, now.round.number) != (before.seat, before.round.number):
            self.picker = Picker()
        self._had_help = self._counted = False
        self.picker.hold(now.hand, now.takeable if self.view.my_turn else None)
        last = now.turns[-1] if len(now.turns) == len(before.turns) + 1 else None
        if now.round.result and now.round.result.cards and not before.round.result:
            self.start_motion("win", 10)
        elif isinstance(last, Dumped):
            kind = "sum" if last.cards[-1].red else "pair"
            start = partial(self.centre_of_place, last.seat, self.hand)
            self.start_motion(kind, 4, lambda: Flight(last.cards[-1], start(), self.piles.centres()[1]))
        elif now.has_drawn and not before.has_drawn:
            end = partial(centre, self.hand) if now.drawn else partial(self.centre_of_place, now.to_act or 0, self.hand)
            self.start_motion("draw", 3, lambda: Flight(now.drawn, self.piles.centres()[0], end()))
        elif not (now.turns or now.has_drawn or now.round.result) and not play_of(self.view).paused:
            self.start_motion("deal", 3)

    # Keys.

    @property
    def _picking(self) -> bool:
        return bool(self.picker.hand) and not self.position.round.result and Permission.PLAY in self.view.permissions

    @property
    def _hides_sums(self) -> bool:
        return self._learning or (
            Permission.HIDE_SUMS in self.view.permissions and self.app.session.preferences.recall("hide-sums") is True
        )

    @property
    def _learning(self) -> bool:
        """Whether the hand on show is a learner's."""
        return self.position.seat is not None and play_of(self.view).seats[self.position.seat].seat.learner

    @property
    def _teaching(self) -> bool:
        return self.view.teaching or self._learning

    @property
    def _ready(self) -> Move | None:
        """The move that enter would try."""
        if self.picker.picks and (self.position.has_drawn or TOP in self.picker.picks):
            return Move("take" if TOP in self.picker.picks else "dump", self.picker.cards)
        return self.hinted

    def offers(self, verb: str) -> bool:
        return self.position.has_drawn == (verb == "keep")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "move" | "pick" | "pick_value":
                return self._picking
            case "confirm":
                return self.acting and (ready.verb if (ready := self._ready) else "") == parameters[0]
            case "lift_curtain":
                return play_of(self.view).curtain
            case "deal":
                return (
                    bool(self.position.round.result and play_of(self.view).own_seats)
                    and Permission.PLAY in self.view.permissions
                )
            case "take":
                return (self.acting and self.picker.top is not None) or self.later
            case "hide_sums":
                return (
                    Permission.HIDE_SUMS in self.view.permissions
                    and not self._learning
                    and self._hides_sums != parameters[0]
                )
            case "drop_last":
                return self._picking and (bool(self.picker.picks) or None)
            case "cancel":
                return bool(self.picker.picks or self.hinted)
        return super().check_action(action, parameters)

    def unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        super().unavailable(*(("play", ("take",)) if action == "take" else (action, parameters)))

    def action_lift_curtain(self) -> None:
        self.chair.game.lift_curtain(self.step_shown)

    def action_deal(self) -> None:
        self.play(DEAL)

    def action_move(self, by: int) -> None:
        self.picker.move(by)

    def action_pick(self, at: int | None = None) -> None:
        self.hinted = None
        self.picker.cursor = self.picker.cursor if at is None else at
        self.picker.toggle(self.picker.cursor)

    def action_pick_value(self, value: int) -> None:
        self.hinted = None
        if not self.picker.type_value(value, self.position.rules.strict):
            raise Refused(f"you hold no {value}")

    def action_take(self) -> None:
        self.hinted = None
        self.picker.toggle(TOP)

    def action_hint(self) -> None:
        super().action_hint()
        assert self.hinted
        self._had_help = True
        self.picker.choose(self.hinted.cards, taking=self.hinted.verb == "take")

    def action_cancel(self) -> None:
        self.hinted = None
        self.picker.choose((), taking=False)

    def action_drop_last(self) -> None:
        self.hinted = None
        self.picker.drop_last()

    def action_hide_sums(self, hide: bool) -> None:
        self.app.session.preferences.remember("hide-sums", hide)

    def action_confirm(self, verb: str) -> None:
        move, position = self._ready, self.position
        if move is None and not position.has_drawn:
            if position.takeable and shapes(position.hand, position.rules.strict, position.takeable):
                raise Refused("press d to draw, or t to take the top red")
            move = DRAW
        if move is None and str(self.view.guide):
            raise Refused("nothing is picked yet. Stuck? Press h.")
        if move is None:
            raise Refused("pick cards with space, or press k to keep")
        reason = str(fault(move.cards, position.rules.strict) or "") if move.cards else None
        if reason and self._teaching:
            blacks, reds = values(move.cards)
            if not (blacks and reds):
                raise Refused(f"{reason}: pick some more")
            target = f"The blacks make {addition(blacks)}. " if len(blacks) == 2 and len(move.cards) > 2 else ""
            self._count_sum(move, Outcome.MISSED)
            raise Refused(f"good try! {target}{sentence(reason)}. Have another go.")
        self.play(move)

    def play(self, move: Move) -> None:
        learning = self._learning
        super().play(move)
        self._praise = ()
        if any(card.red for card in move.cards):
            self._count_sum(move, Outcome.HELPED if self._had_help else Outcome.RIGHT)
            self._praise = inked("★ Well done! ", "good") + group_line(move.cards) if learning else ()

    def _count_sum(self, move: Move, outcome: Outcome) -> None:
        """Once a turn, by its first try. A lesson's sums and a puzzle's are not the player's own."""
        if not (self._counted or str(self.view.guide)):
            self._counted = True
            count_in_a_game(
                self.app.session, play_of(self.view).seats[self.position.to_act or 0].seat, move.cards, outcome
            )

    # Words.

    def progress(self) -> tuple[str, str]:
        rounds = self.position.rules.rounds
        return f"round {self.position.round.number}" + f" · first to {rounds}" * (rounds > 1), ""

    def turn_line(self) -> Line:
        position = self.position
        if result := position.round.result:
            name = position.players[result.seat]
            return (
                self.fanfare(f"{name} wins the round!") if result.cards else inked("Nobody wins this round.", "accent")
            )
        name = position.players[position.to_act or 0]
        if play_of(self.view).curtain:
            return self.worded(f"Pass the [keyboard|phone] to {name}.", "accent")
        if not self.view.my_turn:
            return inked(f"{name}'s turn: " + ("dump or keep?" if position.has_drawn else "thinking…"))
        if self.hinted and self.hinted.cards:
            return inked(f"{name}, try ", "strong") + group_line(self.hinted.cards)
        if position.drawn:
            then = self.worded("." if self.hinted else ". [Pick|Tap] cards to dump, or keep.", "strong")
            return inked(f"{name}, you drew ", "strong") + chip(position.drawn) + then
        if self.hinted:
            return inked(f"{name}, your turn.", "strong")
        if position.takeable:
            return inked(f"{name}, your turn: draw a card, or take the ", "strong") + chip(position.takeable)
        return self.worded(f"{name}, your turn: [press d|tap Draw] to draw a card.", "strong")

    def detail_line(self) -> Line:
        position, cards = self.position, self.picker.cards
        if result := position.round.result:
            if isinstance(result, RanOut):
                how = (
                    "for the third time" if result.reshuffles == MOST_RESHUFFLES else "with too few discards to shuffle"
                )
                return inked(f"The draw pile ran out {how}.")
            if result.kind == "dealt-win":
                return inked("All reds, straight from the deal: that wins at once.")
            if self._praise and position.turns[-1].seat == result.seat:
                return self._praise
            return inked(f"{position.players[result.seat]}'s hand: {len(result.cards)} reds and no black.")
        if play_of(self.view).curtain:
            return self._praise or self.worded("Everyone else, look away.[ Enter shows the hand.|]")
        if not cards:
            return self._praise
        if self._hides_sums:
            return chips(cards) + self.worded(
                "   Add them up, then [press enter|tap Dump]." if self._ready else "   Draw a card first."
            )
        if reason := fault(cards, position.rules.strict):
            sides = (chips(card for card in cards if card.red == red) for red in (False, True))
            return join(inked("   "), (*sides, inked(str(reason), "warn")))
        taking = TOP in self.picker.picks
        how = "[enter takes and dumps them|tap Take]" if taking else "[enter dumps them|tap Dump]"
        then = how if taking or position.has_drawn else "draw first"
        then = then if self.acting else "wait for your turn" * (Permission.PLAY in self.view.permissions)
        return group_line(cards) + self.worded(f"   ✓ {then}", "good")

    def chances_line(self) -> Line:
        return () if self._teaching else chances_line(ranked(self.position), 2 if self.compact else 3)

    # Widgets.

    def shouts(self) -> tuple[Shout, ...]:
        position = self.position
        if result := position.round.result:
            won = (Shout(self.large_name(result.seat), weight=2), Shout("wins the round", "strong"))
            return won if result.cards else (Shout("No winner"),)
        asks = "dump or keep?" if position.has_drawn else "draw or take?" if position.takeable else "draw a card"
        return Shout(self.large_name(position.to_act or 0), weight=2), Shout(
            "ready?" if play_of(self.view).curtain else asks, "strong"
        )

    def seats_shown(self) -> list[int]:
        """Someone who plays one seat sits below, with the others across from them in the order of play."""
        shown, held = super().seats_shown(), play_of(self.view).own_seats
        if len(held) != 1 or held[0] not in shown:
            return shown
        return shown[shown.index(held[0]) + 1 :] + shown[: shown.index(held[0])]

    def _score(self, seat: int) -> tuple[str, Line]:
        wins, rounds = self.position.scores[seat], self.position.rules.rounds
        pips = inked("●" * wins, "accent") + inked("○" * (rounds - wins), "dim")
        return (
            ("", ())
            if rounds == 1
            else (f"{wins}/{rounds}", pips if rounds <= 8 else inked(f"{wins}/{rounds}", "accent"))
        )

    def _is_lit(self, seat: int) -> bool:
        result = self.position.round.result
        return seat == self.position.to_act if result is None else bool(result.cards) and seat == result.seat

    def spot(self, seat: int) -> Spot:
        figure, score = self._score(seat)
        spot = super().spot(seat)._replace(lit=self._is_lit(seat), figure=figure, score=score)
        goals = self.position.rules.goals
        spot = spot._replace(tag=spot.tag or f"needs {goals[seat]}" * (set(goals) != {REDS_TO_WIN}))
        if play_of(self.view).open_hands and (cards := self.position.hands[seat]):
            return spot._replace(faces=chips(cards, " " * (len(cards) * 4 < self.app.size.width - 20)))
        return spot._replace(backs=self.position.sizes[seat])

    def show_position(self) -> None:
        position, held, result = self.position, play_of(self.view).own_seats, self.position.round.result
        seat = position.seat if position.seat is not None else position.to_act or 0
        confetti = self.motion.of("win") or 0.0 if result and result.cards else None
        taken, sparkle = TOP in self.picker.picks, self.motion.of("sum")
        self.piles.value = PilesValue(position.draw_pile, position.top, taken, self._teaching, sparkle, confetti)
        self.hand.value = self._hand(seat)
        own = held[0] if len(held) == 1 else position.seat
        # Below a winner's hand, it would seem to describe those cards.
        if own is None or (result and result.cards and result.seat != own):
            self.own_place.value = None
        else:
            blacks, reds = map(len, values(position.hands[own] or ()))
            figure, score = self._score(own)
            to_dump = None if position.hands[own] is None else blacks
            name, lit = position.players[own], self._is_lit(own)
            self.own_place.value = Standing(name, lit, figure, score, to_dump, reds, position.rules.goals[own])

    def _hand(self, seat: int) -> HandValue:
        position, picker, countable = self.position, self.picker, self._teaching
        result = position.round.result
        if result and result.cards:
            wave = [int(part * 2 * len(result.cards)) % len(result.cards)] if (part := self.motion.of("win")) else []
            return HandValue(result.cards, picked=frozenset(wave), countable=countable)
        dealt = int(part * 5) if (part := self.motion.of("deal")) else None
        if (cards := position.hands[seat]) is None:
            return HandValue(backs=position.sizes[seat], dealt=dealt)
        new = cards.index(position.drawn) if position.drawn and seat == position.to_act else None
        cursor = picker.cursor if self._picking else None
        return HandValue(cards, cursor, frozenset(picker.picks), new, 0, countable, dealt)
