"""A table whose players are all in one room."""

from typing import Any

from tui.refusal import Refused
from tui.tables.match import Match
from tui.tables.plan import Seat
from tui.tables.shared import SharedTable
from tui.tables.view import May, Person, Place

# The shared screen is a person with no name and no seat. No other has a negative id.
SCREEN = Seat("", person=-1)


class PartyTable(SharedTable):
    """The shared screen is its host. A phone that has dropped off is asleep, and its owner is still here."""

    # The port that the phones know.
    port = 0

    def _sits_out(self, seat: Seat) -> bool:
        """Someone with no phone has nowhere to keep a hand."""
        return seat.owner == SCREEN.who and self.plan.game.hidden_hands

    def is_here(self, seat: Seat) -> bool:
        return not self._sits_out(seat)

    @property
    def _all_ready(self) -> bool:
        return self.ready >= set(self.players)

    @property
    def _abandoned(self) -> bool:
        return False

    def rights(self, who: str) -> set[May]:
        rights = super().rights(who)
        if who != SCREEN.who:
            return rights
        seats_people = set() if self.plan.game.hidden_hands else {May.SEAT_PEOPLE}
        return (rights - {May.SIT_DOWN, May.CHAT}) | seats_people

    def places(self) -> tuple[Place, ...]:
        return tuple(
            place._replace(asleep=not (place.seat.played_by_bot or place.seat.owner in self.present))
            for place in super().places()
        )

    def people(self, who: str) -> tuple[Person, ...]:
        return tuple(person for person in super().people(who) if person.seat.who != SCREEN.who)

    def particulars(self, who: str) -> dict[str, Any]:
        address = self._hosting.invitation(self.code).removeprefix("http://")
        own = {"label": address, "for_all": True} if who == SCREEN.who else {}
        return super().particulars(who) | {"stays": who in (SCREEN.who, *self.players)} | own

    def sit(self, seat: Seat) -> None:
        """Someone who has fetched a phone no longer needs the shared keyboard."""
        for other in self.plan.seats if not (seat.bot or seat.companion) else ():
            if other.owner == SCREEN.who and other.name_key == seat.name_key:
                self.unseat(other.who, "has a phone now")
        super().sit(seat)

    def depart(self, who: str) -> None:
        was_ready = who in self.ready
        super().depart(who)
        if was_ready:
            self.ready.add(who)
            self.announce()

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        if not (seats := tuple(filter(self.is_here, self.plan.seats))):
            raise Refused(f"nobody is here yet{' with a phone' * bool(self.plan.seats)}")
        super().begin(seed, seats)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"port": self.port}

    def restore(self, data: dict[str, Any], match: Match | None) -> None:
        self.port = int(data.get("port", 0))
        super().restore(data, match)
