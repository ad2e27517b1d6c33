"""A server's tables, and the live list of them."""

import logging
from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from rules.messages import msg, plural
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.players.codes import new_table_code
from tui.serve import limits
from tui.serve.knocks import Knocks
from tui.serve.lobbies import LobbyWatchers
from tui.store import Store
from tui.tables.config import LISTED, Seat, TableConfig
from tui.tables.room.room import Room
from tui.tables.room.stored import read_config
from tui.tables.view import Stage

# No more than this of a wrong code is said back.
_LONGEST_CODE_SHOWN = 12

log = logging.getLogger("cardtable")


class ListingState(IntEnum):
    """The states are in the order that a lobby lists them."""

    WAITING = auto()
    PLAYING = auto()
    FINISHED = auto()
    RESTING = auto()


_STATES = {Stage.WAITING: ListingState.WAITING, Stage.PLAYING: ListingState.PLAYING, Stage.OVER: ListingState.FINISHED}


class Listing(NamedTuple):
    code: str
    config: TableConfig
    players: tuple[str, ...]
    state: ListingState
    unfinished: bool
    # How many of its players are there.
    here: int
    locked: bool
    open: bool
    # The player ids of those who were removed, from whom it is hidden.
    removed: frozenset[str]


def _listing(room: Room) -> Listing:
    players = tuple(room.players)
    here = [player_id for player_id in players if player_id in room.presence.listeners]
    return Listing(
        code=room.code,
        config=room.table.config,
        players=players,
        state=ListingState.RESTING if room.presence.resting else _STATES[room.table.stage],
        unfinished=room.table.stage != Stage.OVER,
        here=len(here),
        locked=room.moderation.locked,
        open=room.open_to_newcomers,
        removed=frozenset(room.moderation.removed),
    )


def no_such_table(code: str) -> Refused:
    return Refused(msg("there is no table {code}", code=code[:_LONGEST_CODE_SHOWN]))


class TableDirectory:
    # What its tables are stored as.
    KIND = "table"

    def __init__(self, store: Store, clock: Clock, pace: str = "normal") -> None:
        self.store = store
        self.clock = clock
        self.pace = pace
        self.rooms: dict[str, Room] = {}
        self.lobbies = LobbyWatchers(clock)
        self.knocks = Knocks(clock)
        # All guests' animations come out of one allowance.
        self.motions = limits.motion_bucket()
        self.new_code = new_table_code
        # The player id of the server's owner, if they are playing.
        self.owner = ""
        # Gives what a friend types to reach a table.
        self.invitation: Callable[[str], str] = lambda code: ""
        self._listings: dict[str, Listing] = {}
        self._listed: list[Listing] | None = None
        self._restored = False

    def restore(self) -> None:
        """Bring back the tables of the last run, if that is still to do. Raises Refused if they cannot be read."""
        if self._restored:
            return
        stored = self.store.documents.every(self.KIND, needed=True)
        self._restored = True
        for code, data in stored.items():
            try:
                room = self._new_room(code, read_config(data), opener=data["opener"])
                match = self.store.games.load(data["game_id"]) if data["game_id"] else None
                room.stored.restore(data, match)
            except (Refused, ValueError, KeyError, TypeError) as error:
                log.warning("table %s cannot be brought back: %s", code, error)
                continue
            self.rooms[code] = room
            self._update_listing(room)

    def _new_room(self, code: str, config: TableConfig, *, opener: str) -> Room:
        return Room(code, config, archive=self.store.games, hosting=self, on_change=self.save)

    def open_room(self, config: TableConfig, *, pace: str | None = None, opener: str = "") -> Room:
        """Open a table, run by whoever is in the first seat unless it has another opener."""
        opener = opener or config.seats[0].player_id
        self.check_allowance(opener)
        if len(self.rooms) >= limits.TABLES:
            self._close_longest_unused()
        code = self.new_code()
        while code in self.rooms:
            code = self.new_code()
        room = self._new_room(code, config, opener=opener)
        room.table.pace = pace or self.pace
        self.rooms[code] = room
        self.save(room)
        return room

    def _close_longest_unused(self) -> None:
        resting = [room for room in self.rooms.values() if room.presence.resting]
        if not resting:
            raise Refused(
                plural(
                    "this server has its limit of {count} table",
                    "this server has its limit of {count} tables",
                    limits.TABLES,
                )
            )
        min(resting, key=lambda room: room.used_at).close()

    def find(self, code: str) -> Room:
        code = code.strip().upper()
        if code not in self.rooms:
            raise no_such_table(code)
        return self.rooms[code]

    def join(self, code: str, seat: Seat, *, watch: bool = False) -> Room:
        """Take a seat at this table if one is free; otherwise the guest watches."""
        room = self.find(code)
        room.check_entry(seat.player_id)
        if room.open_to_newcomers and not watch and seat.player_id not in room.players:
            room.seating.sit(seat)
        return room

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

    def rename(self, player_id: str, name: str) -> None:
        for room in list(self.rooms.values()):
            if any(seat.player_id == player_id for seat in room.guests):
                room.rename(player_id, name)

    def follow_names(self, names_and_bans: dict[int | None, tuple[str, bool]]) -> None:
        """The owner may have renamed or banned someone."""
        for room in list(self.rooms.values()):
            for seat in dict.fromkeys(room.guests):
                if not seat.person or seat.person not in names_and_bans:
                    continue
                name, banned = names_and_bans[seat.person]
                if banned:
                    room.moderation.places.pop(seat.player_id, None)
                if banned and room.table.config.has(seat):
                    room.seating.unseat(seat.player_id)
                elif name != seat.name:
                    room.rename(seat.player_id, name)

    def seated(self, player_id: str) -> list[Listing]:
        """The tables where this guest has a seat: the unfinished first, and of those the newest."""
        own = [listing for listing in reversed(self._listings.values()) if player_id in listing.players]
        return sorted(own, key=lambda listing: not listing.unfinished)

    def listed(self) -> list[Listing]:
        """The tables that anyone may see. Those with most people at them come first."""
        if self._listed is None:
            shown = [listing for listing in self._listings.values() if listing.config.choice(LISTED) == "on"]
            self._listed = sorted(shown, key=lambda listing: (-listing.here, listing.state))
        return self._listed

    def save(self, room: Room) -> None:
        """Store, and list, whatever has changed about a table besides its game."""
        if self.rooms.get(room.code) is not room:
            return
        self.store.documents.save(self.KIND, room.code, lambda: None if room.table.closed else room.stored.to_json())
        self._update_listing(room)

    def _update_listing(self, room: Room) -> None:
        if room.table.closed:
            del self.rooms[room.code]
            del self._listings[room.code]
        else:
            listing = _listing(room)
            if listing == self._listings.get(room.code):
                return
            self._listings[room.code] = listing
        self._listed = None
        self.lobbies.notify_all()
