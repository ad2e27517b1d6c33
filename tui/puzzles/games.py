"""A person's recent games, as the coach sees them. Each is judged once, and what was found is stored."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, cast

from rules.dump_the_black import GAME
from rules.dump_the_black.coach import TurnVerdict, is_a_puzzle, judge, same_choice
from rules.dump_the_black.state import State
from rules.game import Seating
from tui.core.refusal import Refused
from tui.core.slices import in_slices
from tui.people.person import Person
from tui.session.session import Session
from tui.store import Store
from tui.store.progress import PuzzleRow, StudyRow
from tui.tables.match import Match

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


def studied_games(store: Store, person: Person) -> list[StudiedGame]:
    """The latest few, the oldest first."""
    # Two windows may have judged the same game.
    by_id = {row.game_id: row for row in store.studies.of(person)}
    put_right = set(store.puzzles.of(person))
    games = []
    for game_id in sorted(by_id)[-_GAMES_KEPT:]:
        row = by_id[game_id]
        moves = [int(number) for number in row.mistakes.split() if number.isdecimal()]
        mistakes = [move for move in moves if PuzzleRow(game_id, move) not in put_right]
        games.append(StudiedGame(game_id, row.given_away, row.aided, mistakes))
    return games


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


async def _study(match: Match, seat: int) -> StudyRow | None:
    verdicts = [verdict for verdict in await in_slices(_own_verdicts(match, seat)) if verdict]
    if not verdicts:
        return None
    worst_first = sorted(filter(_is_a_clear_mistake, verdicts), key=lambda verdict: -verdict.loss)
    rounds = {verdict.round for verdict in verdicts}
    return StudyRow(
        match.id or 0,
        given_away=round(sum(verdict.loss for verdict in verdicts) / len(rounds), 4),
        aided=any(match.aids.values()),
        mistakes=" ".join(str(verdict.number) for verdict in worst_first[:_MISTAKES_KEPT]),
    )


async def study_new_games(session: Session, person: Person) -> None:
    """Judge those of their latest games that have not been judged."""
    studies = session.store.studies
    known = {row.game_id for row in studies.of(person)}
    recent = [summary for summary in session.history.page(_GAMES_LOOKED_THROUGH, 0) if summary.config.game is GAME]
    seated = {summary.id: [seat.person for seat in summary.config.seats] for summary in recent}
    own = sorted(game_id for game_id, people in seated.items() if person.id in people)
    for game_id in own[-_GAMES_KEPT:]:
        if game_id in known:
            continue
        # A game that cannot be read is left out.
        with suppress(Refused):
            if row := await _study(await session.history.past_game(game_id), seated[game_id].index(person.id)):
                studies.add(person, row)
