"""Signs that people make at a shared table. Each shows for a moment, and none is stored."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.bucket import Bucket
from tui.core.clock import Timer
from tui.core.refusal import Refused
from tui.words.phrases import REACTIONS, Mark

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

SHOWN_SECONDS = 3


def reaction_allowance() -> Bucket:
    return Bucket(rate=0.5, burst=4)


class Reactions:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        # Both are by player id.
        self.on_show: dict[str, Mark] = {}
        self._timers: dict[str, Timer] = {}

    def add(self, player_id: str, reaction: Mark, *, allowance: Bucket) -> None:
        table = self._table
        if reaction not in REACTIONS:
            raise Refused(msg("that is no reaction"))
        if not allowance.take(table.clock.now()):
            raise Refused(msg("that is too many reactions at once: wait a moment"))
        self.remove(player_id)
        self.on_show[player_id] = reaction
        self._timers[player_id] = table.clock.call_later(SHOWN_SECONDS, partial(self._expire, player_id))
        table.announce()

    def remove(self, player_id: str) -> None:
        if player_id in self.on_show:
            del self.on_show[player_id]
            self._timers.pop(player_id).cancel()

    def _expire(self, player_id: str) -> None:
        self.remove(player_id)
        self._table.announce()
