"""Tables that are never stored: a second try at a game, and practice."""

from typing import Any

from tui.clock import Clock
from tui.tables.plan import Plan, Seat
from tui.tables.table import Table
from tui.tables.view import May


class UnratedTable(Table):
    def __init__(self, plan: Plan, clock: Clock) -> None:
        super().__init__(plan, None, clock)
        self._before = self.tonight

    def rights(self, who: str) -> set[May]:
        # Nothing has been stored, so even the last move can be taken back.
        return super().rights(who) | ({May.UNDO} if self._undoable else set())

    def particulars(self, who: str) -> dict[str, Any]:
        return {"label": "unrated"}

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        self._before = self.tonight
        super().begin(seed, seats)

    def undo(self) -> None:
        self.tonight = self._before
        super().undo()


class PracticeTable(UnratedTable):
    open_hands = True

    def rights(self, who: str) -> set[May]:
        return super().rights(who) | {May.HIDE_SUMS}

    def particulars(self, who: str) -> dict[str, Any]:
        return {"label": "practice", "teaching": True}
