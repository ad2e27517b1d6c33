"""The table for Black or Red."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from rules.black_or_red import ODDS
from rules.black_or_red.events import Missed
from rules.black_or_red.state import BLACK, RED, STOP, View
from tui.games.black_or_red.piles import Stack, StackValue, Turned, TurnedValue
from tui.screens.table import TABLE_BINDINGS, TableScreen
from tui.tables.chair import Chair
from tui.tables.view import May
from tui.text import counted
from tui.widgets.columns import Row
from tui.widgets.line import Line, inked, join
from tui.widgets.sheet import Sheet, SheetValue

_ODDS = "show or hide the count and the odds"


class GuessTable(TableScreen[View]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text()
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding("enter", f"play_hint('{verb}')", verb.title()) for verb in ("black", "red", "pass")),
        Binding("b", "play('black')", "Black", tooltip="guess black"),
        Binding("r", "play('red')", "Red", tooltip="guess red"),
        Binding("p", "play('pass')", "Pass", tooltip="pass the stack on, after a full streak"),
        Binding("x", "stop", "Stop", tooltip="stop an endless game"),
        Binding("o", "odds('on')", "Odds", tooltip=_ODDS),
        Binding("o", "odds('off')", "Hide odds", tooltip=_ODDS),
        *TABLE_BINDINGS,
    ]

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.seat_list, self.turned, self.stack = Sheet(), Turned(), Stack()

    def compose_table(self) -> ComposeResult:
        yield Horizontal(self.seat_list, self.turned, self.event_log, id="top")
        yield self.stack
        yield self.prompt

    def position_changed(self, before: View) -> None:
        if self.position.last is not before.last or self.position.to_act is None:
            self.start_motion(2)

    def offers(self, verb: str) -> bool:
        return verb != "pass" or self.position.may_pass

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "stop":
                return May.PLAY in self.view.may and self.position.rules.turns is None
            case "odds":
                return May.CHANGE_OPTIONS in self.view.may and self.view.plan.choice(ODDS) != parameters[0]
        return super().check_action(action, parameters)

    async def action_stop(self) -> None:
        await self.app.confirm(
            "Stop the game, with totals and no winner?", lambda: self.chair.play(STOP, self.view.step)
        )

    def action_odds(self, value: str) -> None:
        self.chair.choose(ODDS, value)

    def _penalty(self, number: int, seat: int) -> str:
        return counted(number, self.kit.unit(self.app.look, self.view.places[seat].seat))

    def progress(self) -> tuple[str, str]:
        position = self.position
        turn, turns = position.turn, position.rules.turns
        number = max(turn.taken) if position.to_act is None else turn.taken[position.to_act] + 1
        dealer = "the house" if turn.dealer is None else position.players[turn.dealer]
        return f"turn {number}" + (f" of {turns}" if turns else ", endless"), f"{dealer} deals"

    def turn_line(self) -> Line:
        name = self.position.players[self.position.to_act or 0]
        if not self.view.my_turn:
            return inked(f"{name} is guessing…")
        return inked(
            f"{name}, {'pass the stack or push your luck' if self.position.may_pass else 'black or red'}?", "strong"
        )

    def detail_line(self) -> Line:
        position = self.position
        if position.to_act is None:
            return ()
        streak = inked("streak ") + inked(
            "●" * position.streak if position.streak < 9 else f"{position.streak}", "accent"
        )
        streak += inked("○" * (position.rules.streak - position.streak), "dim")
        cost = inked("a miss costs ") + inked(self._penalty(position.cost, position.to_act), "warn")
        return join(inked("    "), (streak, cost))

    def show_position(self) -> None:
        position = self.position
        last, names = position.last, position.players
        self.seat_list.value = SheetValue(tuple(map(self._seat_row, range(len(names)))), right=(1,), gap=1)
        turning = 1 - self.motion[0] if self.motion and position.to_act is not None else 0.0
        self.turned.value = TurnedValue(last.cards[0] if last else None, self._captions(), turning)
        cost = None
        if isinstance(last, Missed):
            amount = self._penalty(last.cost, last.seat)
            cost = (f"{names[last.seat]} takes {amount}", amount)
        giver, owner = ("" if at is None else names[at] for at in (position.turn.giver, last.seat if last else None))
        self.stack.value = StackValue(position.stack, position.turn.inherited, giver, owner, cost)

    def _captions(self) -> tuple[Line, ...]:
        position, last = self.position, self.position.last
        verdict: Line = ()
        if last:
            colour = "Red" if last.cards[0].red else "Black"
            verdict = (
                inked(f"{colour}: a miss", "warn") if isinstance(last, Missed) else inked(f"{colour}: right!", "good")
            )
        if self.view.plan.choice(ODDS) == "off":
            left = inked(f"{position.reds_left + position.blacks_left} cards left", "dim")
            return (verdict,) if self.compact else (verdict, left)
        black = f"{position.blacks_left} black {position.odds(BLACK):.0%}"
        odds = inked(f"{black} · {position.reds_left} red {position.odds(RED):.0%}", "strong")
        return (odds,) if self.compact else (verdict, odds)

    def _seat_row(self, at: int) -> Row:
        position = self.position
        name = self.name_cell(at, at == position.to_act) + inked(" " * (not self.compact))
        if at not in position.rules.guessers:
            return name, (), inked("deals", "dim")
        number, unit = self._penalty(position.scores[at], at).split()
        return name, inked(number, "strong"), inked(unit + ", deals" * (at == position.turn.dealer), "dim")
