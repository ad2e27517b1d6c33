"""One game being played: its moves so far, and where it stands. It holds the seed, so no screen gets a live one."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from rules.game import Event, Events, Move, Played, Setup, State, Verdict
from rules.games import GAMES
from rules.record import Record
from tui.tables.plan import Choices, Plan, Seat


class Total(NamedTuple):
    """One player's part in a chain of rematches."""

    games: int = 0
    wins: int = 0
    score: int = 0


class Match:
    def __init__(self, setup: Setup, seats: tuple[Seat, ...], *, served: bool = False) -> None:
        self.setup = setup
        self.game = GAMES[setup.game]
        self.seats = seats
        self.served = served
        self.options: Choices = ()
        # For each player, the games before this one in its chain.
        self.earlier: dict[str, Total] = {}
        self.moves: list[Move] = []
        self.state, events = self.game.start(setup)
        # What came of the deal, and then of each move.
        self.played = [Played(events)]
        self.id: int | None = None
        # How many moves the store holds.
        self.saved = 0

    @property
    def finished(self) -> bool:
        return self.state.to_act is None

    @property
    def plan(self) -> Plan:
        return Plan(self.game, self.seats, self.setup.settings, self.options)

    def play(self, move: Move, stood_in: bool = False) -> Events:
        self.state, events = self.state.apply(move)
        self.moves.append(move)
        self.played.append(Played(events, stood_in))
        return events

    def stood_in(self, number: int) -> bool:
        """Whether a bot made this move for a person."""
        return self.played[number + 1].stood_in

    def events(self) -> Iterator[Event]:
        return (event for played in self.played for event in played.events)

    def record(self) -> Record:
        bots = ", ".join(f"{seat.name} {seat.bot}" for seat in self.seats if seat.bot)
        return Record(self.setup, tuple(self.moves), (("bots", bots),) if bots else ())

    def verdict(self, state: State, number: int) -> Verdict | None:
        """What the coach makes of a move, given the state before it."""
        return self.game.judge(state, self.moves[number], number) if self.game.judge else None

    def verdicts(self) -> Iterator[Verdict | None]:
        """Lazy, because a long game takes seconds."""
        for number, (state, _) in zip(range(len(self.moves)), self.record().play(), strict=False):
            yield self.verdict(state, number)

    def totals(self) -> dict[str, Total]:
        """The chain's totals, with this game once it is over."""
        totals = dict(self.earlier)
        for seat in self.game.ranking(self.state) if self.finished else ():
            games, wins, score = totals.get(self.seats[seat].who, Total())
            won = seat in self.state.winners
            totals[self.seats[seat].who] = Total(games + 1, wins + won, score + self.state.scores[seat])
        return totals

    def up_to(self, moves: int) -> "Match":
        """A copy as it stood after this many moves."""
        earlier = Match(self.setup, self.seats, served=self.served)
        earlier.options, earlier.earlier, earlier.id = self.options, self.earlier, self.id
        for number in range(moves):
            earlier.play(self.moves[number], self.stood_in(number))
        return earlier

    @staticmethod
    def of(record: Record) -> "Match":
        match = Match(record.setup, tuple(Seat(name) for name in record.setup.players))
        for move in record.moves:
            match.play(move)
        return match


class MovedElsewhere(Exception):
    """Another copy of the app has moved in this game first."""


class Archive(Protocol):
    """Where a table keeps its games."""

    def save(self, match: Match) -> None:
        """Raises MovedElsewhere."""

    def save_seats(self, match: Match) -> None: ...

    def load(self, game_id: int) -> Match:
        """Raises Refused."""
