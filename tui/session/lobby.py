"""The games and tables that a session can start or go back to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.game import Game, Setting
from tui.tables.config import TableConfig
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.tables.chair import Chair


class Offer(Enum):
    """What a lobby has besides playing and learning."""

    SEATS = auto()
    FRIENDS = auto()
    DISCARD = auto()
    BRING_BACK = auto()


class EntryAction(Enum):
    """What opening an entry does."""

    CARRY_ON = auto()
    GO_BACK = auto()
    JOIN = auto()
    WATCH = auto()


class Entry(Struct, frozen=True):
    """A game or a table in the lobby's list."""

    key: str
    config: TableConfig
    action: EntryAction
    state: Text
    own: bool
    # Whether the lobby should open with it highlighted.
    suggested: bool
    code: str = ""
    scores: Sequence[int] = ()


class Lobby(ABC):
    """A method that returns a chair gives one that has not yet arrived, or raises Refused."""

    # What the rules form offers besides a game's own choices.
    options: tuple[Setting, ...] = ()
    # The line that a server's owner passes on to friends.
    invitation: Text = ""

    @property
    @abstractmethod
    def last_game(self) -> Game: ...

    @abstractmethod
    def config(self, game: Game) -> TableConfig:
        """The rules and seats that the next game of this kind would have."""

    @abstractmethod
    def keep(self, config: TableConfig) -> None: ...

    @property
    @abstractmethod
    def offers(self) -> set[Offer]: ...

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    def watch_entries(self, on_change: Callable[[], None] | None) -> None:  # noqa: B027
        """Call `on_change` when the entries change by themselves; or with None, stop doing so."""

    def first_chair(self) -> Chair | None:
        """Where they are taken in place of the lobby."""
        return None

    @abstractmethod
    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        """Deal at once."""

    @abstractmethod
    async def open_entry(self, key: str, *, watch: bool = False) -> Chair: ...

    @abstractmethod
    def give_up(self, key: str) -> None:
        """It does nothing if the entry has gone."""

    async def join(self, code: str, *, watch: bool = False) -> Chair:
        """It needs the offer FRIENDS."""
        raise NotImplementedError

    def open_table(self, config: TableConfig) -> Chair:
        """It needs the offer FRIENDS."""
        raise NotImplementedError

    def bring_back(self) -> None:
        """It needs the offer BRING_BACK."""
        raise NotImplementedError

    def edit_seats(self, game: Game) -> Chair:
        """A chair at a table that only edits this game's config. It needs the offer SEATS."""
        raise NotImplementedError
