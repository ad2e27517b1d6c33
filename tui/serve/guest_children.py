"""A guest's children. Each is a person who holds no name on the server, so two families can each have a Mia."""

from rules.messages import msg
from rules.names import name_key, parse_name
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players.person import GUARDIAN, Person, new_guest
from tui.session.children import CHILDREN, MOST_CHILDREN, PUPIL, Children
from tui.store import Store
from tui.tables.config import Seat


def children_ids(prefs: dict[str, object]) -> list[int]:
    stored = prefs.get(CHILDREN)
    return [number for number in stored if isinstance(number, int)] if isinstance(stored, list) else []


class GuestChildren(Children):
    def __init__(self, store: Store, guardian: Person) -> None:
        self._store = store
        self.guardian = guardian
        self._people: list[Person] = []
        # What they were read for: the list of ids, and the store's version.
        self._read_for: object = None

    @property
    def people(self) -> list[Person]:
        """The owner may rename or merge any of them meanwhile."""
        ids = children_ids(self.guardian.prefs)
        if not ids:
            return []
        wanted = (ids, self._store.players.version())
        if wanted != self._read_for:
            merged = self._store.merges.every()
            found = (self._store.players.by_id(number) for number in dict.fromkeys(merged.get(id, id) for id in ids))
            self._people = [child for child in found if child and child.id != self.guardian.id]
            self._read_for = wanted
        return self._people

    def called(self, name: str) -> Person | None:
        return next((child for child in self.people if name_key(child.name) == name_key(name)), None)

    @property
    def names(self) -> list[str]:
        """A guest who has done Sums, has asked to, or has no child to do them, is the last of them."""
        names = [child.name for child in self.people]
        guardian = self.guardian
        if not names or guardian.prefs.get("sums") or self._chosen_id == guardian.id:
            names.append(guardian.name)
        return names

    @property
    def _chosen_id(self) -> object:
        return self.guardian.prefs.get(PUPIL)

    @property
    def chosen(self) -> str:
        return next((person.name for person in (*self.people, self.guardian) if person.id == self._chosen_id), "")

    def choose(self, text: str) -> None:
        with checked_by_the_rules():
            name = parse_name(text)
        is_own = name_key(name) == name_key(self.guardian.name)
        person = self.guardian if is_own else self.called(name) or self._add(name)
        self._store.players.remember(self.guardian, PUPIL, person.id)

    def _add(self, name: str) -> Person:
        if len(self.people) >= MOST_CHILDREN - 1:
            raise Refused(msg("one device has room for {limit} children", limit=MOST_CHILDREN - 1))
        child = new_guest(name)
        child.holds_name = False
        self._store.players.remember(child, GUARDIAN, self.guardian.id)
        self._store.players.remember(self.guardian, CHILDREN, [*children_ids(self.guardian.prefs), child.id])
        return child

    def seat_of(self, name: str) -> Seat:
        return Seat(name, person=self.guardian.id, companion=name_key(name) != name_key(self.guardian.name))
