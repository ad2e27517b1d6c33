"""A server's tables, and the live list of them."""

import logging
from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

import msgspec

from rules.messages import msg, plural
from tui.core import limits
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.people.codes import new_table_code
from tui.people.person import Person
from tui.store import Store
from tui.tables.config import Seat, TableConfig
from tui.tables.directions import Directions
from tui.tables.match import Match
from tui.tables.relabelling import follow_people
from tui.tables.saved import from_saved, to_saved
from tui.tables.shared.absences import Word
from tui.tables.shared.stored import SavedTable, restore_table, saved_table
from tui.tables.shared.table import SharedTable
from tui.tables.view import Stage
from tui.words.phrases import Text, spaced

# Lobbies are told of a change a few at a time, so that hundreds of repaints do not hold up the tables.
_LOBBIES_AT_ONCE = 2
_LOBBY_PAUSE_SECONDS = 0.05
# No more than this of a wrong code is said back.
_LONGEST_CODE_SHOWN = 12
# The preference that holds what a guest is still to be told, and how much of it is kept.
_WORD = "word"
_MOST_WORDS = 10

log = logging.getLogger("cardtable")


class TableState(IntEnum):
    """The states are in the order that a lobby lists them."""

    WAITING = auto()
    PLAYING = auto()
    FINISHED = auto()
    RESTING = auto()


_STATES = {Stage.WAITING: TableState.WAITING, Stage.PLAYING: TableState.PLAYING, Stage.OVER: TableState.FINISHED}


class TableSummary(NamedTuple):
    code: str
    config: TableConfig
    players: tuple[str, ...]
    state: TableState
    unfinished: bool
    # How many of its players are there.
    here: int
    locked: bool
    open: bool
    is_public: bool
    # The player ids of those who were removed, from whom it is hidden.
    removed: frozenset[str]
    # The player id of whoever is away, while it is their move.
    awaited: str


def _listing(table: SharedTable) -> TableSummary:
    players = tuple(table.players)
    to_act = table.seat_to_act
    here = [player_id for player_id in players if player_id in table.listeners]
    return TableSummary(
        code=table.code,
        config=table.config,
        players=players,
        state=TableState.RESTING if table.resting else _STATES[table.stage],
        unfinished=table.stage != Stage.OVER,
        here=len(here),
        locked=table.moderation.locked,
        open=table.open_to_newcomers,
        is_public=table.is_listed,
        removed=frozenset(table.moderation.removed),
        awaited=to_act.owner if to_act and not table.is_here(to_act) else "",
    )


def _words_for(person: Person) -> list[tuple[str, str]]:
    try:
        stored = msgspec.convert(person.prefs.get(_WORD) or [], list[tuple[Word, str]])
    except msgspec.ValidationError:
        return []
    return [(word.value, code) for word, code in stored]


def no_such_table(code: str) -> Refused:
    return Refused(msg("there is no table {code}", code=code[:_LONGEST_CODE_SHOWN]))


