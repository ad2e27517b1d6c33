"""One person's stay, from start to quit: what they prefer, and the tables and games that they can reach."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from rules.game import Game, Setting
from rules.games import GAMES
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.players.person import Person
from tui.players.preferences import PREFERENCES
from tui.store import Store
from tui.store.games import Summary
from tui.store.standings import Rival, Standing
from tui.tables.chair import Chair
from tui.tables.config import Seat, TableConfig, against_a_bot
from tui.tables.lesson import Chapter, LessonTable
from tui.tables.match import Match
from tui.tables.puzzle import Puzzle, PuzzleTable
from tui.tables.replay import ReplayTable
from tui.tables.rewinding import rewound
from tui.tables.table import Table, Wake
from tui.tables.tonight import Tonight
from tui.tables.unrated import PracticeTable, UnratedTable

_PREFERENCES = {setting.key: setting for setting in PREFERENCES}


class Offer(Enum):
    """What a lobby has besides playing and learning."""

    SEATS = auto()
    PRACTICE = auto()
    FRIENDS = auto()
    DISCARD = auto()
    BRING_BACK = auto()


class Entry(NamedTuple):
    """A game or a table in the lobby's list."""

    key: str
    config: TableConfig
    # What opening it does: `carry on`, `go back`, `join` or `watch`.
    verb: str
    state: str
    own: bool
    # Whether the lobby should open with it highlighted.
    suggested: bool
    code: str = ""
    scores: Sequence[int] = ()


