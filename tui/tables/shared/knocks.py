"""People who say that a seat is theirs, and wait for someone at the table to agree."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tui.core.clock import Timer
from tui.tables.config import Seat

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

_PATIENCE_SECONDS = 60


class Knock(NamedTuple):
    knocker: object
    # Whom they say they are.
    seat: Seat
    # Told whether anyone agreed in time.
    answer: Callable[[bool], None]
    timer: Timer


class Knocks:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        # By whoever knocked, the earliest first.
        self._waiting: dict[object, Knock] = {}

    def has(self, knocker: object) -> bool:
        return knocker in self._waiting

    def first_for(self, player_id: str) -> Knock | None:
        """The host may answer any knock, and a guest one for a seat at their own keyboard."""
        for knock in self._waiting.values():
            is_keeper = knock.seat.companion and knock.seat.owner == player_id
            if is_keeper or player_id == self._table.host:
                return knock
        return None

    def add(self, knocker: object, seat: Seat, answer: Callable[[bool], None]) -> None:
        self.withdraw(knocker)
        timer = self._table.clock.call_later(_PATIENCE_SECONDS, partial(self._answer, knocker, agreed=False))
        self._waiting[knocker] = Knock(knocker, seat, answer, timer)
        self._table.announce()

    def withdraw(self, knocker: object) -> None:
        if knock := self._waiting.pop(knocker, None):
            knock.timer.cancel()
            self._table.announce()

    def agree(self, knock: Knock) -> None:
        self._answer(knock.knocker, agreed=True)

    def _answer(self, knocker: object, *, agreed: bool) -> None:
        knock = self._waiting[knocker]
        self.withdraw(knocker)
        knock.answer(agreed)
