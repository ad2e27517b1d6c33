"""Tables for learning, which are never stored: practice, lessons and replays."""

from rules.bots.advice import Advice
from rules.game import IllegalMove, Move
from rules.games import GAMES
from rules.record import Record, read_record
from tui.room.clock import Clock
from tui.room.lessons import LESSONS
from tui.room.match import Match
from tui.room.plan import Plan, Seat, against_a_bot
from tui.room.table import Alarm, Table


def _rewound(match: Match, moves: int) -> Match:
    earlier = Match.of(Record(match.setup, tuple(match.moves[:moves])))
    earlier.seats, earlier.options, earlier.earlier = match.seats, match.options, match.earlier
    return earlier


class PracticeTable(Table):
    open_hands = True

    def __init__(self, plan: Plan, clock: Clock) -> None:
        super().__init__(plan, None, clock)
        # Where in the game each move by a person came.
        self.undoable: list[int] = []

    def begin(self, seed: str | None = None) -> None:
        self.undoable.clear()
        super().begin(seed)

    def submit(self, seat: int, move: Move, step: int, *, by_bot: bool = False) -> None:
        assert self.match
        played = len(self.match.moves)
        super().submit(seat, move, step, by_bot=by_bot)
        if not by_bot and len(self.match.moves) > played:
            self.undoable.append(played)

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' answers to it."""
        assert self.match
        self.resume(_rewound(self.match, self.undoable.pop()))
        self.changed()


class LessonTable(Table):
    """Fixed deals, on which only the lesson's next move is played."""

    def __init__(self, game: str, name: str, clock: Clock) -> None:
        super().__init__(against_a_bot(game, Seat(name)), None, clock)
        self._chapters = list(LESSONS[game])
        self.turn_page()

    @property
    def last_chapter(self) -> bool:
        return not self._chapters

    def turn_page(self) -> None:
        self._chapter = self._chapters.pop(0)
        setup = read_record(
            f"game = {self.plan.game.key}\nplayers = A, B\nseed = lesson\ndeck = {self._chapter.deck}"
        ).setup
        self.resume(Match(setup._replace(players=tuple(seat.name for seat in self.plan.seats)), self.plan.seats))
        self.changed()

    @property
    def expected(self) -> Move | None:
        """None once the chapter has been played."""
        assert self.match
        steps = self._chapter.steps[len(self.match.moves) :]
        return Move.parse(steps[0][0]) if steps else None

    @property
    def guide(self) -> str:
        assert self.match
        steps = self._chapter.steps[len(self.match.moves) :]
        return (steps[0][1] if steps else self._chapter.closing).replace("{bot}", self.plan.seats[1].name)

    def hint(self, seat: int) -> Advice:
        assert self.expected
        return Advice(self.expected, "This is the lesson's next move")

    def submit(self, seat: int, move: Move, step: int, *, by_bot: bool = False) -> None:
        assert self.match
        expected = self.expected
        # The rules speak first, so that a wrong sum is told as one.
        self.match.state.apply(move)
        if expected is None or (move.verb, set(move.cards)) != (expected.verb, set(expected.cards)):
            raise IllegalMove("that is allowed, but the lesson wants another move: h sets it up")
        super().submit(seat, move, step, by_bot=by_bot)

    def _next_alarm(self) -> Alarm | None:
        return super()._next_alarm() if self.expected else None

    def _bot_move(self, match: Match, seat: int) -> Move:
        assert self.expected
        return self.expected


class ReplayTable(Table):
    """A game that has been played, wound to any of its moves."""

    open_hands = True

    def __init__(self, whole: Match, clock: Clock) -> None:
        super().__init__(Plan(GAMES[whole.setup.game], whole.seats, dict(whole.setup.settings)), None, clock)
        self.whole = whole
        self._positions = list(whole.record().play())
        self.at = 0
        self.resume(_rewound(whole, 0))

    def wind(self, at: int) -> None:
        assert self.match and self.log.maxlen
        self.at = max(0, min(at, len(self.whole.moves)))
        self.match.state = self._positions[self.at][0]
        self.log.clear()
        for _, events in self._positions[max(0, self.at - self.log.maxlen) : self.at + 1]:
            self.log.extend(events)
        self._advance()

    def held_by(self, who: str) -> list[int]:
        return []

    def _next_alarm(self) -> Alarm | None:
        return None
