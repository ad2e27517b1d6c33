"""The table for Black or Red."""

from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from rules.black_or_red import ODDS
from rules.black_or_red.events import Missed, Right
from rules.black_or_red.state import BLACK, RED, STOP, View
from tui.core.clock import Timer
from tui.core.text import counted
from tui.games.black_or_red.piles import Miss, Stack, StackValue, Turned, TurnedValue
from tui.games.black_or_red.words import call
from tui.screens.table import TABLE_BINDINGS, TableScreen, centre
from tui.screens.view_parts import play_of
from tui.tables.chair import Chair
from tui.tables.view import Permission
from tui.widgets.flyer import Flight
from tui.widgets.line import Line, fit, inked, join
from tui.widgets.places import Spot
from tui.widgets.spotlight import Shout

_MISS_SECONDS, _MOST_MISSES = 3.5, 3
_ODDS = "show or hide the count and the odds"


class GuessTable(TableScreen[View]):
    PLACES_SHARE = 0.26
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
    buttons = ("b", "r", "p", "h")

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.turned, self.stack = Turned(), Stack()
        # The misses in a row that are on show, and the timer that will clear them.
        self._misses: list[Missed] = []
        self._miss_timer: Timer | None = None

    def compose_table(self) -> ComposeResult:
        yield Horizontal(self.spotlight, self.turned, self.event_log, id="middle")
        yield self.stack
        yield self.prompt

    def position_changed(self, before: View) -> None:
        now, last = self.position, self.position.last
        if last is not before.last:
            self._note_misses(before.last)
        if last is not before.last and isinstance(last, Missed):
            self.start_motion("miss", 4)
        elif last and last is not before.last:
            self.start_motion("right", 3, lambda: Flight(last.cards[0], centre(self.turned), centre(self.stack)))
        elif now.stack and now.to_act is not None and before.to_act not in (None, now.to_act):
            start, end = (partial(self.centre_of_place, seat or 0, self.stack) for seat in (before.to_act, now.to_act))
            self.start_motion("pass", 5, lambda: Flight(now.stack[-1], start(), end()))

    def _note_misses(self, seen: Right | Missed | None) -> None:
        """Several may have come since the last view, and the one before them may still be on show."""
        guesses = (entry for entry in reversed(self.view.log) if isinstance(entry, Right | Missed))
        fresh = list(takewhile(lambda guess: guess is not seen, islice(guesses, _MOST_MISSES)))
        run = takewhile(lambda guess: isinstance(guess, Missed), [*fresh, *self._misses[::-1]][:_MOST_MISSES])
        self._misses = [guess for guess in run if isinstance(guess, Missed)][::-1] if fresh else []
        self._stop_miss_timer()
        if self._misses:
            self._miss_timer = self.app.session.clock.call_later(
                _MISS_SECONDS, lambda: self.call_later(self._clear_misses)
            )

    def _stop_miss_timer(self) -> None:
        if self._miss_timer:
            self._miss_timer.cancel()

    def _clear_misses(self) -> None:
        self._misses = []
        self.update_view()

    def on_unmount(self) -> None:
        self._stop_miss_timer()

    def offers(self, verb: str) -> bool:
        return verb != "pass" or self.position.may_pass

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "stop":
                return Permission.PLAY in self.view.permissions and self.position.rules.turns is None
            case "odds":
                return (
                    Permission.CHANGE_OPTIONS in self.view.permissions
                    and self.view.config.choice(ODDS) != parameters[0]
                )
        return super().check_action(action, parameters)

    async def action_stop(self) -> None:
        await self.app.confirm(
            "Stop the game, with totals and no winner?", lambda: self.chair.game.play(STOP, self.view.revision)
        )

    def action_odds(self, value: str) -> None:
        self.chair.rules.choose(ODDS, value)

    def _penalty(self, number: int, seat: int) -> str:
        return counted(number, self.kit.unit(self.app.look, play_of(self.view).seats[seat].seat))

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
        return join(inked("  " if self.compact else "    "), (streak, cost))

    def chances_line(self) -> Line:
        calls = sorted((BLACK, RED), key=self.position.odds, reverse=True)
        return inked(" · ".join(f"{call.verb} {self.position.odds(call):.0%}" for call in calls), "dim")

    def shouts(self) -> tuple[Shout, ...]:
        position = self.position
        seat = position.to_act or 0
        return (
            Shout(self.large_name(seat), weight=2),
            Shout("pass or push?" if position.may_pass else "black or red?", "strong"),
            Shout(f"miss: {self._penalty(position.cost, seat)}", "warn"),
        )

    def spot(self, seat: int) -> Spot:
        spot, position = super().spot(seat), self.position
        if seat not in position.rules.guessers:
            return spot._replace(figure="", score=inked("deals", "dim"))
        unit = self._penalty(position.scores[seat], seat).removeprefix(spot.figure)
        tag = spot.tag or "deals" * (seat == position.turn.dealer)
        return spot._replace(tag=tag, score=spot.score + inked(unit, "dim"))

    def show_position(self) -> None:
        position = self.position
        last, names = position.last, position.players
        shake = 0 if (part := self.motion.of("miss")) is None else (-1, 1)[round(part * 5) % 2]
        card, right = (last.cards[0], isinstance(last, Right)) if last else (None, None)
        self.turned.value = TurnedValue(card, right, self._captions(), shake)
        misses = tuple(Miss(names[miss.seat], self._penalty(miss.cost, miss.seat)) for miss in self._misses)
        giver, owner = ("" if at is None else names[at] for at in (position.turn.giver, last.seat if last else None))
        self.stack.value = StackValue(position.stack, position.turn.inherited, giver, owner, misses)

    def _captions(self) -> tuple[Line, ...]:
        position, last = self.position, self.position.last
        said: Line = ()
        if last:
            verdict, ink = ("right!", "good") if isinstance(last, Right) else ("a miss", "warn")
            said = fit(inked(position.players[last.seat], ink), 10) + inked(f" said {call(last)}: {verdict}", ink)
        if self.view.config.choice(ODDS) == "off":
            left = inked(f"{counted(position.reds_left + position.blacks_left, 'card')} left", "dim")
            return (said or left,) if self.compact else (said, left)
        black = f"{position.blacks_left} black {position.odds(BLACK):.0%}"
        return said, inked(f"{black} · {position.reds_left} red {position.odds(RED):.0%}", "strong")
