"""A table with open hands and undo. It is never stored."""

from typing import Any

from rules.game import Move
from tui.clock import Clock
from tui.tables.plan import Plan
from tui.tables.table import Table
from tui.tables.view import May


class PracticeTable(Table):
    open_hands = True

    def __init__(self, plan: Plan, clock: Clock) -> None:
        super().__init__(plan, None, clock)
        # Where in the game each move by a person came.
        self._undoable: list[int] = []

    def rights(self, who: str) -> set[May]:
        return super().rights(who) | {May.HIDE_SUMS} | ({May.UNDO} if self._undoable else set())

    def particulars(self, who: str) -> dict[str, Any]:
        return {"label": "practice", "teaching": True}

    def begin(self, seed: str | None = None) -> None:
        self._undoable.clear()
        super().begin(seed)

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        assert self.match
        super().play(move, by_bot=by_bot)
        if not by_bot:
            self._undoable.append(len(self.match.moves) - 1)

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' answers to it."""
        assert self.match
        self.resume(self.match.up_to(self._undoable.pop()))
        self.announce()
