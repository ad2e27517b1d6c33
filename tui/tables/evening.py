"""Keeping a table's tally up to date as its games are played."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from tui.tables.tonight import IDLE_SECONDS, Tonight

if TYPE_CHECKING:
    from tui.tables.table import Table


class Evening:
    def __init__(self, table: Table) -> None:
        self._table: Table = weakref.proxy(table)
        # It leaves out the game under way.
        self.tonight = Tonight()
        # When the night was ended, unless someone has played on since.
        self.ended_at: float | None = None
        self._cached = self.tonight
        self._cache_key: object = None

    @property
    def has_begun(self) -> bool:
        match = self._table.match
        return bool(self.so_far().tallies) and (match is None or bool(match.moves or self.tonight.tallies))

    @property
    def is_over(self) -> bool:
        """Whether the night has been ended. That lapses with its tally."""
        return self.ended_at is not None and self._table.clock.date() - self.ended_at < IDLE_SECONDS

    def end(self) -> None:
        """A game under way is left as it is."""
        table = self._table
        self.ended_at = table.clock.date()
        self.tonight = self.tonight.at(self.ended_at, table.match)._replace(played_at=self.ended_at)
        if table.match and not table.match.finished:
            self.tonight = self.tonight.with_highlights(table.match)
        table.next_revision()
        table.commit()

    def play_on(self) -> None:
        self.ended_at = None
        self._table.restart_absences()
        self._table.next_revision()
        self._table.commit()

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

    def forget_losing_runs(self) -> None:
        self.tonight = self.tonight.evened()

    def start_afresh(self) -> None:
        self.tonight = Tonight.afresh(self._table.match, self._table.clock.date())
        self._table.commit()
