"""Who is known at a shared table: those who were let in, muted or removed, and those who want a seat."""

from collections.abc import Callable
from typing import NamedTuple

from tui.tables.config import Seat

# A table forgets all but this many of those who have come, or been removed.
_REMEMBERED = 200


class Place(NamedTuple):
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
        self.places: dict[str, list[Place]] = {}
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

    def rename(self, player_id: str, name: str) -> None:
        for people in (self.known, self.removed):
            if player_id in people:
                people[player_id] = people[player_id]._replace(name=name)
        places = self.places.get(player_id, [])
        for index, place in enumerate(places):
            if place.seat.player_id == player_id:
                places[index] = place._replace(seat=place.seat._replace(name=name))

    def remove(self, person: Seat, *, places: list[Place]) -> None:
        self.removed[person.player_id] = person
        _forget_oldest(self.removed)
        self.places[person.player_id] = places
        self.places = {player_id: kept for player_id, kept in self.places.items() if player_id in self.removed}
        self.stop_asking(person.player_id)

    def readmit(self, player_id: str) -> list[Place]:
        """Returns the places that their removal emptied."""
        self.meet(self.removed.pop(player_id))
        return self.places.pop(player_id, [])

    def move_places(self, source_id: str, target_id: str, *, moved: Callable[[Seat], Seat]) -> None:
        """Pass on what a removed person would get back, when they are merged into another."""
        places = self.places.pop(source_id, [])
        if places and target_id in self.removed:
            self.places.setdefault(target_id, [place._replace(seat=moved(place.seat)) for place in places])

    def stop_asking(self, player_id: str) -> None:
        if player_id in self.asking:
            self.asking.remove(player_id)
