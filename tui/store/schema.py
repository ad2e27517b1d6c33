"""The store's format. To change it, append a step: never edit one that has been released."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from rules.names import name_key

APPLICATION_ID = 0x43617264  # "Card"

_FORMAT_1 = """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        served INTEGER NOT NULL,
        key TEXT NOT NULL,             -- the name as compared, or '' for whoever is at the keyboard
        bot TEXT NOT NULL,             -- a level, or '' for a person
        name TEXT NOT NULL,
        ssh_key TEXT,                  -- fingerprint of the key that owns the name
        code TEXT,                     -- hash of a keyless guest's code
        prefs TEXT NOT NULL DEFAULT '{}',
        UNIQUE (served, key, bot)
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        served INTEGER NOT NULL,
        seed TEXT NOT NULL,
        settings TEXT NOT NULL,
        deck TEXT NOT NULL,
        options TEXT NOT NULL,
        earlier TEXT NOT NULL,         -- totals of the rematches before it
        started REAL NOT NULL,
        updated REAL NOT NULL,
        discarded INTEGER NOT NULL DEFAULT 0,
        moves INTEGER NOT NULL DEFAULT 0,  -- this and the rest follow from the moves, so that lists need no replay
        finished INTEGER NOT NULL DEFAULT 0,
        scores TEXT NOT NULL DEFAULT '[]',
        winners TEXT NOT NULL DEFAULT '[]'
    );
    CREATE INDEX games_by_time ON games (served, finished, discarded, updated);
    CREATE TABLE seats (
        game_id INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        bot TEXT,
        points INTEGER NOT NULL,
        stand_in INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player_id, game_id);
    CREATE TABLE moves (
        game_id INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        stood_in INTEGER NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE standings (
        player_id INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        served INTEGER NOT NULL,
        updated REAL NOT NULL,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        best_streak INTEGER NOT NULL,
        form TEXT NOT NULL,            -- the latest results, oldest first: W, L, or - for no winner
        bests TEXT NOT NULL,
        PRIMARY KEY (player_id, game)
    ) WITHOUT ROWID;
    CREATE INDEX standings_by_time ON standings (served, game, updated);
    CREATE TABLE rivals (
        player_id INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        other_id INTEGER NOT NULL REFERENCES players,
        ahead INTEGER NOT NULL,
        behind INTEGER NOT NULL,
        PRIMARY KEY (player_id, game, other_id)
    ) WITHOUT ROWID;
    CREATE TABLE shared_tables (code TEXT PRIMARY KEY, data TEXT NOT NULL)
"""

_FORMAT_2 = """
    CREATE TABLE ways_in (
        kind TEXT NOT NULL,            -- 'key' or 'code'
        secret TEXT NOT NULL,          -- a key's fingerprint, or a seat code's hash
        login TEXT NOT NULL,           -- for a key, the login name that it came under, as compared
        player_id INTEGER NOT NULL REFERENCES players,
        PRIMARY KEY (kind, secret, login)
    ) WITHOUT ROWID;
    CREATE INDEX ways_by_player ON ways_in (player_id);
    INSERT INTO ways_in SELECT 'key', ssh_key, key, id FROM players WHERE ssh_key NOT NULL;
    INSERT OR IGNORE INTO ways_in SELECT 'code', code, '', id FROM players WHERE code NOT NULL;
    CREATE TABLE people (
        id INTEGER PRIMARY KEY,
        served INTEGER NOT NULL,
        key TEXT,                      -- the name as compared: '' for the keyboard, NULL once another has taken it
        bot TEXT NOT NULL,
        name TEXT NOT NULL,
        prefs TEXT NOT NULL DEFAULT '{}',
        banned INTEGER NOT NULL DEFAULT 0,
        UNIQUE (served, key, bot)
    );
    INSERT INTO people SELECT id, served, key, bot, name, prefs, 0 FROM players;
    DROP TABLE players;
    ALTER TABLE people RENAME TO players;
    ALTER TABLE seats ADD companion INTEGER NOT NULL DEFAULT 0;  -- shares the connection of player_id
    ALTER TABLE games ADD dealt_in INTEGER;                      -- how many seats it began with, or NULL for all
    ALTER TABLE games ADD company TEXT NOT NULL DEFAULT 'null';  -- who is at its table, where that differs
    ALTER TABLE games ADD aids TEXT NOT NULL DEFAULT '{}';       -- counts of hints and take-backs
    ALTER TABLE games ADD revision INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE documents (kind TEXT NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (kind, key));
    INSERT INTO documents SELECT 'table', code, data FROM shared_tables;
    DROP TABLE shared_tables
"""


def _guest_by_name(connection: sqlite3.Connection, name: str) -> dict[str, object]:
    """Returns a guest as format 2's tables store one. Their row is made if there is none."""
    guest = {"key": name_key(name), "name": name}
    connection.execute("INSERT OR IGNORE INTO players (served, key, bot, name) VALUES (1, :key, '', :name)", guest)
    cursor = connection.execute("SELECT name, id FROM players WHERE served = 1 AND key = :key AND bot = ''", guest)
    stored_name, guest_id = cursor.fetchone()
    return {"name": stored_name, "person": guest_id}


def _seat_people_by_id(connection: sqlite3.Connection) -> None:
    """Format 1's shared tables knew people by name. One that is garbled is left as it is."""
    for code, text in connection.execute("SELECT key, data FROM documents").fetchall():
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            table = json.loads(text)
            for seat in table["plan"]["seats"]:
                seat["person"] = None if seat["bot"] else _guest_by_name(connection, seat["name"])["person"]
            opener = table.pop("creator")
            if opener:
                opener = f"#{_guest_by_name(connection, opener)['person']}"
            table["opener"] = opener
            table["removed"] = [_guest_by_name(connection, name) for name in table.pop("barred")]
            connection.execute(
                "UPDATE documents SET data = :data WHERE key = :code", {"data": json.dumps(table), "code": code}
            )


def _to_format_3(connection: sqlite3.Connection) -> None:
    # The migration is long, and few starts need it.
    from tui.store.format_3 import migrate

    migrate(connection)


# A part of a step is SQL, which is split at semicolons, or a function.
MigrationPart = str | Callable[[sqlite3.Connection], None]

# Step n takes a store from version n to n + 1.
MIGRATIONS: tuple[tuple[MigrationPart, ...], ...] = (
    (_FORMAT_1,),
    (_FORMAT_2, _seat_people_by_id),
    (_to_format_3,),
)
