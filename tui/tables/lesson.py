"""A table with fixed deals, on which only the lesson's next move is played. It is never stored."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.cards import parse_cards
from rules.game import Advice, Game, IllegalMove, Move
from tui.core.clock import Clock
from tui.core.refusal import Refused, RefusedMove
from tui.tables.config import Seat, against_a_bot
from tui.tables.match import Match
from tui.tables.table import Alarm, Table
from tui.tables.view import Permission


class Chapter(NamedTuple):
    """In its words, `{bot}` is the other player, and `{point}` the word for a penalty."""

    deck: str
    # Each move, with what the guide says before it.
    steps: tuple[tuple[str, str], ...]
    closing: str


class GuidedTable(Table):
    """It waits for one particular move, and goes on to another position when asked."""

    def go_on(self) -> None:
        raise NotImplementedError

    def _check_with_the_rules(self, move: Move) -> None:
        """They speak first, so that a wrong sum is told as one."""
        assert self.match
        try:
            self.match.state.apply(move)
        except IllegalMove as reason:
            raise RefusedMove(str(reason)) from None


class LessonTable(GuidedTable):
    def __init__(self, game: Game, chapters: Sequence[Chapter], pupil: Seat, clock: Clock) -> None:
        super().__init__(against_a_bot(game, pupil), None, clock)
        self._chapters = list(chapters)
        self.go_on()

    def go_on(self) -> None:
        self._chapter = self._chapters.pop(0)
        self.resume(
            Match(self.config.setup("lesson")._replace(deck=parse_cards(self._chapter.deck)), self.config.seats)
        )
        self.announce()

    @property
    def _step(self) -> tuple[Move | None, str]:
        """The move that comes next, if any, and the words for it."""
        assert self.match
        steps = self._chapter.steps[len(self.match.moves) :]
        return (Move.parse(steps[0][0]), steps[0][1]) if steps else (None, self._chapter.closing)

    def rights(self, player_id: str) -> set[Permission]:
        if self._step[0]:
            return {Permission.PLAY, Permission.HINT, Permission.CHANGE_OPTIONS}
        return {Permission.GO_ON if self._chapters else Permission.FINISH}

    def particulars(self, player_id: str) -> dict[str, Any]:
        return {"label": "lesson", "teaching": True, "guide": self._step[1].replace("{bot}", self.config.seats[1].name)}

    def hint(self, seat: int) -> Advice:
        expected, _ = self._step
        assert expected
        return Advice(expected, "This is the lesson's next move")

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        expected, _ = self._step
        assert expected
        self._check_with_the_rules(move)
        if (move.verb, set(move.cards)) != (expected.verb, set(expected.cards)):
            raise Refused("that is allowed, but the lesson wants another move: a hint sets it up")
        super().play(move, by_bot=by_bot)

    def _next_alarm(self) -> Alarm | None:
        return super()._next_alarm() if self._step[0] else None

    def _bot_move(self, match: Match, seat: int) -> Move:
        return self.hint(seat).move
