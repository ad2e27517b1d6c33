"""How long a shared table waits for someone before it goes on without them."""

from __future__ import annotations

from functools import partial
from math import ceil, inf
from typing import TYPE_CHECKING

from tui.tables.config import CLOCK, Seat
from tui.tables.evening import IDLE_SECONDS
from tui.tables.view import ClockView, Stage
from tui.tables.waiting import Alarm, bot_alarm, goes_on_unwatched, held_up, is_deserted, people_in_game

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

# The turn clock is shown in steps of this, and the last of them is a warning.
TICK_SECONDS = 10
ABSENCE_SECONDS = 30
# After this long, any player may go on without whoever keeps them waiting.
PATIENCE_SECONDS = 120
# With only bots playing, an endless game at instant pace would take the whole server.
_LEAST_ENDLESS_PAUSE = 0.25
# A timer may ring this much too early.
_TIMER_SLACK = 0.01


class TurnClock:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._left_at: dict[str, float] = {}
        # No absence counts from earlier than this.
        self._absences_from = table.clock.now()

    def restart_absences(self) -> None:
        self._absences_from = self._table.clock.now()

    def note_departure(self, player_id: str) -> None:
        players = self._table.players
        self._left_at = {other: moment for other, moment in self._left_at.items() if other in players}
        self._left_at[player_id] = self._table.clock.now()

    @property
    def patience_is_over(self) -> bool:
        return self._waited >= PATIENCE_SECONDS

    def may_go_on_without(self, seat: Seat) -> bool:
        """Whether any player may choose to, while it is this seat's turn."""
        is_missed = self._table.waits_for_people and not self._table.is_here(seat)
        return self.patience_is_over or (is_missed and self._waited >= self._left_after(seat) + ABSENCE_SECONDS)

    def _left_after(self, seat: Seat) -> float:
        """How far into their turn they last dropped off. Thinking must not use up the time to come back."""
        return max(0.0, self._left_at.get(seat.owner, -inf) - self._table.waiting_since)

    def view(self) -> ClockView:
        seconds_left = self._seconds_left()
        shown = None
        if seconds_left is not None:
            shown = ceil(seconds_left / TICK_SECONDS) * TICK_SECONDS
        untimed = self._table.config.choice(CLOCK) == "off"
        slow = untimed and self._table.stage == Stage.PLAYING and self._waited >= ABSENCE_SECONDS
        return ClockView(seconds_left=shown, slow=slow)

    @property
    def _waited(self) -> float:
        return self._table.clock.now() - self._table.waiting_since + _TIMER_SLACK

    def _seconds_left(self) -> float | None:
        """It is None while the turn clock is not running."""
        table = self._table
        seat = table.seat_to_act
        limit = table.config.choice(CLOCK)
        if seat is None or table.paused or table.evening.is_over or not limit.isdigit():
            return None
        if seat.played_by_bot or not table.is_here(seat):
            return None
        keeps_nobody_waiting = len(people_in_game(table)) == 1 or is_deserted(table, without=seat)
        if keeps_nobody_waiting:
            return None
        return max(0.0, int(limit) - self._waited)

    def alarm(self) -> Alarm | None:
        table = self._table
        seat = table.seat_to_act
        if table.abandoned:
            # Whoever opened it may only have been cut off.
            return Alarm(ABSENCE_SECONDS, table.close)
        if seat is None:
            if table.listeners:
                return self._announce_after(PATIENCE_SECONDS)
            return Alarm(IDLE_SECONDS, self._table.close)
        if table.resting and not (seat.played_by_bot and goes_on_unwatched(table)):
            return None
        if held_up(table):
            return self._announce_after(PATIENCE_SECONDS)
        if seat.played_by_bot:
            match = table.current_match
            return bot_alarm(table, least_pause=_LEAST_ENDLESS_PAUSE if match.game.endless(match.state) else 0)
        return self._alarm_for_person(seat)

    def _alarm_for_person(self, seat: Seat) -> Alarm | None:
        table = self._table
        go_on_without_them = partial(table.hand_over, seat.player_id, stand_in=True)
        if not table.is_here(seat) and not table.waits_for_people:
            away_since = max(self._left_at.get(seat.owner, self._absences_from), self._absences_from)
            until_absent = away_since + ABSENCE_SECONDS - table.clock.now()
            out_of_patience = self._announce_after(PATIENCE_SECONDS)
            if out_of_patience and out_of_patience.seconds < until_absent:
                return out_of_patience
            return Alarm(until_absent, go_on_without_them)
        seconds_left = self._seconds_left()
        if seconds_left is None:
            return self._announce_after(ABSENCE_SECONDS, self._left_after(seat) + ABSENCE_SECONDS, PATIENCE_SECONDS)
        if seconds_left <= TICK_SECONDS:
            return Alarm(seconds_left, go_on_without_them)
        until_tick = seconds_left % TICK_SECONDS or TICK_SECONDS
        return Alarm(until_tick + _TIMER_SLACK, table.announce)

    def _announce_after(self, *waits: float) -> Alarm | None:
        """People's permissions, and what they are told, change when they have waited this long."""
        for wait in sorted(waits):
            if wait > self._waited:
                return Alarm(wait - self._waited + _TIMER_SLACK, self._table.announce)
        return None
