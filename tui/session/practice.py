"""Tables of a person's own, which nobody else can join and the lobby never lists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.game import Game
from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.chair import Chair
from tui.tables.config import Seat, TableConfig
from tui.tables.kinds import Challenge, ChallengeTable, PracticeTable, UnratedTable
from tui.tables.match import Match
from tui.tables.relabelling import follow_people
from tui.tables.replay import replay_table, rewound
from tui.tables.table import Table
from tui.tables.teaching import Lesson, LessonTable, Puzzle, PuzzlesTable

if TYPE_CHECKING:
    from tui.session.session import Session


class Practice:
    """Each method gives a chair that has not yet arrived, or raises Refused."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._clock = session.clock

    def _chair_at(self, table: Table) -> Chair:
        session = self._session
        table.pace = session.preferences.get("pace")
        return session.chair_at(table)

    def practise(self, config: TableConfig) -> Chair:
        seats = tuple(self._session.as_known(seat) for seat in config.seats)
        table = PracticeTable(config._replace(seats=seats), self._clock)
        table.begin()
        return self._chair_at(table)

    def play_unrated(self, config: TableConfig) -> Chair:
        table = UnratedTable(config, self._clock)
        table.begin()
        return self._chair_at(table)

    def learn(self, game: Game, lesson: Lesson, *, pupil: Seat | None = None) -> Chair:
        """By default the pupil is the player."""
        # A lesson's deals are made for the usual rules.
        pupil = (pupil or self._session.seat)._replace(handicap=None, points=False)
        return self._chair_at(LessonTable(game, lesson, pupil=pupil, clock=self._clock))

    async def replay(self, match: Match) -> Chair:
        return self._chair_at(await replay_table(match, self._clock))

    async def try_again(self, whole: Match, moves: int, seat: int | None = None) -> Chair:
        """Play on from this far into another game: in that one seat, or else in all of their own."""
        if seat is None:
            people = {index for index, other in enumerate(whole.seats) if self._session.speaks_for(other)}
        else:
            people = {seat}
        match = await rewound(whole, moves, people=people)
        if match.finished:
            raise Refused(msg("the game is over there: go back a move"))
        table = UnratedTable(match.config, self._clock)
        table.resume(match)
        return self._chair_at(table)

    def challenge(self, challenge: Challenge) -> Chair:
        store = self._session.store
        table = ChallengeTable(challenge, self._clock, archive=store.games)
        follow_people(table, store.people)
        return self._chair_at(table)

    def puzzle(self, puzzles: Sequence[Puzzle]) -> Chair:
        return self._chair_at(PuzzlesTable(puzzles, self._clock))
