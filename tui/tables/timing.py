"""What happens at a table by itself, and when."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rules.game import IllegalMove, Seating
from rules.messages import Message, msg
from tui.core.clock import Timer
from tui.people.preferences import PACES
from tui.tables.config import Seat
from tui.tables.match import Match

if TYPE_CHECKING:
    from tui.tables.table import Table

# How many beats a finished round stays in view before a bot goes on.
_BEATS_BETWEEN_ROUNDS = 7


class Alarm(NamedTuple):
    seconds: float
    call: Callable[[], None]


class Timing:
    """It has the table's one timer. At a local table, that only ever makes a bot move."""

    def __init__(self, table: Table) -> None:
        self._table: Table = weakref.proxy(table)
        self._timer: Timer | None = None
        self._waiting_since = table.clock.now()

    def restart_wait(self) -> None:
        self._waiting_since = self._table.clock.now()

    def restart_absences(self) -> None:
        """Give those who are away their full time to come back. At a local table, nobody is away."""

    def set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._table.closed:
            return
        if alarm := self._next_alarm():
            self._timer = self._table.clock.call_later(alarm.seconds, alarm.call)

    @property
    def held_up(self) -> Message | None:
        """Why the game is not going on by itself, if it is not a present player's turn."""
        table = self._table
        if table.paused:
            return msg("The game is paused.")
        if table.evening.is_over:
            return msg("The night is over.")
        seat = table.seat_to_act
        if seat is None:
            return None
        if not table.config.seats:
            return msg("Everyone has left, so the game waits until someone sits down.")
        if seat.stand_in and table.current_match.game.passes_over:
            if not table.config.has(seat):
                return msg("Too few players are left, so the game waits until someone sits down.")
            return msg("The game cannot go on without {name}, until someone else sits down.", name=seat.name)
        if table.presence.resting:
            return msg("All the players are away, so the game waits for them.")
        if self._waits_for_the_absent(seat):
            return msg("Most of the players are away, so the game waits for them.")
        return None

    def would_go_on_without(self, index: int) -> bool:
        """Whether the game would go on if the seat to act, which has this index, were handed over."""
        table = self._table
        match = table.current_match
        seat = match.seats[index]
        if table.paused or seat.played_by_bot:
            return False
        if not match.game.passes_over:
            return not self._is_deserted(without=seat)
        try:
            after, _ = match.state.apply(Seating("leave", match.state.players[index]))
        except IllegalMove:
            return False
        if after.to_act is None:
            return True
        following = match.seats[after.to_act]
        return not following.stand_in and not self._waits_for_the_absent(following, without=seat)

    def _waits_for_the_absent(self, to_act: Seat, *, without: Seat | None = None) -> bool:
        needs_nobody_here = to_act.played_by_bot or not self._table.presence.is_here(to_act)
        return needs_nobody_here and self._is_deserted(without=without)

    @property
    def _people(self) -> list[Seat]:
        """The people in this game who still have a seat at the table."""
        return [seat for seat in self._table.seats if not seat.bot and self._table.config.has(seat)]

    def _is_deserted(self, *, without: Seat | None = None) -> bool:
        """Whether most of the people in this game are away, or would be without this one."""
        table = self._table
        match = table.current_match
        people = self._people
        away = [seat for seat in people if seat.stand_in or not table.presence.is_here(seat) or seat == without]
        if match.game.endless(match.state):
            return bool(people) and len(away) == len(people)
        # Someone alone may ask to watch a bot play their seat.
        if len(people) == 1:
            return False
        return len(away) > len(people) / 2

    def _next_alarm(self) -> Alarm | None:
        table = self._table
        seat = table.seat_to_act
        if seat is None or not seat.played_by_bot:
            return None
        if self.held_up or not table.policy.bots_may_move():
            return None
        pause = self._bot_pause(table.current_match)
        if pause is None:
            return None
        return Alarm(self._waiting_since + pause - table.clock.now(), table.play_bot)

    def _bot_pause(self, match: Match) -> float | None:
        # A finished round stays in view until a person has seen it.
        if match.game.between_rounds(match.state) and self._table.policy.own_seats(""):
            return None
        return self._paced_pause(match)

    def _paced_pause(self, match: Match) -> float:
        """The seconds that people need to take in what last happened, at this table's pace."""
        beat = PACES[self._table.pace]
        if match.game.between_rounds(match.state):
            return _BEATS_BETWEEN_ROUNDS * beat
        events = match.played[-1].events
        if not events:
            return beat
        return match.game.beats.get(events[-1].kind, 1) * beat
