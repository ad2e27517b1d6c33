"""Who is looking at a table just now."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from tui.tables.config import Display, Seat

if TYPE_CHECKING:
    from tui.tables.table import Table

OnChange = Callable[[], None]


class Presence:
    """At one keyboard, every seat counts as here."""

    def __init__(self, table: Table) -> None:
        self._table: Table = weakref.proxy(table)
        # How to tell each person of a change, by their player id.
        self.listeners: dict[str, OnChange] = {}
        # Those whose windows are too small to play in.
        self.small_windows: set[str] = set()
        # What those who do not read English read.
        self.languages: dict[str, str] = {}

    @property
    def resting(self) -> bool:
        """Whether the table has nobody to play for, so that its bots and clocks stop."""
        return not self.listeners

    def is_here(self, seat: Seat) -> bool:
        return True

    def can_be_dealt_in(self, seat: Seat) -> bool:
        return True

    def is_asleep(self, seat: Seat) -> bool:
        return False

    def arrive(self, viewer: Seat | Display, on_change: OnChange) -> None:
        if self.resting:
            self._table.timing.restart_wait()
        self.listeners[viewer.player_id] = on_change
        self._table.announce()

    def depart(self, player_id: str) -> None:
        del self.listeners[player_id]
        self._table.announce()

    def notify(self, player_id: str) -> None:
        self.listeners[player_id]()

    def notify_all(self) -> None:
        for on_change in list(self.listeners.values()):
            on_change()
