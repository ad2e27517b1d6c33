"""Writing a match to the store: its row, its moves and its seats."""

import json
import sqlite3
from functools import partial

from rules.names import name_key
from tui.store.database import Settle
from tui.store.people import living_id
from tui.store.standings import count_game
from tui.tables.config import Seat
from tui.tables.match import Match, Stored
from tui.tables.saved import to_saved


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

    def __call__(self, connection: sqlite3.Connection) -> Settle | None:
        """The match is marked as stored at once, since a later write in the transaction may need its id."""
        match = self._match
        before = match.stored
        stored = before
        if stored is None or not _update_game(connection, match, stored):
            self.overtaken = stored is not None and not self.delayed
            if self.overtaken:
                return None
            stored = _insert_game(connection, match)
            _update_game(connection, match, stored)
        match.stored = Stored(
            stored.id, revision=stored.revision + 1, moves=len(match.moves), seats=match.seats, finished=match.finished
        )
        return partial(self._settle, before)

    def _settle(self, before: Stored | None, is_committed: bool) -> None:
        if not is_committed:
            self._match.stored = before


def _insert_game(connection: sqlite3.Connection, match: Match) -> Stored:
    """Adds a game that has no moves or seats yet."""
    setup = match.setup
    cursor = connection.execute(
        "INSERT INTO games (game, served, seed, deck, settings, dealt_in, options, started, updated)"
        " VALUES (:game, :served, :seed, :deck, :settings, :dealt_in, '{}', :started, 0)",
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
    _write_daily(connection, match, game_id=stored.id)
    if match.finished and not stored.finished:
        rows = connection.execute("SELECT player_id FROM seats WHERE game_id = :id ORDER BY seat", {"id": stored.id})
        count_game(connection, match, player_ids=[row["player_id"] for row in rows])
    return True


def _update_row(connection: sqlite3.Connection, match: Match, stored: Stored) -> bool:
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
            "winners": json.dumps(match.winners),
            "options": json.dumps(dict(match.options)),
            "company": json.dumps(to_saved(match.company)),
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


def _write_daily(connection: sqlite3.Connection, match: Match, *, game_id: int) -> None:
    player = match.seats[0].person
    if match.daily and player and (player_id := living_id(connection, player)):
        connection.execute(
            "INSERT OR REPLACE INTO dailies (game_id, player_id, day, run, choices, best_choices, given_away)"
            " VALUES (:game_id, :player_id, :day, :run, :choices, :best_choices, :given_away)",
            {"game_id": game_id, "player_id": player_id, **match.daily._asdict()},
        )


def _write_seats(connection: sqlite3.Connection, match: Match, *, game_id: int) -> None:
    for index, seat in enumerate(match.seats):
        connection.execute(
            "INSERT OR REPLACE INTO seats (game_id, seat, player_id, name, bot, points, stand_in, via)"
            " VALUES (:game_id, :seat, :player_id, :name, :bot, :points, :stand_in, :via)",
            {"game_id": game_id, "seat": index, "player_id": _player_id(connection, seat), **seat._asdict()},
        )


def _player_id(connection: sqlite3.Connection, seat: Seat) -> int:
    """A bot gets a row when it first plays."""
    if seat.person:
        return living_id(connection, seat.person) or seat.person
    assert seat.bot, "only a person's seat or a bot's can be stored"
    bot = {"name": seat.name, "key": name_key(seat.name), "bot": seat.bot}
    known = connection.execute("SELECT id FROM players WHERE key = :key AND bot = :bot", bot).fetchone()
    if known:
        return int(known["id"])
    cursor = connection.execute("INSERT INTO players (name, key, bot) VALUES (:name, :key, :bot)", bot)
    assert cursor.lastrowid is not None
    return cursor.lastrowid
