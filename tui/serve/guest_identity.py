"""Finding out who a guest is, from their key, a code, or the name that they give."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rules.messages import msg
from rules.names import name_key
from tui.core.refusal import Refused
from tui.players import codes
from tui.players.person import Credential, Person
from tui.serve import limits
from tui.serve.directory import TableDirectory
from tui.serve.gate import Gate
from tui.serve.names import LINK_SECONDS, Banned, Dismiss, Names
from tui.session.identity import Identity
from tui.tables.config import Seat
from tui.words.phrases import by_input

if TYPE_CHECKING:
    from tui.serve.guest import Caller

_PLAYED_BEFORE = by_input(
    keys=msg("Played here before under this name? Press m, and type your seat code."),
    touch=msg("Played here before under this name? Tap More, then Me, and type your seat code."),
)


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
        self._nameless: _Nameless | None = None

    @property
    def seat(self) -> Seat:
        return Seat(self.player.name, person=self.player.id).as_in(self.player.prefs)

    def person_in(self, seat: Seat) -> Person | None:
        if seat.player_id == self.player.player_id:
            return self.player
        # At a table of their own, such as a lesson, their seat has only their name.
        if seat.person is None and seat.player_id == name_key(self.player.name):
            return self.player
        return None

    def rename(self, text: str) -> None:
        self._names.rename(self.player, text)

    def link_code(self) -> tuple[str, int]:
        return self._names.link_code(self.player), LINK_SECONDS // 60

    async def arrive(self) -> None:
        """Place them by what they came with. If that fails, `name_refusal` says why. Raises Banned."""
        caller = self._caller
        try:
            self._directory.restore()
            player = self._names.by_key(caller.key, caller.name)
            code = caller.code
            if not code and player is None:
                # A code given as the login name must not become a name that everyone sees.
                code = codes.any_code(caller.name)
            if code:
                await self._take_code(code)
            elif player:
                self._become(player)
            elif caller.name:
                self._take_name(caller.name)
        except Banned:
            raise
        except Refused as refusal:
            self._ask_for_name(refusal)

    async def introduce(self, text: str) -> None:
        try:
            if code := codes.any_code(text):
                await self._take_code(code)
            elif self.player.id:
                raise Refused(msg("that is neither a seat code nor a link code"))
            else:
                self._take_name(text)
        except Refused as refusal:
            if self.needs_name or self._nameless is None:
                raise
            # They now have a name to choose, and are sent to the screen that asks for one.
            self._ask_for_name(refusal)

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
    def _key_is_known(self) -> bool:
        """Whether their key and login name lead to someone already."""
        return self._names.by_key(self._caller.key, self._caller.name) is not None

    def _take_name(self, text: str) -> None:
        if self._nameless:
            self._names.rename(self._nameless.player, text)
            self._become(self._nameless.player, self._nameless.seat_code)
            return
        key = self._key_credential
        player = self._names.by_key(self._caller.key, text)
        if key and player:
            if not self._key_is_known:
                self._names.add_credential(player, key)
            self._become(player)
        else:
            self._become_newcomer(text)

    def _become_newcomer(self, name: str) -> None:
        seat_code = ""
        credential = self._key_credential
        if credential is None:
            seat_code = codes.new_seat_code()
            credential = Credential("code", codes.hashed(seat_code))
        if self._names.was_played_under(name):
            self._greeting = _PLAYED_BEFORE
        self._become(self._names.newcomer(name, credential), seat_code)

    async def _take_code(self, code: str) -> None:
        is_seat_code = bool(codes.seat_code(code))
        player = await self._holder_of(code, is_seat_code=is_seat_code)
        key = self._key_credential
        if key is None:
            # A device with no key that is linked gets a seat code of its own.
            self._become(player, code if is_seat_code else self._names.add_seat_code(player))
            return
        # A link code is meant to hand this device over. A seat code may be a friend's, typed at someone else's.
        if not (is_seat_code and self._key_is_known):
            self._names.add_credential(player, key)
        still_needs_code = is_seat_code and key not in player.credentials
        self._become(player, code if still_needs_code else "")

    async def _holder_of(self, code: str, *, is_seat_code: bool) -> Person:
        find = self._names.by_seat_code if is_seat_code else self._names.by_link_code
        player = await self._gate.guess(self._caller.address, partial(find, code))
        if player is not None:
            return player
        self._wrong_codes += 1
        if self._wrong_codes >= limits.WRONG_CODES:
            self._dismiss(msg("Too many wrong seat codes."))
        if is_seat_code:
            raise Refused(msg("that is not the code of anyone here"))
        raise Refused(msg("that link code is wrong, or too old"))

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
        self._nameless = None
        self._names.enter(player, self._dismiss)
