"""A person's recent games, as the coach sees them. Each is judged once, and what was found is stored."""

from contextlib import suppress
from typing import NamedTuple

from rules.dump_the_black import GAME
from rules.dump_the_black.coach import TurnVerdict, is_a_puzzle, same_choice
from tui.core.refusal import Refused
from tui.games.dump_the_black.skill import skill_in, verdicts_of
from tui.people.person import Person
from tui.session.session import Session
from tui.store import Store
from tui.store.progress import PuzzleRow, StudyRow
from tui.tables.match import Match

_GAMES_KEPT = 20
_GAMES_LOOKED_THROUGH = 100
_MISTAKES_KEPT = 10
_NO_CHOICE = -1


class StudiedGame(NamedTuple):
    id: int
    skill: int | None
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
        games.append(StudiedGame(game_id, None if row.skill == _NO_CHOICE else row.skill, row.aided, mistakes))
    return games


def _is_a_clear_mistake(verdict: TurnVerdict) -> bool:
    best = verdict.choices[0].move
    return verdict.better is not None and not same_choice(verdict.move, best) and is_a_puzzle(verdict.choices)


async def _study(match: Match, seat: int) -> StudyRow | None:
    verdicts = await verdicts_of(match, seat)
    if not verdicts:
        return None
    worst_first = sorted(filter(_is_a_clear_mistake, verdicts), key=lambda verdict: -verdict.loss)
    figure = skill_in(verdicts)
    return StudyRow(
        match.id or 0,
        skill=_NO_CHOICE if figure is None else figure,
        aided=any(match.aids.values()),
        mistakes=" ".join(str(verdict.number) for verdict in worst_first[:_MISTAKES_KEPT]),
    )


async def study_new_games(session: Session, person: Person) -> None:
    """Judge those of their latest games that have not been judged."""
    studies = session.store.studies
    known = {row.game_id for row in studies.of(person) if row.skill is not None}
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
