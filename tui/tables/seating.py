"""Keeping a game's players in step with who is at its table."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count

from rules.game import Event, IllegalMove, Seating
from rules.names import LONGEST_NAME, name_key
from tui.tables.config import Seat
from tui.tables.match import Match


def _unused_name(name: str, match: Match) -> str:
    """Someone else may have played under it, and a record knows people only by name."""
    taken = {name_key(each) for each in match.state.players}
    numbered = (f"{name[: LONGEST_NAME - 3].strip()} {number}" for number in count(2))
    return name if name_key(name) not in taken else next(each for each in numbered if name_key(each) not in taken)


def _one_change(match: Match, company: tuple[Seat, ...], is_here: Callable[[Seat], bool]) -> tuple[Event, ...]:
    game, at_table = match.game, {seat.player_id for seat in company}
    out, known = game.absent(match.state), {seat.player_id for seat in match.seats}
    wanted = [seat.player_id in at_table and not (seat.stand_in and game.passes_over) for seat in match.seats]
    changes = [(Seating("join", match.state.players[at]), None) for at in sorted(out) if wanted[at]]
    newcomers = [
        seat._replace(name=_unused_name(seat.name, match))
        for seat in company
        if seat.player_id not in known and is_here(seat)
    ]
    # One who is known by their name alone cannot be given another, and waits for the next game.
    newcomers = [seat for seat in newcomers if seat.player_id in at_table]
    leaving = [
        (Seating("leave", name), None)
        for at, name in enumerate(match.state.players)
        if at not in out and not wanted[at]
    ]
    # Those who come are tried first, since they may be what lets another go.
    for move, newcomer in (*changes, *((Seating("join", seat.name), seat) for seat in newcomers), *leaving):
        with suppress(IllegalMove):
            events = match.play(move)
            match.seats += (newcomer._replace(stand_in=False),) if newcomer else ()
            return events
    return ()


def follow(match: Match, company: tuple[Seat, ...], is_here: Callable[[Seat], bool]) -> list[Event]:
    """Make every `join` and `leave` that is called for and that the rules allow now. The rest wait for a later call."""
    events: list[Event] = []
    while not match.finished and (change := _one_change(match, company, is_here)):
        events += change
    return events
