"""Tables that are never stored: a second try at a game, and practice."""

from typing import Any

from tui.core.clock import Clock
from tui.tables.config import Seat, TableConfig
from tui.tables.table import Table
from tui.tables.view import Permission


class UnratedTable(Table):
    def __init__(self, config: TableConfig, clock: Clock) -> None:
        super().__init__(config, None, clock)
        self._before = self.tonight

    def rights(self, player_id: str) -> set[Permission]:
        # Nothing has been stored, so even the last move can be taken back.
        return super().rights(player_id) | ({Permission.UNDO} if self._undoable else set())

    def particulars(self, player_id: str) -> dict[str, Any]:
        return {"label": "unrated"}

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        self._before = self.tonight
        super().begin(seed, seats)

    def undo(self) -> None:
        self.tonight = self._before
        super().undo()


class PracticeTable(UnratedTable):
    open_hands = True

    def rights(self, player_id: str) -> set[Permission]:
        return super().rights(player_id) | {Permission.HIDE_SUMS}

    def particulars(self, player_id: str) -> dict[str, Any]:
        return {"label": "practice", "teaching": True}
