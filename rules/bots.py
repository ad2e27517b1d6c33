"""Bots: a view and a random source in, a move and its reason out."""

from random import Random

from rules.game import Advice, Suggestion, View
from rules.games import GAMES
from rules.messages import N_, InvalidInput, msg, quoted

LEVELS = (N_("easy"), N_("normal"), N_("hard"))


def parse_level(text: str) -> str:
    level = text.strip().lower()
    if level not in LEVELS:
        raise InvalidInput(msg("there is no bot level {text}: choose easy, normal or hard", text=quoted(text)))
    return level


def suggest(view: View, level: str, random: Random) -> Suggestion:
    """The move that a bot of this level makes from the view of the seat to act, and why."""
    if view.seat is None or view.seat != view.to_act:
        raise ValueError("a bot needs the view of the seat to act")
    bot = GAMES[view.game].bots[parse_level(level)]
    return bot(view, random)


def advise(view: View, level: str, random: Random) -> Advice:
    """The move that a bot of this level makes from the view of the seat to act, with its reason in English."""
    suggestion = suggest(view, level, random)
    return Advice(suggestion.move, str(suggestion.reason))
