"""Stored people. They are found by id, and by name only where somebody has typed one."""

import json
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Struct, field

from rules.names import name_key
from tui.core.clock import Clock
from tui.people.person import KEYBOARD, NEUTRAL_NAME, Credential, CredentialKind, Person, PersonId
from tui.store.database import Database, Order, Parameters, Settle
from tui.tables.config import AT_THE_SCREEN, Seat

_LIVING = "SELECT * FROM players WHERE bot = '' AND NOT erased AND merged_into IS NULL AND id != 0"
# This many who were lately asked for stay in memory, though nothing else refers to them.
_KEPT_AT_HAND = 256
# To read everyone who shares a key would hold up every table at each of their logins.
_SHARERS_READ = 16


class _Changes(Struct):
    """Which parts of a person have yet to be written. Only those are, since other processes share the store."""

    prefs: set[str] = field(default_factory=set)
    # Both those that were added and those that were dropped.
    credentials: set[Credential] = field(default_factory=set)
    household: set[PersonId] = field(default_factory=set)
    name: bool = False
    ban: bool = False
    # For someone new, whose household they were made for.
    keeper: PersonId | None = None


_SEATS = "SELECT 1 FROM seats JOIN games ON id = game_id WHERE player_id = :id AND NOT discarded"


def parse_prefs(text: str) -> dict[str, Any]:
    """Garbled preferences count as none."""
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}


def living_id(connection: sqlite3.Connection, person_id: PersonId) -> PersonId | None:
    """Whom a write is for, since another process may just have merged them. It is None if it has erased them."""
    row = connection.execute(
        "SELECT id FROM players WHERE NOT erased AND id = (SELECT coalesce(merged_into, id) FROM players WHERE id = ?)",
        (person_id,),
    ).fetchone()
    return PersonId(row["id"]) if row else None


