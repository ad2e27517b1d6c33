"""Who is known at a shared table: those who were let in, muted or removed, and those who want a seat."""

from tui.tables.config import Seat

# A table forgets all but this many of those who have come, or been removed.
_REMEMBERED = 200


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
        # Those of the removed who get a seat back if they are let in again.
        self.had_seats: set[str] = set()
        self.muted: set[str] = set()
        # Watchers who want a seat, the first to ask first.
        self.asking: list[str] = []

    def meet(self, person: Seat) -> None:
        self.known.pop(person.player_id, None)
        self.known[person.player_id] = person
        _forget_oldest(self.known)

    def remove(self, person: Seat, *, had_seat: bool) -> None:
        self.removed[person.player_id] = person
        _forget_oldest(self.removed)
        if had_seat:
            self.had_seats.add(person.player_id)
        else:
            self.had_seats.discard(person.player_id)
        self.had_seats.intersection_update(self.removed)
        self.stop_asking(person.player_id)

    def stop_asking(self, player_id: str) -> None:
        if player_id in self.asking:
            self.asking.remove(player_id)
