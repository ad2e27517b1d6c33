"""A server's tables, and the live list of them that lobbies watch."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.players.codes import new_table_code
from tui.serve import limits
from tui.store import Store
from tui.tables.config import LISTED, Seat, TableConfig
from tui.tables.shared import SharedTable
from tui.tables.table import Wake
from tui.tables.view import Stage

_STATES = {Stage.WAITING: "waiting", Stage.PLAYING: "playing", Stage.OVER: "finished"}
_ORDER = (*_STATES.values(), "resting")
# Lobbies are told of a change a few at a time, so that hundreds of repaints do not hold up the tables.
_LOBBIES_AT_ONCE, _LOBBY_PAUSE = 2, 0.05

log = logging.getLogger("cardtable")


class Listing(NamedTuple):
    code: str
    config: TableConfig
    players: tuple[str, ...]
    state: str
    unfinished: bool
    # How many of its players are there.
    here: int
    locked: bool
    open: bool


def _listing(table: SharedTable) -> Listing:
    state = "resting" if table.resting else _STATES[table.stage]
    players, here = tuple(table.players), sum(player_id in table.present for player_id in table.players)
    return Listing(
        table.code,
        table.config,
        players,
        state,
        table.stage != Stage.OVER,
        here,
        table.company.locked,
        table.open_to_newcomers,
    )


class Hall:
    # What its tables are stored as.
    KIND = "table"

    def __init__(self, store: Store, clock: Clock, pace: str = "normal") -> None:
        self.store = store
        self.clock = clock
        self.pace = pace
        self.tables: dict[str, SharedTable] = {}
        self.motions = limits.motion_bucket()
        self.new_code = new_table_code
        self.owner = ""
        # What a friend types to reach a table.
        self.invitation: Callable[[str], str] = lambda code: ""
        self._listings: dict[str, Listing] = {}
        self._listed: list[Listing] | None = None
        self._restored = False
        self._lobbies: dict[object, Wake] = {}
        self._stale_lobbies: dict[object, None] = {}
        self._waking_lobbies = False

    def restore(self) -> None:
        """Bring back the tables of the last run, if that is still to do. Raises Refused if they cannot be read."""
        if self._restored:
            return
        stored, self._restored = self.store.documents.every(self.KIND, needed=True), True
        for code, data in stored.items():
            try:
                table = self._new_table(code, TableConfig.from_json(data["plan"]), data["opener"])
                table.restore(data, data["game_id"] and self.store.games.load(data["game_id"]))
            except (Refused, ValueError, KeyError, TypeError) as error:
                log.warning("table %s cannot be brought back: %s", code, error)
                continue
            self.tables[code] = table
            self._list(table)

    def _new_table(self, code: str, config: TableConfig, opener: str) -> SharedTable:
        return SharedTable(code, config, self.store.games, self.clock, self)

    def rename(self, player_id: str, name: str) -> None:
        for table in list(self.tables.values()):
            if player_id in table.company.known or player_id in table.players:
                table.rename(player_id, name)

    def follow_names(self, names: dict[int | None, tuple[str, bool]]) -> None:
        """The owner may have renamed or banned someone."""
        for table in list(self.tables.values()):
            for seat in table.config.seats:
                name, banned = names.get(seat.person, (seat.name, False)) if seat.person else (seat.name, False)
                if banned and table.config.has(seat):
                    table.unseat(seat.player_id)
                elif name != seat.name and not seat.companion:
                    table.rename(seat.player_id, name)

    def open_table(self, config: TableConfig, pace: str | None = None, opener: str = "") -> SharedTable:
        """A new table, run by whoever is in the plan's first seat unless it has another opener."""
        self.check_allowance(opener := opener or config.seats[0].player_id)
        if len(self.tables) >= limits.TABLES:
            resting = (table for table in self.tables.values() if table.resting)
            idle = min(resting, key=lambda table: table.used_at, default=None)
            if idle is None:
                raise Refused(f"this server has its limit of {limits.TABLES} tables")
            idle.close()
        while (code := self.new_code()) in self.tables:
            pass
        table = self.tables[code] = self._new_table(code, config, opener)
        table.pace = pace or self.pace
        self.record(table)
        return table

    def find(self, code: str) -> SharedTable:
        if table := self.tables.get(code.strip().upper()):
            return table
        raise Refused(f"there is no table {code.strip().upper()[:12]}")

    def join(self, code: str, seat: Seat, *, watch: bool = False) -> SharedTable:
        """Take a seat at this table if one is free; otherwise the guest watches."""
        table = self.find(code)
        table.check_entry(seat.player_id)
        if table.open_to_newcomers and not (watch or seat.player_id in table.players):
            table.sit(seat)
        return table

    def check_allowance(self, player_id: str) -> None:
        if sum(listing.unfinished for listing in self.seated(player_id)) >= limits.TABLES_A_PLAYER:
            raise Refused(f"you have {limits.TABLES_A_PLAYER} tables already: finish one, or leave one")

    def seated(self, player_id: str) -> list[Listing]:
        """The tables where this guest has a seat: the unfinished first, and of those the newest."""
        own = (listing for listing in reversed(self._listings.values()) if player_id in listing.players)
        return sorted(own, key=lambda listing: not listing.unfinished)

    def listed(self) -> list[Listing]:
        """Those with most people at them come first."""
        if self._listed is None:
            shown = (listing for listing in self._listings.values() if listing.config.choice(LISTED) == "on")
            self._listed = sorted(shown, key=lambda listing: (-listing.here, _ORDER.index(listing.state)))
        return self._listed

    def watch(self, lobby: object, wake: Wake | None) -> None:
        if wake:
            self._lobbies[lobby] = wake
        else:
            self._lobbies.pop(lobby, None)
            self._stale_lobbies.pop(lobby, None)

    def record(self, table: SharedTable) -> None:
        if self.tables.get(table.code) is table:
            self.store.documents.save(self.KIND, table.code, lambda: None if table.closed else table.to_json())
            self._list(table)

    def _list(self, table: SharedTable) -> None:
        if table.closed:
            del self.tables[table.code], self._listings[table.code]
        elif (listing := _listing(table)) != self._listings.get(table.code):
            self._listings[table.code] = listing
        else:
            return
        self._listed = None
        self.wake_lobbies()

    def wake_lobbies(self) -> None:
        self._stale_lobbies.update(dict.fromkeys(self._lobbies))
        self._wake_lobbies_soon()

    def _wake_lobbies_soon(self) -> None:
        if self._stale_lobbies and not self._waking_lobbies:
            self._waking_lobbies = True
            self.clock.call_later(_LOBBY_PAUSE, self._wake_some_lobbies)

    def _wake_some_lobbies(self) -> None:
        self._waking_lobbies = False
        for lobby in list(self._stale_lobbies)[:_LOBBIES_AT_ONCE]:
            del self._stale_lobbies[lobby]
            self._lobbies[lobby]()
        self._wake_lobbies_soon()
