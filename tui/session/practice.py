"""Tables of a person's own, which nobody else can join and the lobby never lists."""

from collections.abc import Sequence

from rules.game import Game
from rules.messages import msg
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.session.identity import Identity
from tui.session.notes import Notes
from tui.session.preferences import Preferences
from tui.tables.chair import Chair
from tui.tables.challenge import Challenge, challenge_table
from tui.tables.config import Seat, TableConfig
from tui.tables.lesson import Lesson, lesson_table
from tui.tables.match import Match
from tui.tables.puzzle import Puzzle, puzzle_table
from tui.tables.replay import replay_table
from tui.tables.rewinding import rewound
from tui.tables.table import Table
from tui.tables.unrated import practice_table, unrated_table


class Practice:
    """Each method gives a chair that has not yet arrived, or raises Refused."""

    def __init__(self, clock: Clock, *, identity: Identity, preferences: Preferences, notes: Notes) -> None:
        self._clock = clock
        self._identity = identity
        self._preferences = preferences
        self._notes = notes

    def _chair_at(self, table: Table) -> Chair:
        table.pace = self._preferences.get("pace")
        return Chair(table, self._identity.seat, on_choices_changed=self._notes.note_choices)

    def practise(self, config: TableConfig) -> Chair:
        seats = tuple(self._notes.as_known(seat) for seat in config.seats)
        table = practice_table(config._replace(seats=seats), self._clock)
        table.begin()
        return self._chair_at(table)

    def play_unrated(self, config: TableConfig) -> Chair:
        table = unrated_table(config, self._clock)
        table.begin()
        return self._chair_at(table)

    def learn(self, game: Game, lesson: Lesson, *, pupil: Seat | None = None) -> Chair:
        """By default the pupil is the player."""
        if pupil is None:
            seat = self._notes.as_known(self._identity.seat)
            pupil = Seat(seat.name, learner=seat.learner)
        return self._chair_at(lesson_table(game, lesson, pupil=pupil, clock=self._clock))

    async def replay(self, match: Match) -> Chair:
        return self._chair_at(await replay_table(match, self._clock))

    async def try_again(self, whole: Match, moves: int, seat: int | None = None) -> Chair:
        """Play on from this far into another game: in that one seat, or else in all of their own."""
        if seat is None:
            people = {index for index, other in enumerate(whole.seats) if self._identity.person_in(other)}
        else:
            people = {seat}
        match = await rewound(whole, moves, people=people)
        if match.finished:
            raise Refused(msg("the game is over there: go back a move"))
        table = unrated_table(match.config, self._clock)
        table.resume(match)
        return self._chair_at(table)

    def challenge(self, challenge: Challenge) -> Chair:
        return self._chair_at(challenge_table(challenge, self._clock))

    def puzzle(self, puzzles: Sequence[Puzzle]) -> Chair:
        return self._chair_at(puzzle_table(puzzles, self._clock))
