"""The table of a day's deal. Until it ends its moves are in the player's notes, where no other table opens it."""

from msgspec import structs

from rules.dump_the_black import GAME
from rules.dump_the_black.coach import judge
from rules.dump_the_black.state import State
from rules.game import IllegalMove, Move
from rules.messages import InvalidInput, msg
from tui.core.refusal import Refused
from tui.games.dump_the_black.daily.tries import Try, keep_try, run_before, tries_of
from tui.session.session import Session
from tui.tables.chair import Chair
from tui.tables.challenge import Challenge
from tui.tables.config import Seat, TableConfig, against_a_bot
from tui.tables.match import Match, MovedElsewhere


def _config(seat: Seat) -> TableConfig:
    """Everyone plays the same game, so no handicap and no chosen rule applies."""
    config = against_a_bot(GAME, seat._replace(handicap=None), level="hard")
    return config.choosing(GAME.setting("rounds"), "2")


def replayed(seat: Seat, day: str, attempt: Try, *, served: bool = False) -> Match:
    config = _config(seat)
    match = Match(config.setup(f"daily-{day}"), config.seats, served=served)
    try:
        for move in attempt.moves:
            match.play(Move.parse(move))
    except (IllegalMove, InvalidInput):
        raise Refused(msg("your try at today's deal cannot be read")) from None
    return match


class DailyArchive:
    """It keeps the try after each move, and adds the finished game to the player's history."""

    def __init__(self, session: Session, seat: Seat, day: str) -> None:
        self._notes = session.notes
        self._history = session.history
        self._served = session.served
        self._seat = seat
        self._day = day
        self.attempt = Try()

    def _stored(self) -> Try:
        return tries_of(self._notes, self._seat).get(self._day, Try())

    def load(self, game_id: int) -> Match:
        self.attempt = self._stored()
        return replayed(self._seat, self._day, self.attempt, served=self._served)

    def save(self, match: Match) -> None:
        if self._stored().moves != self.attempt.moves:
            raise MovedElsewhere
        if self.attempt.scores:
            return
        self.attempt = structs.replace(self.attempt, moves=tuple(map(str, match.moves)))
        if match.finished:
            own, bots = match.state.scores
            run = run_before(tries_of(self._notes, self._seat), self._day) + 1
            self.attempt = structs.replace(self.attempt, scores=(own, bots), run=run)
            self._history.add(match)
        keep_try(self._notes, self._seat, self._day, self.attempt)

    def judge(self, match: Match, move: Move) -> None:
        """The coach judges each move as it is made, so that the result is ready as soon as the game ends."""
        assert isinstance(match.state, State)
        verdict = judge(match.state, move, len(match.moves), graphed=False)
        if verdict and len(verdict.choices) > 1:
            self.attempt = structs.replace(
                self.attempt,
                choices=self.attempt.choices + 1,
                best_choices=self.attempt.best_choices + (0 if verdict.better else 1),
                given_away=self.attempt.given_away + verdict.loss,
            )


def todays_chair(session: Session) -> Chair | None:
    """It is None once they have finished today's deal."""
    seat = session.identity.seat
    archive = DailyArchive(session, seat, session.today)
    match = archive.load(0)
    if match.finished:
        return None
    challenge = Challenge(match, archive, label=msg("today's deal"), occasion="daily", before_move=archive.judge)
    return session.practice.challenge(challenge)
