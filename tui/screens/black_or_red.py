"""The table for Black or Red."""

from functools import partial
from typing import Any

from textual.geometry import Region

from rules.black_or_red import BLACK, PASS, RED, STOP, View
from tui.room.prefs import ODDS
from tui.room.table import Table
from tui.screens.page import Areas, Key, Navigator
from tui.screens.table import TablePage
from tui.screens.telling import penalty
from tui.widgets.line import Line, join, say
from tui.widgets.panel import Panel
from tui.widgets.piles import Stack, StackValue, Turned, TurnedValue
from tui.widgets.sheet import Row, SheetValue


class BlackOrRedPage(TablePage):
    def __init__(self, nav: Navigator, table: Table) -> None:
        super().__init__(nav, table)
        self.turned, self.stack = Turned(), Stack()
        self.view = self._view()

    def _view(self) -> View:
        view = self.match.state.view(None)
        assert isinstance(view, View)
        return view

    def moved(self) -> None:
        before, self.view = self.view, self._view()
        if self.view.last is not before.last or self.view.to_act is None:
            self.animate_for(2)

    def game_keys(self) -> list[Key]:
        table, mine, hinted = self.table, self.my_turn, self.hinted
        playing = not self.match.finished
        stoppable = self.match.endless and playing and (bool(self.held) or not table.served)
        odds = "Hide odds" if self._shows_odds else "Odds"
        return [
            Key(
                "enter",
                hinted.verb.title() if hinted else "",
                partial(self.play, hinted or PASS),
                "",
                bool(hinted),
            ),
            Key("b", "Black", partial(self.play, BLACK), "guess black", mine),
            Key("r", "Red", partial(self.play, RED), "guess red", mine),
            Key(
                "p",
                "Pass",
                partial(self.play, PASS),
                "pass the stack on, after a full streak",
                mine,
                self.view.may_pass,
            ),
            Key("x", "Stop", partial(self.play, STOP), "stop an endless game", stoppable),
            self.hint_key(mine),
            Key(
                "o",
                odds,
                self._switch_odds,
                "show or hide the count and the odds",
                playing and table.runs(self.visit.who),
            ),
        ]

    @property
    def _shows_odds(self) -> bool:
        return self.table.plan.option(ODDS) == "on"

    def _switch_odds(self) -> None:
        self.table.plan.options[ODDS.key] = "off" if self._shows_odds else "on"
        self.table.amended()

    def prompt(self) -> Line:
        view = self.view
        if view.to_act is None:
            return self.result_line()
        name = self.match.seats[view.to_act].name
        if not self.my_turn:
            return say(f"{name} is guessing…")
        return say(
            f"{name}, pass the stack or push your luck?" if view.may_pass else f"{name}, black or red?",
            "strong",
        )

    def detail(self) -> Line:
        view = self.view
        if view.to_act is None:
            return ()
        streak = say("streak ") + say("●" * view.streak if view.streak < 9 else f"{view.streak}", "accent")
        streak += say("○" * (view.rules.streak - view.streak), "dim")
        cost = say("a miss costs ") + say(penalty(view.cost, self.match.seats[view.to_act], self.nav.look), "warn")
        return join(say("    "), (streak, cost))

    def panels(self) -> list[Panel[Any]]:
        return [*super().panels(), self.turned, self.stack]

    def plan(self, body: Region) -> Areas:
        count, spare = len(self.match.seats), max(0, body.height - 21)
        rest, message = body.split_horizontal(-self.message_rows(spare))
        if self.compact:
            seats, rest = rest.split_horizontal(count if count <= 4 else (count + 1) // 2)
            rest, stack = rest.split_horizontal(-4)
            turned, log = rest.split_vertical(rest.width // 2)
        else:
            top, stack = rest.split_horizontal(12 + spare * 3 // 5)
            seats, right = top.split_vertical(top.width * 27 // 80)
            turned, log = right.split_vertical(top.width * 26 // 80)
        return {
            self.seat_list: seats,
            self.turned: turned,
            self.event_log: log,
            self.stack: stack,
            self.message: message,
        }

    def fill(self) -> None:
        view, seats = self.view, self.match.seats
        turn, turns = view.turn, view.rules.turns
        number = max(turn.taken) if view.to_act is None else turn.taken[view.to_act] + 1
        dealer = "the house" if turn.dealer is None else seats[turn.dealer].name
        self.fill_shared(f"turn {number}" + (f" of {turns}" if turns else ", endless"), f"{dealer} deals")
        self.seat_list.value = SheetValue(tuple(map(self._seat_row, range(len(seats)))), right=(1,), gap=1, flow=True)
        turning = 1 - self.motion[0] if self.motion and view.to_act is not None else 0.0
        self.turned.value = TurnedValue(view.last.cards[0] if view.last else None, self._captions(), turning)
        cost = None
        if view.last and view.last.kind == "miss":
            missed = seats[view.last.seat]
            amount = penalty(view.last.number, missed, self.nav.look)
            cost = (f"{missed.name} takes {amount}", amount)
        giver, owner = ("" if at is None else seats[at].name for at in (turn.giver, view.last and view.last.seat))
        self.stack.value = StackValue(view.stack, turn.inherited, giver, owner, cost)

    def _captions(self) -> tuple[Line, ...]:
        view, last = self.view, self.view.last
        verdict: Line = ()
        if last:
            colour = "Red" if last.cards[0].red else "Black"
            verdict = say(f"{colour}: right!", "good") if last.kind == "right" else say(f"{colour}: a miss", "warn")
        if not self._shows_odds:
            return (
                (verdict,) if self.compact else (verdict, say(f"{view.reds_left + view.blacks_left} cards left", "dim"))
            )
        black, red = (
            f"{view.blacks_left} black {view.odds(BLACK):.0%}",
            f"{view.reds_left} red {view.odds(RED):.0%}",
        )
        odds = say(f"{black} · {red}", "strong")
        return (odds,) if self.compact else (verdict, odds)

    def _seat_row(self, at: int) -> Row:
        view, seat = self.view, self.match.seats[at]
        name = self.name_cell(at, at == view.to_act) + say(" " * (not self.compact))
        if at not in view.rules.guessers:
            return name, (), say("deals", "dim")
        number, unit = penalty(view.scores[at], seat, self.nav.look).split()
        return name, say(number, "strong"), say(unit + ", deals" * (at == view.turn.dealer), "dim")
