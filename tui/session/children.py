"""The children who share one keyboard, one tablet or one connection. Each has their own progress."""

from abc import ABC, abstractmethod

from rules.names import name_key, parse_name
from tui.core.refusal import checked_by_the_rules
from tui.players.person import Person
from tui.store import Store
from tui.tables.config import Seat

# There is a picture for each.
MOST_CHILDREN = 8
# The keys of the notes that hold them, and the one whose turn it is.
CHILDREN = "children"
PUPIL = "pupil"


class Children(ABC):
    @property
    @abstractmethod
    def names(self) -> list[str]:
        """Each keeps their place in the list, and so their picture."""

    @property
    @abstractmethod
    def chosen(self) -> str:
        """The name of the one whose turn it is. It is empty until someone has been chosen."""

    @abstractmethod
    def choose(self, text: str) -> None:
        """A new name adds a child. Raises Refused."""

    @abstractmethod
    def seat_of(self, name: str) -> Seat: ...

    def place_of(self, name: str) -> int | None:
        keys = [name_key(other) for other in self.names]
        return keys.index(name_key(name)) if name_key(name) in keys else None


class KeyboardChildren(Children):
    """At one keyboard a name is a person, so only the list is kept here."""

    def __init__(self, store: Store, keyboard: Person) -> None:
        self._store = store
        self._keyboard = keyboard

    @property
    def names(self) -> list[str]:
        stored = self._keyboard.prefs.get(CHILDREN)
        names = [name for name in stored if isinstance(name, str)] if isinstance(stored, list) else []
        # An older version remembered only the last.
        last = self._keyboard.prefs.get(PUPIL)
        return [last] if not names and isinstance(last, str) else names

    @property
    def chosen(self) -> str:
        name = self._keyboard.prefs.get(PUPIL)
        return name if isinstance(name, str) else ""

    def choose(self, text: str) -> None:
        with checked_by_the_rules():
            name = parse_name(text)
        if self.place_of(name) is None:
            # When the list is full, the last place changes hands. Whoever had it keeps their progress.
            self._keep([*self.names[: MOST_CHILDREN - 1], name])
        self._store.players.remember(self._keyboard, PUPIL, name)

    def rename(self, old: str, new: str) -> None:
        if self.place_of(old) is not None:
            self._keep([new if name_key(name) == name_key(old) else name for name in self.names])
        if name_key(self.chosen) == name_key(old):
            self._store.players.remember(self._keyboard, PUPIL, new)

    def _keep(self, names: list[str]) -> None:
        self._store.players.remember(self._keyboard, CHILDREN, names)

    def seat_of(self, name: str) -> Seat:
        return Seat(name)
