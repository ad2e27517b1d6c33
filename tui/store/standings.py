"""Standings. They are added up as each game ends, so that reading them never replays one."""

import json
import sqlite3
from contextlib import suppress
from typing import NamedTuple

from tui.store.database import Database
from tui.tables.match import Match

FORM_LENGTH = 12
MOST_LISTED = 100


class Standing(NamedTuple):
    player_id: int
    name: str
    bot: str
    played: int
    won: int
    streak: int
    best_streak: int
    form: str
    bests: dict[str, int]


class Rival(NamedTuple):
    name: str
    ahead: int
    behind: int


def _bests(text: str) -> dict[str, int]:
    with suppress(ValueError, TypeError, AttributeError):
        return {kind: int(mark) for kind, mark in json.loads(text).items()}
    return {}


def count_game(connection: sqlite3.Connection, match: Match, ids: list[int], now: float) -> None:
    """Add a finished game, within the transaction that stores its last move."""
    state, game, marks = match.state, match.game.key, list(match.game.feats(match.played))
    # Someone who shares another's connection is not known to the server, and has no record on it.
    results = {seat: result for seat, result in match.results().items() if not match.seats[seat].companion}
    for place, (seat, result) in enumerate(results.items()):
        query = "SELECT played, won, streak, best_streak, form, bests FROM standings WHERE (player_id, game) = (?, ?)"
        row = connection.execute(query, (ids[seat], game)).fetchone()
        played, won, streak, best_streak, form, stored = row or (0, 0, 0, 0, "", "{}")
        streak = {"W": streak + 1, "L": 0, "-": streak}[result]
        bests = _bests(stored)
        for owner, best, mark in marks:
            if owner == seat:
                bests[best.key] = best.better(mark, bests.get(best.key, mark))
        counts = (
            played + 1,
            won + (result == "W"),
            streak,
            max(best_streak, streak),
            (form + result)[-FORM_LENGTH:],
        )
        connection.execute(
            "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (ids[seat], game, match.served, now, *counts, json.dumps(bests)),
        )
        for other_place, other in enumerate(results):
            if "-" not in (result, results[other]) and state.scores[seat] != state.scores[other]:
                connection.execute(
                    "INSERT INTO rivals VALUES (?, ?, ?, ?, ?) ON CONFLICT (player_id, game, other_id) DO UPDATE"
                    " SET ahead = ahead + excluded.ahead, behind = behind + excluded.behind",
                    (ids[seat], game, ids[other], place < other_place, place > other_place),
                )


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game: str, served: bool) -> list[Standing]:
        """The players who played most lately, most wins first."""
        rows = self._database.read(
            "SELECT * FROM (SELECT player_id, name, bot, played, won, streak, best_streak, form, bests"
            " FROM standings JOIN players ON id = player_id WHERE standings.served = ? AND game = ?"
            " ORDER BY updated DESC LIMIT ?) ORDER BY won DESC, played, name",
            (served, game, MOST_LISTED),
        )
        return [Standing._make((*row[:-1], _bests(row["bests"]))) for row in rows]

    def rivals(self, player_id: int, game: str) -> list[Rival]:
        rows = self._database.read(
            "SELECT name, ahead, behind FROM rivals JOIN players ON id = other_id WHERE (player_id, game) = (?, ?)"
            " ORDER BY ahead + behind DESC, name LIMIT 12",
            (player_id, game),
        )
        return [Rival(*row) for row in rows]
