"""Stored people: those at this keyboard, who are known by name, and a server's guests, who are known by id."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress

from rules.names import name_key
from tui.core.refusal import Refused
from tui.players.person import Credential, Person
from tui.store.database import AfterCommit, Database, Order, Parameters
from tui.store.player_writing import Changes, parse_prefs, write_changes

_GUESTS = "SELECT * FROM players WHERE served AND bot = ''"


def _has_secret(player: Person, *, kind: str, secret: str) -> bool:
    return any(credential.kind == kind and credential.secret == secret for credential in player.credentials)


class Players:
    """Looking up a guest raises Refused if the store cannot be read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Lookups see these first, so that names stay owned while the disk is full.
        self._unsaved: dict[Person, Changes] = {}

    # Reading people at this keyboard.

    def at_keyboard(self, name: str) -> Person:
        """Returns the stored person of this name, or a new one."""
        for player in self._unsaved:
            if player.id is None and name_key(player.name) == name_key(name):
                return player
        row = self._keyboard_row(name)
        if row is None:
            return Person(name)
        return Person(row["name"], prefs=parse_prefs(row["prefs"]))

    def known_at_keyboard(self, name: str) -> bool:
        return self._keyboard_row(name) is not None

    def everyone_at_keyboard(self) -> list[Person]:
        rows = self._database.read("SELECT name, prefs FROM players WHERE served = 0 AND bot = '' AND key != ''")
        return [Person(row["name"], prefs=parse_prefs(row["prefs"])) for row in rows]

    def _keyboard_row(self, name: str) -> sqlite3.Row | None:
        rows = self._database.read(
            "SELECT name, prefs FROM players WHERE served = 0 AND key = :key AND bot = ''", {"key": name_key(name)}
        )
        return rows[0] if rows else None

    # Reading guests.

    def guests(self) -> list[Person]:
        return self._candidates(f"{_GUESTS} ORDER BY name")

    def by_id(self, number: int | None) -> Person | None:
        for player in self._candidates(f"{_GUESTS} AND id = :id", {"id": number}):
            if player.id == number:
                return player
        return None

    def named(self, name: str) -> Person | None:
        """Returns the guest who last took this name."""
        key = name_key(name)
        for player in self._candidates(f"{_GUESTS} AND key = :key", {"key": key}):
            if player.holds_name and name_key(player.name) == key:
                return player
        return None

    def namesakes(self, name: str) -> list[Person]:
        """Returns the guest who holds this name, if any, and then those with a record who have lost it."""
        key = name_key(name)
        rows = self._database.read("SELECT id, name FROM players WHERE served AND key IS NULL", needed=True)
        ids = [row["id"] for row in rows if name_key(row["name"]) == key]
        holder = self.named(name)
        people = [holder] if holder else []
        for player in map(self.by_id, ids):
            if player and not player.holds_name and self.has_record(player):
                people.append(player)
        return people

    def with_secret(self, kind: str, secret: str) -> list[Person]:
        candidates = self._candidates(
            f"{_GUESTS} AND id IN (SELECT player_id FROM ways_in WHERE kind = :kind AND secret = :secret)",
            {"kind": kind, "secret": secret},
        )
        return [player for player in candidates if _has_secret(player, kind=kind, secret=secret)]

    def guests_notes(self, key: str, *, mentioning: str) -> list[tuple[int, str, object]]:
        """Returns the id, the name and one note of each guest whose notes hold this text. The banned are left out."""
        rows = self._database.read(
            "SELECT id, name, prefs FROM players WHERE served AND NOT banned AND instr(prefs, :text)",
            {"text": mentioning},
        )
        return [(row["id"], row["name"], parse_prefs(row["prefs"]).get(key)) for row in rows]

    def names(self) -> list[str]:
        rows = self._database.read("SELECT name FROM players WHERE served AND bot = '' AND key NOT NULL", needed=True)
        stored = [row["name"] for row in rows]
        unsaved = [player.name for player in self._unsaved_guests()]
        return stored + unsaved

    def names_and_bans(self) -> dict[int | None, tuple[str, bool]]:
        """Returns each guest's name and whether they are banned, by id."""
        rows = self._database.read("SELECT id, name, banned FROM players WHERE served AND bot = ''", needed=True)
        stored = {row["id"]: (row["name"], bool(row["banned"])) for row in rows}
        unsaved = {player.id: (player.name, player.banned) for player in self._unsaved}
        return stored | unsaved

    def games_played(self, player: Person) -> int:
        rows = self._database.read("SELECT total(played) FROM standings WHERE player_id = :id", {"id": player.id})
        return int(rows[0][0]) if rows else 0

    def has_record(self, player: Person) -> bool:
        """Whether a guest has progress, or a seat of their own in any game that was not called off."""
        if player.has_progress:
            return True
        rows = self._database.read(
            "SELECT 1 FROM seats JOIN games ON id = game_id"
            " WHERE player_id = :id AND NOT companion AND NOT discarded LIMIT 1",
            {"id": player.id},
        )
        return bool(rows)

    def reread_prefs(self, player: Person) -> None:
        """Takes in what another process has written. If the store cannot be read, they stay as they are."""
        with suppress(Refused):
            stored = self.by_id(player.id)
            if stored:
                player.prefs = stored.prefs

    def version(self) -> object:
        """Returns a value that changes when another process writes."""
        return [tuple(row) for row in self._database.read("PRAGMA data_version")]

    def _unsaved_guests(self) -> list[Person]:
        return [player for player in self._unsaved if player.id is not None]

    def _candidates(self, query: str, parameters: Parameters | None = None) -> list[Person]:
        """Returns every unsaved guest, whom no query can test, and then the other guests that the query finds."""
        unsaved = {player.id: player for player in self._unsaved_guests()}
        taken_names = {name_key(player.name) for player in unsaved.values() if player.holds_name}
        rows = self._database.read(query, parameters, needed=True)
        stored = [self._guest(row, taken_names) for row in rows if row["id"] not in unsaved]
        return [*unsaved.values(), *stored]

    def _guest(self, row: sqlite3.Row, taken_names: set[str]) -> Person:
        credentials = self._database.read(
            "SELECT kind, secret, login FROM ways_in WHERE player_id = :id", {"id": row["id"]}, needed=True
        )
        return Person(
            row["name"],
            id=row["id"],
            prefs=parse_prefs(row["prefs"]),
            credentials={Credential(kind, secret, login=login) for kind, secret, login in credentials},
            holds_name=row["key"] is not None and row["key"] not in taken_names,
            banned=bool(row["banned"]),
        )

    # Writing.

    def remember(self, player: Person, key: str, value: object) -> None:
        player.prefs[key] = value
        self._changes(player).prefs.add(key)
        self._save(player)

    def give_name(self, player: Person, name: str, *credentials: Credential) -> None:
        """Whoever had the name loses it. Any new credentials are saved with it."""
        self._changes(player).name = True
        for other in self._unsaved_guests():
            if name_key(other.name) == name_key(name):
                other.holds_name = False
        player.name = name
        player.holds_name = True
        self.change_credentials(player, add=credentials)

    def add_guests(self, guests: list[Person]) -> None:
        """Adds all of them now, or raises Refused and adds none."""

        def write(connection: sqlite3.Connection) -> None:
            for guest in guests:
                write_changes(connection, guest, Changes(stored_name=guest.name))

        self._database.write_now(write)

    def release_name(self, player: Person) -> None:
        """They are still shown under it, but anyone may take it."""
        player.holds_name = False
        self._changes(player).name = True
        self._save(player)

    def change_credentials(self, player: Person, add: Iterable[Credential], drop: Iterable[Credential] = ()) -> None:
        added = set(add)
        dropped = set(drop)
        player.credentials = (player.credentials - dropped) | added
        self._changes(player).credentials |= added | dropped
        self._save(player)

    def ban(self, player: Person, banned: bool) -> None:
        player.banned = banned
        self._changes(player).ban = True
        self._save(player)

    def _changes(self, player: Person) -> Changes:
        return self._unsaved.setdefault(player, Changes(stored_name=player.name))

    def _save(self, player: Person) -> None:
        def mark_saved() -> None:
            del self._unsaved[player]

        def write(connection: sqlite3.Connection) -> AfterCommit:
            write_changes(connection, player, self._unsaved[player])
            return mark_saved

        self._database.write(Order.PEOPLE, key=player, write=write)
