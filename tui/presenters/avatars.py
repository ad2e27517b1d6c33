"""Giving each person at a table a colour that nobody else there has."""

from functools import lru_cache
from zlib import crc32

from tui.tables.view import TableView
from tui.values import COLOURS, Avatar


@lru_cache(maxsize=1024)
def _colours(players: frozenset[str], others: frozenset[str]) -> dict[str, int]:
    """A colour follows from the name, so that it stays from game to game. A taken one gives way to the next."""
    colours: dict[str, int] = {}
    for name in (*sorted(players), *sorted(others)):
        colour = crc32(name.encode()) % COLOURS
        while colour in colours.values() and len(colours) < COLOURS:
            colour = (colour + 1) % COLOURS
        colours[name] = colour
    return colours


def colour_of(view: TableView, name: str) -> int:
    """The seated choose first, so that no watcher's coming or going changes their colours."""
    players = frozenset(seat.name for seat in view.config.seats)
    if name in players:
        return _colours(players, frozenset())[name]
    others = {member.seat.name for member in (*view.members, *(view.play.seats if view.play else ()))}
    return _colours(players, frozenset(others | {name}) - players)[name]


def avatar(view: TableView, name: str) -> Avatar:
    return Avatar(name, colour_of(view, name))
