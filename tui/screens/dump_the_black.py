"""The table for Dump the Black."""

from functools import partial
from typing import Any

from textual.geometry import Region

from rules.dump_the_black import DEAL, DRAW, KEEP, MOST_RESHUFFLES, View
from rules.game import IllegalMove, Move
from rules.groups import addition, fault, values
from tui.room.study import LessonTable, PracticeTable
from tui.room.table import Table
from tui.screens.page import Areas, Key, Navigator
from tui.screens.picker import TOP, Picker
from tui.screens.table import TablePage
from tui.screens.telling import group_line
from tui.text import counted, sentence
from tui.widgets.hand import Hand, HandValue
from tui.widgets.line import Line, chip, chips, join, say, width
from tui.widgets.panel import Panel
from tui.widgets.piles import Piles, PilesValue
from tui.widgets.sheet import Row, SheetValue

_ONE_ROW = 16


class DumpTheBlackPage(TablePage):
    def __init__(self, nav: Navigator, table: Table) -> None:
        super().__init__(nav, table)
        self.piles, self.hand = Piles(), Hand()
        self.picker = Picker()
        self.countable = isinstance(table, PracticeTable | LessonTable)
        # The seat whose hand may be drawn. Between two people's turns there is none, and so nothing to leak.
        held = table.held_by(self.visit.who)
        self.revealed = held[0] if len(held) == 1 else None
        self.view = self._view()

    def _view(self) -> View:
        view = self.match.state.view(self.revealed, open_hands=self.table.open_hands)
        assert isinstance(view, View)
        return view

    def moved(self) -> None:
        to_act, before = self.match.state.to_act, self.view
        if self.table.open_hands and to_act in self.held:
            self.revealed = to_act
        elif self.revealed not in self.held or (len(self.held) > 1 and self.revealed != to_act):
            self.revealed = None
        self.view = view = self._view()
        if view.round.result and len(self.held) > 1 and not self.table.open_hands:
            self.revealed = None
            self.view = view = self._view()
        if (view.seat, view.round.number) != (before.seat, before.round.number):
            self.picker = Picker()
        self.picker.hold(view.hand, view.takeable if self.my_turn else None)
        if view.round.result and not before.round.result:
            self.animate_for(2)
        elif not (view.turns or view.has_drawn or view.round.result):
            self.animate_for(4)

    @property
    def curtain(self) -> bool:
        return self.my_turn and self.revealed != self.view.to_act and not self.view.round.result

    @property
    def acting(self) -> bool:
        return self.my_turn and not self.curtain and not self.view.round.result

    @property
    def hides_sums(self) -> bool:
        return isinstance(self.table, PracticeTable) and self.visit.player.prefs.get("hide-sums") is True

    def game_keys(self) -> list[Key]:
        view, picker, acting = self.view, self.picker, self.acting
        picking = bool(picker.hand) and not view.round.result and not self.lesson_over
        dealing = bool(view.round.result and self.held) and not self.match.finished
        move = self._ready()
        keys = [
            Key("enter", "Show my hand", self._lift_curtain, active=self.curtain),
            Key("enter", "Deal", partial(self.play, DEAL), active=dealing),
            Key(
                "enter",
                move.verb.title() if move else "",
                self._play_picked,
                "play the picked cards; lift the curtain; deal the next round",
                acting,
                move is not None,
            ),
            Key("d", "Draw", partial(self.play, DRAW), "draw a card", acting, not view.has_drawn),
            Key("t", "Take", self._take, "start a group with the top red", acting, picker.top is not None),
            Key(
                "k",
                "Keep",
                partial(self.play, KEEP),
                "keep your hand, and end your turn",
                acting,
                view.has_drawn,
            ),
            Key("right", "Move", partial(picker.move, 1), "move along your hand", picking, shown="←→"),
            Key("left", "", partial(picker.move, -1), active=picking, in_bar=False),
            Key("space", "Pick", self._toggle, "pick or drop a card; the last red picked goes on top", picking),
            Key(
                "digits",
                "",
                list,
                "pick by value, 0 for tens; repeat for the next choice",
                False,
                shown="0-9",
            ),
            self.hint_key(acting),
        ]
        if isinstance(self.table, PracticeTable):
            switch = partial(self.visit.remember, "hide-sums", not self.hides_sums)
            keys.append(
                Key(
                    "m",
                    "Show sums" if self.hides_sums else "Hide sums",
                    switch,
                    "hide the sum until enter is tried",
                )
            )
        return keys

    def way_out(self) -> Key:
        leave = super().way_out()
        return leave._replace(does="Cancel", action=self._drop) if self.picker.picks or self.hinted else leave

    def unbound(self, name: str) -> None:
        if len(name) == 1 and name in "0123456789" and self.picker.hand and not self.view.round.result:
            self.hinted, self.reason = None, ""
            if not self.picker.step_through(int(name) or 10):
                self.tell(f"you hold no {int(name) or 10}")

    def clicked(self, panel: Panel[Any], spot: object) -> None:
        if panel is self.hand and isinstance(spot, int) and self.picker.hand and not self.view.round.result:
            self.picker.cursor = spot
            self.press("space", " ")

    def _lift_curtain(self) -> None:
        self.revealed = self.view.to_act
        self.moved()

    def _drop(self) -> None:
        self.picker.picks, self.hinted, self.reason = [], None, ""

    def _toggle(self, at: int | None = None) -> None:
        self.hinted, self.reason = None, ""
        self.picker.toggle(self.picker.cursor if at is None else at)

    def _take(self) -> None:
        if self.picker.top is None:
            # The rules say why not.
            self.play(Move("take"))
        self._toggle(TOP)

    def set_up(self, move: Move) -> None:
        self.picker.choose(move.cards, taking=move.verb == "take")

    def _ready(self) -> Move | None:
        """The move that enter would try."""
        if self.picker.picks:
            return Move("take" if TOP in self.picker.picks else "dump", self.picker.cards)
        return self.hinted

    def _play_picked(self) -> None:
        move = self._ready()
        if move is None and isinstance(self.table, LessonTable):
            raise IllegalMove("nothing is picked yet. Stuck? Press h.")
        if move is None:
            raise IllegalMove("pick cards with space, or press k to keep" if self.view.has_drawn else "press d to draw")
        reason = fault(move.cards, self.view.rules.strict) if move.cards else None
        if reason and self.countable:
            blacks, _ = values(move.cards)
            target = f"The blacks make {addition(blacks)}. " if len(blacks) == 2 and len(move.cards) > 2 else ""
            raise IllegalMove(f"good try! {target}{sentence(reason)}. Have another go.")
        self.play(move)

    def prompt(self) -> Line:
        view, seats = self.view, self.match.seats
        if result := view.round.result:
            name = seats[result.seat].name
            if self.match.finished:
                return self.result_line()
            return self.fanfare(f"{name} wins the round!") if result.cards else say("Nobody wins this round.", "accent")
        assert view.to_act is not None
        name = seats[view.to_act].name
        if self.curtain:
            return say(f"Pass the keyboard to {name}.", "accent")
        if not self.my_turn:
            return say(f"{name}'s turn: " + ("dump or keep?" if view.has_drawn else "thinking…"))
        if self.hinted and self.hinted.cards:
            return say(f"{name}, try ", "strong") + group_line(self.hinted.cards)
        if view.drawn:
            return (
                say(f"{name}, you drew ", "strong") + chip(view.drawn) + say(". Pick cards to dump, or keep.", "strong")
            )
        if view.takeable:
            return say(f"{name}, your turn: draw a card, or take the ", "strong") + chip(view.takeable)
        return say(f"{name}, your turn: press d to draw a card.", "strong")

    def detail(self) -> Line:
        view, cards = self.view, self.picker.cards
        if result := view.round.result:
            if result.kind == "no-winner":
                spent = result.number == MOST_RESHUFFLES
                return say(
                    f"The draw pile ran out {'for the third time' if spent else 'with too few discards to shuffle'}."
                )
            if result.kind == "dealt-win":
                return say("Five reds straight from the deal: that wins at once.")
            return say(f"{self.match.seats[result.seat].name}'s hand: {len(result.cards)} reds and no black.")
        if self.curtain:
            return say("Everyone else, look away. Enter shows the hand.")
        if not cards:
            blacks, reds = values(view.hand)
            return say(f"You hold {len(blacks)} black and {len(reds)} red.", "dim") if view.hand else ()
        if self.hides_sums:
            return chips(cards) + say("   Add them up, then press enter.")
        if reason := fault(cards, view.rules.strict):
            sides = (chips(card for card in cards if card.red == red) for red in (False, True))
            return join(say("   "), (*sides, say(reason, "warn")))
        taking = TOP in self.picker.picks
        ready = self.acting and (taking or view.has_drawn)
        then = (
            f"enter {'takes and ' * taking}dumps them"
            if ready
            else "draw first"
            if self.acting
            else "wait for your turn"
        )
        return group_line(cards) + say(f"   ✓ {then}", "good")

    def panels(self) -> list[Panel[Any]]:
        return [*super().panels(), self.piles, self.hand]

    def shape(self) -> object:
        """Whether the hand on show may need a second row, and so every line that can be spared."""
        return self.view.sizes[self._seat_shown] > _ONE_ROW

    @property
    def _seat_shown(self) -> int:
        return self.view.seat if self.view.seat is not None else self.view.to_act or 0

    def plan(self, body: Region) -> Areas:
        count, spare = len(self.match.seats), max(0, body.height - 21)
        rows = 8 + spare * 2 // 5 if not self.compact else max(count, 10 - self.message_rows(0))
        top, rest = body.split_horizontal(rows)
        message, hand = rest.split_horizontal(self.message_rows(spare) + (not (self.compact or self.shape())))
        areas: Areas = {self.message: message, self.hand: hand}
        if self.table.open_hands:
            left, piles = top.split_vertical(-16 if self.compact else -(top.width * 11 // 40))
            seats, log = left.split_horizontal(count if rows - count > 2 else rows)
            log = log.shrink((1, 0, 0, 1)) if log else log
        elif self.compact:
            seats, right = top.split_vertical(top.width * 12 // 25)
            piles, log = right.split_horizontal(4)
        else:
            seats, right = top.split_vertical(top.width * 29 // 80)
            piles, log = right.split_vertical(top.width * 22 // 80)
        return areas | {self.seat_list: seats, self.piles: piles, self.event_log: log}

    def fill(self) -> None:
        view = self.view
        rounds = view.rules.rounds
        self.fill_shared(f"round {view.round.number}" + (f" · first to {rounds}" if rounds > 1 else ""))
        rows = tuple(map(self._seat_row, range(len(view.players))))
        crowded = self.compact or max(width(row[0]) for row in rows) > 7
        self.seat_list.value = SheetValue(rows, right=(2,), gap=1 if crowded else 2)
        self.piles.value = PilesValue(view.draw_pile, view.top, TOP in self.picker.picks, self.countable)
        self.hand.value = self._hand()

    def _seat_row(self, at: int) -> Row:
        view = self.view
        wins, rounds, size = view.scores[at], view.rules.rounds, view.sizes[at]
        roomy = self.seat_list.area.width >= 28 and not self.table.open_hands
        pips = say("●" * wins, "accent") + say("○" * (rounds - wins), "dim")
        score = () if rounds == 1 else pips if rounds <= 8 and roomy else say(f"{wins}/{rounds}", "accent")
        name = self.name_cell(at, at == view.to_act and not view.round.result)
        if self.table.open_hands:
            hand = view.hands[at] or ()
            return (name, score, (), chips(hand, " " * (size * 3 < self.seat_list.area.width - 18)))
        return (name, score, say(counted(size, "card").ljust(len(f"{size} cards")), "dim"))

    def _hand(self) -> HandValue:
        view, picker = self.view, self.picker
        if view.round.result and view.round.result.cards:
            cards = view.round.result.cards
            wave = int(self.motion[0] * len(cards)) if self.motion else None
            return HandValue(cards, picked=frozenset(() if wave is None else (wave,)), countable=self.countable)
        dealt = int(self.motion[0] * 5) if self.motion and not view.round.result else None
        seat = self._seat_shown
        cards = view.hands[seat] or ()
        if view.hands[seat] is None:
            return HandValue(backs=view.sizes[seat], dealt=dealt)
        new = cards.index(view.drawn) if view.drawn and seat == view.to_act else None
        cursor = picker.cursor if picker.hand and not view.round.result else None
        return HandValue(cards, cursor, frozenset(picker.picks), new, 0, self.countable, dealt)
