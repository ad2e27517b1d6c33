"""Writing a person to the store. Only what has changed is written, since a server and its owner's commands share it."""

import json
import sqlite3
from typing import Any

from msgspec import Struct, field

from rules.names import name_key
from tui.players.person import Credential, Person


class Changes(Struct):
    """Which parts of a person have yet to be written."""

    # At one keyboard, the name that their row still has.
    stored_name: str
    prefs: set[str] = field(default_factory=set)
    # Both those that were added and those that were dropped.
    credentials: set[Credential] = field(default_factory=set)
    name: bool = False
    ban: bool = False


def parse_prefs(text: str) -> dict[str, Any]:
    """Garbled preferences count as none."""
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}


def id_by_name(connection: sqlite3.Connection, name: str, *, served: bool, bot: str | None = None) -> int:
    """Returns the row id of a bot, or of a person at this keyboard. The row is made if there is none."""
    player = {"served": served, "key": name_key(name), "bot": bot or "", "name": name}
    connection.execute(
        "INSERT OR IGNORE INTO players (served, key, bot, name) VALUES (:served, :key, :bot, :name)", player
    )
    cursor = connection.execute("SELECT id FROM players WHERE served = :served AND key = :key AND bot = :bot", player)
    return int(cursor.fetchone()["id"])


def write_changes(connection: sqlite3.Connection, player: Person, changes: Changes) -> None:
    if player.id is None:
        row_id = id_by_name(connection, changes.stored_name, served=False)
        is_new_guest = False
    else:
        row_id = player.id
        is_new_guest = _insert_guest_if_new(connection, player)

    if (changes.name or is_new_guest) and player.holds_name:
        _write_name(connection, player, row_id=row_id)
    elif changes.name:
        connection.execute("UPDATE players SET key = NULL WHERE id = :id", {"id": row_id})
    if changes.ban:
        connection.execute(
            "UPDATE players SET banned = :banned WHERE id = :id", {"banned": player.banned, "id": row_id}
        )
    if changes.prefs:
        _merge_prefs(connection, {key: player.prefs[key] for key in changes.prefs}, row_id=row_id)

    credentials = changes.credentials | player.credentials if is_new_guest else changes.credentials
    for credential in credentials:
        _delete_credential(connection, credential)
        if credential in player.credentials:
            _insert_credential(connection, credential, row_id=row_id)


def _insert_guest_if_new(connection: sqlite3.Connection, player: Person) -> bool:
    cursor = connection.execute(
        "INSERT OR IGNORE INTO players (id, served, bot, name) VALUES (:id, 1, '', :name)",
        {"id": player.id, "name": player.name},
    )
    return cursor.rowcount > 0


def _write_name(connection: sqlite3.Connection, player: Person, *, row_id: int) -> None:
    """Whoever held the name loses it first."""
    holder = {"id": row_id, "served": player.id is not None, "name": player.name, "key": name_key(player.name)}
    connection.execute("UPDATE players SET key = NULL WHERE served = :served AND key = :key AND bot = ''", holder)
    connection.execute("UPDATE players SET name = :name, key = :key WHERE id = :id", holder)


def _merge_prefs(connection: sqlite3.Connection, changed: dict[str, Any], *, row_id: int) -> None:
    row = connection.execute("SELECT prefs FROM players WHERE id = :id", {"id": row_id}).fetchone()
    prefs = parse_prefs(row["prefs"]) | changed
    connection.execute("UPDATE players SET prefs = :prefs WHERE id = :id", {"prefs": json.dumps(prefs), "id": row_id})


def _delete_credential(connection: sqlite3.Connection, credential: Credential) -> None:
    connection.execute(
        "DELETE FROM ways_in WHERE kind = :kind AND secret = :secret AND login = :login", credential._asdict()
    )


def _insert_credential(connection: sqlite3.Connection, credential: Credential, *, row_id: int) -> None:
    connection.execute(
        "INSERT INTO ways_in (kind, secret, login, player_id) VALUES (:kind, :secret, :login, :player_id)",
        {**credential._asdict(), "player_id": row_id},
    )
