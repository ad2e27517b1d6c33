"""Making two people one."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from rules.games import GAMES
from rules.messages import msg
from tui.core.refusal import Refused
from tui.people.person import KEYBOARD, PersonId
from tui.store.people import parse_prefs
from tui.store.standings import FORM_LENGTH

# The query parameters `source` and `target`: the id of the person who goes, and of the one who stays.
_Ids = dict[str, PersonId]


def merge(connection: sqlite3.Connection, source_id: PersonId, target_id: PersonId) -> None:
    """Moves all that one person has to another, or raises Refused."""
    ids = {"source": source_id, "target": target_id}
    _check_no_game_together(connection, ids)
    _move_credentials(connection, ids)
    _merge_households(connection, ids)
    _merge_rows(connection, ids)
    _check_name_is_free_at_keyboard(connection, ids)
    _settle_level(connection, ids)
    _settle_dailies(connection, ids)
    for table in ("seats", "sums", "studies", "puzzles", "dailies"):
        connection.execute(f"UPDATE {table} SET player_id = :target WHERE player_id = :source", ids)
    _merge_standings(connection, ids)
    _merge_rivals(connection, ids)


def _check_no_game_together(connection: sqlite3.Connection, ids: _Ids) -> None:
    """A game whose table has closed will never be finished, so it does not count."""
    games = connection.execute(
        "SELECT id, served FROM games WHERE NOT finished AND NOT discarded"
        " AND id IN (SELECT game_id FROM seats WHERE player_id = :source)"
        " AND id IN (SELECT game_id FROM seats WHERE player_id = :target)",
        ids,
    )
    for game_id, served in games.fetchall():
        if not served:
            raise Refused(f"both sit in the unfinished game {game_id}: finish it or discard it first")
        for code, text in connection.execute("SELECT key, data FROM documents").fetchall():
            with suppress(ValueError, TypeError, KeyError):
                if json.loads(text)["game_id"] == game_id:
                    raise Refused(
                        msg(
                            "both sit in the unfinished game at table {code}: finish it or call it off first", code=code
                        )
                    )


def _check_name_is_free_at_keyboard(connection: sqlite3.Connection, ids: _Ids) -> None:
    namesakes = connection.execute(
        "SELECT id, name FROM players JOIN households ON id = player_id"
        " WHERE keeper_id = :keyboard AND key = (SELECT key FROM players WHERE id = :target)",
        {**ids, "keyboard": KEYBOARD},
    ).fetchall()
    if len(namesakes) > 1 and any(row["id"] == ids["target"] for row in namesakes):
        raise Refused(f"the keyboard would have two people called {namesakes[0]['name']}: rename one first")


def _player_row(connection: sqlite3.Connection, player_id: PersonId) -> sqlite3.Row:
    row: sqlite3.Row = connection.execute("SELECT * FROM players WHERE id = :id", {"id": player_id}).fetchone()
    return row


def _move_credentials(connection: sqlite3.Connection, ids: _Ids) -> None:
    # A key also works under its person's own name, and that name is about to go.
    connection.execute(
        "INSERT OR IGNORE INTO ways_in (kind, secret, login, player_id)"
        " SELECT kind, secret, :login, player_id FROM ways_in WHERE player_id = :source AND kind = 'key'",
        {**ids, "login": _player_row(connection, ids["source"])["key"]},
    )
    connection.execute("UPDATE ways_in SET player_id = :target WHERE player_id = :source", ids)


def _merge_households(connection: sqlite3.Connection, ids: _Ids) -> None:
    """The source's children get pictures after the target's. Where either of the two was a child, the target is."""
    connection.execute(
        "INSERT OR IGNORE INTO households SELECT :target, player_id,"
        " picture + (SELECT coalesce(max(picture) + 1, 0) FROM households WHERE keeper_id = :target)"
        " FROM households WHERE keeper_id = :source",
        ids,
    )
    connection.execute(
        "INSERT INTO households SELECT keeper_id, :target, picture FROM households WHERE player_id = :source"
        " ON CONFLICT DO UPDATE SET picture = coalesce(picture, excluded.picture)",
        ids,
    )
    connection.execute("DELETE FROM households WHERE :source IN (keeper_id, player_id) OR keeper_id = player_id", ids)


def _merge_rows(connection: sqlite3.Connection, ids: _Ids) -> None:
    """The target's preferences stand. So does their name, unless only the source holds one on the server."""
    source = _player_row(connection, ids["source"])
    target = _player_row(connection, ids["target"])
    named = source if source["holds_name"] and not target["holds_name"] else target
    connection.execute(
        "UPDATE players SET name = '', key = '', prefs = '{}', holds_name = 0, merged_into = :target"
        " WHERE :source IN (id, merged_into)",
        ids,
    )
    connection.execute(
        "UPDATE players SET name = :name, key = :key, holds_name = :holds_name, is_guest = :is_guest, prefs = :prefs,"
        " added = :added WHERE id = :target",
        {
            **ids,
            **{column: named[column] for column in ("name", "key", "holds_name")},
            "is_guest": source["is_guest"] or target["is_guest"],
            "prefs": json.dumps(parse_prefs(source["prefs"]) | parse_prefs(target["prefs"])),
            "added": min(source["added"], target["added"]),
        },
    )


def _settle_level(connection: sqlite3.Connection, ids: _Ids) -> None:
    """The level of Sums is one that a parent chose, or else the higher."""
    connection.execute(
        "INSERT INTO sums (player_id, day, level, run, pinned) SELECT :target, day, level, run, pinned FROM sums"
        " WHERE id IN (SELECT max(id) FROM sums WHERE player_id IN (:source, :target) AND level GROUP BY player_id)"
        " ORDER BY pinned DESC, level DESC, player_id = :target DESC LIMIT 1",
        ids,
    )


def _settle_dailies(connection: sqlite3.Connection, ids: _Ids) -> None:
    """Of two tries at one day's deal, a finished one stands, and otherwise the target's."""
    tries = connection.execute(
        "SELECT game_id, day FROM dailies JOIN games ON id = game_id WHERE player_id IN (:source, :target)"
        " ORDER BY finished DESC, player_id = :target DESC",
        ids,
    )
    days = set()
    for game_id, day in tries.fetchall():
        if day in days:
            connection.execute("DELETE FROM dailies WHERE game_id = ?", (game_id,))
            connection.execute("UPDATE games SET discarded = 1 WHERE id = ? AND NOT finished", (game_id,))
        days.add(day)


def _merge_standings(connection: sqlite3.Connection, ids: _Ids) -> None:
    rows = connection.execute("SELECT * FROM standings WHERE player_id IN (:source, :target) ORDER BY updated", ids)
    by_game: dict[tuple[str, bool], dict[str, Any]] = {}
    for row in rows.fetchall():
        standing = dict(row)
        earlier = by_game.get((row["game"], row["served"]))
        by_game[row["game"], row["served"]] = _added_standings(earlier, standing) if earlier else standing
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