class LobbyWatchers:
    """It tells a server's lobbies that their list of tables has changed."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Both are ordered sets: every lobby's listener, and those that are still to be told.
        self._listeners: dict[Callable[[], None], None] = {}
        self._stale: dict[Callable[[], None], None] = {}
        self._timer_is_set = False

    def watch(self, on_change: Callable[[], None], *, watching: bool) -> None:
        if watching:
            self._listeners[on_change] = None
        else:
            self._listeners.pop(on_change, None)
            self._stale.pop(on_change, None)

    def notify_all(self) -> None:
        self._stale.update(self._listeners)
        self._set_timer()

    def _set_timer(self) -> None:
        if self._stale and not self._timer_is_set:
            self._timer_is_set = True
            self._clock.call_later(_LOBBY_PAUSE_SECONDS, self._notify_some)

    def _notify_some(self) -> None:
        self._timer_is_set = False
        for on_change in list(self._stale)[:_LOBBIES_AT_ONCE]:
            # Telling one lobby may make another stop watching.
            if on_change in self._stale:
                del self._stale[on_change]
                on_change()
        self._set_timer()


class TableDirectory:
    def __init__(self, store: Store, pace: str = "normal", *, kind: str = "table") -> None:
        """`kind` is what its tables are stored as, which keeps a party's apart from a server's."""
        self.store = store
        self.clock = store.clock
        self._kind = kind
        # The one table of a party.
        self.party: SharedTable | None = None
        self.pace = pace
        self.tables: dict[str, SharedTable] = {}
        self.lobbies = LobbyWatchers(self.clock)
        self.new_code = new_table_code
        # The player id of the server's owner, if they are playing.
        self.owner = ""
        # Gives the way to the table with a code.
        self.directions: Callable[[str], Directions] = lambda code: Directions()
        self._listings: dict[str, TableSummary] = {}
        self._listed: list[TableSummary] | None = None
        self._restored = False

    def restore(self) -> None:
        """Bring back the tables of the last run, if that is still to do. Raises Refused if they cannot be read."""
        if self._restored:
            return
        stored = self.store.documents.every(self._kind, needed=True)
        self._restored = True
        for code, data in stored.items():
            try:
                saved = from_saved(data, SavedTable, named=self.store.people.named)
                table = self._new_table(code, saved.plan.config(), opener=saved.opener)
                restore_table(table, saved, self._game_of(saved))
            except (Refused, ValueError, KeyError, TypeError) as error:
                log.warning("table %s cannot be brought back: %s", code, error)
                continue
            self.tables[code] = table
            self._update_listing(table)
        self.follow_people()

    def _game_of(self, saved: SavedTable) -> Match | None:
        """A finished game goes once everyone who played in it has been erased."""
        games = self.store.games
        return games.load(saved.game_id) if saved.game_id and games.has(saved.game_id) else None

    def _new_table(self, code: str, config: TableConfig, *, opener: str) -> SharedTable:
        return SharedTable(code, config, archive=self.store.games, directory=self)

    def open_shared(
        self, config: TableConfig, *, pace: str | None = None, opener: str = "", locked: bool = False
    ) -> SharedTable:
        """Open a table, run by whoever is in the first seat unless it has another opener."""
        opener = opener or config.seats[0].player_id
        self.check_allowance(opener)
        if len(self.tables) >= limits.TABLES:
            self._close_longest_unused()
        code = self.new_code()
        while code in self.tables:
            code = self.new_code()
        table = self._new_table(code, config, opener=opener)
        table.pace = pace or self.pace
        table.moderation.locked = locked
        self.tables[code] = table
        self.save(table)
        return table

    def _close_longest_unused(self) -> None:
        resting = [table for table in self.tables.values() if table.resting]
        if not resting:
            raise Refused(
                plural(
                    "this server has its limit of {count} table",
                    "this server has its limit of {count} tables",
                    limits.TABLES,
                )
            )
        min(resting, key=lambda table: (table.stage == Stage.PLAYING, table.used_at)).close()

    def find(self, code: str) -> SharedTable:
        code = code.strip().upper()
        if code not in self.tables:
            raise no_such_table(code)
        return self.tables[code]

    def join(self, code: str, seat: Seat, *, watch: bool = False) -> SharedTable:
        """Take a seat at this table if one is free; otherwise the guest watches, and has asked for one."""
        table = self.find(code)
        table.check_entry(seat.player_id)
        wants_a_seat = not watch and seat.player_id not in table.players
        if wants_a_seat:
            table.moderation.meet(seat)
            table.ask_for_a_seat(seat)
        return table

    def check_allowance(self, player_id: str) -> None:
        unfinished = [listing for listing in self.seated(player_id) if listing.unfinished]
        if len(unfinished) >= limits.TABLES_A_PLAYER:
            raise Refused(
                plural(
                    "you have {count} table already: finish it, or leave it",
                    "you have {count} tables already: finish one, or leave one",
                    limits.TABLES_A_PLAYER,
                )
            )

    def follow_people(self, player_id: str | None = None) -> None:
        """Bring every table, or those that know this guest, into line with renamings, merges, bans and erasures."""
        people = self.store.people
        for table in list(self.tables.values()):
            if player_id and not table.knows(player_id):
                continue
            for seat in follow_people(table, people):
                self.store.erase_again(seat)
            for seat in dict.fromkeys(table.guests):
                person = people.by_id(seat.person)
                if person and person.banned:
                    table.moderation.ban(seat.player_id)
                    if table.config.has(seat):
                        table.unseat(seat.player_id)

    def seated(self, player_id: str) -> list[TableSummary]:
        """The tables where this guest has a seat: the unfinished first, and of those the newest."""
        own = [listing for listing in reversed(self._listings.values()) if player_id in listing.players]
        return sorted(own, key=lambda listing: not listing.unfinished)

    def listed(self) -> list[TableSummary]:
        """The tables that anyone may see. Those with most people at them come first."""
        if self._listed is None:
            shown = [listing for listing in self._listings.values() if listing.is_public]
            self._listed = sorted(shown, key=lambda listing: (-listing.here, listing.state))
        return self._listed

    def save(self, table: SharedTable) -> None:
        """Store, and list, whatever has changed about a table besides its game."""
        if self.tables.get(table.code) is not table:
            return
        self.store.documents.save(
            self._kind, table.code, lambda: None if table.closed else to_saved(saved_table(table))
        )
        self._update_listing(table)

    def leave_word(self, seat: Seat, word: Word, code: str) -> None:
        if person := self.store.people.by_id(seat.person):
            self.store.people.remember(person, _WORD, [*_words_for(person), [word.value, code]][-_MOST_WORDS:])
            self.lobbies.notify_all()

    def take_word(self, person: Person) -> Text:
        """What has become of their games while they were away. It is given only once."""
        words = _words_for(person)
        if not words:
            return ""
        self.store.people.remember(person, _WORD, None)
        return spaced(*(Word(value).about(code) for value, code in words))

    def _update_listing(self, table: SharedTable) -> None:
        if table.closed:
            del self.tables[table.code]
            del self._listings[table.code]
        else:
            listing = _listing(table)
            if listing == self._listings.get(table.code):
                return
            self._listings[table.code] = listing
        self._listed = None
        self.lobbies.notify_all()
