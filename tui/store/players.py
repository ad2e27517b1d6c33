"""Stored people. Only what has changed is written, since a server and its owner's commands share them."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules.names import name_key
from tui.players.person import Credential, Person
from tui.store.database import Database, Order


def id_by_name(connection: sqlite3.Connection, name: str, served: bool, bot: str | None = None) -> int:
    """The row of a bot, or of a person at this keyboard. It is made if there is none."""
    identity = (served, name_key(name), bot or "")
    connection.execute("INSERT OR IGNORE INTO players (served, key, bot, name) VALUES (?, ?, ?, ?)", (*identity, name))
    query = "SELECT id FROM players WHERE (served, key, bot) = (?, ?, ?)"
    return int(connection.execute(query, identity).fetchone()[0])


def _prefs(text: str) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(text))
    return {}


@dataclass
class _Changes:
    player: Person
    prefs: set[str] = field(default_factory=set)
    credentials: set[Credential] = field(default_factory=set)
    name: bool = False
    ban: bool = False
    # At one keyboard, the name that their row still has.
    stored_name: str = ""


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Lookups see these first, so that names stay owned while the disk is full.
        self._unsaved: dict[Person, _Changes] = {}

    # Reading.

    def at_keyboard(self, name: str) -> Person:
        """The stored person of this name, or a new one."""
        for player in self._unsaved:
            if player.id is None and name_key(player.name) == name_key(name):
                return player
        query = "SELECT name, prefs FROM players WHERE (served, key, bot) = (0, ?, '')"
        rows = self._database.read(query, (name_key(name),))
        return Person(rows[0]["name"], prefs=_prefs(rows[0]["prefs"])) if rows else Person(name)

    def known_at_keyboard(self, name: str) -> bool:
        return bool(
            self._database.read("SELECT 1 FROM players WHERE (served, key, bot) = (0, ?, '')", (name_key(name),))
        )

    def _guests(self, where: str, values: tuple[object, ...], test: Callable[[Person], bool]) -> list[Person]:
        """Raises Refused if the store cannot say."""
        unsaved = {player.id: player for player in self._unsaved if player.id is not None}
        taken = {name_key(player.name) for player in unsaved.values() if player.holds_name}
        found = []
        for row in self._database.read(
            f"SELECT * FROM players WHERE served AND bot = '' AND {where}", values, needed=True
        ):
            if row["id"] not in unsaved:
                query = "SELECT kind, secret, login FROM ways_in WHERE player_id = ?"
                credentials = {Credential(*way) for way in self._database.read(query, (row["id"],), needed=True)}
                holds = row["key"] is not None and row["key"] not in taken
                found.append(
                    Person(row["name"], row["id"], _prefs(row["prefs"]), credentials, holds, bool(row["banned"]))
                )
        return list(filter(test, (*unsaved.values(), *found)))

    def guests(self) -> list[Person]:
        return self._guests("1 ORDER BY name", (), lambda player: True)

    def by_id(self, number: int | None) -> Person | None:
        return next(iter(self._guests("id = ?", (number,), lambda player: player.id == number)), None)

    def named(self, name: str) -> Person | None:
        """The guest who last took this name."""
        key = name_key(name)
        holders = self._guests("key = ?", (key,), lambda player: player.holds_name and name_key(player.name) == key)
        return next(iter(holders), None)

    def with_secret(self, kind: str, secret: str) -> list[Person]:
        where = "id IN (SELECT player_id FROM ways_in WHERE (kind, secret) = (?, ?))"
        return self._guests(
            where, (kind, secret), lambda player: any(way[:2] == (kind, secret) for way in player.credentials)
        )

    def names(self) -> list[str]:
        rows = self._database.read("SELECT name FROM players WHERE served AND bot = '' AND key NOT NULL", needed=True)
        return [*(row[0] for row in rows), *(player.name for player in self._unsaved if player.id is not None)]

    def names_and_bans(self) -> dict[int | None, tuple[str, bool]]:
        rows = self._database.read("SELECT id, name, banned FROM players WHERE served AND bot = ''", needed=True)
        unsaved = {player.id: (player.name, player.banned) for player in self._unsaved}
        return {number: (name, bool(banned)) for number, name, banned in rows} | unsaved

    def games_played(self, player: Person) -> int:
        rows = self._database.read("SELECT total(played) FROM standings WHERE player_id = ?", (player.id,))
        return int(rows[0][0]) if rows else 0

    def version(self) -> object:
        """It changes when another process writes."""
        return [tuple(row) for row in self._database.read("PRAGMA data_version")]

    # Writing.

    def _changes(self, player: Person) -> _Changes:
        return self._unsaved.setdefault(player, _Changes(player, stored_name=player.name))

    def _save(self, player: Person) -> None:
        self._database.keep(Order.PEOPLE, player, lambda connection: self._write(connection, self._unsaved[player]))

    def remember(self, player: Person, key: str, value: object) -> None:
        player.prefs[key] = value
        self._changes(player).prefs.add(key)
        self._save(player)

    def give_name(self, player: Person, name: str, *credentials: Credential) -> None:
        """Whoever had it loses it. Any new ways in are saved with it."""
        changes = self._changes(player)
        for other in self._unsaved:
            other.holds_name &= other.id is None or name_key(other.name) != name_key(name)
        player.name, player.holds_name, changes.name = name, True, True
        self.change_credentials(player, credentials)

    def change_credentials(self, player: Person, add: Iterable[Credential], drop: Iterable[Credential] = ()) -> None:
        added, dropped = set(add), set(drop)
        player.credentials = (player.credentials - dropped) | added
        self._changes(player).credentials |= added | dropped
        self._save(player)

    def ban(self, player: Person, banned: bool) -> None:
        player.banned, self._changes(player).ban = banned, True
        self._save(player)

    def _write(self, connection: sqlite3.Connection, changes: _Changes) -> Callable[[], object]:
        player, served = changes.player, changes.player.id is not None
        number = player.id if served else id_by_name(connection, changes.stored_name, served)
        new = connection.execute(
            "INSERT OR IGNORE INTO players (id, served, bot, name) VALUES (?, 1, '', ?)", (number, player.name)
        ).rowcount
        if (changes.name or new) and player.holds_name:
            key = name_key(player.name)
            connection.execute("UPDATE players SET key = NULL WHERE (served, key, bot) = (?, ?, '')", (served, key))
            connection.execute("UPDATE players SET name = ?, key = ? WHERE id = ?", (player.name, key, number))
        if changes.ban:
            connection.execute("UPDATE players SET banned = ? WHERE id = ?", (player.banned, number))
        if changes.prefs:
            prefs = _prefs(connection.execute("SELECT prefs FROM players WHERE id = ?", (number,)).fetchone()[0])
            prefs.update({key: player.prefs[key] for key in changes.prefs})
            connection.execute("UPDATE players SET prefs = ? WHERE id = ?", (json.dumps(prefs), number))
        for way in changes.credentials | (player.credentials if new else set()):
            connection.execute("DELETE FROM ways_in WHERE (kind, secret, login) = (?, ?, ?)", way)
            if way in player.credentials:
                connection.execute("INSERT INTO ways_in VALUES (?, ?, ?, ?)", (*way, number))
        return lambda: self._unsaved.pop(player)
