"""Tables that are never stored: a second try at a game, and practice."""

from rules.messages import msg
from tui.core.clock import Clock
from tui.tables.config import TableConfig
from tui.tables.policy import Policy, ViewParts
from tui.tables.table import Table
from tui.tables.view import Permission


class UnratedPolicy(Policy):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._tally_before_game = table.evening.tonight

    def permissions(self, player_id: str) -> set[Permission]:
        permissions = super().permissions(player_id)
        # Nothing has been stored, so even the move that ended the game can be taken back.
        if self.table.can_undo:
            permissions.add(Permission.UNDO)
        return permissions

    def view_parts(self, player_id: str) -> ViewParts:
        return ViewParts(label=msg("unrated"))

    def prepare_game(self) -> None:
        self._tally_before_game = self.table.evening.tonight

    def undo(self) -> None:
        self.table.evening.tonight = self._tally_before_game
        super().undo()


class PracticePolicy(UnratedPolicy):
    @property
    def open_hands(self) -> bool:
        return True

    def permissions(self, player_id: str) -> set[Permission]:
        return super().permissions(player_id) | {Permission.HIDE_SUMS}

    def view_parts(self, player_id: str) -> ViewParts:
        return ViewParts(label=msg("practice"), teaching=True)


def unrated_table(config: TableConfig, clock: Clock) -> Table:
    table = Table(config, clock)
    table.policy = UnratedPolicy(table)
    return table


def practice_table(config: TableConfig, clock: Clock) -> Table:
    table = Table(config, clock)
    table.policy = PracticePolicy(table)
    return table
