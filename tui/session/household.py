"""The people who share one keyboard or one phone. Some of them are children, who each have a picture."""

from itertools import count

from rules.messages import msg
from rules.names import name_key, parse_name
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people.person import KEYBOARD, Person, PersonId, new_person
from tui.store import Store

# There are this many pictures.
MOST_CHILDREN = 8
# A guest can make no more people than this.
_MOST_WITH_A_GUEST = 100
# The keeper's preference that holds the id of the child whose turn it is.
_CHOSEN = "child"


class Household:
    """A guest's people hold no names on the server, so two families can each have a Mia."""

    def __init__(self, store: Store, keeper: Person) -> None:
        self._store = store
        self._people = store.people
        self.keeper = keeper

    @property
    def _is_a_guests(self) -> bool:
        return self.keeper.id != KEYBOARD

    def has(self, person: Person) -> bool:
        return person is self.keeper or person.id in self.keeper.household

    def find(self, name: str) -> Person | None:
        """Whom a name that was typed here means."""
        if self._is_a_guests and name_key(name) == name_key(self.keeper.name):
            return self.keeper
        return next(filter(self.has, self._people.called(name, needed=False)), None)

    def called(self, text: str) -> Person:
        """As `find`, but a new name makes a new person. Raises Refused."""
        with checked_by_the_rules():
            name = parse_name(text)
        if person := self.find(name):
            return person
        if self._is_a_guests and len(self.keeper.household) >= _MOST_WITH_A_GUEST:
            raise Refused(msg("one device has room for {limit} people", limit=_MOST_WITH_A_GUEST))
        person = new_person(name)
        self._people.house(self.keeper, person)
        return person

    def to_erase(self, name: str) -> list[Person]:
        """Whom a name that was typed here means, and those who would go with them. Raises Refused."""
        person = self.find(name)
        if person is None:
            raise Refused(msg("that is neither your name nor that of a child of yours"))
        if self._is_a_guests and person is not self.keeper and person.credentials_of("key", "code"):
            raise Refused(msg("{name} has their own way in here, and can erase themselves", name=person.name))
        return [person, *self._store.goes_with(person)]

    # Children.

    @property
    def children(self) -> list[Person]:
        """In the order of their pictures."""
        pictured = sorted((picture, id) for id, picture in self.keeper.household.items() if picture is not None)
        return list(filter(None, (self._people.by_id(person_id) for _, person_id in pictured)))

    @property
    def pupils(self) -> list[Person]:
        """Those who may do Sums here. A guest who has done them, has asked to, or has no child, is the last."""
        children = self.children
        keeper = self.keeper
        if self._is_a_guests and (not children or self.chosen is keeper or self._store.sums.of(keeper)):
            return [*children, keeper]
        return children

    @property
    def chosen(self) -> Person | None:
        """The child whose turn it is."""
        person_id = self.keeper.prefs.get(_CHOSEN)
        person = self._people.by_id(PersonId(person_id)) if isinstance(person_id, int) else None
        return person if person and self.has(person) else None

    def picture_of(self, person: Person) -> int | None:
        if person is self.keeper:
            return self._free_picture() if person in self.pupils else None
        return self.keeper.household.get(person.id)

    def _free_picture(self) -> int:
        taken = set(self.keeper.household.values())
        return next(picture for picture in count() if picture not in taken)

    def child_called(self, text: str) -> Person:
        """A new name adds a child. Raises Refused."""
        known = self.find(text)
        if known and (known is self.keeper or known in self.children):
            return known
        # A guest needs one of the pictures for themselves.
        if self._is_a_guests and len(self.children) >= MOST_CHILDREN - 1:
            raise Refused(msg("one device has room for {limit} children", limit=MOST_CHILDREN - 1))
        child = self.called(text)
        if len(self.children) >= MOST_CHILDREN:
            # The last picture changes hands. Whoever had it keeps their progress.
            self._people.house(self.keeper, self.children[-1])
        self._people.house(self.keeper, child, picture=self._free_picture())
        return child

    def choose(self, child: Person) -> None:
        self._people.remember(self.keeper, _CHOSEN, child.id)
