"""A person's recent games, as the coach sees them. Each is judged once, and what was found is kept."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, cast

from rules.dump_the_black import GAME
from rules.dump_the_black.coach import TurnVerdict, is_a_puzzle, judge, same_choice
from rules.dump_the_black.state import State
from rules.game import Seating
from tui.core.refusal import Refused
from tui.core.slices import in_slices
from tui.session.session import Session
from tui.tables.config import Seat
from tui.tables.match import Match

NOTES = "study"
_GAMES_KEPT, _LOOKED_THROUGH = 20, 100


class Studied(NamedTuple):
    id: int
    # In chance to win, for each round that they played in.
    given_away: float
    # Whether it had hints or take-backs.
    aided: bool
    # The numbers of the moves that are still to come back as puzzles.
    mistakes: list[int]


def studied(session: Session, seat: Seat) -> list[Studied]:
    """The oldest first."""
    with suppress(TypeError, ValueError):
        kept = session.notes.get(seat, NOTES)
        return [
            Studied(int(game), float(lost), bool(aided), list(map(int, moves))) for game, lost, aided, moves in kept
        ]
    return []


def forget_mistake(session: Session, seat: Seat, game_id: int, number: int) -> None:
    games = [
        game._replace(mistakes=[each for each in game.mistakes if (game.id, each) != (game_id, number)])
        for game in studied(session, seat)
    ]
    session.notes.keep(seat, NOTES, games)


def _own_verdicts(match: Match, at: int) -> Iterator[TurnVerdict | None]:
    for number, (move, (state, _)) in enumerate(zip(match.moves, match.record().play(), strict=False)):
        own = state.to_act == at and not (isinstance(move, Seating) or match.stood_in(number))
        excused = own and bool(move.cards) and match.seats[at].learner
        yield judge(cast(State, state), move, number, graphed=False) if own and not excused else None


async def _study(match: Match, at: int) -> Studied | None:
    if not (verdicts := list(filter(None, await in_slices(_own_verdicts(match, at))))):
        return None
    wrong = [each for each in verdicts if each.better and not same_choice(each.move, each.choices[0].move)]
    mistakes = [each.number for each in sorted(wrong, key=lambda each: -each.loss) if is_a_puzzle(each.choices)]
    given_away = sum(each.loss for each in verdicts) / len({each.round for each in verdicts})
    return Studied(match.id or 0, round(given_away, 4), any(match.aids.values()), mistakes[:10])


async def catch_up(session: Session, seat: Seat) -> None:
    """Judge those of their latest games that have not been."""
    known = {game.id for game in studied(session, seat)}
    own = [
        each for each in session.history.page(_LOOKED_THROUGH, 0) if each.config.game is GAME and each.config.has(seat)
    ]
    for summary in sorted(own, key=lambda each: each.id)[-_GAMES_KEPT:]:
        with suppress(Refused):
            at = [each.player_id for each in summary.config.seats].index(seat.player_id)
            if summary.id not in known and (game := await _study(await session.history.past_game(summary.id), at)):
                session.notes.keep(seat, NOTES, sorted([*studied(session, seat), game])[-_GAMES_KEPT:])
