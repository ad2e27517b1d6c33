"""A table with fixed deals, on which only the lesson's next move is played. It is never stored."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.cards import parse_cards
from rules.game import Game, Move
from rules.messages import msg
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.tables.config import Seat, against_a_bot
from tui.tables.match import Match
from tui.tables.policy import Policy, ViewParts
from tui.tables.table import Table
from tui.tables.view import Hint, Permission
from tui.words.phrases import Text


class Chapter(NamedTuple):
    deck: str
    # Each move, with what the guide says before it.
    steps: tuple[tuple[str, Text], ...]
    closing: Text


# It is called with the name of the bot that the pupil plays against.
Lesson = Callable[[str], Sequence[Chapter]]


class LessonPolicy(Policy):
    def __init__(self, table: Table, chapters: Sequence[Chapter]) -> None:
        super().__init__(table)
        self._chapters_left = list(chapters)
        self._chapter = chapters[0]

    def go_on(self) -> None:
        config = self.table.config
        self._chapter = self._chapters_left.pop(0)
        setup = config.setup("lesson")._replace(deck=parse_cards(self._chapter.deck))
        self.table.resume(Match(setup, config.seats))
        self.table.announce()

    @property
    def _steps_left(self) -> tuple[tuple[str, Text], ...]:
        return self._chapter.steps[len(self.table.current_match.moves) :]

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

    def view_parts(self, player_id: str) -> ViewParts:
        guide = self._chapter.closing
        move = None
        if self._steps_left:
            _, guide = self._steps_left[0]
            move = self._next_move
        return ViewParts(label=msg("lesson"), occasion="lesson", teaching=True, guide=guide, lesson_move=move)

    def hint(self, seat: int) -> Hint:
        return Hint(self._next_move, msg("This is the lesson's next move"))

    def play(self, move: Move) -> None:
        # The rules speak before the lesson does, so that a wrong sum is told as one.
        self.table.current_match.check_legal(move)
        expected = self._next_move
        if move.verb != expected.verb or set(move.cards) != set(expected.cards):
            raise Refused(msg("that is allowed, but the lesson wants another move: a hint sets it up"))
        super().play(move)

    def bots_may_move(self) -> bool:
        return bool(self._steps_left)

    def bot_move(self, seat: int) -> Move:
        return self._next_move


def lesson_table(game: Game, lesson: Lesson, *, pupil: Seat, clock: Clock) -> Table:
    config = against_a_bot(game, pupil)
    _, bot = config.seats
    table = Table(config, clock)
    table.policy = LessonPolicy(table, lesson(bot.name))
    table.policy.go_on()
    return table
