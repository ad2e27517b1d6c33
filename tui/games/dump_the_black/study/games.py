"""A person's recent games, as the coach sees them. Each is judged once, and what was found is kept in their notes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, cast

import msgspec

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
_GAMES_KEPT = 20
_GAMES_LOOKED_THROUGH = 100
_MISTAKES_KEPT = 10


class StudiedGame(NamedTuple):
    id: int
    # The chance to win that they gave away, for each round that they played in.
    given_away: float
    # Whether it had hints or take-backs.
    aided: bool
    # The numbers of the moves that are still to come back as puzzles.
    mistakes: list[int]


def studied_games(session: Session, seat: Seat) -> list[StudiedGame]:
    """The oldest first."""
    return _read(session.notes.get(seat, NOTES))


def _read(notes: object) -> list[StudiedGame]:
    """Garbled notes count as none."""
    try:
        return msgspec.convert(notes, list[StudiedGame], strict=False)
    except msgspec.ValidationError:
        return []


def merge_studied_games(source_notes: object, target_notes: object) -> list[StudiedGame]:
    """Of a game that both played in, the target's notes are kept."""
    by_id = {game.id: game for game in (*_read(source_notes), *_read(target_notes))}
    return sorted(by_id.values())


def forget_mistake(session: Session, seat: Seat, game_id: int, move_number: int) -> None:
    games = []
    for game in studied_games(session, seat):
        if game.id == game_id:
            game = game._replace(mistakes=[number for number in game.mistakes if number != move_number])
        games.append(game)
    session.notes.keep(seat, NOTES, games)


def _own_verdicts(match: Match, seat: int) -> Iterator[TurnVerdict | None]:
    """One item for each move, so that the work can be done in slices. It is None unless they chose the move."""
    for number, (move, (state, _)) in enumerate(zip(match.moves, match.record().play(), strict=False)):
        is_theirs = state.to_act == seat and not isinstance(move, Seating) and not match.stood_in(number)
        # A learner who has made the cards add up has done what was asked.
        is_excused = match.seats[seat].learner and move.cards
        yield judge(cast(State, state), move, number, graphed=False) if is_theirs and not is_excused else None


def _is_a_clear_mistake(verdict: TurnVerdict) -> bool:
    best = verdict.choices[0].move
    return verdict.better is not None and not same_choice(verdict.move, best) and is_a_puzzle(verdict.choices)


async def _study(match: Match, seat: int) -> StudiedGame | None:
    verdicts = [verdict for verdict in await in_slices(_own_verdicts(match, seat)) if verdict]
    if not verdicts:
        return None
    worst_first = sorted(filter(_is_a_clear_mistake, verdicts), key=lambda verdict: -verdict.loss)
    rounds = {verdict.round for verdict in verdicts}
    return StudiedGame(
        match.id or 0,
        given_away=round(sum(verdict.loss for verdict in verdicts) / len(rounds), 4),
        aided=any(match.aids.values()),
        mistakes=[verdict.number for verdict in worst_first[:_MISTAKES_KEPT]],
    )


async def study_new_games(session: Session, seat: Seat) -> None:
    """Judge those of their latest games that have not been judged."""
    known = {game.id for game in studied_games(session, seat)}
    recent = session.history.page(_GAMES_LOOKED_THROUGH, 0)
    own = [summary for summary in recent if summary.config.game is GAME and summary.config.has(seat)]
    for summary in sorted(own, key=lambda summary: summary.id)[-_GAMES_KEPT:]:
        if summary.id in known:
            continue
        index = [each.player_id for each in summary.config.seats].index(seat.player_id)
        # A game that cannot be read is left out.
        with suppress(Refused):
            if game := await _study(await session.history.past_game(summary.id), index):
                games = sorted([*studied_games(session, seat), game])
                session.notes.keep(seat, NOTES, games[-_GAMES_KEPT:])
