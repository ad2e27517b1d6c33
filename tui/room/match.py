"""One game being played: its moves so far, and where it stands."""

from collections import deque
from typing import NamedTuple

from rules.game import Event, Events, Move, Setup
from rules.games import GAMES
from rules.record import Record
from tui.room.plan import Seat

LOG_LENGTH = 120


class Total(NamedTuple):
    """One player's part in a chain of rematches."""

    games: int = 0
    wins: int = 0
    score: int = 0


class Match:
    def __init__(self, setup: Setup, seats: list[Seat], *, served: bool = False) -> None:
        self.setup = setup
        self.game = GAMES[setup.game]
        self.seats = list(seats)
        self.served = served
        self.options: dict[str, str] = {}
        # By name key, for the games before this one in its chain.
        self.earlier: dict[str, Total] = {}
        self.moves: list[Move] = []
        self.stood_in: list[bool] = []
        self.state, events = self.game.start(setup)
        self.recent: deque[Event] = deque(events, LOG_LENGTH)
        self.id: int | None = None
        # How many moves the store holds.
        self.saved = 0

    @property
    def finished(self) -> bool:
        return self.state.to_act is None

    @property
    def endless(self) -> bool:
        return ("turns", "endless") in self.setup.settings

    def play(self, move: Move, stood_in: bool = False) -> Events:
        self.state, events = self.state.apply(move)
        self.moves.append(move)
        self.stood_in.append(stood_in)
        self.recent.extend(events)
        return events

    def record(self) -> Record:
        bots = ", ".join(f"{seat.name} {seat.bot}" for seat in self.seats if seat.bot)
        return Record(self.setup, tuple(self.moves), (("bots", bots),) if bots else ())

    def totals(self) -> dict[str, Total]:
        """The chain's totals, with this game once it is over."""
        totals = dict(self.earlier)
        for seat in self.game.ranking(self.state) if self.finished else ():
            games, wins, score = totals.get(self.seats[seat].key, Total())
            won = seat in self.state.winners
            totals[self.seats[seat].key] = Total(games + 1, wins + won, score + self.state.scores[seat])
        return totals

    @staticmethod
    def of(record: Record) -> "Match":
        match = Match(record.setup, [Seat(name) for name in record.setup.players])
        for move in record.moves:
            match.play(move)
        return match
