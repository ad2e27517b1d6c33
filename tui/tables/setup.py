"""A table that is never started, so that the lobby can edit its seats as any table's are edited."""

from collections.abc import Callable

from tui.core.clock import Clock
from tui.tables.config import TableConfig
from tui.tables.policy import Policy
from tui.tables.table import Table
from tui.tables.view import Permission


class SetupPolicy(Policy):
    def permissions(self, player_id: str) -> set[Permission]:
        return {
            Permission.ARRANGE_SEATS,
            Permission.SEAT_PEOPLE,
            Permission.SEAT_BOTS,
            Permission.CHANGE_RULES,
            Permission.REMOVE,
        }


def setup_table(config: TableConfig, clock: Clock, *, keep: Callable[[TableConfig], None]) -> Table:
    """`keep` is given the config after each change."""
    table = Table(config, clock, on_change=lambda changed: keep(changed.config))
    table.policy = SetupPolicy(table)
    return table
