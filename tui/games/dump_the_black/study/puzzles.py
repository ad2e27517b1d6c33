"""Positions with one clearly best move: a person's own mistakes, and then made-up ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from typing import cast

from rules.bots import advise
from rules.dump_the_black import GAME
from rules.dump_the_black.coach import is_a_puzzle, ranked, same_choice
from rules.dump_the_black.network import chance, weigh
from rules.dump_the_black.reasons import explain
from rules.dump_the_black.state import View
from rules.game import Move
from tui.core.refusal import Refused
from tui.core.slices import in_slices
from tui.games.dump_the_black.study.games import forget_mistake, studied
from tui.session.session import Session
from tui.tables import config
from tui.tables.config import Seat, against_a_bot
from tui.tables.match import Match
from tui.tables.puzzle import Puzzle
from tui.tables.rewinding import rewound
from tui.tables.view import Hint

SET = 5
# A move this sure to win is no puzzle to make up.
_WON = 0.99


def _view(match: Match) -> View:
    return cast(View, match.state.view(match.state.to_act))


def _puzzle(match: Match, source: str, solved: Callable[[bool], None]) -> Puzzle:
    view = _view(match)
    best, second, *_ = ranked(view)
    reason = str(explain(view, best.move).reason)

    def fault(move: Move) -> str:
        worth = chance(*weigh(view, [move]))
        return (
            "" if same_choice(move, best.move) else f"that leaves you a {worth:.0%} chance. There is better: try again."
        )

    asks = "dump or keep?" if view.has_drawn else "draw or take?"
    answer = f"✓ {reason}. That is {best.chance:.0%}, and the next best {second.chance:.0%}."
    return Puzzle(match, Hint(best.move, reason), f"{source} What is best: {asks}", answer, fault, solved)


def made_up(seat: Seat, seed: str, to_dump: bool) -> Iterator[Match | None]:
    """None for each step of the search, and at last a game that has reached a puzzle whose answer is of this kind."""
    table = against_a_bot(GAME, Seat(seat.name, learner=seat.learner))
    for number in count():
        match = Match(table.setup(f"{seed} {number}"), table.seats)
        while not match.finished:
            view = _view(match)
            # A dump is worth finding only among others.
            found = ranked(view) if view.seat == 0 and len(match.state.moves()) > 1 + to_dump else []
            if is_a_puzzle(found) and bool(found[0].move.cards) == to_dump and found[0].chance < _WON:
                yield match
                return
            match.play(advise(view, "normal", Random(0)).move)
            yield None


async def puzzles_for(session: Session, seat: Seat) -> list[Puzzle]:
    """A mistake keeps coming back until it is put right at the first try."""

    def solved(game_id: int, number: int, cleanly: bool) -> None:
        if cleanly:
            forget_mistake(session, seat, game_id, number)

    puzzles: list[Puzzle] = []
    for game_id, number in [(game.id, each) for game in studied(session, seat)[::-1] for each in game.mistakes][:SET]:
        with suppress(Refused):
            whole = await session.history.past_game(game_id)
            match = await rewound(whole, number)
            if not match.finished and is_a_puzzle(ranked(_view(match))):
                puzzles.append(_puzzle(match, f"From your game {game_id}.", partial(solved, game_id, number)))
                continue
        # The game has gone, or the coach has changed its mind.
        forget_mistake(session, seat, game_id, number)
    random = Random(config.new_seed())
    while len(puzzles) < SET:
        found = (await in_slices(made_up(seat, str(random.random()), random.random() < 0.6)))[-1]
        assert found
        puzzles.append(_puzzle(found, "A made-up position.", lambda cleanly: None))
    return puzzles
