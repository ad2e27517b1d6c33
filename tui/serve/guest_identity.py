"""Finding out who a guest is, from their key, a code, or the name that they give."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rules.messages import msg
from rules.names import name_key
from tui.core.refusal import Refused
from tui.players import codes
from tui.players.person import Credential, Person
from tui.serve import limits, name_advice
from tui.serve.directory import TableDirectory
from tui.serve.gate import Gate
from tui.serve.guest_children import GuestChildren
from tui.serve.link_codes import LINK_SECONDS
from tui.serve.name_doubts import NameDoubts
from tui.serve.names import Banned, Dismiss, Names, NameTaken
from tui.session.children import Children
from tui.session.identity import Claim, Identity
from tui.tables.config import Seat

if TYPE_CHECKING:
    from tui.serve.guest import Caller

_MERGE_IN_ME = msg(
    "This key has a record of its own. To merge it with that code's, press m, then c, and type the code there."
)


def _wrong_code(code: str) -> Refused:
    if codes.seat_code(code):
        return Refused(msg("that is not the code of anyone here"))
    return Refused(msg("that link code is wrong, or too old"))


class _Nameless(NamedTuple):
    """Someone who has proved who they are, but whose name another has taken."""

    player: Person
    seat_code: str


class GuestIdentity(Identity):
    def __init__(
        self, caller: Caller, *, directory: TableDirectory, names: Names, gate: Gate, dismiss: Dismiss
    ) -> None:
        # A guest is nobody until `arrive` or `introduce` has found them a name.
        super().__init__(Person(""))
        self.needs_name = True
        self._caller = caller
        self._directory = directory
        self._names = names
        self._gate = gate
        self._dismiss = dismiss
        self._wrong_codes = 0
        self._doubts = NameDoubts(directory, table=caller.table)
        # The last name for which they were asked to show a code. Giving it again, or nothing, declines.
        self._name_with_record = ""
        self._nameless: _Nameless | None = None
        self._children = GuestChildren(directory.store, self.player)

    @property
    def seat(self) -> Seat:
        return Seat(self.player.name, person=self.player.id).as_in(self.player.prefs)

    def person_in(self, seat: Seat) -> Person | None:
        if seat.player_id == self.player.player_id:
            return self.player
        # At a table of their own, such as a lesson, their seat has only their name.
        if seat.person is None and seat.player_id == name_key(self.player.name):
            return self.player
        is_with_them = seat.person is None or seat.owner == self.player.player_id
        return self._guests_children.called(seat.name) if is_with_them and not seat.bot else None

    @property
    def _guests_children(self) -> GuestChildren:
        if self._children.guardian is not self.player:
            self._children = GuestChildren(self._directory.store, self.player)
        return self._children

    @property
    def children(self) -> Children:
        return self._guests_children

    def rename(self, text: str) -> None:
        if name_key(text) != name_key(self.player.name):
            self._doubts.check(text)
        self._names.rename(self.player, text)

    def link_code(self) -> tuple[str, int]:
        return self._names.links.make(self.player), LINK_SECONDS // 60

    async def arrive(self) -> None:
        """Place them by what they came with. If that fails, `name_refusal` says why. Raises Banned."""
        caller = self._caller
        try:
            self._names.catch_up()
            player = self._key_holder
            if caller.code:
                await self._arrive_with_code(caller.code, key_holder=player)
            elif player:
                self._become(player)
            elif caller.name:
                await self._take_name_or_code(caller.name)
        except Banned:
            raise
        except Refused as refusal:
            self._ask_for_name(refusal)

    async def introduce(self, text: str) -> None:
        # After a wrong code, an empty answer may be only an impatient second Enter.
        if not text.strip() and not self._wrong_codes:
            text = self._name_with_record
        await self._take_name_or_code(text)

    async def check_code(self, text: str) -> Claim:
        code = codes.any_code(text)
        if not code:
            raise Refused(msg("that is neither a seat code nor a link code"))
        player = await self._guess(code)
        if player is None:
            raise _wrong_code(code)
        leaves_record = player.id != self.player.id and self._names.has_record_or_seat(self.player)
        return Claim(code, player.name, leaves_record=leaves_record)

    def use_code(self, code: str) -> None:
        player = self._holder_of(code)
        if player is None:
            raise _wrong_code(code)
        self._names.links.use_up(code)
        seat_code = self._way_back(player, code)
        try:
            self._become(player, seat_code)
        except Refused as refusal:
            if self.needs_name:
                raise
            # They now have a name to choose, and are sent to the screen that asks for one.
            self._ask_for_name(refusal)

    def merge_by_code(self, code: str) -> None:
        self._names.catch_up()
        player = self._holder_of(code)
        if player is None:
            raise _wrong_code(code)
        if player.id != self.player.id:
            self._names.merge(self.player, into=player)
        self.use_code(code)

    def leave(self) -> None:
        self._names.leave(self.player.player_id, self._dismiss)

    def _ask_for_name(self, refusal: Refused) -> None:
        self.needs_name = True
        self.name_refusal = refusal.reason

    @property
    def _key_credential(self) -> Credential | None:
        if not self._caller.key:
            return None
        return Credential("key", self._caller.key, name_key(self._caller.name))

    @property
    def _key_holder(self) -> Person | None:
        """The person whom their key and login name lead to already."""
        return self._names.by_key(self._caller.key, self._caller.name)

    # Names.

    async def _take_name_or_code(self, text: str) -> None:
        """Text in the form of a code is one if it is live. Otherwise it is a wrong guess, and then perhaps a name."""
        code = codes.any_code(text)
        if code and await self._guess(code):
            self.use_code(code)
            return
        if codes.seat_code(text) and codes.has_separator(text):
            # Someone who has misread their code will type it the same way twice.
            raise _wrong_code(code)
        self._doubts.check(text)
        try:
            self._take_name(text)
        except NameTaken as taken:
            raise Refused(name_advice.name_is_taken(taken.name, taken.holder, self.door)) from None

    def _take_name(self, text: str) -> None:
        if self._nameless:
            self._names.rename(self._nameless.player, text)
            self._become(self._nameless.player, self._nameless.seat_code)
            return
        key = self._key_credential
        player = self._names.by_key(self._caller.key, text)
        if key and player:
            if self._key_holder is None:
                self._names.add_credential(player, key)
            self._become(player)
        else:
            self._become_newcomer(text)

    def _become_newcomer(self, text: str) -> None:
        name = self._names.free_name(text)
        has_declined = name_key(name) == name_key(self._name_with_record)
        if not has_declined and self._names.was_played_under(name):
            self._name_with_record = name
            self.name_refusal = name_advice.name_has_a_record(name, self.door)
            raise Refused(self.name_refusal)
        seat_code = ""
        credential = self._key_credential
        if credential is None:
            seat_code = codes.new_seat_code()
            credential = Credential("code", codes.hashed(seat_code))
        self._become(self._names.newcomer(name, credential), seat_code)

    # Codes.

    async def _arrive_with_code(self, code: str, *, key_holder: Person | None) -> None:
        player = await self._guess(code)
        if player is None:
            raise _wrong_code(code)
        links_two_people = key_holder and key_holder.id != player.id and codes.link_code(code)
        if key_holder and links_two_people and self._names.has_record_or_seat(key_holder):
            self._greeting = _MERGE_IN_ME
            self._become(key_holder)
        else:
            self.use_code(code)

    def _holder_of(self, code: str) -> Person | None:
        if codes.seat_code(code):
            return self._names.by_seat_code(code)
        return self._names.peek_at_link_code(code)

    async def _guess(self, code: str) -> Person | None:
        """Looks a code up at the gate, which slows wrong guesses. Too many end the connection."""
        player = await self._gate.guess(self._caller.address, partial(self._holder_of, code))
        if player is None:
            self._wrong_codes += 1
            if self._wrong_codes >= limits.WRONG_CODES:
                self._dismiss(msg("Too many wrong seat codes."))
                raise _wrong_code(code)
        return player

    def _way_back(self, player: Person, code: str) -> str:
        """Gives this device a way to be the code's person again. Returns the seat code that it needs, if any."""
        seat_code = codes.seat_code(code)
        key = self._key_credential
        if key is None:
            # A device with no key that is linked gets a seat code of its own.
            return seat_code or self._names.add_seat_code(player)
        holder = self._key_holder
        # A link code is meant to hand this device over, but must strand no record. A seat code may be a friend's.
        if holder is None or not (seat_code or self._names.has_record_or_seat(holder)):
            self._names.add_credential(player, key)
        return "" if key in player.credentials else seat_code

    def _become(self, player: Person, seat_code: str = "") -> None:
        self.leave()
        self.player = Person("")
        self._nameless = _Nameless(player, seat_code)
        if not player.holds_name:
            try:
                self._names.rename(player, player.name)
            except Refused:
                raise Refused(
                    msg("welcome back! Someone else is called {name} now, so choose another name", name=player.name)
                ) from None
        self.player = player
        self.seat_code = seat_code
        self.needs_name = False
        self.name_refusal = ""
        self._name_with_record = ""
        self._nameless = None
        self._names.enter(player, self._dismiss)
