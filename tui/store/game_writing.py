"""Writing a match to the store: its row, its moves and its seats."""

import json
import sqlite3
from functools import partial

from tui.store.database import AfterCommit
from tui.store.player_writing import id_by_name
from tui.store.standings import count_game
from tui.tables.match import Match, Stored


class MatchWrite:
    """A write for the backlog. It stores whatever is new in a match at the time that it runs.

    Another copy of the app may have moved in the same game first. If that is found at once, nothing is written. If it
    is found only later, what was shown here must not be lost, and becomes a game of its own.
    """

    def __init__(self, match: Match, *, delayed: bool) -> None:
        self._match = match
        # Whether the match has had to wait in the backlog.
        self.delayed = delayed
        # Whether nothing was written, because another copy had moved first.
        self.overtaken = False

    def __call__(self, connection: sqlite3.Connection) -> AfterCommit | None:
        stored = self._match.stored
        if stored is not None:
            if _update_game(connection, self._match, stored):
                return partial(self._mark_stored, stored)
            if not self.delayed:
                self.overtaken = True
                return None
        created = _insert_game(connection, self._match)
        _update_game(connection, self._match, created)
        return partial(self._mark_stored, created)

    def _mark_stored(self, before: Stored) -> None:
        match = self._match
        match.stored = Stored(
            before.id, revision=before.revision + 1, moves=len(match.moves), seats=match.seats, finished=match.finished
        )


def _insert_game(connection: sqlite3.Connection, match: Match) -> Stored:
    """Adds a game that has no moves or seats yet."""
    setup = match.setup
    cursor = connection.execute(
        "INSERT INTO games (game, served, seed, deck, settings, dealt_in, options, earlier, started, updated)"
        " VALUES (:game, :served, :seed, :deck, :settings, :dealt_in, '{}', '{}', :started, 0)",
        {
            "game": setup.game,
            "served": match.served,
            "seed": setup.seed,
            "deck": " ".join(str(card) for card in setup.deck),
            "settings": json.dumps(dict(setup.settings)),
            "dealt_in": len(setup.players),
            "started": match.updated,
        },
    )
    assert cursor.lastrowid is not None
    return Stored(cursor.lastrowid, revision=0, moves=0, seats=(), finished=False)


def _update_game(connection: sqlite3.Connection, match: Match, stored: Stored) -> bool:
    """Returns False, having changed nothing, if the stored game is no longer as `stored` describes it."""
    if not _update_row(connection, match, stored):
        return False
    _write_moves(connection, match, stored)
    if match.seats != stored.seats:
        _write_seats(connection, match, game_id=stored.id)
    if match.finished and not stored.finished:
        rows = connection.execute("SELECT player_id FROM seats WHERE game_id = :id ORDER BY seat", {"id": stored.id})
        count_game(connection, match, player_ids=[row["player_id"] for row in rows])
    return True


def _update_row(connection: sqlite3.Connection, match: Match, stored: Stored) -> bool:
    company = None if match.company is None else [seat._asdict() for seat in match.company]
    cursor = connection.execute(
        "UPDATE games SET revision = revision + 1, updated = :updated, discarded = :discarded, moves = :moves,"
        " finished = :finished, scores = :scores, winners = :winners, options = :options, company = :company,"
        " aids = :aids WHERE id = :id AND revision = :revision AND seed = :seed",
        {
            "updated": match.updated,
            "discarded": match.called_off,
            "moves": len(match.moves),
            "finished": match.finished,
            "scores": json.dumps(match.state.scores),
            "winners": json.dumps(match.state.winners),
            "options": json.dumps(dict(match.options)),
            "company": json.dumps(company),
            "aids": json.dumps(match.aids),
            "id": stored.id,
            "revision": stored.revision,
            "seed": match.setup.seed,
        },
    )
    return cursor.rowcount > 0


def _write_moves(connection: sqlite3.Connection, match: Match, stored: Stored) -> None:
    """Deletes the moves that were taken back, and adds the new ones."""
    connection.execute(
        "DELETE FROM moves WHERE game_id = :game_id AND number >= :kept", {"game_id": stored.id, "kept": stored.moves}
    )
    new_moves = [
        {"game_id": stored.id, "number": number, "move": str(match.moves[number]), "stood_in": match.stood_in(number)}
        for number in range(stored.moves, len(match.moves))
    ]
    connection.executemany(
        "INSERT INTO moves (game_id, number, move, stood_in) VALUES (:game_id, :number, :move, :stood_in)", new_moves
    )


def _write_seats(connection: sqlite3.Connection, match: Match, *, game_id: int) -> None:
    for index, seat in enumerate(match.seats):
        player_id = seat.person or id_by_name(connection, seat.name, served=match.served, bot=seat.bot)
        connection.execute(
            "INSERT INTO seats (game_id, seat, player_id, name, bot, points, stand_in, companion)"
            " VALUES (:game_id, :seat, :player_id, :name, :bot, :points, :stand_in, :companion)"
            " ON CONFLICT (game_id, seat) DO UPDATE SET name = :name, points = :points, stand_in = :stand_in",
            {
                "game_id": game_id,
                "seat": index,
                "player_id": player_id,
                "name": seat.name,
                "bot": seat.bot,
                "points": seat.points,
                "stand_in": seat.stand_in,
                "companion": seat.companion,
            },
        )
