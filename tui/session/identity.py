"""Who a session's person is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from tui.players.person import Person
from tui.session.children import Children
from tui.tables.config import Seat
from tui.words.phrases import Text


class Door(Enum):
    """How someone has come, which decides what it is true to tell them."""

    TERMINAL = auto()
    BROWSER = auto()
    # A browser at a party.
    PARTY = auto()


class Claim(Struct, frozen=True):
    """A code that has proved right, and is not yet acted on."""

    code: str
    # Whose it is.
    name: str
    # Whether acting on it would leave a record or a seat behind, unless the two people are merged.
    leaves_record: bool


class Identity(ABC):
    def __init__(self, player: Person) -> None:
        self.player = player
        # Whether they must be asked for a name before anything else.
        self.needs_name = False
        # Why the name or code that they gave could not be taken.
        self.name_refusal: Text = ""
        # What a guest with no key needs to get their seat back.
        self.seat_code = ""
        self._greeting: Text = ""

    @property
    def door(self) -> Door:
        return Door.TERMINAL

    @property
    @abstractmethod
    def seat(self) -> Seat: ...

    @abstractmethod
    def person_in(self, seat: Seat) -> Person | None:
        """Whose seat it is, if that is someone whom this session speaks for."""

    @abstractmethod
    def rename(self, text: str) -> None:
        """Their history and preferences follow."""

    @property
    def code_to_note(self) -> str:
        """Their seat code, if it is they who must keep it."""
        return self.seat_code

    def take_greeting(self) -> Text:
        """What to say as the session begins. It is given only once."""
        greeting = self._greeting
        self._greeting = ""
        return greeting

    async def introduce(self, text: str) -> None:
        """Take a guest's name, or a code that says who they are."""
        raise NotImplementedError

    @property
    def may_be(self) -> list[Seat]:
        """Those who someone with no name yet may be, and whom a host could vouch for."""
        return []

    def knock(self, seat: Seat, answer: Callable[[str], None]) -> None:
        """Ask the host to agree that they are one of `may_be`. The answer is a link code, or empty if none came."""
        raise NotImplementedError

    async def check_code(self, text: str) -> Claim:
        """Find whose seat code or link code this is, or raise Refused."""
        raise NotImplementedError

    def use_code(self, code: str) -> None:
        """Become the person whose code `check_code` has passed."""
        raise NotImplementedError

    def merge_by_code(self, code: str) -> None:
        """Do as `use_code` does, and bring along all that the present person has."""
        raise NotImplementedError

    def link_code(self) -> tuple[str, int]:
        """Make a code that makes another device a guest's. Returns it, and the minutes that it lasts."""
        raise NotImplementedError

    @property
    def people(self) -> list[str]:
        """The names of those at this keyboard who have preferences of their own."""
        return []

    def speak_for(self, name: str | None) -> None:  # noqa: B027
        """Put that person's preferences in force; or with None, the first person's."""

    def owner_of(self, key: str) -> Person:
        """Whom this preference is kept with."""
        return self.player

    @property
    @abstractmethod
    def children(self) -> Children: ...

    @property
    def pupil(self) -> Seat:
        """Who does a game's exercises."""
        name = self.children.chosen
        return self.children.seat_of(name) if name else self.seat

    @property
    def page_token(self) -> str:
        """What a page keeps, to come back as the same person."""
        return self.seat_code

    @property
    def with_a_learner(self) -> bool:
        return self.seat.learner
