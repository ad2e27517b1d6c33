"""The shared screen's stay. It runs the party's table, and goes nowhere else."""

from tui.party.table import SCREEN, PartyTable
from tui.players.person import Person
from tui.serve.guest import Caller, OwnerVisit
from tui.serve.server import Server
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.config import Seat


class ScreenVisit(OwnerVisit):
    def __init__(self, server: Server, table: PartyTable, flags: dict[str, str]) -> None:
        super().__init__(server.hall, server.names, server.gate, Caller("", ""), lambda farewell: None, flags)
        self._table, self._name_refusal = table, None
        # Stored games name it as the owner of the seats of those with no phone.
        self.player = Person(SCREEN.name, SCREEN.person, holds_name=False)
        self._store.players.change_credentials(self.player, ())

    def first_chair(self) -> Chair:
        return self._chair(self._table)

    def link_code_for(self, seat: Seat) -> str:
        """For a guest whose browser has forgotten them."""
        return self._names.link_code(Person(seat.name, seat.person))

    @property
    def quit_warning(self) -> str:
        return "Close the party? Run it again, and it carries on." if self._table.config.seats else ""

    def history(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset, served=True)
