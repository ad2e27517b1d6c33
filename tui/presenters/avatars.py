"""Giving each person at a table a colour that nobody else there has."""

from collections.abc import Mapping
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


def colours_at(view: TableView, *others: str) -> Mapping[str, int]:
    """By name, for everyone at the table and for these others, who may have left it.

    The seated choose first, so that no watcher's coming or going changes their colours.
    """
    seated = frozenset(seat.name for seat in view.config.seats)
    members = (*view.members, *(view.play.seats if view.play else ()))
    everyone = frozenset(member.seat.name for member in members).union(others)
    return _colours(seated, everyone - seated)


def avatar(view: TableView, name: str) -> Avatar:
    return Avatar(name, colours_at(view, name)[name])
