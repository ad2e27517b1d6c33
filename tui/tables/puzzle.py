"""A table of positions, each with one move to find. It is never stored."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rules.game import Advice, Move
from tui.core.clock import Clock
from tui.core.refusal import RefusedMove
from tui.tables.lesson import GuidedTable
from tui.tables.match import Match
from tui.tables.view import Permission


class Puzzle(NamedTuple):
    match: Match
    best: Advice
    # Where it comes from, and what is said once it is solved.
    question: str
    answer: str
    # What is wrong with a move; nothing if it is the one.
    fault: Callable[[Move], str]
    # Told whether it was solved at the first try, unhelped.
    solved: Callable[[bool], None]


class PuzzleTable(GuidedTable):
    def __init__(self, puzzles: Sequence[Puzzle], clock: Clock) -> None:
        super().__init__(puzzles[0].match.config, None, clock)
        self._puzzles, self._number, self._score = puzzles, 0, 0
        self.go_on()

    def go_on(self) -> None:
        self._puzzle, self._solved, self._clean = self._puzzles[self._number], False, True
        self._number += 1
        self.config = self._puzzle.match.config
        # Two puzzles may come from one game, and each gets a fresh screen.
        self.match = None
        self.resume(self._puzzle.match)
        self.announce()

    def rights(self, player_id: str) -> set[Permission]:
        if not self._solved:
            return {Permission.PLAY, Permission.HINT}
        return {Permission.GO_ON if self._number < len(self._puzzles) else Permission.FINISH}

    def particulars(self, player_id: str) -> dict[str, Any]:
        guide, count = self._puzzle.answer if self._solved else self._puzzle.question, len(self._puzzles)
        if self._solved and self._number == count:
            guide += f" That makes {self._score} of {count} at the first try."
        return {"label": f"puzzle {self._number} of {count}", "guide": guide}

    def hint(self, seat: int) -> Advice:
        self._clean = False
        return self._puzzle.best

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        """The position stays as it is, to be looked at beside the answer."""
        self._check_with_the_rules(move)
        if fault := self._puzzle.fault(move):
            self._clean = False
            raise RefusedMove(fault)
        self._solved, self._score = True, self._score + self._clean
        self._puzzle.solved(self._clean)
        self._next_step()
        self.announce()
