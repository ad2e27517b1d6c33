"""The shared screen's session. It runs the party's table, and goes nowhere else."""

from rules.messages import msg
from tui.party.table import SCREEN, Party
from tui.players.person import Person
from tui.serve.guest import Caller
from tui.serve.guest_lobby import GuestLobby
from tui.serve.owner import OwnerHistory, OwnerSession
from tui.serve.server import Server
from tui.store.games import Summary
from tui.tables.chair import Chair
from tui.tables.config import Seat
from tui.words.phrases import Text


class SharedScreenLobby(GuestLobby):
    # The session sets it.
    party: Party

    def first_chair(self) -> Chair:
        return self._chair_in(self.party)


class SharedScreenHistory(OwnerHistory):
    def page(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset, served=True)


class SharedScreenSession(OwnerSession):
    lobby: SharedScreenLobby
    lobby_type = SharedScreenLobby
    history_type = SharedScreenHistory

    def __init__(self, server: Server, party: Party, flags: dict[str, str]) -> None:
        super().__init__(
            Caller(address="", name=""),
            directory=server.directory,
            names=server.names,
            gate=server.gate,
            dismiss=lambda farewell: None,
            flags=flags,
        )
        self.lobby.party = party
        self.identity.needs_name = False
        # Stored games name it as the owner of the seats of those with no phone.
        self.identity.player = Person(SCREEN.name, SCREEN.person, holds_name=False)
        self._store.players.change_credentials(self.identity.player, ())

    def link_code_for(self, seat: Seat) -> str:
        """Make a link code for a guest whose browser has forgotten them."""
        return self._names.link_code(Person(seat.name, seat.person))

    @property
    def quit_warning(self) -> Text:
        if not self.lobby.party.table.config.seats:
            return ""
        return msg("Close the party? Run it again, and it carries on.")
