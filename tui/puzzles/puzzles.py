"""Positions with one clearly best move: a person's own mistakes, and then made-up ones."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import cast

from rules.bots import suggest
from rules.dump_the_black import GAME
from rules.dump_the_black.coach import is_a_puzzle, ranked, same_choice
from rules.dump_the_black.network import chance, weigh
from rules.dump_the_black.reasons import explain
from rules.dump_the_black.state import View
from rules.game import Move
from rules.messages import msg
from tui.core.refusal import Refused
from tui.core.slices import in_slices
from tui.people.person import Person
from tui.puzzles.games import studied_games, study_new_games
from tui.session.session import Session
from tui.store.progress import PuzzleRow
from tui.tables import config
from tui.tables.chair import Chair
from tui.tables.config import Seat, against_a_bot
from tui.tables.match import Match
from tui.tables.replay import rewound
from tui.tables.teaching import Puzzle
from tui.tables.view import Hint
from tui.words.phrases import Mark, Percent, Text, spaced

# A move this sure to win is no puzzle to make up.
_AS_GOOD_AS_WON = 0.99
# A set has each answer once, and one of them twice. So no answer is a good guess.
_ANSWERS = ("dump", "keep", "take", "draw")
_MISTAKES_LOOKED_AT = 20
_PERSONS_SEAT = 0


def _view(match: Match) -> View:
    return cast(View, match.state.view(match.state.to_act))


def _puzzle(match: Match, source: Text, on_solved: Callable[[bool], None]) -> Puzzle:
    view = _view(match)
    best, second, *_ = ranked(view)
    reason = explain(view, best.move).reason

    def why_wrong(move: Move) -> Text:
        """It is empty if the move is right."""
        if same_choice(move, best.move):
            return ""
        (score,) = weigh(view, [move])
        return msg("that leaves you a {chance} chance. There is better: try again.", chance=Percent(chance(score)))

    asks = msg("What is best: dump or keep?") if view.has_drawn else msg("What is best: draw or take?")
    answer = msg(
        "{reason}. That is {best}, and the next best {second}.",
        reason=reason,
        best=Percent(best.chance),
        second=Percent(second.chance),
    )
    return Puzzle(
        match,
        best=Hint(best.move, reason),
        question=spaced(source, asks),
        answer=spaced(Mark.RIGHT, answer),
        fault=why_wrong,
        on_solved=on_solved,
    )


def _makes_a_puzzle(match: Match, *, answer: str) -> bool:
    # Keeping or drawing is always a move, and a dump is worth finding only if there is another dump too.
    fewest_moves = 3 if answer == "dump" else 2
    if match.state.to_act != _PERSONS_SEAT or _view(match).has_drawn != (answer in ("dump", "keep")):
        return False
    if len(match.state.moves()) < fewest_moves:
        return False
    choices = ranked(_view(match))
    best = choices[0]
    return best.move.verb == answer and is_a_puzzle(choices) and best.chance < _AS_GOOD_AS_WON


def search_for_a_puzzle(seat: Seat, seed: str, *, answer: str) -> Iterator[Match | None]:
    """Play games until one reaches a puzzle, and yield it. Each step before that yields None, to be done in slices."""
    table = against_a_bot(GAME, Seat(seat.name, person=seat.person, learner=seat.learner))
    for number in count():
        match = Match(table.setup(f"{seed} {number}"), table.seats)
        while not match.finished:
            if _makes_a_puzzle(match, answer=answer):
                yield match
                return
            match.play(suggest(_view(match), "normal", Random(0)).move)
            yield None


async def _from_a_mistake(session: Session, person: Person, game_id: int, move_number: int) -> Puzzle | None:
    """None if the game has gone, or the coach has changed its mind."""

    def on_solved(at_first_try: bool) -> None:
        if at_first_try:
            session.store.puzzles.add(person, PuzzleRow(game_id, move_number))

    try:
        match = await rewound(await session.history.past_game(game_id), move_number)
    except Refused:
        return None
    if match.finished or not is_a_puzzle(ranked(_view(match))):
        return None
    return _puzzle(match, msg("From your game {number}.", number=game_id), on_solved)


async def puzzles_for(session: Session, person: Person) -> list[Puzzle]:
    """A set of puzzles: their latest mistakes first, and then made-up ones.

    A mistake keeps coming back until it is put right at the first try.
    """
    latest_first = reversed(studied_games(session.store, person))
    mistakes = [(game.id, move_number) for game in latest_first for move_number in game.mistakes]
    random = Random(config.new_seed())
    wanted = [*_ANSWERS, random.choice(_ANSWERS)]
    random.shuffle(wanted)
    # By the game and the round that each comes from, since one hand's mistakes tend to be the same one.
    own: dict[tuple[int, int], Puzzle] = {}
    for game_id, move_number in mistakes[:_MISTAKES_LOOKED_AT]:
        if not wanted:
            break
        if puzzle := await _from_a_mistake(session, person, game_id, move_number):
            hand = (game_id, _view(puzzle.match).round.number)
            if hand not in own and puzzle.best.move.verb in wanted:
                wanted.remove(puzzle.best.move.verb)
                own[hand] = puzzle
        elif not session.trouble:
            # While the store has a fault, the game may only be out of reach for now.
            session.store.puzzles.add(person, PuzzleRow(game_id, move_number))

    puzzles = list(own.values())
    seat = session.seat_of(person)
    for answer in wanted:
        seed = str(random.random())
        steps = await in_slices(search_for_a_puzzle(seat, seed, answer=answer))
        match = steps[-1]
        assert match
        puzzles.append(_puzzle(match, msg("A made-up position."), on_solved=lambda at_first_try: None))
    return puzzles


async def chair_at_puzzles(session: Session) -> Chair:
    person = session.player
    await study_new_games(session, person)
    return session.practice.puzzle(await puzzles_for(session, person))
