"""Bots for Black or Red."""

from random import Random

from rules.black_or_red.state import BLACK, PASS, RED, View
from rules.game import Advice

_SAFE = Advice(PASS, "Pass: your streak is done, so let the next player carry the stack")


def easy(view: View, random: Random) -> Advice:
    if view.may_pass:
        return _SAFE
    guess = random.choice((BLACK, RED))
    return Advice(guess, f"{guess.verb.title()}: just a guess")


def normal(view: View, random: Random) -> Advice:
    return _SAFE if view.may_pass else count(view, random)


def hard(view: View, random: Random) -> Advice:
    certain = not (view.reds_left and view.blacks_left)
    return count(view, random) if certain else normal(view, random)


def count(view: View, random: Random) -> Advice:
    """Call the colour of which more is left."""
    fewer, more = sorted((view.reds_left, view.blacks_left))
    if fewer == more:
        guess = random.choice((BLACK, RED))
        return Advice(guess, f"{guess.verb.title()}: {more} of each colour left, so either will do")
    guess = RED if view.reds_left == more else BLACK
    if not fewer:
        return Advice(guess, f"{guess.verb.title()}: every card left is {guess}, so you cannot miss")
    return Advice(guess, f"{guess.verb.title()}: {more} of the {more + fewer} cards left are {guess}")


BOTS = {"easy": easy, "normal": normal, "hard": hard}
