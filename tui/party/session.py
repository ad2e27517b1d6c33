"""The shared screen's session. It runs the party's table, and goes nowhere else."""

from rules.messages import msg
from tui.core.refusal import Refused
from tui.party.table import SCREEN, Party
from tui.players.person import Person
from tui.serve.guest import Caller
from tui.serve.guest_lobby import GuestLobby
from tui.serve.owner import OwnerHistory, OwnerSession
from tui.serve.room_merging import knows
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
        # The owner may have merged people since the party last ran, and the table must know before anyone sits at it.
        server.names.catch_up()
        self.lobby.party = party
        self.knocks = server.directory.knocks
        self.identity.needs_name = False
        # Stored games name it as the owner of the seats of those with no phone.
        self.identity.player = Person(SCREEN.name, SCREEN.person, holds_name=False)
        self._store.players.change_credentials(self.identity.player, ())

    def link_code_for(self, seat: Seat) -> str:
        """Make a link code for a guest whose browser has forgotten them."""
        return self._names.links.make(Person(seat.name, seat.person))

    def guest_called(self, name: str) -> Seat:
        """Finds a guest who may have left. Tonight's comes first, and then one with a record from another evening."""
        players = self._store.players
        namesakes = players.namesakes(name)
        if not namesakes:
            raise Refused(msg("no guest is called {name}", name=name))
        party = self.lobby.party
        guest = max(namesakes, key=lambda person: (knows(party, person.player_id), players.has_record(person)))
        return Seat(guest.name, person=guest.id)

    @property
    def quit_warning(self) -> Text:
        table = self.lobby.party.table
        if not table.config.seats or table.evening.is_over:
            return ""
        return msg("Close the party? Run it again, and it carries on.")
