"""Who did best."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.presenters.avatars import avatar
from tui.tables.config import Seat
from tui.tables.tonight import Tally
from tui.tables.view import TableView
from tui.values import Podium, PodiumStep
from tui.words.phrases import Text

_STEPS = 3


class Placing(NamedTuple):
    place: int
    seat: Seat
    label: Text


def _merit(tally: Tally) -> tuple[int, int]:
    return tally.wins, tally.beaten


def places(tallies: Sequence[Tally]) -> list[tuple[int, Tally]]:
    """By wins, and then by how many players each has finished ahead of. Only a game with a winner counts."""
    if not any(tally.wins for tally in tallies):
        return []
    players = sorted((tally for tally in tallies if tally.games), key=_merit, reverse=True)
    merits = [_merit(tally) for tally in players]
    return [(1 + merits.index(_merit(tally)), tally) for tally in players]


def podium(view: TableView, placings: Sequence[Placing]) -> Podium | None:
    """Those who share a place share a step."""
    steps = []
    for place in range(1, _STEPS + 1):
        on_it = [placing for placing in placings if placing.place == place]
        if on_it:
            people = tuple(avatar(view, placing.seat.name) for placing in on_it)
            steps.append(PodiumStep(place, people, label=on_it[0].label))
    return Podium(tuple(steps)) if steps else None
