"""The games and tables that a session can start or go back to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.game import Game, Setting
from rules.games import GAMES
from tui.tables.chair import Chair
from tui.tables.config import TableConfig
from tui.tables.evening import Tonight
from tui.tables.saved import SavedConfig, from_saved, to_saved
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.session.session import Session

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Offer(Enum):
    """What a lobby has besides playing and learning."""

    SEATS = auto()
    FRIENDS = auto()
    DISCARD = auto()
    BRING_BACK = auto()
    # A tally apart from any table's own.
    EVENING = auto()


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
    # If others are waiting for the player's move there: who, and for how many seconds.
    waiting: tuple[str, ...] = ()
    waited: float = 0


class Lobby(ABC):
    """A method that returns a chair gives one that has not yet arrived, or raises Refused."""

    # What the rules form offers besides a game's own choices.
    options: tuple[Setting, ...] = ()

    def __init__(self, session: Session) -> None:
        self._session = session
        self._preferences = session.preferences
        # By game: a config as it is stored, and as it was parsed. The lobby asks with every key.
        self._parsed: dict[str, tuple[object, TableConfig | None]] = {}

    @property
    def invitation(self) -> Text:
        """The line that a server's owner passes on to friends."""
        return ""

    @property
    def last_game(self) -> Game:
        return GAMES.get(str(self._preferences.recall("game")), next(iter(GAMES.values())))

    def _kept_config(self, game_key: str) -> TableConfig | None:
        """Its people have no names. It is None if nothing readable is kept."""
        data = self._preferences.recall(game_key)
        if game_key not in self._parsed or self._parsed[game_key][0] is not data:
            try:
                config = from_saved(data, SavedConfig, named=lambda seat: seat).config()
            except ValueError:
                config = None
            self._parsed[game_key] = (data, config)
        return self._parsed[game_key][1]

    def _keep_config(self, config: TableConfig) -> None:
        self._preferences.remember(config.game.key, to_saved(SavedConfig.of(config)))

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

    def watch_entries(self, on_change: Callable[[], None], *, watching: bool) -> None:  # noqa: B027
        """Start or stop calling `on_change` when the entries change by themselves."""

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

    async def join(self, text: str, *, watch: bool = False) -> Chair:
        """By a table's code, or a line or link that has it. It needs the offer FRIENDS."""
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

    def evening(self) -> Tonight:
        """It needs the offer EVENING."""
        raise NotImplementedError

    def new_evening(self) -> None:
        """It needs the offer EVENING."""
        raise NotImplementedError


class Gathering(Enum):
    # Phones, with this terminal as their shared screen.
    PARTY = auto()
    # Terminals, over SSH: on this network, through a relay, or at an address of the host's own.
    SERVER = auto()
    RELAY = auto()
    ADDRESS = auto()
    # A child's Sums.
    TABLET = auto()


class Hosting:
    def __init__(self, host: str = "0.0.0.0") -> None:
        # The address to listen on.
        self.host = host
        self.wish: tuple[Gathering, Game] | None = None
        # The relay or the address that goes with the wish.
        self.far_end = ""

    @property
    def is_private(self) -> bool:
        """Whether only this machine could connect."""
        return self.host in _LOOPBACK