class People:
    """Where a lookup is `needed` for a decision, it raises Unreadable if the store cannot say."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._in_memory: WeakValueDictionary[PersonId, Person] = WeakValueDictionary()
        self._at_hand: deque[Person] = deque(maxlen=_KEPT_AT_HAND)
        # Lookups see these too, so that names stay owned while the disk is full.
        self._unsaved: dict[Person, _Changes] = {}
        self._keyboard: Person | None = None

    # Reading.

    @property
    def keyboard(self) -> Person:
        if self._keyboard is None:
            self._keyboard = self._stored(KEYBOARD) or self._in_memory.setdefault(KEYBOARD, Person(KEYBOARD, ""))
        return self._keyboard

    def by_id(self, person_id: PersonId | None) -> Person | None:
        """Returns whoever they have become, or None if they have been erased."""
        person = self._as_merged(person_id)
        return None if person is None or person.erased else person

    def _as_merged(self, person_id: PersonId | None) -> Person | None:
        person = None if person_id is None else self._stored(person_id)
        return self._stored(person.merged_into) if person and person.merged_into else person

    def _stored(self, person_id: PersonId) -> Person | None:
        if person := self._in_memory.get(person_id):
            return person
        rows = self._database.read("SELECT * FROM players WHERE id = :id AND bot = ''", {"id": person_id})
        return self._person(rows[0]) if rows else None

    def everyone(self) -> list[Person]:
        return self._find(f"{_LIVING} ORDER BY name", needed=True)

    def called(self, name: str, *, needed: bool = True) -> list[Person]:
        """Returns everyone of this name: whoever holds it on the server first, and then the earliest."""
        key = name_key(name)
        found = self._find(f"{_LIVING} AND key = :key ORDER BY added", {"key": key}, needed=needed)
        return sorted((each for each in found if name_key(each.name) == key), key=lambda each: not each.holds_name)

    def holder_of(self, name: str) -> Person | None:
        return next((person for person in self.called(name) if person.holds_name), None)

    def held_names(self) -> list[str]:
        rows = self._database.read("SELECT name FROM players WHERE holds_name", needed=True)
        return [row["name"] for row in rows] + [person.name for person in self._unsaved if person.holds_name]

    def with_secret(self, kind: CredentialKind, secret: str, login: str = "") -> list[Person]:
        """Of a crowd that shares a key, it returns a few: the banned, and those whom this login name may mean."""
        found = self._find(
            f"{_LIVING} AND id IN (SELECT id FROM ways_in JOIN players ON id = player_id"
            " WHERE kind = :kind AND secret = :secret"
            " ORDER BY login = :login DESC, banned DESC, key = :login DESC, holds_name DESC LIMIT :limit)",
            {"kind": kind, "secret": secret, "login": login, "limit": _SHARERS_READ},
            needed=True,
        )
        return [person for person in found if any(each.secret == secret for each in person.credentials_of(kind))]

    def keepers_of(self, person: Person) -> list[Person]:
        """Returns those whose keyboard or phone they share."""
        self._database.flush()
        rows = self._database.read("SELECT keeper_id FROM households WHERE player_id = :id", {"id": person.id})
        return list(filter(None, (self.by_id(row["keeper_id"]) for row in rows)))

    def games_played(self, person: Person) -> int:
        self._database.flush()
        rows = self._database.read("SELECT total(played) FROM standings WHERE player_id = :id", {"id": person.id})
        return int(rows[0][0]) if rows else 0

    def games_stored(self, person: Person) -> int:
        """Those that the standings leave out count too."""
        self._database.flush()
        rows = self._database.read(f"SELECT count(*) FROM ({_SEATS})", {"id": person.id})
        return int(rows[0][0]) if rows else 0

    def has_progress(self, person: Person) -> bool:
        tables = ("sums", "studies", "dailies")
        return any(self._has_row(f"SELECT 1 FROM {table} WHERE player_id = :id", person) for table in tables)

    def has_record(self, person: Person) -> bool:
        """Whether they have progress, or a seat in any game that was not called off."""
        return self.has_progress(person) or self._has_row(_SEATS, person)

    def _has_row(self, query: str, person: Person) -> bool:
        self._database.flush()
        return bool(self._database.read(f"{query} LIMIT 1", {"id": person.id}))

    def _find(self, query: str, parameters: Parameters | None = None, *, needed: bool) -> list[Person]:
        """Returns those whom the query finds, and everyone who is unsaved, whom no query can test."""
        stored = [self._person(row) for row in self._database.read(query, parameters, needed=needed)]
        return [person for person in dict.fromkeys((*stored, *self._unsaved)) if person.id != KEYBOARD]

    def _person(self, row: sqlite3.Row) -> Person:
        person = self._in_memory.get(row["id"])
        if person is None:
            person = self._in_memory[row["id"]] = Person(row["id"], row["name"])
            self._fill(person, row)
            self._at_hand.append(person)
        return person

    def _fill(self, person: Person, row: sqlite3.Row) -> None:
        own = {"id": person.id}
        ways_in = self._database.read("SELECT kind, secret, login FROM ways_in WHERE player_id = :id", own)
        household = self._database.read("SELECT player_id, picture FROM households WHERE keeper_id = :id", own)
        person.name = row["name"]
        person.prefs = parse_prefs(row["prefs"])
        person.credentials = {Credential(*way_in) for way_in in ways_in}
        person.household = {member["player_id"]: member["picture"] for member in household}
        person.is_guest = bool(row["is_guest"])
        person.holds_name = bool(row["holds_name"])
        person.banned = bool(row["banned"])
        person.merged_into = row["merged_into"]
        person.erased = bool(row["erased"])

    def reread(self) -> bool:
        """Takes in what else has been written. Returns False if someone was passed over, for being unsaved."""
        for person in list(self._in_memory.values()):
            if person not in self._unsaved:
                for row in self._database.read("SELECT * FROM players WHERE id = :id", {"id": person.id}):
                    self._fill(person, row)
        return not self._unsaved

    # Seats.

    def named(self, seat: Seat) -> Seat:
        """Returns the seat under its person's present name."""
        if seat.person is None:
            return seat
        person = self.by_id(seat.person)
        return seat._replace(name=person.name if person else NEUTRAL_NAME)

    def current(self, seat: Seat) -> Seat:
        """Does what `named` does, and follows merges too."""
        person = self._as_merged(seat.person)
        if person is None:
            return seat
        keeper = None if seat.via == AT_THE_SCREEN else self._as_merged(seat.via)
        via = keeper.id if keeper else seat.via
        return seat._replace(name=person.name, person=person.id, via=None if via == person.id else via)

    def is_erased(self, seat: Seat) -> bool:
        person = self._as_merged(seat.person)
        return person is not None and person.erased

    # Writing. Each of these also stores someone who is new.

    def remember(self, person: Person, key: str, value: object) -> None:
        person.prefs[key] = value
        self._changes(person).prefs.add(key)
        self._save(person)

    def rename(self, person: Person, name: str) -> None:
        """A guest who holds their name must be given the new one with `give_name`."""
        person.name = name
        self._changes(person).name = True
        self._save(person)

    def give_name(self, person: Person, name: str, *credentials: Credential) -> None:
        """They become a guest, and whoever held the name loses it. Any new credentials are saved with it."""
        for other in self.called(name, needed=False):
            other.holds_name = False
        person.name = name
        person.is_guest = True
        person.holds_name = True
        self._changes(person).name = True
        self.change_credentials(person, add=credentials)

    def release_name(self, person: Person) -> None:
        """They are still shown under it, but anyone may take it."""
        person.holds_name = False
        self.rename(person, person.name)

    def change_credentials(self, person: Person, add: Iterable[Credential], drop: Iterable[Credential] = ()) -> None:
        """Whoever else had one of those that are added loses it."""
        added = set(add)
        dropped = set(drop)
        for credential in added:
            for other in self.with_secret(*credential):
                other.credentials.discard(credential)
        person.credentials = (person.credentials - dropped) | added
        self._changes(person).credentials |= added | dropped
        self._save(person)

    def ban(self, person: Person, banned: bool) -> None:
        person.banned = banned
        self._changes(person).ban = True
        self._save(person)

    def house(self, keeper: Person, person: Person, *, picture: int | None = None) -> None:
        """Have them share the keeper's keyboard or phone; with a picture, as a child."""
        if person.id not in self._in_memory:
            self._changes(person).keeper = keeper.id
            self._save(person)
        keeper.household[person.id] = picture
        self._changes(keeper).household.add(person.id)
        self._save(keeper)

    def save_now(self, people: list[Person], *, hand_out: Callable[[], None]) -> None:
        """Stores new people, and others' ways in as they now are: all of them at once, or none, by raising Refused.

        `hand_out` gives them their codes, just before the commit. If it raises, nothing is stored.
        """

        def write(connection: sqlite3.Connection) -> None:
            for person in people:
                connection.execute("DELETE FROM ways_in WHERE player_id = :id", {"id": person.id})
                self._write(connection, person, _Changes(credentials=person.credentials))
            hand_out()

        self._database.write_now(write)

    def _changes(self, person: Person) -> _Changes:
        self._in_memory[person.id] = person
        return self._unsaved.setdefault(person, _Changes())

    def _save(self, person: Person) -> None:
        def settle(is_committed: bool) -> None:
            if is_committed:
                del self._unsaved[person]
                self._at_hand.append(person)

        def write(connection: sqlite3.Connection) -> Settle:
            self._write(connection, person, self._unsaved[person])
            return settle

        self._database.write(Order.PEOPLE, key=person, write=write)

    def _write(self, connection: sqlite3.Connection, person: Person, changes: _Changes) -> None:
        is_new = _insert_if_new(connection, person, keeper=changes.keeper, now=self._clock.timestamp())
        person_id = living_id(connection, person.id)
        if person_id is None:
            return
        own = {"id": person_id}
        if (changes.name or is_new) and person_id == person.id:
            _write_name(connection, person)
        if changes.ban:
            connection.execute("UPDATE players SET banned = :banned WHERE id = :id", own | {"banned": person.banned})
        if changes.prefs:
            (stored,) = connection.execute("SELECT prefs FROM players WHERE id = :id", own).fetchone()
            prefs = parse_prefs(stored) | {key: person.prefs[key] for key in changes.prefs}
            connection.execute("UPDATE players SET prefs = ? WHERE id = ?", (json.dumps(prefs), person_id))
        for credential in changes.credentials:
            way_in = (*credential, person_id)
            if credential in person.credentials:
                connection.execute("INSERT OR REPLACE INTO ways_in VALUES (?, ?, ?, ?)", way_in)
            else:
                connection.execute("DELETE FROM ways_in WHERE (kind, secret, login, player_id) = (?, ?, ?, ?)", way_in)
        for member in changes.household:
            # Someone new may be further back in the backlog than their keeper.
            new = self._in_memory.get(member)
            if new and new in self._unsaved and self._unsaved[new].keeper == person.id:
                self._write(connection, new, self._unsaved[new])
            if member_id := living_id(connection, member):
                row = (person_id, member_id, person.household[member])
                connection.execute("INSERT OR REPLACE INTO households VALUES (?, ?, ?)", row)


def _insert_if_new(connection: sqlite3.Connection, person: Person, *, keeper: PersonId | None, now: float) -> bool:
    """Another window may have housed someone of this name first, or the store may have been out of reach.

    The name was typed, so it means that person.
    """
    cursor = connection.execute(
        "INSERT OR IGNORE INTO players (id, name, key, added, merged_into) VALUES (:id, '', '', :now,"
        " (SELECT id FROM players JOIN households ON id = player_id WHERE keeper_id = :keeper AND key = :key))",
        {"id": person.id, "now": now, "keeper": keeper, "key": name_key(person.name)},
    )
    return cursor.rowcount > 0


def _write_name(connection: sqlite3.Connection, person: Person) -> None:
    fields = {
        "id": person.id,
        "name": person.name,
        "key": name_key(person.name),
        "is_guest": person.is_guest,
        "holds_name": person.holds_name,
    }
    if person.holds_name:
        connection.execute("UPDATE players SET holds_name = 0 WHERE key = :key", fields)
    connection.execute(
        "UPDATE players SET name = :name, key = :key, is_guest = :is_guest, holds_name = :holds_name WHERE id = :id",
        fields,
    )
