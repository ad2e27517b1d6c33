"""Storing a table's game, and catching up when another window has moved in it."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.match import Archive, Match, MovedElsewhere

if TYPE_CHECKING:
    from tui.tables.table import Table

# In mid-game, the time of the latest move is stored with the evening this often.
_TABLE_SAVE_SECONDS = 300


class Overtaken(Refused):
    """Another window moved first."""


class Saving:
    def __init__(self, table: Table, *, archive: Archive | None, on_change: Callable[[Table], None] | None) -> None:
        self._table: Table = weakref.proxy(table)
        self._archive = archive
        self._on_change = on_change
        self._table_saved_at = table.clock.now()

    @property
    def has_archive(self) -> bool:
        return self._archive is not None

    @property
    def table_is_due(self) -> bool:
        return self._table.clock.now() - self._table_saved_at > _TABLE_SAVE_SECONDS

    def save_table(self) -> None:
        """Have the table's owner store whatever has changed besides the game."""
        self._table_saved_at = self._table.clock.now()
        if self._on_change:
            self._on_change(self._table)

    def save_game(self) -> None:
        """Raises Overtaken, once the table has caught up."""
        match = self._table.match
        if self._archive is None or match is None:
            return
        try:
            self._archive.save(match)
        except MovedElsewhere:
            self._catch_up(self._archive, match)

    def _catch_up(self, archive: Archive, match: Match) -> None:
        try:
            stored = archive.load(match.id or 0)
        except Refused:
            stored = None
        if stored is None or stored.setup != match.setup:
            # The stored game is gone or spoilt, so this one carries on as a new one.
            match.stored = None
            archive.save(match)
            return
        table = self._table
        table.config = stored.config.seating(seat._replace(stand_in=False) for seat in stored.config.seats)
        table.resume(stored)
        table.log.append(msg("Caught up with another window"))
        table.announce()
        raise Overtaken(msg("another window moved first in this game: this is where it stands now"))
