"""Standings. They are added up as each game ends, so that reading them never replays one."""

import json
import sqlite3
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct, field

from tui.store.database import Database
from tui.tables.match import Match

FORM_LENGTH = 12
MOST_LISTED = 100
_MOST_RIVALS = 12

# The results that a seat can have.
_WIN = "W"
_LOSS = "L"
_NO_RESULT = "-"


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


def _parse_bests(text: str) -> dict[str, int]:
    """Garbled bests count as none."""
    try:
        return {kind: int(mark) for kind, mark in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError):
        return {}


class _Totals(Struct):
    """One player's running totals in one game."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    form: str = ""
    bests: dict[str, int] = field(default_factory=dict)

    @staticmethod
    def from_row(row: sqlite3.Row) -> "_Totals":
        return _Totals(
            played=row["played"],
            won=row["won"],
            streak=row["streak"],
            best_streak=row["best_streak"],
            form=row["form"],
            bests=_parse_bests(row["bests"]),
        )

    def add_result(self, result: str) -> None:
        self.played += 1
        if result == _WIN:
            self.won += 1
            self.streak += 1
        elif result == _LOSS:
            self.streak = 0
        self.best_streak = max(self.best_streak, self.streak)
        self.form = (self.form + result)[-FORM_LENGTH:]


def count_game(connection: sqlite3.Connection, match: Match, *, player_ids: list[int]) -> None:
    """Adds a finished game, within the transaction that stores its last move. `player_ids` is in seat order."""
    if not match.counts_for_standings:
        return
    game = match.game.key
    feats = list(match.game.feats(match.played))
    # Someone who shares another's connection is in tonight's tally, but not in the server's standings.
    results = {seat: result for seat, result in match.results().items() if not match.seats[seat].companion}

    for seat, result in results.items():
        totals = _read_totals(connection, match, player_id=player_ids[seat])
        totals.add_result(result)
        for owner, best, mark in feats:
            if owner == seat:
                totals.bests[best.key] = best.better(mark, totals.bests.get(best.key, mark))
        _write_totals(connection, match, player_id=player_ids[seat], totals=totals)

    # The results are in order of rank, so the first of each pair is the one who came ahead.
    ranked_seats = [seat for seat, result in results.items() if result != _NO_RESULT]
    for leader, follower in combinations(ranked_seats, 2):
        if match.state.scores[leader] != match.state.scores[follower]:
            _count_rivalry(connection, game, leader_id=player_ids[leader], follower_id=player_ids[follower])


def _read_totals(connection: sqlite3.Connection, match: Match, *, player_id: int) -> _Totals:
    row = connection.execute(
        "SELECT * FROM standings WHERE player_id = :player_id AND game = :game AND served = :served",
        {"player_id": player_id, "game": match.game.key, "served": match.served},
    ).fetchone()
    return _Totals.from_row(row) if row else _Totals()


def _write_totals(connection: sqlite3.Connection, match: Match, *, player_id: int, totals: _Totals) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO standings"
        " (player_id, game, served, updated, played, won, streak, best_streak, form, bests)"
        " VALUES (:player_id, :game, :served, :updated, :played, :won, :streak, :best_streak, :form, :bests)",
        {
            "player_id": player_id,
            "game": match.game.key,
            "served": match.served,
            "updated": match.updated,
            "played": totals.played,
            "won": totals.won,
            "streak": totals.streak,
            "best_streak": totals.best_streak,
            "form": totals.form,
            "bests": json.dumps(totals.bests),
        },
    )


def _count_rivalry(connection: sqlite3.Connection, game: str, *, leader_id: int, follower_id: int) -> None:
    """Each of the two has a row about the other."""
    connection.executemany(
        "INSERT INTO rivals (player_id, game, other_id, ahead, behind)"
        " VALUES (:player_id, :game, :other_id, :ahead, :behind)"
        " ON CONFLICT (player_id, game, other_id) DO UPDATE SET ahead = ahead + :ahead, behind = behind + :behind",
        [
            {"game": game, "player_id": leader_id, "other_id": follower_id, "ahead": 1, "behind": 0},
            {"game": game, "player_id": follower_id, "other_id": leader_id, "ahead": 0, "behind": 1},
        ],
    )


def _standing(row: sqlite3.Row) -> Standing:
    return Standing(
        row["player_id"],
        name=row["name"],
        bot=row["bot"],
        played=row["played"],
        won=row["won"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        form=row["form"],
        bests=_parse_bests(row["bests"]),
    )


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game: str, served: bool) -> list[Standing]:
        """Lists the players who played most lately, with the most wins first."""
        self._database.flush()
        rows = self._database.read(
            "SELECT * FROM (SELECT player_id, name, bot, played, won, streak, best_streak, form, bests"
            " FROM standings JOIN players ON id = player_id WHERE served = :served AND game = :game"
            " AND NOT erased"
            " ORDER BY updated DESC LIMIT :limit) ORDER BY won DESC, played, name",
            {"served": served, "game": game, "limit": MOST_LISTED},
        )
        return [_standing(row) for row in rows]

    def rivals(self, player_id: int, game: str) -> list[Rival]:
        """Lists those whom a player has met most often."""
        rows = self._database.read(
            "SELECT name, ahead, behind FROM rivals JOIN players ON id = other_id"
            " WHERE player_id = :player_id AND game = :game ORDER BY ahead + behind DESC, name LIMIT :limit",
            {"player_id": player_id, "game": game, "limit": _MOST_RIVALS},
        )
        return [Rival(row["name"], ahead=row["ahead"], behind=row["behind"]) for row in rows]
