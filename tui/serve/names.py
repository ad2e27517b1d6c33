"""Who a guest is, and which names they may take."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rules.messages import msg
from rules.names import name_key, parse_name
from tui.core.clock import Timer
from tui.core.refusal import Refused, checked_by_the_rules
from tui.players import codes
from tui.players.lookalikes import looks
from tui.players.person import BROWSER, GUARDIAN, Credential, Person, new_guest
from tui.serve.directory import ListingState, TableDirectory
from tui.serve.link_codes import LinkCodes
from tui.serve.merging import merge_people
from tui.serve.room_merging import RoomMerge, knows
from tui.words.phrases import Text

REPLACED = msg("You joined again from somewhere else, so this connection has ended.")
_BANNED = msg("The owner of this server has banned you.")
_MERGED = msg("The owner of this server has merged you with your other record. Connect again to carry on.")
# How often to look for what the owner has changed with `cardtable players`.
_POLL_SECONDS = 1.0

# Ends a guest's connection, with a reason.
Dismiss = Callable[[Text], None]


class Banned(Refused):
    def __init__(self) -> None:
        super().__init__(_BANNED)


class NameTaken(Refused):
    def __init__(self, name: str, holder: Person) -> None:
        super().__init__(msg("the name {name} is in use: choose another", name=name))
        self.name = name
        self.holder = holder


class _Connected(NamedTuple):
    player: Person
    dismiss: Dismiss


def _unless_banned(player: Person | None) -> Person | None:
    if player and player.banned:
        raise Banned
    return player


class Names:
    """A person with a key or a browser holds their name for good, and anyone else while they are here or have a seat.

    At a party, everyone who has come holds theirs for the evening.
    """

    def __init__(self, directory: TableDirectory) -> None:
        self._directory = directory
        self._clock = directory.clock
        self._players = directory.store.players
        self._connected: dict[str, _Connected] = {}
        self.links = LinkCodes(directory.clock)
        self._version: object = None
        # The ids of the merged people whose places at the tables have been passed on.
        self._merges_followed: set[int | None] = set()
        self._timer: Timer | None = None

    @property
    def count(self) -> int:
        """How many people are connected."""
        return len(self._connected)

    @property
    def at_a_party(self) -> bool:
        return self._directory.KIND == "party"

    # Finding a person. These raise Refused while the store cannot say.

    def by_key(self, key: str | None, login: str) -> Person | None:
        """Several people may share a key. The login name is one's own name, or else one that they have used before."""
        if not key:
            return None
        people = self._players.with_secret("key", key)
        if any(player.banned for player in people):
            raise Banned
        for player in people:
            if player.holds_name and name_key(player.name) == name_key(login):
                return player
        credential = Credential("key", key, name_key(login))
        for player in people:
            if credential in player.credentials:
                return player
        for player in people:
            # The owner has freed their name.
            if name_key(player.name) == name_key(login):
                return player
        return None

    def by_seat_code(self, code: str) -> Person | None:
        people = self._players.with_secret("code", codes.hashed(code))
        return _unless_banned(people[0]) if people else None

    def by_link_code(self, code: str) -> Person | None:
        """A link code works once."""
        player = self.peek_at_link_code(code)
        self.links.use_up(code)
        return player

    def peek_at_link_code(self, code: str) -> Person | None:
        """Finds whose it is, without using it up."""
        person_id = self.links.owner_of(code)
        return None if person_id is None else _unless_banned(self._players.by_id(person_id))

    # Names.

    def _still_holds_name(self, player: Person) -> bool:
        if player.has_device or player.banned or player.player_id in self._connected:
            return True
        if self.at_a_party and any(knows(room, player.player_id) for room in self._directory.rooms.values()):
            return True
        # A finished table counts while the others are still at it, since its next game keeps the seats.
        listings = self._directory.seated(player.player_id)
        return any(listing.unfinished or listing.state == ListingState.FINISHED for listing in listings)

    def free_name(self, text: str, taker: Person | None = None) -> str:
        """Returns the name in its plain form. Raises Refused unless it can be taken."""
        with checked_by_the_rules():
            name = parse_name(text)
        appearances = looks(name)
        if not appearances:
            raise Refused(msg("that name would show as nothing"))
        self._directory.restore()
        lookalikes = [other for other in self._players.names() if not appearances.isdisjoint(looks(other))]
        holders = [self._players.named(other) for other in (name, *lookalikes)]
        # Someone whose name the owner has freed goes by it until they leave.
        holders += [player for player, _ in self._connected.values() if not appearances.isdisjoint(looks(player.name))]
        for holder in holders:
            if holder is None or (taker and holder.id == taker.id) or not self._still_holds_name(holder):
                continue
            if name_key(holder.name) == name_key(name):
                raise NameTaken(name, holder)
            raise Refused(msg("{name} looks just like {other}, who plays here", name=name, other=holder.name))
        return name

    def rename(self, player: Person, text: str) -> None:
        name = self.free_name(text, taker=player)
        for listing in self._directory.seated(player.player_id):
            # This refuses a name that a bot or a companion has at one of their tables.
            listing.config.changing(player.player_id, name=name)
        self._players.give_name(player, name)
        self._directory.rename(player.player_id, player.name)

    def was_played_under(self, name: str) -> bool:
        """Whether someone of this name has a record that only a typed code would bring back."""
        namesakes = self._players.namesakes(name)
        typed_a_code = [player for player in namesakes if not player.has_device and GUARDIAN not in player.prefs]
        return any(self._players.has_record(player) for player in typed_a_code)

    def has_record_or_seat(self, player: Person) -> bool:
        return self._players.has_record(player) or bool(self._directory.seated(player.player_id))

    def newcomer(self, text: str, credential: Credential) -> Person:
        """Whoever takes a name that is free is a new person, whatever was played under it before."""
        player = new_guest(self.free_name(text))
        self._players.give_name(player, player.name, credential)
        return player

    def add_credential(self, player: Person, credential: Credential) -> None:
        if credential not in player.credentials:
            self._players.change_credentials(player, [credential])

    def add_seat_code(self, player: Person) -> str:
        code = codes.new_seat_code()
        self.add_credential(player, Credential("code", codes.hashed(code)))
        return code

    def note_browser_keeps(self, player: Person, seat_code: str) -> None:
        unmarked = Credential("code", codes.hashed(seat_code))
        if unmarked in player.credentials:
            self._players.change_credentials(player, add=[unmarked._replace(login=BROWSER)], drop=[unmarked])

    # Merging.

    def merge(self, source: Person, *, into: Person) -> Person:
        """Returns the merged person. Raises Refused, having changed nothing, if the two cannot be merged now."""
        merged = merge_people(self._directory.store, source, into=into)
        self._pass_on_places(source, merged)
        return merged

    def _pass_on_places(self, source: Person, target: Person) -> None:
        self._merges_followed.add(source.id)
        self.links.pass_on(source, to=target)
        merge = RoomMerge(source, target)
        for room in list(self._directory.rooms.values()):
            merge.apply(room)

    def _follow_merge(self, source_id: int, target_id: int) -> None:
        """The owner has merged these two in the store."""
        source = self._players.by_id(source_id)
        target = self._players.by_id(target_id)
        if source is None or target is None:
            return
        if self._players.has_record(source):
            # They played on in the moment before this server noticed.
            with suppress(Refused):
                target = merge_people(self._directory.store, source, into=target)
        self._pass_on_places(source, target)
        if connected := self._connected.get(target.player_id):
            connected.player.prefs = target.prefs
        if connected := self._connected.get(source.player_id):
            connected.dismiss(_MERGED)

    # Who is here.

    def enter(self, player: Person, dismiss: Dismiss) -> None:
        """Any older connection of theirs ends."""
        older = self._connected.get(player.player_id)
        self._connected[player.player_id] = _Connected(player, dismiss)
        if older and older.dismiss != dismiss:
            older.dismiss(REPLACED)
        if self._timer is None:
            self._poll()

    def leave(self, player_id: str, dismiss: Dismiss) -> None:
        """`dismiss` tells which connection is leaving, since a newer one may have taken its place."""
        connected = self._connected.get(player_id)
        if connected and connected.dismiss == dismiss:
            del self._connected[player_id]

    def _poll(self) -> None:
        """Follow the owner's changes for as long as anyone is connected."""
        self._timer = None
        if self._connected:
            self._timer = self._clock.call_later(_POLL_SECONDS, self._poll)
        with suppress(Refused):
            self.catch_up()

    def catch_up(self) -> None:
        """Bring back the last run's tables, and follow the owner's merges, renames and bans. Raises Refused."""
        self._directory.restore()
        version = self._players.version()
        if version == self._version:
            return
        for source_id, target_id in self._directory.store.merges.every().items():
            if source_id not in self._merges_followed:
                self._follow_merge(source_id, target_id)
        names_and_bans = self._players.names_and_bans()
        self._version = version
        for player, dismiss in list(self._connected.values()):
            player.name, banned = names_and_bans.get(player.id, (player.name, False))
            if banned:
                dismiss(_BANNED)
        self._directory.follow_names(names_and_bans)
        self._directory.lobbies.notify_all()
