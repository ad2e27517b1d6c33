"""Offering a handicap after a lopsided run of games."""

from typing import NamedTuple

from tui.tables.config import Seat, TableConfig
from tui.tables.tonight import Tonight


class HandicapOffer(NamedTuple):
    loser: Seat
    losses: int
    # Whose handicap would change, and to what.
    seat: Seat
    handicap: str


def handicap_offer(config: TableConfig, tonight: Tonight) -> HandicapOffer | None:
    """Offer one step easier to whoever has lost most. If it can be no easier, offer the leader one step harder."""
    people = [seat for seat in config.seats if not seat.bot]
    if config.game.handicap is None or not people:
        return None
    loser = max(people, key=lambda seat: tonight.of(seat).losing)
    losses = tonight.of(loser).losing
    # At a larger table everyone loses more often: this many in a row happens by chance about one time in eight.
    if losses < 2 * len(config.seats) - 1:
        return None

    others = [seat for seat in config.seats if seat != loser]
    leader = max(others, key=lambda seat: tonight.of(seat).wins, default=loser)
    values = config.game.handicap.values
    for seat, step in ((loser, -1), (leader, 1)):
        index = values.index(config.handicap_of(seat)) + step
        if 0 <= index < len(values):
            return HandicapOffer(loser, losses, seat=seat, handicap=values[index])
    return None
