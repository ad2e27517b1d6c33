"""Stored games: their settings and moves, and lists of them."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from rules.cards import parse_cards
from rules.game import Move
from rules.games import make_setup
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.core.slices import in_slices
from tui.store.database import Database, Order
from tui.store.players import id_by_name
from tui.store.standings import count_game
from tui.tables.config import Seat, TableConfig
from tui.tables.match import Match, MovedElsewhere, Stored

_UNREADABLE = (ValueError, TypeError, KeyError, IndexError, AttributeError)


class Summary(NamedTuple):
    id: int
    config: TableConfig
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
        self._database, self._clock = database, clock

    def save(self, match: Match, *, played: bool = True) -> None:
        """Store whatever is new. Raises MovedElsewhere if another copy has got there first.

        Where that is found only later, what was shown here must not be lost, and becomes a game of its own.
        """
        at_once, overtaken = match not in self.unsaved(), False

        def write(connection: sqlite3.Connection) -> Callable[[], object] | None:
            nonlocal overtaken
            stored = match.stored
            if not (stored and self._update(connection, match, stored)):
                if stored and at_once:
                    overtaken = True
                    return None
                stored = self._create(connection, match)
                self._update(connection, match, stored)
            now = Stored(stored.id, stored.revision + 1, len(match.moves), match.seats, match.finished)
            return lambda: setattr(match, "stored", now)

        match.updated = self._clock.date() if played else match.updated
        self._database.keep(Order.GAMES, match, write)
        at_once = False
        if overtaken:
            raise MovedElsewhere

    def unsaved(self) -> list[Match]:
        return [match for match in self._database.waiting(Order.GAMES) if isinstance(match, Match)]

    def _create(self, connection: sqlite3.Connection, match: Match) -> Stored:
        setup = match.setup
        game_id = connection.execute(
            "INSERT INTO games (game, served, seed, deck, settings, dealt_in, options, earlier, started, updated)"
            " VALUES (?, ?, ?, ?, ?, ?, '{}', '{}', ?, 0)",
            (
                *(setup.game, match.served, setup.seed, " ".join(map(str, setup.deck))),
                *(json.dumps(dict(setup.settings)), len(setup.players), match.updated),
            ),
        ).lastrowid
        assert game_id is not None
        return Stored(game_id, 0, 0, (), False)

    def _update(self, connection: sqlite3.Connection, match: Match, stored: Stored) -> bool:
        state, company = match.state, match.company and [seat._asdict() for seat in match.company]
        if not connection.execute(
            "UPDATE games SET revision = revision + 1, updated = ?, discarded = ?, moves = ?, finished = ?,"
            " scores = ?, winners = ?, options = ?, company = ?, aids = ? WHERE (id, revision, seed) = (?, ?, ?)",
            (
                *(match.updated, match.called_off, len(match.moves), match.finished),
                *map(json.dumps, (state.scores, state.winners, dict(match.options), company, match.aids)),
                *(stored.id, stored.revision, match.setup.seed),
            ),
        ).rowcount:
            return False
        connection.execute("DELETE FROM moves WHERE game_id = ? AND number >= ?", (stored.id, stored.moves))
        connection.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?)",
            [(stored.id, at, str(match.moves[at]), match.stood_in(at)) for at in range(stored.moves, len(match.moves))],
        )
        for at, seat in enumerate(match.seats) if match.seats != stored.seats else ():
            connection.execute(
                "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game_id, seat) DO UPDATE"
                " SET name = excluded.name, points = excluded.points, stand_in = excluded.stand_in",
                (
                    *(stored.id, at, seat.person or id_by_name(connection, seat.name, match.served, seat.bot)),
                    *(seat.name, seat.bot, seat.points, seat.stand_in, seat.companion),
                ),
            )
        if match.finished and not stored.finished:
            ids = connection.execute("SELECT player_id FROM seats WHERE game_id = ? ORDER BY seat", (stored.id,))
            count_game(connection, match, [row[0] for row in ids], match.updated)
        return True

    def discard(self, game_id: int, discarded: bool = True) -> None:
        """Hide an unfinished game. It is only marked, so that this can be undone."""

        def write(connection: sqlite3.Connection) -> None:
            connection.execute("UPDATE games SET discarded = ? WHERE id = ? AND NOT finished", (discarded, game_id))

        self._database.keep(Order.GAMES, game_id, write)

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
            config = self._config(row)
            names = [seat.name for seat in config.seats[: row["dealt_in"]]]
            setup = make_setup(config.game.key, names, row["seed"], dict(config.settings), parse_cards(row["deck"]))
            match = Match(setup, config.seats, served=bool(row["served"]))
            match.options, match.updated, match.aids = (
                config.options,
                float(row["updated"]),
                dict(json.loads(row["aids"])),
            )
            match.earlier = {key: tuple(map(int, total)) for key, total in json.loads(row["earlier"]).items()}
            if company := json.loads(row["company"]):
                match.company = TableConfig.from_json({**config.to_json(), "seats": company}).seats
            for move, stood_in in self._database.read(query, (game_id, row["moves"])):
                match.play(Move.parse(move), bool(stood_in))
                yield match
            if len(match.moves) != row["moves"] or len(match.seats) != len(match.state.players):
                raise ValueError("some of its moves or seats are missing")
        except _UNREADABLE as error:
            raise Refused(f"stored game {game_id} cannot be read: {error}") from None
        match.stored = Stored(game_id, row["revision"], len(match.moves), match.seats, match.finished)
        yield match

    def unfinished(self, limit: int = 30) -> list[Summary]:
        """Local games to carry on, the latest first."""
        return self._list("served = 0 AND finished = 0 AND discarded = 0 ORDER BY updated DESC LIMIT ?", (limit,))

    def finished(self, limit: int, offset: int = 0, guest: int | None = None, *, served: bool = False) -> list[Summary]:
        """Finished games, local or served; or the served ones of the guest with this id."""
        if guest is None:
            where = "served = ? AND finished = 1 AND discarded = 0 ORDER BY updated DESC LIMIT ? OFFSET ?"
            return self._list(where, (served, limit, offset))
        where = "id IN (SELECT game_id FROM seats WHERE player_id = ?) AND finished ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._list(where, (guest, limit, offset))

    def finished_by(self, game_id: int, guest: int | None) -> bool:
        """Whether this is a finished game in which the guest with this id had a seat."""
        query = "SELECT 1 FROM games JOIN seats ON game_id = id WHERE id = ? AND finished AND player_id = ?"
        return bool(self._database.read(query, (game_id, guest)))

    def every(self, unreadable: Callable[[int], None]) -> list[Summary]:
        return self._list("NOT discarded ORDER BY id DESC", (), unreadable)

    def _list(
        self, where: str, values: Sequence[object], unreadable: Callable[[int], None] = lambda game_id: None
    ) -> list[Summary]:
        summaries = []
        for row in self._database.read(f"SELECT * FROM games WHERE {where}", values):
            try:
                config = self._config(row)
                scores = [int(score) for score, _ in zip(json.loads(row["scores"]), config.seats, strict=True)]
                winners = [config.seats[seat].name for seat in json.loads(row["winners"])]
                progress = (float(row["updated"]), bool(row["finished"]), int(row["moves"]))
                summaries.append(Summary(row["id"], config, *progress, scores, winners))
            except _UNREADABLE:
                unreadable(row["id"])
        return summaries

    def _config(self, row: Any) -> TableConfig:
        query = "SELECT name, bot, points, stand_in, player_id, companion FROM seats WHERE game_id = ? ORDER BY seat"
        seats = [
            Seat(
                name, bot, bool(points), bool(stand_in), person if row["served"] and not bot else None, bool(companion)
            )
            for name, bot, points, stand_in, person, companion in self._database.read(query, (row["id"],))
        ]
        choices = {key: json.loads(row[key]) for key in ("settings", "options")}
        return TableConfig.from_json({"game": row["game"], "seats": [seat._asdict() for seat in seats], **choices})
