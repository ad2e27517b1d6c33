"""Who is known at a shared table: those who were let in, muted or removed, and those who want a seat."""

from typing import NamedTuple

from tui.tables.config import Seat
from tui.tables.saved import Relabel, with_seats

# A table forgets all but this many of those who have come, or been removed.
_REMEMBERED = 200


class FormerSeat(NamedTuple):
    """A seat, and where it came in the table's order."""

    position: int
    seat: Seat


def _forget_oldest(people: dict[str, Seat]) -> None:
    while len(people) > _REMEMBERED:
        del people[next(iter(people))]


class Moderation:
    """Everyone is known by their player id."""

    def __init__(self) -> None:
        # Everyone who has been here, the latest last. While the table is locked, nobody else gets in.
        self.known: dict[str, Seat] = {}
        self.locked = False
        self.removed: dict[str, Seat] = {}
        # What each of the removed gets back if they are let in again: their own place, and their companions'.
        self.places: dict[str, tuple[FormerSeat, ...]] = {}
        self.muted: set[str] = set()
        # Watchers who want a seat, the first to ask first.
        self.asking: list[str] = []

    def meet(self, person: Seat) -> None:
        self.known.pop(person.player_id, None)
        self.known[person.player_id] = person
        _forget_oldest(self.known)

    def note_choices(self, seat: Seat) -> None:
        """Someone who gives up a seat and sits down again has the choices that they made in it."""
        if known := self.known.get(seat.player_id):
            self.known[seat.player_id] = known._replace(**seat.choices)

    def relabel(self, relabel: Relabel) -> None:
        """Becoming someone else lifts no removal or muting."""
        new_ids = {old: relabel(seat).player_id for old, seat in (self.known | self.removed).items()}
        self.known = {new_ids[old]: relabel(seat) for old, seat in self.known.items()}
        self.removed = {new_ids[old]: relabel(seat) for old, seat in self.removed.items()}
        self.places = {new_ids.get(old, old): with_seats(places, relabel) for old, places in self.places.items()}
        self.muted = {new_ids.get(old, old) for old in self.muted}
        self.asking = [player_id for player_id in self.asking if new_ids.get(player_id) == player_id]

    def forget(self, player_id: str) -> None:
        for people in (self.known, self.removed, self.places):
            people.pop(player_id, None)
        self.muted.discard(player_id)
        self.stop_asking(player_id)

    def ban(self, player_id: str) -> None:
        """They are no watcher while their connection ends, and have no place to be let back into."""
        self.known.pop(player_id, None)
        self.places.pop(player_id, None)
        self.stop_asking(player_id)

    def remove(self, person: Seat, *, places: tuple[FormerSeat, ...]) -> None:
        self.removed[person.player_id] = person
        _forget_oldest(self.removed)
        self.places[person.player_id] = places
        self.places = {player_id: kept for player_id, kept in self.places.items() if player_id in self.removed}
        self.stop_asking(person.player_id)

    def readmit(self, player_id: str) -> tuple[FormerSeat, ...]:
        """Returns the places that their removal emptied."""
        self.meet(self.removed.pop(player_id))
        return self.places.pop(player_id, ())

    def stop_asking(self, player_id: str) -> None:
        if player_id in self.asking:
            self.asking.remove(player_id)