class Visit(ABC):
    """A visit at this keyboard and a guest's differ only here, so that screens need not ask which they have."""

    served = False
    # Whether there is a tally apart from any table's own.
    has_evening = False
    # What the rules form offers besides a game's own choices.
    options: tuple[Setting, ...] = ()
    # What a keyless guest needs to get their seat back.
    seat_code = ""
    # Said once, as the visit begins.
    greeting = ""
    # The line that a server's owner passes on to friends.
    invitation = ""

    def __init__(self, store: Store, clock: Clock, player: Person, flags: dict[str, str] | None = None) -> None:
        self._store = store
        self.clock = clock
        self.player = player
        # Preferences from the command line, which hold for this visit only.
        self.flags = dict(flags or {})
        # Each kept plan as it is stored, and as it was read. The lobby asks for them with every key.
        self._plans: dict[str, tuple[object, TableConfig | None]] = {}

    # Who they are.

    @property
    @abstractmethod
    def seat(self) -> Seat: ...

    @property
    def name_refusal(self) -> str | None:
        """Why they must first be asked for a name. Empty if they have given none, and None if all is well."""
        return None

    @property
    def code_to_note(self) -> str:
        """Their seat code, if it is they who must keep it."""
        return self.seat_code

    async def introduce(self, text: str) -> None:
        """Take a name, or a code that says who they are."""
        raise NotImplementedError

    @abstractmethod
    def rename(self, text: str) -> None:
        """Their history and preferences follow."""

    def link_code(self) -> tuple[str, int]:
        """A code that makes another device theirs, and the minutes that it lasts."""
        raise NotImplementedError

    @property
    def people(self) -> list[str]:
        """Those at this keyboard who have preferences of their own."""
        return []

    def speak_for(self, name: str | None) -> None:  # noqa: B027
        """Put that person's preferences in force; or with None, the first one's."""

    @abstractmethod
    def person_in(self, seat: Seat) -> Person | None:
        """Whose seat it is, if that is someone whom this visit speaks for."""

    def as_known(self, seat: Seat) -> Seat:
        """With what its person chose before."""
        return seat.as_in(person.prefs) if (person := self.person_in(seat)) else seat

    def note_choices(self, seat: Seat) -> None:
        for key, value in seat.choices.items():
            if (self.notes(seat, key) or None) != (value or None):
                self.keep_notes(seat, key, value)

    def notes(self, seat: Seat, key: str) -> Any:
        """What is kept of this seat's person, such as their progress. It may have been stored by any version."""
        return person.prefs.get(key) if (person := self.person_in(seat)) else None

    def keep_notes(self, seat: Seat, key: str, notes: object) -> None:
        if person := self.person_in(seat):
            self._store.players.remember(person, key, notes)

    @property
    def pupil(self) -> Seat:
        """Who does a game's exercises."""
        return self.seat

    @property
    def with_a_learner(self) -> bool:
        return self.seat.learner

    @property
    def quit_warning(self) -> str:
        return ""

    @property
    def trouble(self) -> str:
        """Why nothing is being saved, if that is so."""
        return self._store.trouble or ""

    # What they prefer.

    @property
    def preferences(self) -> tuple[Setting, ...]:
        return PREFERENCES

    def owner_of(self, key: str) -> Person:
        return self.player

    def recall(self, key: str) -> object:
        return self.owner_of(key).prefs.get(key, self.player.prefs.get(key))

    def pref(self, key: str) -> str:
        value = self.flags.get(key) or self.recall(key)
        return str(value) if value in _PREFERENCES[key].values else _PREFERENCES[key].default

    def remember(self, key: str, value: object) -> None:
        self.flags.pop(key, None)
        if self.recall(key) != value:
            self._store.players.remember(self.owner_of(key), key, value)

    def may_animate(self) -> bool:
        return self.pref("pace") != "instant"

    @property
    def game(self) -> Game:
        """The game that was last played."""
        return GAMES.get(str(self.player.prefs.get("game"))) or next(iter(GAMES.values()))

    def _kept_plan(self, key: str) -> TableConfig | None:
        data = self.player.prefs.get(key)
        if key not in self._plans or self._plans[key][0] is not data:
            self._plans[key] = (data, None)
            with suppress(ValueError):
                self._plans[key] = (data, TableConfig.from_json(data))
        return self._plans[key][1]

    def config(self, game: Game) -> TableConfig:
        """The rules last used for this game, and the visitor against a bot."""
        config = against_a_bot(game, self.seat)
        return (self._kept_plan(game.key) or config)._replace(seats=config.seats)

    def keep(self, config: TableConfig) -> None:
        self.remember(config.game.key, config.to_json())

    # Tables. Each of these gives a chair that has not yet been taken, or raises Refused.

    @property
    @abstractmethod
    def offers(self) -> set[Offer]: ...

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    def watch_entries(self, wake: Wake | None) -> None:  # noqa: B027
        """Call `wake` when the entries change by themselves, or stop doing so."""

    def first_chair(self) -> Chair | None:
        """Where they are taken in place of the lobby."""
        return None

    @abstractmethod
    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        """Deal at once."""

    @abstractmethod
    async def open_entry(self, key: str, *, watch: bool = False) -> Chair: ...

    async def join(self, code: str, *, watch: bool = False) -> Chair:
        raise NotImplementedError

    @abstractmethod
    def give_up(self, key: str) -> None: ...

    def bring_back(self) -> None:
        raise NotImplementedError

    def open_table(self, config: TableConfig) -> Chair:
        raise NotImplementedError

    def _own_chair(self, table: Table) -> Chair:
        table.pace = self.pref("pace")
        return Chair(table, self.seat, remember=self.note_choices)

    def practise(self, config: TableConfig) -> Chair:
        table = PracticeTable(config._replace(seats=tuple(map(self.as_known, config.seats))), self.clock)
        table.begin()
        return self._own_chair(table)

    def learn(self, game: Game, chapters: Sequence[Chapter]) -> Chair:
        return self._own_chair(LessonTable(game, chapters, Seat(self.seat.name), self.clock))

    async def replay(self, match: Match) -> Chair:
        return self._own_chair(await ReplayTable.of(match, self.clock))

    async def try_again(self, whole: Match, moves: int, seat: int | None = None) -> Chair:
        """An unrated game from this far into another: in that one seat, or else in all of their own."""
        own = {at for at, each in enumerate(whole.seats) if self.person_in(each)}
        match = await rewound(whole, moves, own if seat is None else {seat})
        if match.state.to_act is None:
            raise Refused("the game is over there: go back a move")
        table = UnratedTable(match.config, self.clock)
        table.resume(match)
        return self._own_chair(table)

    def puzzle(self, puzzles: Sequence[Puzzle]) -> Chair:
        return self._own_chair(PuzzleTable(puzzles, self.clock))

    # Past games.

    def evening(self) -> Tonight:
        raise NotImplementedError

    def new_evening(self) -> None:
        raise NotImplementedError

    @abstractmethod
    def history(self, limit: int, offset: int) -> list[Summary]: ...

    @abstractmethod
    def export(self, match: Match) -> str:
        """Get the record to them, and say where it is."""

    async def past_game(self, game_id: int) -> Match:
        """Whoever is a learner now is one in it."""
        match = await self._store.games.load_in_slices(game_id)
        for at, seat in enumerate(match.seats):
            person = self.person_in(seat) or (
                seat.person and not seat.companion and self._store.players.by_id(seat.person)
            )
            match.change_seat(at, learner=bool(person and person.prefs.get("learner")))
        return match

    def standings(self, game: Game) -> list[Standing]:
        return self._store.standings.of(game.key, self.served)

    def rivals(self, standing: Standing, game: Game) -> list[Rival]:
        return self._store.standings.rivals(standing.player_id, game.key)
