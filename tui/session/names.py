"""Whom a key or a code leads to, and which names a guest may take."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from rules.messages import Message, msg
from rules.names import name_key, parse_name
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people import codes
from tui.people.lookalikes import looks
from tui.people.person import BROWSER, Credential, CredentialKind, Person, PersonId, new_person
from tui.session.directory import TableDirectory, TableState
from tui.session.door import Door

LINK_SECONDS = 600
BANNED = msg("The owner of this server has banned you.")


class TurnedAway(Refused):
    """Someone cannot come in, and it would be no use for their page to try again."""


class NameTaken(Refused):
    def __init__(self, name: str, holder: Person) -> None:
        super().__init__(msg("the name {name} is in use: choose another", name=name))
        self.name = name
        self.holder = holder


class Proof(NamedTuple):
    """Whose code someone has shown."""

    person: Person
    code: str
    is_card: bool = False


class _LinkCode(NamedTuple):
    person_id: PersonId
    expires: float


def _unless_banned(person: Person | None) -> Person | None:
    if person and person.banned:
        raise TurnedAway(BANNED)
    return person


class Names:
    """A person with a key, a browser or a card holds their name for good, and others while they are here or seated.

    At a party, everyone who has come holds theirs for the evening.
    """

    def __init__(self, directory: TableDirectory, connected: Collection[PersonId]) -> None:
        self._directory = directory
        self._clock = directory.clock
        self._people = directory.store.people
        self._connected = connected
        # Link codes are short-lived, and are kept in memory only.
        self._links: dict[str, _LinkCode] = {}
        # The names that are held, by how they look. Going through them all would hold up every table.
        self._by_look: dict[str, list[str]] = {}
        self._indexed: set[str] = set()
        self._indexed_generation: int | None = None

    # Finding a person. These raise Refused while the store cannot say, and TurnedAway for the banned.

    def with_key(self, key: str | None, login: str) -> list[Person]:
        """Several people may share a key."""
        people = self._people.with_secret("key", key, name_key(login)) if key else []
        for person in people:
            _unless_banned(person)
        return people

    def by_key(self, key: str | None, login: str) -> Person | None:
        """The login name is one's own name, or else one that they have used before."""
        people = self.with_key(key, login)
        namesakes = [person for person in people if name_key(person.name) == name_key(login)]
        holders = [person for person in namesakes if person.holds_name]
        by_login = [person for person in people if Credential("key", key or "", name_key(login)) in person.credentials]
        # The last are those whose names the owner has freed.
        return next(iter(holders + by_login + namesakes), None)

    def by_secret(self, kind: CredentialKind, secret: str) -> Person | None:
        return _unless_banned(next(iter(self._people.with_secret(kind, secret)), None))

    def by_code(self, code: str) -> Proof | None:
        """It takes a seat code, a card's code or a link code, and uses none of them up."""
        if link := self._links.get(code):
            person = _unless_banned(self._people.by_id(link.person_id))
            return Proof(person, code) if person and self._clock.now() < link.expires else None
        if person := self.by_secret("code", codes.hashed(code)):
            return Proof(person, code)
        pupil = self.by_secret("card", codes.hashed(code))
        return Proof(pupil, code, is_card=True) if pupil else None

    # Ways in.

    def make_link_code(self, person_id: PersonId) -> str:
        """It takes the place of any earlier one of theirs."""
        now = self._clock.now()
        self._links = {
            code: link for code, link in self._links.items() if link.person_id != person_id and link.expires > now
        }
        code = codes.new_link_code()
        self._links[code] = _LinkCode(person_id, expires=now + LINK_SECONDS)
        return code

    def use_up(self, code: str) -> None:
        """A link code works once."""
        self._links.pop(code, None)

    def add_credential(self, person: Person, credential: Credential) -> None:
        if credential not in person.credentials:
            self._people.change_credentials(person, [credential])

    def add_seat_code(self, person: Person) -> str:
        code = codes.new_seat_code()
        self.add_credential(person, Credential("code", codes.hashed(code)))
        return code

    def note_browser_keeps(self, person: Person, seat_code: str) -> None:
        unmarked = Credential("code", codes.hashed(seat_code))
        self._swap(person, unmarked, unmarked._replace(login=BROWSER))

    def settle_card(self, proof: Proof, *, is_a_browsers: bool) -> Proof:
        """Older stores kept a card's code as they kept a browser's. Its first use since shows which it is."""
        unsure = Credential("card", codes.hashed(proof.code), BROWSER)
        if unsure not in proof.person.credentials:
            return proof
        self._swap(proof.person, unsure, unsure._replace(kind="code") if is_a_browsers else unsure._replace(login=""))
        return proof._replace(is_card=not is_a_browsers)

    def _swap(self, person: Person, old: Credential, new: Credential) -> None:
        if old in person.credentials:
            self._people.change_credentials(person, add=[new], drop=[old])

    # Names.

    def _still_holds_name(self, person: Person) -> bool:
        if person.has_device or person.banned or person.id in self._connected:
            return True
        if self._directory.party and self._directory.party.knows(person.player_id):
            return True
        # A finished table counts while the others are still at it, since its next game keeps the seats.
        listings = self._directory.seated(person.player_id)
        return any(listing.unfinished or listing.state == TableState.FINISHED for listing in listings)

    def _names_that_look(self, appearances: frozenset[str]) -> list[str]:
        """Some of them may no longer be held."""
        generation = self._directory.store.generation
        if generation != self._indexed_generation:
            for name in set(self._people.held_names()) - self._indexed:
                self._index(name)
            self._indexed_generation = generation
        return [name for look in appearances for name in self._by_look.get(look, ())]

    def _index(self, name: str) -> None:
        if name not in self._indexed:
            self._indexed.add(name)
            for look in looks(name):
                self._by_look.setdefault(look, []).append(name)

    def warm_up(self) -> None:
        """Index the stored names now, so that no guest waits for that."""
        with suppress(Refused):
            self._names_that_look(looks("A"))

    def free_name(self, text: str, taker: Person | None = None) -> str:
        """Returns the name in its plain form. Raises Refused unless it can be taken."""
        with checked_by_the_rules():
            name = parse_name(text)
        appearances = looks(name)
        if not appearances:
            raise Refused(msg("that name would show as nothing"))

        self._directory.restore()
        lookalikes = self._names_that_look(appearances)
        holders = [self._people.holder_of(other) for other in (name, *lookalikes)]
        # Someone whose name the owner has freed goes by it until they leave.
        here = filter(None, map(self._people.by_id, self._connected))
        holders += [person for person in here if person.is_guest and not appearances.isdisjoint(looks(person.name))]
        for holder in holders:
            if holder is None or holder is taker or not self._still_holds_name(holder):
                continue
            if name_key(holder.name) == name_key(name):
                raise NameTaken(name, holder)
            raise Refused(msg("{name} looks just like {other}, who plays here", name=name, other=holder.name))
        return name

    def rename(self, person: Person, text: str) -> None:
        name = self.free_name(text, taker=person)
        for listing in self._directory.seated(person.player_id):
            # This refuses a name that a bot or a companion has at one of their tables.
            listing.config.changing(person.player_id, name=name)
        self._people.give_name(person, name)
        self._index(name)
        self._directory.follow_people(person.player_id)

    def check_may_rename(self, person: Person) -> None:
        """A new name is something that a whole table reads."""
        for table in self._directory.tables.values():
            if person.player_id in table.moderation.muted and person.player_id not in table.moderation.removed:
                raise Refused(msg("you cannot change your name while you are muted at table {code}", code=table.code))

    def guests_called(self, name: str) -> list[Person]:
        """Returns the guest who holds this name, if any, and then those with a record who have lost it."""
        guests = [person for person in self._people.called(name) if person.is_guest]
        return [guest for guest in guests if guest.holds_name or self._people.has_record(guest)]

    def party_guest_called(self, name: str) -> Person:
        """They may have left. Tonight's guest comes first, and then one with a record from another evening."""
        party = self._directory.party
        with checked_by_the_rules():
            name = parse_name(name)
        namesakes = self.guests_called(name)
        if not (party and namesakes):
            raise Refused(msg("no guest is called {name}", name=name))
        return max(namesakes, key=lambda person: (party.knows(person.player_id), self._people.has_record(person)))

    def was_played_under(self, name: str) -> bool:
        """Whether someone of this name has a record that only a typed code would bring back."""
        return any(not guest.has_device and self._people.has_record(guest) for guest in self.guests_called(name))

    def has_record_or_seat(self, person: Person) -> bool:
        return self._people.has_record(person) or bool(self._directory.seated(person.player_id))

    def newcomer(self, text: str, credential: Credential) -> Person:
        """Whoever takes a name that is free is a new person, whatever was played under it before."""
        person = new_person(self.free_name(text))
        self._people.give_name(person, person.name, credential)
        self._index(person.name)
        return person


