"""Bots: a view and a random source in, a move and its reason out."""

from random import Random

from rules.game import Advice, View
from rules.games import GAMES

LEVELS = ("easy", "normal", "hard")


def parse_level(text: str) -> str:
    level = text.strip().lower()
    if level not in LEVELS:
        raise ValueError(f"there is no bot level {text[:24]!r}: choose easy, normal or hard")
    return level


def advise(view: View, level: str, random: Random) -> Advice:
    """The move that a bot of this level makes from the view of the seat to act."""
    if view.seat is None or view.seat != view.to_act:
        raise ValueError("a bot needs the view of the seat to act")
    return GAMES[view.game].bots[parse_level(level)](view, random)
