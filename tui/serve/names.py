"""Who a guest is, and which names they may take."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rules.names import name_key, parse_name
from tui.core.clock import Timer
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players import codes
from tui.players.lookalikes import looks
from tui.players.person import Credential, Person, new_guest
from tui.serve.hall import Hall

LINK_SECONDS = 600
REPLACED = "You joined again from somewhere else, so this connection has ended."
# How often to look for what the owner has changed with `cardtable players`.
_LOOK_SECONDS = 1.0

# Ends a guest's connection, with a reason.
Dismiss = Callable[[str], None]


class Banned(Refused):
    def __init__(self) -> None:
        super().__init__("The owner of this server has banned you.")


class _Inside(NamedTuple):
    player: Person
    dismiss: Dismiss


class Names:
    """A person with a key holds their name for good. One with none holds it while they are here or have a seat."""

    def __init__(self, hall: Hall) -> None:
        self._hall, self._players = hall, hall.store.players
        self._inside: dict[str, _Inside] = {}
        self._links: dict[str, tuple[int | None, float]] = {}
        self._version: object = None
        self._timer: Timer | None = None

    @property
    def count(self) -> int:
        return len(self._inside)

    # Finding a person. These raise Refused while the store cannot say.

    def by_key(self, key: str | None, login: str) -> Person | None:
        people = self._players.with_secret("key", key) if key else []
        if any(player.banned for player in people):
            raise Banned
        way, name = Credential("key", key or "", name_key(login)), name_key(login)
        named = (player for player in people if player.holds_name and name_key(player.name) == name)
        return next(named, None) or next((player for player in people if way in player.credentials), None)

    def by_seat_code(self, code: str) -> Person | None:
        player = next(iter(self._players.with_secret("code", codes.hashed(code))), None)
        if player and player.banned:
            raise Banned
        return player

    def by_link_code(self, code: str) -> Person | None:
        """It works once."""
        person, expires = self._links.pop(code, (None, 0.0))
        player = self._players.by_id(person) if self._hall.clock.now() < expires else None
        if player and player.banned:
            raise Banned
        return player

    def link_code(self, player: Person) -> str:
        now, code = self._hall.clock.now(), codes.new_link_code()
        self._links = {old: link for old, link in self._links.items() if link[0] != player.id and link[1] > now}
        self._links[code] = (player.id, now + LINK_SECONDS)
        return code

    # Names.

    def _is_held(self, player: Person) -> bool:
        # A finished table counts while the others are still at it, since its next game keeps the seats.
        seated = any(
            listing.unfinished or listing.state == "finished" for listing in self._hall.seated(player.player_id)
        )
        return bool(player.keys) or player.banned or player.player_id in self._inside or seated

    def free_name(self, text: str, taker: Person | None = None) -> str:
        """The name in its plain form. Raises Refused unless it can be taken."""
        with checked_by_the_rules():
            name = parse_name(text)
        if not (seen := looks(name)):
            raise Refused("that name would show as nothing")
        if codes.any_code(name):
            raise Refused("that looks like a code, and not a name")
        self._hall.restore()
        alike = {name, *(other for other in self._players.names() if not seen.isdisjoint(looks(other)))}
        for holder in filter(None, map(self._players.named, sorted(alike, key=lambda other: other != name))):
            if not self._is_held(holder) or (taker and holder.id == taker.id):
                continue
            if name_key(holder.name) != name_key(name):
                raise Refused(f"{name} looks just like {holder.name}, who plays here")
            if holder.keys:
                raise Refused(f"the name {name} belongs to another key: if that is you, type a link code")
            raise Refused(f"the name {name} is in use: choose another or, if that is you, type your seat code")
        return name

    def rename(self, player: Person, text: str) -> None:
        name = self.free_name(text, player)
        for listing in self._hall.seated(player.player_id):
            listing.config.changing(player.player_id, name=name)
        self._players.give_name(player, name)
        self._hall.rename(player.player_id, player.name)

    def was_played_under(self, name: str) -> bool:
        holder = self._players.named(name)
        return holder is not None and self._players.games_played(holder) > 0

    def newcomer(self, text: str, way: Credential) -> Person:
        """Whoever takes a name that is free is a new person, whatever was played under it before."""
        player = new_guest(self.free_name(text))
        self._players.give_name(player, player.name, way)
        return player

    def add_credential(self, player: Person, way: Credential) -> None:
        if way not in player.credentials:
            self._players.change_credentials(player, [way])

    def add_seat_code(self, player: Person) -> str:
        code = codes.new_seat_code()
        self.add_credential(player, Credential("code", codes.hashed(code)))
        return code

    # Who is here.

    def enter(self, player: Person, dismiss: Dismiss) -> None:
        """Any older connection of theirs ends."""
        older, self._inside[player.player_id] = self._inside.get(player.player_id), _Inside(player, dismiss)
        if older and older.dismiss != dismiss:
            older.dismiss(REPLACED)
        if self._timer is None:
            self._look_for_changes()

    def leave(self, player_id: str, dismiss: Dismiss) -> None:
        if player_id in self._inside and self._inside[player_id].dismiss == dismiss:
            del self._inside[player_id]

    def _look_for_changes(self) -> None:
        self._timer = self._hall.clock.call_later(_LOOK_SECONDS, self._look_for_changes) if self._inside else None
        if (version := self._players.version()) == self._version:
            return
        with suppress(Refused):
            names = self._players.names_and_bans()
            self._version = version
            for player, dismiss in list(self._inside.values()):
                player.name, banned = names.get(player.id, (player.name, False))
                if banned:
                    dismiss(str(Banned()))
            self._hall.follow_names(names)
            self._hall.wake_lobbies()
