"""Going back to a position of a game, to play it another way."""

from collections.abc import Collection

from tui.core.slices import in_slices
from tui.tables.match import Match

# The bot that plays for the other people of a game that is tried again.
_OPPONENT_LEVEL = "hard"


async def rewound(whole: Match, moves: int, people: Collection[int] = ()) -> Match:
    """Copy a game as it stood after some moves, with bots in all seats but those of `people`.

    If none of them is in the game there, the seat to act is the person's.
    """
    match = Match(whole.setup, ())
    await in_slices(match.play(move) for move in whole.moves[:moves])
    seat_count = len(match.state.players)
    out = match.game.absent(match.state)
    if not any(index < seat_count and index not in out for index in people):
        people = {match.state.to_act or 0}

    for index, seat in enumerate(whole.seats[:seat_count]):
        level = seat.bot or _OPPONENT_LEVEL
        bot = None if index in people else level
        match.seats += (seat._replace(bot=bot, stand_in=False, person=None if bot else seat.person, via=None),)
    match.company = tuple(seat for index, seat in enumerate(match.seats) if index not in out)
    return match
