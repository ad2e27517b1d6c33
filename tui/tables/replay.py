"""A game that has been played, wound to any of its moves."""

from collections import deque
from typing import Any

from tui.core.clock import Clock
from tui.core.slices import in_slices
from tui.tables.match import Match
from tui.tables.table import Alarm, Table
from tui.tables.view import LOG_LENGTH, Permission, Upcoming

# Every state of a long game would be megabytes for each guest who opens it.
_MOVES_BETWEEN_BOOKMARKS = 50


class ReplayTable(Table):
    open_hands = True

    def __init__(self, whole: Match, clock: Clock) -> None:
        super().__init__(whole.config, None, clock)
        self._whole, self._at = whole, 0
        self._upcoming: Upcoming | None = None
        self.resume(shown := Match(whole.setup, whole.seats))
        self._bookmarks = [shown.state]
        self.wind(0)

    @classmethod
    async def of(cls, whole: Match, clock: Clock) -> "ReplayTable":
        """One whose bookmarks are all made, so that no jump holds up other guests."""
        table = cls(whole, clock)
        await in_slices(map(table._bookmark, range(len(whole.moves) // _MOVES_BETWEEN_BOOKMARKS + 1)))
        return table

    def _bookmark(self, number: int) -> None:
        while len(self._bookmarks) <= number:
            state, first = self._bookmarks[-1], (len(self._bookmarks) - 1) * _MOVES_BETWEEN_BOOKMARKS
            for move in self._whole.moves[first : first + _MOVES_BETWEEN_BOOKMARKS]:
                state, _ = state.apply(move)
            self._bookmarks.append(state)

    def wind(self, by: int) -> None:
        assert self.match
        whole = self._whole
        at = self._at = max(0, min(self._at + by, len(whole.moves)))
        number, beyond = divmod(at, _MOVES_BETWEEN_BOOKMARKS)
        self._bookmark(number)
        state = self._bookmarks[number]
        for move in whole.moves[at - beyond : at]:
            state, _ = state.apply(move)
        self.match.state = state
        recent = whole.played[max(0, at - LOG_LENGTH) : at + 1]
        self.log = deque((event for played in recent for event in played.events), LOG_LENGTH)
        self._upcoming = Upcoming(whole.moves[at], whole.verdict(state, at)) if at < len(whole.moves) else None
        self._next_step()
        self.announce()

    def whole_game(self) -> Match:
        return self._whole

    def held_by(self, player_id: str) -> tuple[int, ...]:
        return ()

    def rights(self, player_id: str) -> set[Permission]:
        return {Permission.SEEK, Permission.STUDY}

    def particulars(self, player_id: str) -> dict[str, Any]:
        return {
            "label": f"move {self._at} of {len(self._whole.moves)}",
            "upcoming": self._upcoming,
            "moves_made": self._at,
        }

    def _next_alarm(self) -> Alarm | None:
        return None
