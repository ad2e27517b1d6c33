"""Going back to a position of a game, to play it another way."""

from collections.abc import Collection

from tui.core.slices import in_slices
from tui.tables.match import Match

# Who plays for the other people of a game that is tried again.
_OPPONENT = "hard"


async def rewound(whole: Match, moves: int, people: Collection[int] = ()) -> Match:
    """A copy of a game as it stood after some moves, with bots in all seats but these.

    If none of them is in the game there, the seat to act is the person's.
    """
    match = Match(whole.setup, ())
    await in_slices(map(match.play, whole.moves[:moves]))
    out = match.game.absent(match.state)
    if not any(at not in out and at < len(match.state.players) for at in people):
        people = {match.state.to_act or 0}
    match.seats = tuple(
        seat._replace(bot=None if at in people else seat.bot or _OPPONENT, stand_in=False, person=None, companion=False)
        for at, seat in enumerate(whole.seats[: len(match.state.players)])
    )
    match.company = tuple(seat for at, seat in enumerate(match.seats) if at not in out)
    return match
