"""The table of a day's deal. It is an ordinary stored game, with a mark that keeps other tables from opening it."""

from rules.dump_the_black import GAME
from rules.dump_the_black.coach import judge
from rules.dump_the_black.state import State
from rules.game import Move
from rules.messages import msg
from tui.daily.tries import day_to_play, parse_day, run_before, tries_of
from tui.session.session import Session
from tui.tables.chair import Chair
from tui.tables.config import against_a_bot
from tui.tables.kinds import Challenge
from tui.tables.match import Daily, Match


def _deal(session: Session, daily: Daily) -> Match:
    """Everyone plays the same game, so no handicap and no chosen rule applies."""
    config = against_a_bot(GAME, session.seat._replace(handicap=None), level="hard")
    config = config.choosing(GAME.setting("rounds"), "2")
    match = Match(config.setup(f"daily-{daily.day}"), config.seats, served=session.served)
    match.daily = daily
    # The try is stored at once, so that another window opens this try and not a second.
    session.store.games.save(match)
    return match


def _judge(match: Match, move: Move) -> None:
    """The coach judges each move as it is made, so that the result is ready as soon as the game ends."""
    daily = match.daily
    assert daily and isinstance(match.state, State)
    verdict = judge(match.state, move, len(match.moves), graphed=False)
    if verdict and len(verdict.choices) > 1:
        match.daily = daily._replace(
            choices=daily.choices + 1,
            best_choices=daily.best_choices + (0 if verdict.better else 1),
            given_away=daily.given_away + verdict.loss,
        )


def todays_chair(session: Session, asked_for: str = "") -> Chair | None:
    """Or that of the day which is asked for. It is None once they have finished that deal."""
    store = session.store
    today = session.today
    tries = tries_of(store, session.player, until=parse_day(asked_for, today) if asked_for else today)
    day = asked_for or day_to_play(tries, today)
    if day not in tries:
        match = _deal(session, Daily(day, run=run_before(tries, day) + 1 if day == today else 0))
    elif tries[day].scores:
        return None
    else:
        match = store.games.load_try(session.player, tries[day])
        match.change_seat(0, learner=session.seat.learner)
    label = msg("today's deal") if day == today else msg("the deal of {day}", day=day)
    return session.practice.challenge(Challenge(match, label=label, occasion="daily", before_move=_judge))
