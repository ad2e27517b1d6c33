"""A server's tables, and the live list of them that lobbies watch."""

import json
import logging
from typing import NamedTuple

from tui.clock import Clock
from tui.players.codes import new_table_code
from tui.refusal import Refused
from tui.serve import limits
from tui.store import Store
from tui.tables.plan import LISTED, Plan, Seat
from tui.tables.shared import SharedTable
from tui.tables.table import Wake
from tui.tables.view import May, Stage

_STATES = {Stage.WAITING: "waiting", Stage.PLAYING: "playing", Stage.OVER: "finished"}
_ORDER = (*_STATES.values(), "resting")
# Lobbies are told of a change a few at a time, so that hundreds of repaints do not hold up the tables.
_LOBBIES_AT_ONCE, _LOBBY_PAUSE = 2, 0.05

log = logging.getLogger("cardtable")


class Listing(NamedTuple):
    code: str
    plan: Plan
    people: tuple[str, ...]
    state: str
    unfinished: bool


def _listing(table: SharedTable) -> Listing:
    state = "resting" if table.resting else _STATES[table.stage]
    return Listing(table.code, table.plan, tuple(table.people), state, table.stage != Stage.OVER)


class Hall:
    def __init__(self, store: Store, clock: Clock, pace: str = "normal") -> None:
        self.store = store
        self.clock = clock
        self.pace = pace
        self.tables: dict[str, SharedTable] = {}
        self.motions = limits.motion_bucket()
        self.new_code = new_table_code
        self._listings: dict[str, Listing] = {}
        self._listed: list[Listing] | None = None
        self._stored: dict[str, str] = {}
        self._lobbies: dict[object, Wake] = {}
        self._stale_lobbies: dict[object, None] = {}
        self._waking_lobbies = False

    def restore(self) -> None:
        """Bring back the tables of the last run."""
        for code, text in self.store.database.read("SELECT code, data FROM shared_tables"):
            try:
                data = json.loads(text)
                table = SharedTable(code, Plan.from_json(data["plan"]), self.store.games, self.clock, self)
                table.restore(data, data["game_id"] and self.store.games.load(data["game_id"]))
            except (Refused, ValueError, KeyError, TypeError) as error:
                log.warning("table %s cannot be brought back: %s", code, error)
                continue
            self.tables[code], self._stored[code] = table, text
            self.record(table)

    def open_table(self, plan: Plan, pace: str | None = None) -> SharedTable:
        """A new table, run by whoever is in the plan's first seat."""
        self.check_allowance(plan.seats[0].who)
        if len(self.tables) >= limits.TABLES:
            idle = next((table for table in self.tables.values() if table.resting), None)
            if idle is None:
                raise Refused(f"this server has its limit of {limits.TABLES} tables")
            idle.close()
        while (code := self.new_code()) in self.tables:
            pass
        table = self.tables[code] = SharedTable(code, plan, self.store.games, self.clock, self)
        table.pace = pace or self.pace
        self.record(table)
        return table

    def find(self, code: str) -> SharedTable:
        if table := self.tables.get(code.strip().upper()):
            return table
        raise Refused(f"there is no table {code.strip().upper()[:12]}")

    def join(self, code: str, seat: Seat) -> SharedTable:
        """Take a seat at this table if one is free; otherwise the guest watches."""
        table = self.find(code)
        if seat.who in table.barred:
            raise Refused(f"the host of table {table.code} removed you")
        if May.SIT_DOWN in table.rights(seat.who):
            table.sit(seat)
        return table

    def check_allowance(self, who: str) -> None:
        if sum(listing.unfinished for listing in self.seated(who)) >= limits.TABLES_A_PLAYER:
            raise Refused(f"you have {limits.TABLES_A_PLAYER} tables already: finish one, or leave it with x")

    def seated(self, who: str) -> list[Listing]:
        """The tables where this guest has a seat: the unfinished first, and of those the newest."""
        own = (listing for listing in reversed(self._listings.values()) if who in listing.people)
        return sorted(own, key=lambda listing: not listing.unfinished)

    def listed(self) -> list[Listing]:
        """Those that can be joined come first."""
        if self._listed is None:
            shown = (listing for listing in self._listings.values() if listing.plan.choice(LISTED) == "on")
            self._listed = sorted(shown, key=lambda listing: _ORDER.index(listing.state))
        return self._listed

    def watch(self, lobby: object, wake: Wake | None) -> None:
        if wake:
            self._lobbies[lobby] = wake
        else:
            self._lobbies.pop(lobby, None)
            self._stale_lobbies.pop(lobby, None)

    def record(self, table: SharedTable) -> None:
        code, database = table.code, self.store.database
        if self.tables.get(code) is not table:
            return
        if table.closed:
            del self.tables[code], self._listings[code], self._stored[code]
            database.try_write("DELETE FROM shared_tables WHERE code = ?", (code,))
        else:
            if (text := json.dumps(table.to_json())) != self._stored.get(code):
                database.try_write("INSERT OR REPLACE INTO shared_tables VALUES (?, ?)", (code, text))
                self._stored[code] = "" if database.trouble else text
            if (listing := _listing(table)) == self._listings.get(code):
                return
            self._listings[code] = listing
        self._listed = None
        self._stale_lobbies.update(dict.fromkeys(self._lobbies))
        self._wake_lobbies_soon()

    def _wake_lobbies_soon(self) -> None:
        if self._stale_lobbies and not self._waking_lobbies:
            self._waking_lobbies = True
            self.clock.later(_LOBBY_PAUSE, self._wake_some_lobbies)

    def _wake_some_lobbies(self) -> None:
        self._waking_lobbies = False
        for lobby in list(self._stale_lobbies)[:_LOBBIES_AT_ONCE]:
            del self._stale_lobbies[lobby]
            self._lobbies[lobby]()
        self._wake_lobbies_soon()
