"""One game being played: its moves so far, and where it stands. It holds the seed, so no screen gets a live one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from rules.game import Event, Events, IllegalMove, Move, Played, Seating, Setup, State, Verdict
from rules.games import GAMES
from rules.names import name_key
from rules.record import Record
from tui.core.refusal import Refused
from tui.tables.config import Chosen, Seat, TableConfig

# The kinds of aid.
HINT = "hints"
TAKE_BACK = "take-backs"


class Stored(NamedTuple):
    """What the store holds of a match."""

    id: int
    revision: int
    # How many of its moves are still this match's.
    moves: int
    seats: tuple[Seat, ...]
    finished: bool


class Daily(NamedTuple):
    """The mark of a game that is someone's one try at a day's deal."""

    # In ISO form.
    day: str
    # How many days in a row they will have finished one, with this. It is 0 for an earlier day's deal.
    run: int
    # The turns at which they had a choice, those at which the coach knew no better, and the chance that the rest lost.
    choices: int = 0
    best_choices: int = 0
    given_away: float = 0.0


class Match:
    def __init__(self, setup: Setup, seats: tuple[Seat, ...], *, served: bool = False) -> None:
        self.setup = setup
        self.game = GAMES[setup.game]
        # Everyone who has played in it, those who joined and those who left included.
        self.seats = seats
        # Who is at the table now, where that differs.
        self.company: tuple[Seat, ...] | None = None
        # The player ids of those of its players who have been erased. They keep a seat in it, and are in no tally.
        self.erased: set[str] = set()
        self.served = served
        self.options: Chosen = ()
        # How many hints and take-backs it has had.
        self.aids: dict[str, int] = {}
        self.daily: Daily | None = None
        self.called_off = False
        self.updated = 0.0
        self.stored: Stored | None = None
        self._deal()

    def _deal(self) -> None:
        self.moves: list[Move] = []
        self.state, events = self.game.start(self.setup)
        # What came of the deal, and then of each move.
        self.played = [Played(events)]
        # For each seat, its own moves less those that a bot made for it.
        self._own_lead: Counter[int | None] = Counter()

    @property
    def id(self) -> int | None:
        return self.stored.id if self.stored else None

    @property
    def finished(self) -> bool:
        return self.state.to_act is None

    @property
    def config(self) -> TableConfig:
        config = TableConfig(self.game, self.seats, settings=self.setup.settings, options=self.options)
        config = config.with_handicaps_seated()
        return config._replace(seats=self.company or config.seats)

    def play(self, move: Move, stood_in: bool = False) -> Events:
        mover = self.state.to_act
        self.state, events = self.state.apply(move)
        self.moves.append(move)
        self.played.append(Played(events, stood_in))
        if not isinstance(move, Seating) and move.verb not in self.game.anyones_verbs:
            self._own_lead[mover] += -1 if stood_in else 1
        return events

    def check_legal(self, move: Move) -> None:
        """Raises Refused if the rules would refuse the move."""
        try:
            self.state.apply(move)
        except IllegalMove as error:
            raise Refused(error.message) from None

    def take_back(self, keep: int) -> None:
        """Go back to where it stood after this many moves."""
        history = list(zip(self.moves[:keep], self.played[1:], strict=False))
        self._deal()
        for move, played in history:
            self.play(move, stood_in=played.stood_in)
        if self.stored:
            self.stored = self.stored._replace(moves=min(keep, self.stored.moves))

    def rename(self, player_id: str, name: str) -> bool:
        """Rename someone throughout the record. Returns False if they are not in it, or another has that name."""
        old = next((seat for seat in self.seats if seat.player_id == player_id), None)
        if old is None or old.name == name:
            return False
        if any(seat.name_key == name_key(name) and seat != old for seat in self.seats):
            return False

        def renamed(other: str) -> str:
            return name if name_key(other) == old.name_key else other

        self.setup = self.setup._replace(players=tuple(renamed(player) for player in self.setup.players))
        self.moves = [
            Seating(move.verb, renamed(move.name)) if isinstance(move, Seating) else move for move in self.moves
        ]
        self.seats = tuple(seat._replace(name=renamed(seat.name)) for seat in self.seats)
        if self.company:
            self.company = tuple(
                seat._replace(name=name) if seat.player_id == player_id else seat for seat in self.company
            )
        # Playing every move again puts the new name in the state and the events.
        self.take_back(len(self.moves))
        if self.stored:
            self.stored = self.stored._replace(moves=0)
        return True

    def note_aid(self, kind: str) -> None:
        self.aids[kind] = self.aids.get(kind, 0) + 1

    @property
    def had_take_backs(self) -> bool:
        return bool(self.aids.get(TAKE_BACK))

    @property
    def counts_for_standings(self) -> bool:
        """A take-back shows cards that were still to come. A hint does not."""
        return not self.had_take_backs

    @property
    def is_walkover(self) -> bool:
        """Whether it was won with nobody left to beat, because everyone else who could have won had left."""
        winners = self.state.winners
        if len(winners) != 1:
            return False
        others = [seat for seat in self.game.ranking(self.state) if seat not in winners]
        return bool(others) and all(self._dropped_out(seat) for seat in others)

    @property
    def winners(self) -> tuple[int, ...]:
        """The rules give a walkover to whoever is left. A table gives it to nobody."""
        return () if self.is_walkover else self.state.winners

    def _dropped_out(self, index: int) -> bool:
        if index not in self.game.contenders(self.state) or self._left_it_to_a_bot(index):
            return True
        return self.seats[index].stand_in and self._was_mostly_a_bot(index)

    def _left_it_to_a_bot(self, index: int) -> bool:
        """Whether they left the table, and a bot played on because the rules could not let them go."""
        if self.game.passes_over or self.company is None:
            return False
        return all(seat.player_id != self.seats[index].player_id for seat in self.company)

    def _was_mostly_a_bot(self, index: int) -> bool:
        return self._own_lead[index] < 0

    def change_seat(self, index: int, **changes: Any) -> None:
        seats = list(self.seats)
        seats[index] = seats[index]._replace(**changes)
        self.seats = tuple(seats)

    def stood_in(self, number: int) -> bool:
        """Whether a bot made this move for a person."""
        return self.played[number + 1].stood_in

    def events(self) -> Iterator[Event]:
        return (event for played in self.played for event in played.events)

    def results(self) -> dict[int, str]:
        """For each seat of a finished game, best first: W, L, or - where it had no winner or they left before the end.

        A walkover has no winner here. A seat that a bot mostly played for a person has no result, and nor has one that
        was given up before its first move.
        """
        state = self.state
        has_winner = bool(self.winners)
        contenders = self.game.contenders(state)
        out = self.game.absent(state)
        results = {}
        for seat in self.game.ranking(state):
            left_without_moving = seat in out and seat not in self._own_lead
            if self._was_mostly_a_bot(seat) or left_without_moving:
                continue
            if not has_winner or seat not in contenders or self._left_it_to_a_bot(seat):
                results[seat] = "-"
            elif seat in state.winners:
                results[seat] = "W"
            else:
                results[seat] = "L"
        return results

    def record(self) -> Record:
        bots = ", ".join(f"{seat.name} {seat.bot}" for seat in self.seats if seat.bot)
        notes = (("bots", bots),) if bots else ()
        return Record(self.setup, tuple(self.moves), notes)

    def verdict(self, state: State, number: int) -> Verdict | None:
        """What the coach makes of a move, given the state before it."""
        move = self.moves[number]
        if self.game.judge is None or isinstance(move, Seating):
            return None
        verdict = self.game.judge(state, move, number)
        # A learner who has made the cards add up has done what was asked.
        if verdict and move.cards and self.seats[verdict.seat].learner:
            return replace(verdict, better=None, loss=0.0)
        return verdict

    def verdicts(self) -> Iterator[Verdict | None]:
        """They come one at a time, because a long game takes seconds."""
        for number, (state, _) in zip(range(len(self.moves)), self.record().play(), strict=False):
            yield self.verdict(state, number)

    @staticmethod
    def of(record: Record) -> "Match":
        match = Match(record.setup, ())
        for move in record.moves:
            match.play(move)
        match.seats = tuple(Seat(name) for name in match.state.players)
        return match


class MovedElsewhere(Exception):
    """Another copy of the app has moved in this game first."""


class Archive(Protocol):
    """Where a table keeps its games."""

    def save(self, match: Match) -> None:
        """Raises MovedElsewhere."""

    def load(self, game_id: int) -> Match:
        """Raises Refused."""
