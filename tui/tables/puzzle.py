"""A table of positions, each with one move to find. It is never stored."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.game import Move
from rules.messages import msg
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.tables.match import Match
from tui.tables.policy import Policy, ViewParts
from tui.tables.table import Table
from tui.tables.view import Hint, Permission
from tui.words.phrases import Text, spaced

OCCASION = "puzzles"


class Puzzle(NamedTuple):
    match: Match
    best: Hint
    question: Text
    # What is said once it is solved.
    answer: Text
    # Says what is wrong with a move, or gives "" for the right one.
    fault: Callable[[Move], Text]
    # It is told whether the puzzle was solved at the first try, with no hint.
    on_solved: Callable[[bool], None]


class PuzzlePolicy(Policy):
    def __init__(self, table: Table, puzzles: Sequence[Puzzle]) -> None:
        super().__init__(table)
        self._puzzles = puzzles
        # The number of the puzzle on show, counted from 1.
        self._number = 0
        self._score = 0
        self._solved = False
        self._first_try = True

    @property
    def _puzzle(self) -> Puzzle:
        return self._puzzles[self._number - 1]

    @property
    def _is_last(self) -> bool:
        return self._number == len(self._puzzles)

    def go_on(self) -> None:
        self._number += 1
        self._solved = False
        self._first_try = True
        self.table.config = self._puzzle.match.config
        # Two puzzles may come from one game, and each must count as a new game to get a fresh screen.
        self.table.match = None
        self.table.resume(self._puzzle.match)
        self.table.announce()

    def permissions(self, player_id: str) -> set[Permission]:
        if not self._solved:
            return {Permission.PLAY, Permission.HINT}
        if self._is_last:
            return {Permission.FINISH}
        return {Permission.GO_ON}

    def view_parts(self, player_id: str) -> ViewParts:
        label = msg("puzzle {number} of {total}", number=self._number, total=len(self._puzzles))
        return ViewParts(label=label, occasion=OCCASION, guide=self._guide())

    def _guide(self) -> Text:
        if not self._solved:
            return self._puzzle.question
        if not self._is_last:
            return self._puzzle.answer
        result = msg("That makes {score} of {total} at the first try.", score=self._score, total=len(self._puzzles))
        return spaced(self._puzzle.answer, result)

    def hint(self, seat: int) -> Hint:
        self._first_try = False
        return self._puzzle.best

    def play(self, move: Move) -> None:
        """The position stays as it is, to be looked at beside the answer."""
        # The rules speak before the puzzle does, so that a wrong sum is told as one.
        self.table.current_match.check_legal(move)
        if fault := self._puzzle.fault(move):
            self._first_try = False
            raise Refused(fault)
        self._solved = True
        if self._first_try:
            self._score += 1
        self._puzzle.on_solved(self._first_try)
        self.table.next_revision()
        self.table.announce()


def puzzle_table(puzzles: Sequence[Puzzle], clock: Clock) -> Table:
    table = Table(puzzles[0].match.config, clock)
    table.policy = PuzzlePolicy(table, puzzles)
    table.policy.go_on()
    return table
