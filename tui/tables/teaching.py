"""Tables that teach: a lesson with fixed deals, and positions with one move to find. Neither is stored."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.cards import parse_cards
from rules.game import Game, Move
from rules.messages import msg
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.tables.config import Seat, against_a_bot
from tui.tables.match import Match
from tui.tables.table import Table
from tui.tables.view import Hint, Permission, TableView
from tui.words.phrases import Text, spaced


class Chapter(NamedTuple):
    deck: str
    # Each move, with what the guide says before it.
    steps: tuple[tuple[str, Text], ...]
    closing: Text


# Called with the name of the bot that the pupil plays against.
Lesson = Callable[[str], Sequence[Chapter]]


class LessonTable(Table):
    def __init__(self, game: Game, lesson: Lesson, *, pupil: Seat, clock: Clock) -> None:
        super().__init__(against_a_bot(game, pupil), clock)
        _, bot = self.config.seats
        self._chapters_left = list(lesson(bot.name))
        self.go_on()

    def go_on(self) -> None:
        config = self.config
        self._chapter = self._chapters_left.pop(0)
        setup = config.setup("lesson")._replace(deck=parse_cards(self._chapter.deck))
        self.resume(Match(setup, config.seats))
        self.announce()

    @property
    def _steps_left(self) -> tuple[tuple[str, Text], ...]:
        return self._chapter.steps[len(self.current_match.moves) :]

    @property
    def _next_move(self) -> Move:
        move, _ = self._steps_left[0]
        return Move.parse(move)

    def permissions(self, player_id: str) -> set[Permission]:
        if self._steps_left:
            return {Permission.PLAY, Permission.HINT, Permission.CHANGE_OPTIONS}
        if self._chapters_left:
            return {Permission.GO_ON}
        return {Permission.FINISH}

    def described(self, view: TableView, player_id: str) -> TableView:
        guide = self._chapter.closing
        move = None
        if self._steps_left:
            _, guide = self._steps_left[0]
            move = self._next_move
        return view._replace(label=msg("lesson"), occasion="lesson", teaching=True, guide=guide, lesson_move=move)

    def hint(self, seat: int) -> Hint:
        return Hint(self._next_move, msg("This is the lesson's next move"))

    def submit(self, move: Move, *, by_bot: bool = False) -> None:
        # The rules speak before the lesson does, so that a wrong sum is told as one.
        self.current_match.check_legal(move)
        expected = self._next_move
        if move.verb != expected.verb or set(move.cards) != set(expected.cards):
            raise Refused(msg("that is allowed, but the lesson wants another move: a hint sets it up"))
        self.play(move, by_bot=by_bot)

    def bots_may_move(self) -> bool:
        return bool(self._steps_left)

    def bot_move(self, seat: int) -> Move:
        return self._next_move


class Puzzle(NamedTuple):
    match: Match
    best: Hint
    question: Text
    # What is said once it is solved.
    answer: Text
    # Says what is wrong with a move, or gives "" for the right one.
    fault: Callable[[Move], Text]
    # Told whether the puzzle was solved at the first try, with no hint.
    on_solved: Callable[[bool], None]


class PuzzlesTable(Table):
    def __init__(self, puzzles: Sequence[Puzzle], clock: Clock) -> None:
        super().__init__(puzzles[0].match.config, clock)
        self._puzzles = puzzles
        # The number of the puzzle on show, counted from 1.
        self._number = 0
        self._score = 0
        self._solved = False
        self._first_try = True
        self.go_on()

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
        self.config = self._puzzle.match.config
        # Two puzzles may come from one game, and each must count as a new game to get a fresh screen.
        self.match = None
        self.resume(self._puzzle.match)
        self.announce()

    def permissions(self, player_id: str) -> set[Permission]:
        if not self._solved:
            return {Permission.PLAY, Permission.HINT}
        if self._is_last:
            return {Permission.FINISH}
        return {Permission.GO_ON}

    def described(self, view: TableView, player_id: str) -> TableView:
        label = msg("puzzle {number} of {total}", number=self._number, total=len(self._puzzles))
        return view._replace(label=label, occasion="puzzles", guide=self._guide())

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

    def submit(self, move: Move, *, by_bot: bool = False) -> None:
        """The position stays as it is, to be looked at beside the answer."""
        # The rules speak before the puzzle does, so that a wrong sum is told as one.
        self.current_match.check_legal(move)
        if fault := self._puzzle.fault(move):
            self._first_try = False
            raise Refused(fault)
        self._solved = True
        if self._first_try:
            self._score += 1
        self._puzzle.on_solved(self._first_try)
        self.next_revision()
        self.announce()
