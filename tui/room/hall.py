"""A server's tables, and the live list of them that lobbies watch."""

import json
import logging
import secrets
from typing import NamedTuple

from tui.room import limits
from tui.room.clock import Clock
from tui.room.plan import Plan, Refused, Seat
from tui.room.prefs import LISTED
from tui.room.shared import SharedTable
from tui.room.store import Store
from tui.room.table import Wake

# No look-alikes, and no vowels, so that a code never spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 4
_STATES = ("waiting", "playing", "finished", "resting")
# Lobbies are told of a change a few at a time, so that hundreds of repaints do not hold up the tables.
_LOBBIES_AT_ONCE, _LOBBY_PAUSE = 3, 0.03

log = logging.getLogger("cardtable")


class Listing(NamedTuple):
    code: str
    title: str
    names: tuple[str, ...]
    people: tuple[str, ...]
    state: str
    listed: bool
    full: bool


def _listing(table: SharedTable) -> Listing:
    plan = table.plan
    state = "resting" if table.resting else "playing" if table.playing else "waiting" if table.gathering else "finished"
    names, full = tuple(seat.name for seat in plan.seats), len(plan.seats) >= plan.capacity[-1]
    return Listing(table.code, plan.game.title, names, tuple(table.people), state, plan.option(LISTED) == "on", full)


class Hall:
    def __init__(self, store: Store, clock: Clock, pace: str = "normal") -> None:
        self.store = store
        self.clock = clock
        self.pace = pace
        self.tables: dict[str, SharedTable] = {}
        # Motion is the first thing that a busy server gives up.
        self.motions = limits.Bucket(rate=10, burst=20)
        self._listings: dict[str, Listing] = {}
        self._open: list[Listing] | None = None
        self._stored: dict[str, str] = {}
        self._lobbies: set[Wake] = set()
        self._untold: dict[Wake, None] = {}
        self._telling = False

    def restore(self) -> None:
        """Bring back the tables of the last run."""
        for code, text in self.store.database.read("SELECT code, data FROM shared_tables"):
            try:
                data = json.loads(text)
                table = SharedTable(code, Plan.from_json(data["plan"]), self.store, self.clock, self._note)
                table.restore(data, data["game_id"] and self.store.games.load(data["game_id"]))
            except (ValueError, KeyError, TypeError) as error:
                log.warning("table %s cannot be brought back: %s", code, error)
                continue
            self.tables[code], self._stored[code] = table, text
            self._note(table)

    def open_table(self, plan: Plan, pace: str | None = None) -> SharedTable:
        """A new table, run by whoever is in the plan's first seat."""
        self._check_allowance(plan.seats[0].key)
        if len(self.tables) >= limits.TABLES:
            idle = next((table for table in self.tables.values() if table.resting), None)
            if idle is None:
                raise Refused(f"this server has its limit of {limits.TABLES} tables")
            idle.close()
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in self.tables:
            pass
        table = self.tables[code] = SharedTable(code, plan, self.store, self.clock, self._note)
        table.pace = pace or self.pace
        self._note(table)
        return table

    def join(self, code: str, seat: Seat) -> SharedTable:
        """Take a seat at this table if one is free; otherwise the guest watches."""
        table = self.tables.get(code.strip().upper())
        if table is None:
            raise Refused(f"there is no table {code.strip().upper()[:12]}")
        if seat.key in table.barred:
            raise Refused(f"the host of table {table.code} removed you")
        plan = table.plan
        if table.gathering and seat.key not in table.people and len(plan.seats) < plan.capacity[-1]:
            self._check_allowance(seat.key)
            # A bot gives up its name to a person.
            plan.seats = [other for other in plan.seats if other.key != seat.key]
            table.sit(seat)
        return table

    def _check_allowance(self, who: str) -> None:
        if len(self.unfinished(who)) >= limits.TABLES_A_PLAYER:
            raise Refused(f"you have {limits.TABLES_A_PLAYER} tables already: finish one, or leave it with x")

    def seated(self, who: str) -> list[Listing]:
        """The tables where this guest has a seat, the newest first."""
        return [listing for listing in reversed(self._listings.values()) if who in listing.people]

    def unfinished(self, who: str) -> list[SharedTable]:
        tables = (self.tables[listing.code] for listing in self.seated(who))
        return [table for table in tables if table.playing or table.gathering]

    def listed(self) -> list[Listing]:
        """Those that can be joined come first."""
        if self._open is None:
            shown = (listing for listing in self._listings.values() if listing.listed)
            self._open = sorted(shown, key=lambda listing: _STATES.index(listing.state))
        return self._open

    def watch(self, wake: Wake, watching: bool) -> None:
        if watching:
            self._lobbies.add(wake)
        else:
            self._lobbies.discard(wake)
            self._untold.pop(wake, None)

    def _note(self, table: SharedTable) -> None:
        """Store and announce whatever has changed about a table."""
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
        self._open = None
        self._untold.update(dict.fromkeys(self._lobbies))
        self._tell_soon()

    def _tell_soon(self) -> None:
        if self._untold and not self._telling:
            self._telling = True
            self.clock.later(_LOBBY_PAUSE, self._tell)

    def _tell(self) -> None:
        self._telling = False
        for wake in list(self._untold)[:_LOBBIES_AT_ONCE]:
            del self._untold[wake]
            wake()
        self._tell_soon()
