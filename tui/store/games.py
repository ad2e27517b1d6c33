"""Stored games: saving one, loading one, and lists of them."""

import json
import sqlite3
from collections.abc import Callable, Iterator

from msgspec import Struct, structs

from rules.cards import parse_cards
from rules.game import Move
from rules.games import make_setup
from rules.messages import InvalidInput, Message, msg
from rules.names import parse_name
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.core.slices import in_slices
from tui.people.person import Person, PersonId
from tui.store.database import Database, Order, Parameters
from tui.store.game_writing import MatchWrite
from tui.store.people import People
from tui.tables.config import Seat, TableConfig
from tui.tables.match import TAKE_BACK, Daily, Match, MovedElsewhere, Stored
from tui.tables.saved import SavedConfig, from_saved

# What reading a garbled row may raise.
_UNREADABLE = (ValueError, TypeError, KeyError, IndexError, AttributeError)
# SQLite's integers have 64 bits, which hold any number of this many digits.
_LARGEST_ID = 2**63 - 1
_MOST_ID_DIGITS = 18
_TRIES = "SELECT * FROM dailies JOIN games ON id = game_id"
# A day's deal is carried on from its own row in the lobby, and is listed only once it is over.
_IS_LISTED = "(finished OR id NOT IN (SELECT game_id FROM dailies))"


class Summary(Struct, frozen=True):
    """What a list shows of a game. It is read without replaying the moves."""

    id: int
    config: TableConfig
    updated: float
    finished: bool
    moves: int
    scores: list[int]
    winners: list[str]
    had_take_backs: bool


class Try(Struct, frozen=True):
    """Someone's game with a day's deal."""

    daily: Daily
    game_id: int | None
    moves: int
    # Once it is over, the rounds that they and the bot won.
    scores: tuple[int, ...] | None

    @property
    def won(self) -> bool:
        return self.scores is not None and self.scores[0] > self.scores[1]


def is_game_id(text: str) -> bool:
    """Whether this is a number that SQLite can look up."""
    return text.isascii() and text.isdigit() and len(text) <= _MOST_ID_DIGITS


