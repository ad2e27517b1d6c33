"""A visit to a server."""

from contextlib import suppress
from typing import NamedTuple

from rules.game import Setting
from rules.names import parse_name
from tui.players.codes import seat_code
from tui.players.player import Player
from tui.refusal import Refused, checked_by_the_rules
from tui.serve import limits
from tui.serve.hall import Hall, Listing
from tui.serve.names import Dismiss, Names
from tui.store.export import export
from tui.store.games import Summary
from tui.tables.chair import Chair, chat_allowance
from tui.tables.match import Match
from tui.tables.plan import CLOCK, SHARED_OPTIONS, Plan, Seat
from tui.tables.shared import SharedTable
from tui.tables.table import Wake
from tui.visit import Entry, Offer, Visit

_MOST_TABLES_LISTED = 40


class Caller(NamedTuple):
    """What a door knows of someone whom the gate has let through."""

    address: str
    name: str
    # The fingerprint of a key that they have proved is theirs.
    key: str | None = None
    seat_code: str = ""


class GuestVisit(Visit):
    served = True
    options = SHARED_OPTIONS

    def __init__(
        self, hall: Hall, names: Names, caller: Caller, dismiss: Dismiss, flags: dict[str, str] | None = None
    ) -> None:
        # A guest is nobody until they have a name.
        super().__init__(hall.store, hall.clock, Player("", True), flags)
        self._hall, self._names, self._caller, self._dismiss = hall, names, caller, dismiss
        self._chat = chat_allowance()
        self._claimed, self._name_refusal, self._wrong_codes = caller.name, "", 0
        with suppress(Refused):
            self._enter(caller.seat_code)

    def _enter(self, code: str) -> None:
        try:
            self.player, self.seat_code = self._names.enter(self._claimed, self._caller.key, code, self._dismiss)
            self._name_refusal = ""
        except Refused as refusal:
            self._name_refusal = str(refusal)
            self._wrong_codes += bool(code)
            if self._wrong_codes >= limits.WRONG_CODES:
                self._dismiss("Too many wrong seat codes.")
            raise

    def introduce(self, text: str) -> None:
        if not (code := seat_code(text)):
            with checked_by_the_rules():
                self._claimed = parse_name(text)
        self._enter(code)

    def end(self) -> None:
        self.watch_entries(None)
        self._names.leave(self.player.who, self._dismiss)

    @property
    def name_refusal(self) -> str:
        return self._name_refusal

    @property
    def seat(self) -> Seat:
        return Seat(self.player.name, points=self.player.prefs.get("points") is True)

    @property
    def trouble(self) -> str:
        # A guest is told that nothing is saved, but not where the host keeps things.
        return super().trouble and "the host's store has a fault"

    @property
    def preferences(self) -> tuple[Setting, ...]:
        # On a server started for families, a guest cannot switch that off.
        return tuple(each for each in super().preferences if not (each.key == "family" and "family" in self.flags))

    def may_animate(self) -> bool:
        return super().may_animate() and self._hall.motions.take(self.clock.now())

    @property
    def offers(self) -> set[Offer]:
        return {Offer.FRIENDS}

    def entries(self) -> list[Entry]:
        who = self.player.who
        own = self._hall.seated(who)
        others = [each for each in self._hall.listed()[: _MOST_TABLES_LISTED + len(own)] if who not in each.people]
        return [self._entry(listing, listing in own) for listing in own + others]

    @staticmethod
    def _entry(listing: Listing, own: bool) -> Entry:
        code, plan, _, state, unfinished = listing
        if own:
            return Entry(code, plan, "carry on" if unfinished else "go back", f"{state} · yours", own, code)
        if state == "waiting":
            verb, state = ("join", state) if plan.has_room else ("watch", "full")
            return Entry(code, plan, verb, f"{state} · {verb}", own, code)
        return Entry(code, plan, "watch", state + " · watch" * (state == "playing"), own, code)

    def watch_entries(self, wake: Wake | None) -> None:
        self._hall.watch(self, wake)

    def _chair(self, table: SharedTable) -> Chair:
        return Chair(table, self.seat, self._chat)

    def first_chair(self) -> Chair | None:
        unfinished = [listing for listing in self._hall.seated(self.player.who) if listing.unfinished]
        return self._chair(self._hall.tables[unfinished[0].code]) if unfinished else None

    def _open(self, plan: Plan) -> SharedTable:
        return self._hall.open_table(plan, self.pref("pace") if "pace" in self.player.prefs else None)

    def play(self, plan: Plan, seed: str | None = None) -> Chair:
        plan.setup(seed)
        # Nobody is kept waiting at a table of one.
        table = self._open(plan.choosing(CLOCK, "off"))
        table.begin(seed)
        return self._chair(table)

    def open_table(self, plan: Plan) -> Chair:
        return self._chair(self._open(plan.seating([self.seat])))

    async def open_entry(self, key: str) -> Chair:
        return self._chair(self._hall.join(key, self.seat))

    def give_up(self, key: str) -> None:
        chair = self._chair(self._hall.find(key))
        chair.arrive()
        try:
            chair.give_up_seat()
        finally:
            chair.leave()

    def history(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset, self.player.who)

    def export(self, match: Match) -> str:
        if match.id is None or all(seat.bot or seat.who != self.player.who for seat in match.seats):
            raise Refused("only a stored game that you played in can be exported")
        return f"Add this to your ssh command to print the record: export {match.id}"


class OwnerVisit(GuestVisit):
    """The server's owner, playing from its own terminal."""

    @property
    def trouble(self) -> str:
        return self._store.trouble or ""

    def export(self, match: Match) -> str:
        return f"Written to {export(match, self._store.folder)}"
