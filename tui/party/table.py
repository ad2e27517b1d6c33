"""A table whose players are all in one room."""

from typing import Any

from tui.core.refusal import Refused
from tui.tables.config import Seat
from tui.tables.match import Match
from tui.tables.shared import SharedTable
from tui.tables.view import Member, Permission, Place

# The shared screen is a person with no name and no seat. No other has a negative id.
SCREEN = Seat("", person=-1)


class PartyTable(SharedTable):
    """The shared screen is its host. A phone that has dropped off is asleep, and its owner is still here."""

    # The port that the phones know.
    port = 0

    def _sits_out(self, seat: Seat) -> bool:
        """Someone with no phone has nowhere to keep a hand."""
        return seat.owner == SCREEN.player_id and self.config.game.hidden_hands

    def is_here(self, seat: Seat) -> bool:
        return not self._sits_out(seat)

    @property
    def _all_ready(self) -> bool:
        return self.ready >= set(self.players)

    @property
    def _abandoned(self) -> bool:
        return False

    def rights(self, player_id: str) -> set[Permission]:
        rights = super().rights(player_id)
        if player_id != SCREEN.player_id:
            return rights
        seats_people = set() if self.config.game.hidden_hands else {Permission.SEAT_PEOPLE}
        return (rights - {Permission.SIT_DOWN, Permission.CHAT}) | seats_people

    def places(self) -> tuple[Place, ...]:
        return tuple(
            place._replace(asleep=not (place.seat.played_by_bot or place.seat.owner in self.present))
            for place in super().places()
        )

    def people(self, player_id: str) -> tuple[Member, ...]:
        return tuple(person for person in super().people(player_id) if person.seat.player_id != SCREEN.player_id)

    def particulars(self, player_id: str) -> dict[str, Any]:
        address = self._hosting.invitation(self.code).removeprefix("http://")
        own = {"label": address, "for_all": True} if player_id == SCREEN.player_id else {}
        return super().particulars(player_id) | {"stays": player_id in (SCREEN.player_id, *self.players)} | own

    def sit(self, seat: Seat) -> None:
        """Someone who has fetched a phone no longer needs the shared keyboard."""
        for other in self.config.seats if not (seat.bot or seat.companion) else ():
            if other.owner == SCREEN.player_id and other.name_key == seat.name_key:
                self.unseat(other.player_id, "has a phone now")
        super().sit(seat)

    def depart(self, player_id: str) -> None:
        was_ready = player_id in self.ready
        super().depart(player_id)
        if was_ready:
            self.ready.add(player_id)
            self.announce()

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        if not (seats := tuple(filter(self.is_here, self.config.seats))):
            raise Refused(f"nobody is here yet{' with a phone' * bool(self.config.seats)}")
        super().begin(seed, seats)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"port": self.port}

    def restore(self, data: dict[str, Any], match: Match | None) -> None:
        self.port = int(data.get("port", 0))
        super().restore(data, match)
