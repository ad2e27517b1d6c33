"""Making two of a server's people one.

The one who is merged away keeps an empty row, since a running server may still write to it for a moment. A document
says whom they became, so that a server can bring its tables into line, at once or when it next starts.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rules.games import GAMES
from rules.messages import msg
from rules.names import name_key
from tui.core.refusal import Refused
from tui.store.database import Database
from tui.store.documents import Documents
from tui.store.player_writing import parse_prefs
from tui.store.standings import FORM_LENGTH

_KIND = "merged"

# Takes the preferences of the source and of the target, and gives those of the merged person.
MergePrefs = Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]]
# The query parameters `source` and `target`: the id of the person who goes, and of the one who stays.
_Ids = dict[str, int | None]


class Merges:
    def __init__(self, database: Database, documents: Documents) -> None:
        self._database = database
        self._documents = documents

    def merge(self, source_id: int | None, target_id: int | None, *, merge_prefs: MergePrefs) -> None:
        """Moves all that one person has to another. Raises Refused, having changed nothing, if it cannot do so now."""
        ids = {"source": source_id, "target": target_id}

        def write(connection: sqlite3.Connection) -> None:
            _check_no_game_together(connection, ids)
            _move_credentials(connection, ids)
            _merge_rows(connection, ids, merge_prefs)
            connection.execute("UPDATE seats SET player_id = :target WHERE player_id = :source", ids)
            _merge_standings(connection, ids)
            _merge_rivals(connection, ids)
            _note_merge(connection, ids)

        self._database.write_now(write)

    def every(self) -> dict[int, int]:
        """Returns whom each merged person became, by their ids."""
        documents = self._documents.every(_KIND, needed=True)
        return {int(key): target for key, target in documents.items() if key.isdecimal() and isinstance(target, int)}


def _check_no_game_together(connection: sqlite3.Connection, ids: _Ids) -> None:
    """A game whose table has closed will never be finished, so it does not count."""
    rows = connection.execute(
        "SELECT id FROM games WHERE NOT finished AND NOT discarded"
        " AND id IN (SELECT game_id FROM seats WHERE player_id = :source)"
        " AND id IN (SELECT game_id FROM seats WHERE player_id = :target)",
        ids,
    )
    game_ids = [row["id"] for row in rows]
    if not game_ids:
        return
    for code, text in connection.execute("SELECT key, data FROM documents").fetchall():
        with suppress(ValueError, TypeError, KeyError):
            if json.loads(text)["game_id"] in game_ids:
                raise Refused(
                    msg("both sit in the unfinished game at table {code}: finish it or call it off first", code=code)
                )


def _player_row(connection: sqlite3.Connection, player_id: int | None) -> sqlite3.Row:
    row: sqlite3.Row = connection.execute("SELECT * FROM players WHERE id = :id", {"id": player_id}).fetchone()
    return row


def _move_credentials(connection: sqlite3.Connection, ids: _Ids) -> None:
    # A key also works under its person's own name, and that name is about to go.
    login = name_key(_player_row(connection, ids["source"])["name"])
    connection.execute(
        "INSERT OR IGNORE INTO ways_in (kind, secret, login, player_id)"
        " SELECT kind, secret, :login, player_id FROM ways_in WHERE player_id = :source AND kind = 'key'",
        {**ids, "login": login},
    )
    connection.execute("UPDATE ways_in SET player_id = :target WHERE player_id = :source", ids)


def _merge_rows(connection: sqlite3.Connection, ids: _Ids, merge_prefs: MergePrefs) -> None:
    """The target keeps their name. If they have lost it, they get the source's."""
    source = _player_row(connection, ids["source"])
    target = _player_row(connection, ids["target"])
    prefs = merge_prefs(parse_prefs(source["prefs"]), parse_prefs(target["prefs"]))
    connection.execute("UPDATE players SET key = NULL, prefs = '{}' WHERE id = :source", ids)
    connection.execute("UPDATE players SET prefs = :prefs WHERE id = :target", {**ids, "prefs": json.dumps(prefs)})
    if target["key"] is None and source["key"] is not None:
        connection.execute(
            "UPDATE players SET name = :name, key = :key WHERE id = :target",
            {**ids, "name": source["name"], "key": source["key"]},
        )


def _merge_standings(connection: sqlite3.Connection, ids: _Ids) -> None:
    rows = connection.execute("SELECT * FROM standings WHERE player_id IN (:source, :target) ORDER BY updated", ids)
    by_game: dict[str, dict[str, Any]] = {}
    for row in rows.fetchall():
        standing = dict(row)
        earlier = by_game.get(row["game"])
        by_game[row["game"]] = _added_standings(earlier, standing) if earlier else standing
    connection.execute("DELETE FROM standings WHERE player_id IN (:source, :target)", ids)
    connection.executemany(
        "INSERT INTO standings (player_id, game, served, updated, played, won, streak, best_streak, form, bests)"
        " VALUES (:target, :game, :served, :updated, :played, :won, :streak, :best_streak, :form, :bests)",
        [standing | ids for standing in by_game.values()],
    )


def _added_standings(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """The streak under way is that of whoever played last."""
    return later | {
        "played": earlier["played"] + later["played"],
        "won": earlier["won"] + later["won"],
        "best_streak": max(earlier["best_streak"], later["best_streak"]),
        "form": (earlier["form"] + later["form"])[-FORM_LENGTH:],
        "bests": json.dumps(_better_bests(later["game"], earlier["bests"], later["bests"])),
    }


def _better_bests(game_key: str, one: str, other: str) -> dict[str, int]:
    marks = _parse_marks(one)
    other_marks = _parse_marks(other)
    bests = marks | other_marks
    if game_key in GAMES:
        for best in GAMES[game_key].bests:
            if best.key in marks and best.key in other_marks:
                bests[best.key] = best.better(marks[best.key], other_marks[best.key])
    return bests


def _parse_marks(text: str) -> dict[str, int]:
    return {key: mark for key, mark in parse_prefs(text).items() if isinstance(mark, int)}


def _merge_rivals(connection: sqlite3.Connection, ids: _Ids) -> None:
    """Nobody is their own rival, so the score between the two is dropped."""
    rows = connection.execute("SELECT * FROM rivals WHERE :source IN (player_id, other_id)", ids).fetchall()
    connection.execute("DELETE FROM rivals WHERE :source IN (player_id, other_id)", ids)
    for row in rows:
        rivalry = dict(row)
        side = "player_id" if row["player_id"] == ids["source"] else "other_id"
        rivalry[side] = ids["target"]
        if rivalry["player_id"] != rivalry["other_id"]:
            connection.execute(
                "INSERT INTO rivals (player_id, game, other_id, ahead, behind)"
                " VALUES (:player_id, :game, :other_id, :ahead, :behind) ON CONFLICT (player_id, game, other_id)"
                " DO UPDATE SET ahead = ahead + :ahead, behind = behind + :behind",
                rivalry,
            )


def _note_merge(connection: sqlite3.Connection, ids: _Ids) -> None:
    """Anyone who was merged into the source before is now the target too."""
    note = {"kind": _KIND, "source": json.dumps(ids["source"]), "target": json.dumps(ids["target"])}
    connection.execute("UPDATE documents SET data = :target WHERE kind = :kind AND data = :source", note)
    connection.execute("INSERT OR REPLACE INTO documents (kind, key, data) VALUES (:kind, :source, :target)", note)
