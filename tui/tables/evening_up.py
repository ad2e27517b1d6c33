"""Offering a handicap after a lopsided run of games."""

from typing import NamedTuple

from tui.tables.config import Seat, TableConfig
from tui.tables.tonight import Tonight


class EveningUp(NamedTuple):
    loser: Seat
    losses: int
    # Whose handicap would change, and to what.
    seat: Seat
    handicap: str


def evening_up(config: TableConfig, tonight: Tonight) -> EveningUp | None:
    """One step easier for whoever has lost most; or, if it can be no easier, harder for whoever has won most."""
    people = [seat for seat in config.seats if not seat.bot]
    if config.game.handicap is None or not people:
        return None
    loser = max(people, key=lambda seat: tonight.of(seat).losing)
    # At a larger table everyone loses more often: this many in a row happens by chance about one time in eight.
    if (losses := tonight.of(loser).losing) < 2 * len(config.seats) - 1:
        return None
    values, leader = (
        config.game.handicap.values,
        min(config.seats, key=lambda seat: (seat == loser, -tonight.of(seat).wins)),
    )
    for seat, step in ((loser, -1), (leader, 1)):
        if 0 <= (at := values.index(config.handicap_of(seat)) + step) < len(values):
            return EveningUp(loser, losses, seat, values[at])
    return None
