"""Stored games: their settings and moves, and lists of them."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules.cards import parse_cards
from rules.game import Move
from rules.games import make_setup
from tui.clock import Clock
from tui.refusal import Refused
from tui.slices import in_slices
from tui.store.database import Database, NotSaved
from tui.store.players import player_id
from tui.store.standings import count_game
from tui.tables.match import Match, MovedElsewhere, Total
from tui.tables.plan import Plan, Seat

_MOST_UNSAVED = 500
_UNREADABLE = (ValueError, TypeError, KeyError, IndexError, AttributeError)


class Summary(NamedTuple):
    id: int
    plan: Plan
    updated: float
    finished: bool
    moves: int
    scores: list[int]
    winners: list[str]


def is_game_id(text: str) -> bool:
    """Whether this is a number that SQLite can look up."""
    return text.isascii() and text.isdigit() and len(text) < 19


class Games:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._unsaved: dict[Match, None] = {}

    def save(self, match: Match) -> None:
        """Store whatever is new, catching up on any moves that the disk refused before."""
        self._unsaved.pop(match, None)
        if self._try_save(match):
            self.save_backlog()

    def save_backlog(self) -> None:
        """Try again with the games that the disk refused, though their tables may have moved on."""
        for match in list(self._unsaved):
            del self._unsaved[match]
            with suppress(MovedElsewhere):
                if not self._try_save(match):
                    return

    def _try_save(self, match: Match) -> bool:
        try:
            with self._database.write() as connection:
                game_id = self._save(connection, match)
        except NotSaved:
            self._unsaved[match] = None
            if len(self._unsaved) > _MOST_UNSAVED:
                del self._unsaved[next(iter(self._unsaved))]
            return False
        match.id, match.saved = game_id, len(match.moves)
        return True

    def _save(self, connection: sqlite3.Connection, match: Match) -> int:
        now, state = self._clock.date(), match.state
        game_id = match.id or self._create(connection, match, now)
        if not connection.execute(
            "UPDATE games SET updated = ?, discarded = 0, moves = ?, finished = ?, scores = ?, winners = ?"
            " WHERE id = ? AND moves = ? AND NOT finished",
            (
                now,
                len(match.moves),
                match.finished,
                *map(json.dumps, (state.scores, state.winners)),
                game_id,
                match.saved,
            ),
        ).rowcount:
            raise MovedElsewhere
        connection.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?)",
            [(game_id, at, str(match.moves[at]), match.stood_in(at)) for at in range(match.saved, len(match.moves))],
        )
        if match.finished:
            ids = connection.execute("SELECT player_id FROM seats WHERE game_id = ? ORDER BY seat", (game_id,))
            count_game(connection, match, [row[0] for row in ids], now)
        return game_id

    def _create(self, connection: sqlite3.Connection, match: Match, now: float) -> int:
        setup = match.setup
        choices = map(json.dumps, (dict(setup.settings), dict(match.options), match.earlier))
        game_id = connection.execute(
            "INSERT INTO games (game, served, seed, deck, settings, options, earlier, started, updated)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (setup.game, match.served, setup.seed, " ".join(map(str, setup.deck)), *choices, now, now),
        ).lastrowid
        assert game_id is not None
        for at, seat in enumerate(match.seats):
            player = player_id(connection, seat.name, match.served, seat.bot)
            connection.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", (game_id, at, player, *seat))
        return game_id

    def save_seats(self, match: Match) -> None:
        """Store what can change between moves: stand-ins, who counts points, the table's options."""
        with suppress(NotSaved), self._database.write() as connection:
            connection.execute("UPDATE games SET options = ? WHERE id = ?", (json.dumps(dict(match.options)), match.id))
            connection.executemany(
                "UPDATE seats SET points = ?, stand_in = ? WHERE game_id = ? AND seat = ?",
                [(seat.points, seat.stand_in, match.id, at) for at, seat in enumerate(match.seats)],
            )

    def discard(self, game_id: int, discarded: bool = True) -> None:
        """Hide an unfinished game. It is only marked, so that this can be undone."""
        self._database.try_write("UPDATE games SET discarded = ? WHERE id = ? AND NOT finished", (discarded, game_id))

    def load(self, game_id: int) -> Match:
        """Raises Refused for a game that is missing or unreadable."""
        *_, match = self._loading(game_id)
        return match

    async def load_in_slices(self, game_id: int) -> Match:
        return (await in_slices(self._loading(game_id)))[-1]

    def _loading(self, game_id: int) -> Iterator[Match]:
        rows = self._database.read("SELECT * FROM games WHERE id = ?", (game_id,)) if game_id < 2**63 else []
        if not rows:
            raise Refused(f"there is no stored game {game_id}")
        row = rows[0]
        # Another copy may be adding moves: read just as many as this row knows of.
        query = "SELECT move, stood_in FROM moves WHERE game_id = ? AND number < ? ORDER BY number"
        try:
            plan = self._plan(row)
            names = [seat.name for seat in plan.seats]
            setup = make_setup(plan.game.key, names, row["seed"], dict(plan.settings), parse_cards(row["deck"]))
            match = Match(setup, plan.seats, served=bool(row["served"]))
            match.options = plan.options
            match.earlier = {key: Total(*total) for key, total in json.loads(row["earlier"]).items()}
            for move, stood_in in self._database.read(query, (game_id, row["moves"])):
                match.play(Move.parse(move), bool(stood_in))
                yield match
            if len(match.moves) != row["moves"]:
                raise ValueError("some of its moves are missing")
        except _UNREADABLE as error:
            raise Refused(f"stored game {game_id} cannot be read: {error}") from None
        match.id, match.saved = game_id, len(match.moves)
        yield match

    def unfinished(self, limit: int = 30) -> list[Summary]:
        """Local games to carry on, the latest first."""
        return self._list("served = 0 AND finished = 0 AND discarded = 0 ORDER BY updated DESC LIMIT ?", (limit,))

    def finished(self, limit: int, offset: int = 0, guest: str | None = None) -> list[Summary]:
        """Finished local games; or the served ones of the guest with this name key."""
        if guest is None:
            where = "served = 0 AND finished = 1 AND discarded = 0 ORDER BY updated DESC LIMIT ? OFFSET ?"
            return self._list(where, (limit, offset))
        return self._list(
            "id IN (SELECT game_id FROM seats JOIN players ON players.id = player_id"
            " WHERE (players.served, key, players.bot) = (1, ?, '')) AND finished ORDER BY id DESC LIMIT ? OFFSET ?",
            (guest, limit, offset),
        )

    def finished_by(self, game_id: int, guest: str) -> bool:
        """Whether this is a finished game in which the guest with this name key had a seat."""
        query = (
            "SELECT 1 FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id"
            " WHERE games.id = ? AND finished AND (players.served, key, players.bot) = (1, ?, '')"
        )
        return bool(self._database.read(query, (game_id, guest)))

    def every(self, unreadable: Callable[[int], None]) -> list[Summary]:
        return self._list("NOT discarded ORDER BY id DESC", (), unreadable)

    def _list(
        self, where: str, values: Sequence[object], unreadable: Callable[[int], None] = lambda game_id: None
    ) -> list[Summary]:
        summaries = []
        for row in self._database.read(f"SELECT * FROM games WHERE {where}", values):
            try:
                plan = self._plan(row)
                scores = [int(score) for score, _ in zip(json.loads(row["scores"]), plan.seats, strict=True)]
                winners = [plan.seats[seat].name for seat in json.loads(row["winners"])]
                progress = (float(row["updated"]), bool(row["finished"]), int(row["moves"]))
                summaries.append(Summary(row["id"], plan, *progress, scores, winners))
            except _UNREADABLE:
                unreadable(row["id"])
        return summaries

    def _plan(self, row: Any) -> Plan:
        query = "SELECT name, bot, points, stand_in FROM seats WHERE game_id = ? ORDER BY seat"
        seats = [Seat(*seat[:2], *map(bool, seat[2:]))._asdict() for seat in self._database.read(query, (row["id"],))]
        choices = {key: json.loads(row[key]) for key in ("settings", "options")}
        return Plan.from_json({"game": row["game"], "seats": seats, **choices})
