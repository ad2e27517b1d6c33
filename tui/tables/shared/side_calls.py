"""Calls on the next card, by those who are not guessing. They are no part of the game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui.core.clock import Timer
from tui.tables.config import Seat
from tui.tables.saved import Relabel, with_seats
from tui.tables.view import SideCall, Stage

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

# A room calls all at once. To redraw every screen for each call would hold up the card, so the others see them in lots.
GATHERING_SECONDS = 0.2


def _by_caller(calls: tuple[SideCall, ...]) -> dict[str, SideCall]:
    return {call.caller.player_id: call for call in calls}


class SideCalls:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        # Each is by the caller's player id: the calls on the next card, and those on the one that was last turned.
        self._standing: dict[str, SideCall] = {}
        self._settled: dict[str, SideCall] = {}
        # How far the game had got when the first of the standing calls was made.
        self.made_after = 0
        self._gathering: Timer | None = None

    def may_call(self, player_id: str) -> bool:
        table = self._table
        guesser = table.seat_to_act
        if guesser is None or table.paused or table.current_match.game.guessing is None:
            return False
        # Nobody could tell whose call it was.
        shares_a_keyboard = any(seat.companion and seat.owner == player_id for seat in table.config.seats)
        return guesser.owner != player_id and not shares_a_keyboard

    def make(self, caller: Seat, verb: str) -> None:
        call = SideCall(caller, verb)
        if self._standing.get(caller.player_id) == call:
            return
        table = self._table
        if not self._standing:
            self.made_after = len(table.current_match.played)
        self._standing[caller.player_id] = call
        table.save_table()
        table.notify(caller.player_id)
        if self._gathering is None:
            self._gathering = table.clock.call_later(GATHERING_SECONDS, self._show_to_the_others)

    def _show_to_the_others(self) -> None:
        self._gathering = None
        self._table.announce()

    def _stop_gathering(self) -> None:
        if self._gathering:
            self._gathering.cancel()
            self._gathering = None

    def settle(self) -> bool:
        """Count the calls, if their card has turned. Returns whether there were any to count."""
        table = self._table
        match = table.current_match
        guessing = match.game.guessing
        if guessing is None:
            return False
        since = match.played[self.made_after :] if self._standing else match.played[-1:]
        for event in (event for played in since for event in played.events):
            if answer := guessing.answer(event):
                self._count(answer, guesser=match.seats[event.seat])
                return bool(self._settled)
        return False

    def _count(self, answer: str, *, guesser: Seat) -> None:
        # The turn may have reached someone since they called.
        self._standing.pop(guesser.owner, None)
        self._settled = {caller: call._replace(right=call.verb == answer) for caller, call in self._standing.items()}
        self._standing = {}
        self._stop_gathering()
        evening = self._table.evening
        for call in self._settled.values():
            evening.tonight = evening.tonight.with_call(call.caller, right=bool(call.right))

    def clear(self) -> None:
        self._standing = {}
        self._settled = {}
        self._stop_gathering()

    def on_show(self) -> tuple[SideCall, ...]:
        """Each caller's latest. The last card's stay until the next is about to turn."""
        table = self._table
        settled = {} if self._table.suspense.guess else self._settled
        guesser = table.seat_to_act.owner if table.seat_to_act else ""
        latest = settled | self._standing if table.stage == Stage.PLAYING else settled
        return tuple(call for caller, call in latest.items() if caller != guesser)

    def relabel(self, relabel: Relabel) -> None:
        self._standing = _by_caller(with_seats(self.standing, relabel))
        self._settled = _by_caller(with_seats(tuple(self._settled.values()), relabel))

    def forget(self, player_id: str) -> None:
        self._standing.pop(player_id, None)
        self._settled.pop(player_id, None)

    @property
    def standing(self) -> tuple[SideCall, ...]:
        return tuple(self._standing.values())

    def restore(self, standing: tuple[SideCall, ...], *, made_after: int) -> None:
        """A kill may have come between saving a card and counting the calls on it."""
        self._standing = _by_caller(standing)
        self.made_after = made_after
        if self._standing:
            self.settle()
