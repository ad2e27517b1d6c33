"""Erasing a person: from the store's rows, and then from every file in which they have left a trace."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from rules.names import name_key
from tui.people.person import HANDLE_PREFIX, NEUTRAL_NAME, Person, PersonId
from tui.store import file
from tui.tables.config import unused_name
from tui.tables.view import ChatLine

LOG_NAME = "server.log"
# The kind of the documents that say that the files still hold what was erased, in case the process dies meanwhile.
UNSCRUBBED = "unscrubbed"
# The key of the one that says that the copies which migrations made do too.
_OLD_COPIES = "copies"
_PATIENCE_SECONDS = 5.0
_OWN_ROWS = ("ways_in", "households", "sums", "studies", "puzzles", "dailies", "standings", "rivals")


def erase(connection: sqlite3.Connection, person_id: PersonId) -> None:
    """To do it twice changes nothing more."""
    own = {"id": person_id}
    rows = connection.execute("SELECT id, added FROM players WHERE :id IN (id, merged_into)", own).fetchall()
    for game_id, seat in connection.execute("SELECT game_id, seat FROM seats WHERE player_id = :id", own).fetchall():
        _unname_seat(connection, game_id, seat)
    _delete_chat(connection, {row["id"] for row in rows})
    for table in _OWN_ROWS:
        connection.execute(f"DELETE FROM {table} WHERE player_id = :id", own)
    connection.execute("DELETE FROM households WHERE keeper_id = :id", own)
    connection.execute(
        "UPDATE players SET name = :name, key = '', prefs = '{}', holds_name = 0, banned = 0, erased = 1"
        " WHERE id = :id",
        {**own, "name": NEUTRAL_NAME},
    )
    _delete_lone_games(connection, person_id)
    # Those who came with a migration have no time of their own.
    is_in_old_copies = any(not row["added"] for row in rows)
    connection.execute(
        "INSERT OR IGNORE INTO documents VALUES (?, ?, 'true')", (UNSCRUBBED, _OLD_COPIES if is_in_old_copies else "")
    )


def words_in_the_log(connection: sqlite3.Connection, person: Person) -> set[str]:
    """What marks a line of the log as theirs: a handle; or if the line is older than handles, any name of theirs."""
    own = {"id": person.id}
    rows = connection.execute("SELECT id, added FROM players WHERE :id IN (id, merged_into)", own).fetchall()
    words = {f"{HANDLE_PREFIX}{row['id']}" for row in rows}
    if any(not row["added"] for row in rows):
        played_as = connection.execute("SELECT DISTINCT name FROM seats WHERE player_id = :id", own)
        logins = [credential.login for credential in person.credentials_of("key")]
        words |= {person.name, *(row["name"] for row in played_as), *logins}
    return words - {""}


def _unname_seat(connection: sqlite3.Connection, game_id: int, seat: int) -> None:
    names = dict(connection.execute("SELECT seat, name FROM seats WHERE game_id = ?", (game_id,)).fetchall())
    old = names.pop(seat)
    new = unused_name(NEUTRAL_NAME, names.values())
    connection.execute("UPDATE seats SET name = ? WHERE game_id = ? AND seat = ?", (new, game_id, seat))
    comings_and_goings = connection.execute(
        "SELECT number, move FROM moves WHERE game_id = ? AND (move LIKE 'join %' OR move LIKE 'leave %')", (game_id,)
    )
    for number, move in comings_and_goings.fetchall():
        verb, _, name = move.partition(" ")
        if name_key(name) == name_key(old):
            connection.execute(
                "UPDATE moves SET move = ? WHERE game_id = ? AND number = ?", (f"{verb} {new}", game_id, number)
            )


def _delete_lone_games(connection: sqlite3.Connection, person_id: PersonId) -> None:
    """Those in which nobody else is left. An unfinished one may be open at a table, so it is only hidden."""
    games = connection.execute(
        "SELECT id, finished FROM games WHERE id IN (SELECT game_id FROM seats WHERE player_id = ?) AND NOT EXISTS"
        " (SELECT 1 FROM seats JOIN players ON players.id = player_id"
        " WHERE game_id = games.id AND players.bot = '' AND NOT erased)",
        (person_id,),
    )
    for game_id, finished in games.fetchall():
        if finished:
            connection.execute("DELETE FROM moves WHERE game_id = ?", (game_id,))
            connection.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
        else:
            connection.execute("UPDATE games SET discarded = 1 WHERE id = ?", (game_id,))


def _delete_chat(connection: sqlite3.Connection, speakers: set[PersonId]) -> None:
    """A table's document has nothing else of theirs but their id."""
    for row_id, text in connection.execute("SELECT rowid, data FROM documents").fetchall():
        with suppress(ValueError, TypeError, KeyError):
            table = json.loads(text)
            lines = msgspec.convert(table["chat"], list[ChatLine])
            table["chat"] = [line for line in lines if line.speaker.person not in speakers]
            connection.execute("UPDATE documents SET data = ? WHERE rowid = ?", (json.dumps(table), row_id))


def scrub(path: Path) -> None:
    """Rewrites the store, so that nothing which was deleted is left in its files. Others may have it open."""
    with closing(file.connect(str(path), _PATIENCE_SECONDS)) as connection:
        file.make_durable(connection)
        due = [row["key"] for row in connection.execute("SELECT key FROM documents WHERE kind = ?", (UNSCRUBBED,))]
        if _OLD_COPIES in due:
            for copy in file.migration_copies(path):
                copy.unlink()
        connection.execute("VACUUM")
        is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_blocked:
            raise sqlite3.OperationalError("another program is reading it")
        connection.executemany("DELETE FROM documents WHERE kind = ? AND key = ?", [(UNSCRUBBED, key) for key in due])


def scrub_logs(folder: Path, words: set[str]) -> None:
    """Drops each line that has one of these as a word. A running server goes on adding to the same file."""
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
    for log in folder.glob(f"{LOG_NAME}*"):
        with log.open("r+", encoding="utf-8", errors="surrogateescape", newline="") as lines:
            kept = [line for line in lines if not mention.search(line)]
            lines.seek(0)
            lines.writelines(kept)
            lines.truncate()
