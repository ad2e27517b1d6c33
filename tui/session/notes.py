"""What is kept about the person in a seat, such as their handicap or their progress."""

from typing import Any

from tui.session.identity import Identity
from tui.store import Store
from tui.tables.config import Seat


class Notes:
    """Nothing is read or kept for someone whom the session does not speak for."""

    def __init__(self, store: Store, identity: Identity) -> None:
        self._store = store
        self._identity = identity

    def get(self, seat: Seat, key: str) -> Any:
        """The notes may have been stored by any version, so check them."""
        person = self._identity.person_in(seat)
        return person.prefs.get(key) if person else None

    def keep(self, seat: Seat, key: str, notes: object) -> None:
        if person := self._identity.person_in(seat):
            self._store.players.remember(person, key, notes)

    def as_known(self, seat: Seat) -> Seat:
        """The seat with what its person chose before."""
        person = self._identity.person_in(seat)
        return seat.as_in(person.prefs) if person else seat

    def note_choices(self, seat: Seat) -> None:
        for key, value in seat.choices.items():
            known = self.get(seat, key)
            both_unset = not known and not value
            if known != value and not both_unset:
                self.keep(seat, key, value)