def name_is_taken(name: str, holder: Person, door: Door, *, at_a_party: bool) -> Message:
    if at_a_party:
        return msg(
            "the name {name} is in use: choose another or, if that is you, tap it below or ask the host to press v",
            name=name,
        )
    if holder.keys and not door.is_page:
        return msg("the name {name} belongs to another key: if that is you, type a link code", name=name)
    if holder.has_device:
        return msg(
            "the name {name} is in use: choose another or, if that is you, type a link code from your other device, "
            "or ask the server's owner for a code (cardtable players code)",
            name=name,
        )
    return msg("the name {name} is in use: choose another or, if that is you, type your seat code", name=name)


def name_has_a_record(name: str, *, at_a_party: bool) -> Message:
    if at_a_party:
        return msg(
            "{name} has played here before. If that is you, ask the host to press v for your code. "
            "To be a new {name}, type the name again",
            name=name,
        )
    return msg(
        "{name} has played here before. If that is you, type your seat code; the server's owner can replace a lost "
        "one. To be a new {name}, type the name again",
        name=name,
    )


class NameDoubts:
    """It catches a code that was typed as a name, before everyone is shown it.

    Text that only resembles a code is questioned once, and is a name if they type it again.
    """

    def __init__(self, directory: TableDirectory, *, table: str) -> None:
        """`table` is the code of the table that they came for, if any."""
        self._directory = directory
        self._table = table.upper()
        self._last_questioned = ""

    def check(self, text: str) -> None:
        """Raises Refused unless the text can be taken to mean a name."""
        if self._is_table_code(text.strip(" .").upper()):
            raise Refused(msg("that is the table's code: now type your own name"))
        if text == "NAME":
            # They have pasted an invitation as it came.
            raise Refused(msg("type your own name"))
        if name_key(text) == self._last_questioned:
            return
        if codes.resembles_seat_code(text):
            self._last_questioned = name_key(text)
            raise Refused(msg("that looks like a mistyped seat code. If it is the name that you want, type it again"))
        if codes.link_code(text) and codes.has_separator(text):
            self._last_questioned = name_key(text)
            raise Refused(msg("that link code is wrong, or too old. If it is the name that you want, type it again"))

    def _is_table_code(self, code: str) -> bool:
        """Other unlisted tables are left out, or their codes could be guessed here, unslowed."""
        if code not in self._directory.tables:
            return False
        return code == self._table or any(listing.code == code for listing in self._directory.listed())
