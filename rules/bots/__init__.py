"""Bots: a view and a random source in, a move and its reason out."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from rules import black_or_red as black_or_red_rules
from rules import dump_the_black as dump_the_black_rules
from rules.bots import black_or_red, dump_the_black
from rules.bots.advice import Advice
from rules.game import View

LEVELS = ("easy", "normal", "hard")

_BOTS: dict[type, Mapping[str, Callable[[Any, Random], Advice]]] = {
    dump_the_black_rules.View: dump_the_black.BOTS,
    black_or_red_rules.View: black_or_red.BOTS,
}


def parse_level(text: str) -> str:
    level = text.strip().lower()
    if level not in LEVELS:
        raise ValueError(f"there is no bot level {text[:24]!r}: choose easy, normal or hard")
    return level


def advise(view: View, level: str, random: Random) -> Advice:
    """The move that a bot of this level makes from the view of the seat to act."""
    if view.seat is None or view.seat != view.to_act:
        raise ValueError("a bot needs the view of the seat to act")
    return _BOTS[type(view)][parse_level(level)](view, random)
