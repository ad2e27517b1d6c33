"""Stored players: who owns a name, and what they prefer."""

import json
import sqlite3
from contextlib import suppress

from rules.names import name_key
from tui.players.player import Player
from tui.store.database import Database, NotSaved


def player_id(connection: sqlite3.Connection, name: str, served: bool, bot: str | None = None) -> int:
    identity = (served, name_key(name), bot or "")
    connection.execute("INSERT OR IGNORE INTO players (served, key, bot, name) VALUES (?, ?, ?, ?)", (*identity, name))
    return int(
        connection.execute("SELECT id FROM players WHERE (served, key, bot) = (?, ?, ?)", identity).fetchone()[0]
    )


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Names must stay owned even while the disk is full.
        self._unsaved: dict[tuple[bool, str], Player] = {}

    def find(self, name: str, served: bool) -> Player:
        """The stored player, or a new one who owns nothing yet."""
        if player := self._unsaved.get((served, name_key(name))):
            return player
        query = "SELECT * FROM players WHERE (served, key, bot) = (?, ?, '')"
        for row in self._database.read(query, (served, name_key(name))):
            prefs = {}
            with suppress(ValueError, TypeError):
                prefs = dict(json.loads(row["prefs"]))
            return Player(name, served, row["ssh_key"], row["code"], prefs)
        return Player(name, served)

    def save(self, player: Player) -> None:
        try:
            with self._database.write() as connection:
                stored = player_id(connection, player.name, player.served)
                connection.execute(
                    "UPDATE players SET name = ?, ssh_key = ?, code = ?, prefs = ? WHERE id = ?",
                    (player.name, player.ssh_key, player.code, json.dumps(player.prefs), stored),
                )
            self._unsaved.pop((player.served, player.who), None)
        except NotSaved:
            self._unsaved[player.served, player.who] = player