class Games:
    def __init__(self, database: Database, people: People, clock: Clock) -> None:
        self._people = people
        self._database = database
        self._clock = clock

    # Writing.

    def save(self, match: Match) -> None:
        """Stores whatever is new. Raises MovedElsewhere if another copy of the app has got there first."""
        match.updated = self._clock.timestamp()
        write = MatchWrite(match, delayed=self._database.is_waiting(Order.GAMES, match))
        self._database.write(Order.GAMES, key=match, write=write)
        if not match.served:
            # Only a server has its games to itself, and can leave them to be written with others.
            self._database.flush()
        if write.overtaken:
            raise MovedElsewhere
        # If it has not run by now, it is waiting in the backlog.
        write.delayed = True

    def unsaved(self) -> list[Match]:
        return [key for key in self._database.waiting(Order.GAMES) if isinstance(key, Match)]

    def discard(self, game_id: int, discarded: bool = True) -> None:
        """Hides an unfinished game. It is only marked, so that this can be undone."""

        def write(connection: sqlite3.Connection) -> None:
            connection.execute(
                "UPDATE games SET discarded = :discarded WHERE id = :id AND NOT finished",
                {"discarded": discarded, "id": game_id},
            )

        self._database.write(Order.GAMES, key=game_id, write=write)

    # Loading one game.

    def has(self, game_id: int) -> bool:
        return bool(self._database.read("SELECT 1 FROM games WHERE id = :id", {"id": game_id}, needed=True))

    def load(self, game_id: int) -> Match:
        """Raises Refused for a game that is missing or unreadable."""
        steps = list(self._load_move_by_move(game_id))
        return steps[-1]

    async def load_in_slices(self, game_id: int) -> Match:
        """Does what `load` does, but lets other tasks run meanwhile."""
        steps = await in_slices(self._load_move_by_move(game_id))
        return steps[-1]

    def _load_move_by_move(self, game_id: int) -> Iterator[Match]:
        """Yields the same match after each of its moves, and once more when it is complete."""
        row = self._game_row(game_id)
        try:
            match = self._unplayed_match(row)
            # Another copy may be adding moves, so read just as many as this row knows of.
            moves = self._database.read(
                "SELECT move, stood_in FROM moves WHERE game_id = :id AND number < :count ORDER BY number",
                {"id": game_id, "count": row["moves"]},
            )
            for move, stood_in in moves:
                match.play(Move.parse(move), stood_in=bool(stood_in))
                yield match
            if len(match.moves) != row["moves"] or len(match.seats) != len(match.state.players):
                raise InvalidInput(msg("some of its moves or seats are missing"))
        except _UNREADABLE as error:
            raise Refused(_cannot_be_read(game_id, error)) from None
        match.stored = Stored(
            game_id, revision=row["revision"], moves=len(match.moves), seats=match.seats, finished=match.finished
        )
        yield match

    def _game_row(self, game_id: int) -> sqlite3.Row:
        self._database.flush()
        rows: list[sqlite3.Row] = []
        if game_id <= _LARGEST_ID:
            rows = self._database.read(
                "SELECT * FROM games LEFT JOIN dailies ON game_id = id WHERE id = :id", {"id": game_id}
            )
        if not rows:
            raise Refused(msg("there is no stored game {id}", id=game_id))
        return rows[0]

    def _unplayed_match(self, row: sqlite3.Row) -> Match:
        config = self._config(row)
        names = [seat.name for seat in config.seats[: row["dealt_in"]]]
        setup = make_setup(
            config.game.key, names, seed=row["seed"], settings=dict(config.settings), deck=parse_cards(row["deck"])
        )
        match = Match(setup, config.seats, served=bool(row["served"]))
        match.options = config.options
        match.updated = float(row["updated"])
        match.aids = dict(json.loads(row["aids"]))
        match.company = from_saved(json.loads(row["company"]) or (), tuple[Seat, ...], self._people.named) or None
        match.daily = _daily(row) if row["day"] else None
        return match

    def _config(self, row: sqlite3.Row) -> TableConfig:
        seat_rows = self._database.read("SELECT * FROM seats WHERE game_id = :id ORDER BY seat", {"id": row["id"]})
        seats = tuple(map(_seat, seat_rows))
        return SavedConfig(row["game"], seats, json.loads(row["settings"]), json.loads(row["options"])).config()

    # Tries at a day's deal.

    def latest_tries(self, person: Person, limit: int, *, until: str) -> list[Try]:
        """Of two at one deal, as from two windows, the one that stands comes last."""
        rows = self._database.read(
            f"{_TRIES} WHERE player_id = :id AND day <= :until ORDER BY day DESC, finished DESC LIMIT :limit",
            {"id": person.id, "limit": limit, "until": until},
        )
        tries = [_try(row) for row in reversed(rows)]
        for match in self.unsaved():
            if match.daily and match.seats[0].person == person.id:
                tries.append(
                    Try(match.daily, match.id, len(match.moves), match.state.scores if match.finished else None)
                )
        return tries

    def load_try(self, person: Person, attempt: Try) -> Match:
        for match in self.unsaved():
            if match.daily and match.daily.day == attempt.daily.day and match.seats[0].person == person.id:
                return match
        # It may have been saved, and given its number, since `attempt` was read.
        rows = self._database.read(
            f"{_TRIES} WHERE player_id = :id AND day = :day ORDER BY finished DESC",
            {"id": person.id, "day": attempt.daily.day},
        )
        return self.load(attempt.game_id or (rows[0]["game_id"] if rows else 0))

    def guests_results(self, day: str) -> list[tuple[PersonId, str, Try]]:
        """Returns the id, the name and the finished try of each guest who has one. The banned are left out."""
        self._database.flush()
        rows = self._database.read(
            f"{_TRIES} JOIN (SELECT id AS player_id, name FROM players WHERE NOT banned) USING (player_id)"
            " WHERE day = :day AND served AND finished",
            {"day": day},
        )
        return [(row["player_id"], row["name"], _try(row)) for row in rows]

    # Lists.

    def unfinished(self, limit: int = 30) -> list[Summary]:
        """Lists the local games that can be carried on, the latest first."""
        return self._summaries(
            f"SELECT * FROM games WHERE served = 0 AND finished = 0 AND discarded = 0 AND {_IS_LISTED}"
            " ORDER BY updated DESC LIMIT :limit",
            {"limit": limit},
        )

    def finished(
        self, limit: int, offset: int = 0, guest: PersonId | None = None, *, served: bool = False
    ) -> list[Summary]:
        """Lists finished games, local or served; or the served ones of the guest with this id."""
        if guest is None:
            return self._summaries(
                "SELECT * FROM games WHERE served = :served AND finished = 1 AND discarded = 0"
                " ORDER BY updated DESC LIMIT :limit OFFSET :offset",
                {"served": served, "limit": limit, "offset": offset},
            )
        return self._summaries(
            "SELECT * FROM games WHERE id IN (SELECT game_id FROM seats WHERE player_id = :guest) AND finished"
            " ORDER BY id DESC LIMIT :limit OFFSET :offset",
            {"guest": guest, "limit": limit, "offset": offset},
        )

    def finished_by(self, game_id: int, guest: PersonId) -> bool:
        """Whether this is a finished game in which the guest with this id had a seat."""
        self._database.flush()
        rows = self._database.read(
            "SELECT 1 FROM games JOIN seats ON game_id = id WHERE id = :id AND finished AND player_id = :guest",
            {"id": game_id, "guest": guest},
        )
        return bool(rows)

    def every(self, unreadable: Callable[[int], None]) -> list[Summary]:
        """Lists all games, the newest first. `unreadable` is called with the id of each that has to be left out."""
        query = f"SELECT * FROM games WHERE NOT discarded AND {_IS_LISTED} ORDER BY id DESC"
        return self._summaries(query, on_unreadable=unreadable)

    def _under_current_names(self, summary: Summary) -> Summary:
        """Calls each person what the standings call them. The game's own record keeps the names that it had."""
        rows = self._database.read(
            "SELECT seats.name AS old, players.name AS new FROM seats JOIN players ON id = player_id"
            " WHERE game_id = :id AND seats.bot IS NULL AND NOT erased AND seats.name != players.name",
            {"id": summary.id},
        )
        if not rows:
            return summary
        names = {row["old"]: row["new"] for row in rows}
        seats = tuple(seat._replace(name=names.get(seat.name, seat.name)) for seat in summary.config.seats)
        winners = [names.get(name, name) for name in summary.winners]
        return structs.replace(summary, config=summary.config._replace(seats=seats), winners=winners)

    def _summaries(
        self, query: str, parameters: Parameters | None = None, *, on_unreadable: Callable[[int], None] | None = None
    ) -> list[Summary]:
        self._database.flush()
        summaries = []
        for row in self._database.read(query, parameters):
            try:
                summaries.append(self._under_current_names(self._summary(row)))
            except _UNREADABLE:
                if on_unreadable:
                    on_unreadable(row["id"])
        return summaries

    def _summary(self, row: sqlite3.Row) -> Summary:
        config = self._config(row)
        scores = [int(score) for score in json.loads(row["scores"])]
        if len(scores) != len(config.seats):
            raise ValueError("each seat must have one score")
        return Summary(
            row["id"],
            config=config,
            updated=float(row["updated"]),
            finished=bool(row["finished"]),
            moves=int(row["moves"]),
            scores=scores,
            winners=[config.seats[seat].name for seat in json.loads(row["winners"])],
            had_take_backs=bool(json.loads(row["aids"]).get(TAKE_BACK)),
        )


def _seat(row: sqlite3.Row) -> Seat:
    return Seat(
        parse_name(row["name"]),
        bot=row["bot"],
        points=bool(row["points"]),
        stand_in=bool(row["stand_in"]),
        person=None if row["bot"] else row["player_id"],
        via=row["via"],
    )


def _daily(row: sqlite3.Row) -> Daily:
    return Daily(*(row[field] for field in Daily._fields))


def _try(row: sqlite3.Row) -> Try:
    scores = tuple(json.loads(row["scores"])) if row["finished"] else None
    return Try(_daily(row), row["game_id"], row["moves"], scores)


def _cannot_be_read(game_id: int, error: Exception) -> Message:
    cause = error.message if isinstance(error, InvalidInput) else str(error)
    return msg("stored game {id} cannot be read: {cause}", id=game_id, cause=cause)
