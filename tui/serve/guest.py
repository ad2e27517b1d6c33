"""A visit to a server."""

from functools import partial
from typing import NamedTuple

from rules.game import Setting
from rules.names import name_key
from tui.core.refusal import Refused
from tui.core.text import counted
from tui.players import codes
from tui.players.person import Credential, Person
from tui.serve import limits
from tui.serve.gate import Gate
from tui.serve.hall import Hall, Listing
from tui.serve.names import LINK_SECONDS, Banned, Dismiss, Names
from tui.store.export import export
from tui.store.games import Summary
from tui.tables.chair import Chair, chat_allowance
from tui.tables.config import CLOCK, SHARED_OPTIONS, Seat, TableConfig
from tui.tables.match import Match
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
    # A seat code or a link code that they came with.
    code: str = ""


class GuestVisit(Visit):
    served = True
    options = SHARED_OPTIONS
    # The preferences that are not theirs to choose.
    FIXED: tuple[str, ...] = ("mouse",)

    def __init__(
        self,
        hall: Hall,
        names: Names,
        gate: Gate,
        caller: Caller,
        dismiss: Dismiss,
        flags: dict[str, str] | None = None,
    ) -> None:
        # A guest is nobody until `arrive` or `introduce` has found them a name.
        super().__init__(hall.store, hall.clock, Person(""), flags)
        self._hall, self._names, self._gate, self._caller, self._dismiss = hall, names, gate, caller, dismiss
        self._chat = chat_allowance()
        self._name_refusal: str | None = ""
        self._wrong_codes = 0
        # Someone who has proved who they are, but whose name another has taken; and their seat code.
        self._nameless: tuple[Person, str] | None = None

    # Who they are.

    async def arrive(self) -> None:
        """If they cannot be placed, `name_refusal` says why. Raises Banned."""
        try:
            self._hall.restore()
            player = self._names.by_key(self._caller.key, self._caller.name)
            # A code given as the login name must not become a name that everyone sees.
            if code := self._caller.code or (not player and codes.any_code(self._caller.name)):
                await self._take_code(code)
            elif player:
                self._become(player, "")
            elif self._caller.name:
                self._take_name(self._caller.name)
        except Banned:
            raise
        except Refused as refusal:
            self._name_refusal = str(refusal)

    async def introduce(self, text: str) -> None:
        try:
            if code := codes.any_code(text):
                await self._take_code(code)
            elif self.player.id:
                raise Refused("that is neither a seat code nor a link code")
            else:
                self._take_name(text)
        except Refused as refusal:
            # With a name to choose, they are sent to the screen that asks for one.
            if self._name_refusal is not None or not self._nameless:
                raise
            self._name_refusal = str(refusal)

    @property
    def _key_way(self) -> Credential | None:
        return Credential("key", self._caller.key, name_key(self._caller.name)) if self._caller.key else None

    def _take_name(self, text: str) -> None:
        if self._nameless:
            self._names.rename(self._nameless[0], text)
            self._become(*self._nameless)
        elif (way := self._key_way) and (player := self._names.by_key(way.secret, text)):
            if not self._names.by_key(way.secret, self._caller.name):
                self._names.add_credential(player, way)
            self._become(player, "")
        else:
            code = "" if self._key_way else codes.new_seat_code()
            if self._names.was_played_under(text):
                self.greeting = (
                    "Played here before under this name? [Press m|Tap More, then Me], and type your seat code."
                )
            self._become(self._names.newcomer(text, self._key_way or Credential("code", codes.hashed(code))), code)

    async def _take_code(self, code: str) -> None:
        is_seat_code = bool(codes.seat_code(code))
        find = self._names.by_seat_code if is_seat_code else self._names.by_link_code
        if (player := await self._gate.guess(self._caller.address, partial(find, code))) is None:
            self._wrong_codes += 1
            if self._wrong_codes >= limits.WRONG_CODES:
                self._dismiss("Too many wrong seat codes.")
            raise Refused(
                "that is not the code of anyone here" if is_seat_code else "that link code is wrong, or too old"
            )
        if not (is_seat_code or self._key_way):
            # A device with no key gets a seat code of its own.
            code, is_seat_code = self._names.add_seat_code(player), True
        # A link code is meant to hand this device over. A seat code may be a friend's, typed at someone else's.
        if (way := self._key_way) and not (is_seat_code and self._names.by_key(way.secret, self._caller.name)):
            self._names.add_credential(player, way)
        self._become(player, code if is_seat_code and self._key_way not in player.credentials else "")

    def _become(self, player: Person, seat_code: str) -> None:
        self._names.leave(self.player.player_id, self._dismiss)
        self.player, self._nameless = Person(""), (player, seat_code)
        if not player.holds_name:
            try:
                self._names.rename(player, player.name)
            except Refused:
                raise Refused(
                    f"welcome back! Someone else is called {player.name} now, so choose another name"
                ) from None
        self.player, self.seat_code, self._nameless, self._name_refusal = player, seat_code, None, None
        self._names.enter(player, self._dismiss)

    def rename(self, text: str) -> None:
        self._names.rename(self.player, text)

    def link_code(self) -> tuple[str, int]:
        return self._names.link_code(self.player), LINK_SECONDS // 60

    def end(self) -> None:
        self.watch_entries(None)
        self._names.leave(self.player.player_id, self._dismiss)

    @property
    def name_refusal(self) -> str | None:
        return self._name_refusal

    @property
    def seat(self) -> Seat:
        return Seat(self.player.name, person=self.player.id).as_in(self.player.prefs)

    def person_in(self, seat: Seat) -> Person | None:
        # At a table of their own, such as a lesson, their seat has only their name.
        own = seat.player_id == self.player.player_id or (
            seat.person is None and seat.player_id == name_key(self.player.name)
        )
        return self.player if own else None

    def as_known(self, seat: Seat) -> Seat:
        """Someone who shares their connection is not known here."""
        return super().as_known(seat) if seat.person else seat

    @property
    def trouble(self) -> str:
        # A guest is told that nothing is saved, but not where the host keeps things.
        return super().trouble and "the host's store has a fault"

    @property
    def preferences(self) -> tuple[Setting, ...]:
        # On a server started for families, a guest cannot switch that off.
        fixed = (*self.FIXED, *(("family",) if "family" in self.flags else ()))
        return tuple(each for each in super().preferences if each.key not in fixed)

    def may_animate(self) -> bool:
        return super().may_animate() and self._hall.motions.take(self.clock.now())

    # Tables.

    @property
    def offers(self) -> set[Offer]:
        return {Offer.FRIENDS}

    def entries(self) -> list[Entry]:
        player_id = self.player.player_id
        own = self._hall.seated(player_id)
        others = [
            each for each in self._hall.listed()[: _MOST_TABLES_LISTED + len(own)] if player_id not in each.players
        ]
        others = [each for each in others if player_id not in self._hall.tables[each.code].company.removed]
        return [*map(self._own_entry, own), *map(self._entry, others)]

    @staticmethod
    def _own_entry(listing: Listing) -> Entry:
        verb, lively = "carry on" if listing.unfinished else "go back", listing.unfinished or listing.here > 0
        return Entry(listing.code, listing.config, verb, f"{listing.state} · yours", True, lively, listing.code)

    @staticmethod
    def _entry(listing: Listing) -> Entry:
        free = listing.open
        verb, why = "join" if free else "watch", "locked" if listing.locked else "watch"
        state = f"{listing.state} · {'join' if free else why}"
        return Entry(listing.code, listing.config, verb, state, False, free and listing.here > 0, listing.code)

    def watch_entries(self, wake: Wake | None) -> None:
        self._hall.watch(self, wake)

    def _chair(self, table: SharedTable) -> Chair:
        return Chair(table, self.seat, self._chat, self.note_choices)

    def first_chair(self) -> Chair | None:
        unfinished = [listing for listing in self._hall.seated(self.player.player_id) if listing.unfinished]
        return self._chair(self._hall.tables[unfinished[0].code]) if unfinished else None

    def _open(self, config: TableConfig) -> SharedTable:
        return self._hall.open_table(config, self.pref("pace") if "pace" in self.player.prefs else None)

    def play(self, config: TableConfig, seed: str | None = None) -> Chair:
        config.setup(seed)
        # Nobody is kept waiting at a table of one.
        table = self._open(config.choosing(CLOCK, "off"))
        table.begin(seed)
        return self._chair(table)

    def open_table(self, config: TableConfig) -> Chair:
        return self._chair(self._open(config.seating([self.seat])))

    async def open_entry(self, key: str, *, watch: bool = False) -> Chair:
        return self._chair(self._hall.join(key, self.seat, watch=watch))

    async def join(self, code: str, *, watch: bool = False) -> Chair:
        code = code.strip().upper()
        if not await self._gate.guess(self._caller.address, lambda: self._hall.tables.get(code)):
            raise Refused(f"there is no table {code[:12]}")
        return await self.open_entry(code, watch=watch)

    def give_up(self, key: str) -> None:
        self._hall.find(key).unseat(self.player.player_id)

    def history(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset, self.player.id)

    def export(self, match: Match) -> str:
        if match.id is None or all(seat.owner != self.player.player_id for seat in match.seats):
            raise Refused("only a stored game that you played in can be exported")
        return self._hand_over_record(match)

    def _hand_over_record(self, match: Match) -> str:
        return f"Add this to your ssh command to print the record: export {match.id} {self.seat_code}".strip()


class OwnerVisit(GuestVisit):
    """The server's owner, playing from its own terminal."""

    def _become(self, player: Person, seat_code: str) -> None:
        super()._become(player, seat_code)
        self._hall.owner = player.player_id

    @property
    def trouble(self) -> str:
        return self._store.trouble or ""

    @property
    def preferences(self) -> tuple[Setting, ...]:
        return super(GuestVisit, self).preferences

    @property
    def quit_warning(self) -> str:
        guests = self._names.count - 1
        return f"Close the server on {counted(guests, 'guest')}?" if guests > 0 else ""

    def export(self, match: Match) -> str:
        return f"Written to {export(match, self._store.folder)}"
