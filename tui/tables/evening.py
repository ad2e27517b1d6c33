"""Keeping a table's tally up to date as its games are played."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from tui.tables.match import Match
from tui.tables.tonight import Tonight

if TYPE_CHECKING:
    from tui.tables.table import Table


class Evening:
    def __init__(self, table: Table) -> None:
        self._table: Table = weakref.proxy(table)
        # It leaves out the game under way.
        self.tonight = Tonight()
        self._cached = self.tonight
        self._cache_key: object = None

    def so_far(self) -> Tonight:
        """The tally with the scores of the game under way."""
        match = self._table.match
        tonight = self.tonight.at(self._table.clock.date(), match)
        if match is None or match.finished:
            return tonight
        # Every seat asks after every move.
        key = (tonight, match.id, match.seats, match.state)
        if key != self._cache_key:
            self._cache_key = key
            self._cached = tonight.counting(match)
        return self._cached

    def note_play(self) -> None:
        """Keep the evening alive, and count the game if it has just ended."""
        match = self._table.current_match
        self.tonight = self.tonight.with_play_at(self._table.clock.date(), match)
        if match.finished:
            self.tonight = self.tonight.counting(match)

    def keep_scores(self) -> None:
        """Add what has been scored in a game that will have no result."""
        self.tonight = self.tonight.keeping(self._table.current_match, self._table.clock.date())

    def include_earlier_games(self, match: Match) -> None:
        if match.earlier and not self.tonight.tallies:
            self.tonight = Tonight(played_at=match.updated).continuing(match)

    def forget_losing_runs(self) -> None:
        self.tonight = self.tonight.evened()

    def start_afresh(self) -> None:
        self.tonight = Tonight.afresh(self._table.match, self._table.clock.date())
        self._table.commit()
