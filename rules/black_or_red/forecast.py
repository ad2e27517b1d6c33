"""What a game of Black or Red comes to on average, for players who call at random and pass when they can.

Such a call is right half of the time whatever is left in the deck, so this is exact arithmetic and no simulation.
It leaves out only a stack that takes the whole deck.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rules.black_or_red.state import SETTINGS
from rules.cards import DECK
from rules.game import with_defaults


class Forecast(NamedTuple):
    guesses: float
    # What the misses cost each guesser.
    cost_each: float


def _cost_of_a_try(stack: int, *, streak: int, cap: int) -> float:
    """A try ends at the first miss, or with a full streak."""
    return sum(0.5 ** (right + 1) * min(stack + right + 1, cap) for right in range(streak))


def forecast(chosen: Mapping[str, str], players: int) -> Forecast | None:
    """It is None for an endless game, and for one with nobody to guess."""
    settings = with_defaults(SETTINGS, chosen)
    guessers = players - 1 if settings["dealer"] == "stays" else players
    if settings["turns"] == "endless" or guessers < 1:
        return None
    turns = guessers * int(settings["turns"])
    streak = int(settings["streak"])
    cap = len(DECK) if settings["cap"] == "none" else int(settings["cap"])
    tries_again = settings["miss"] == "retry"

    success = 0.5**streak
    later_tries = (1 - success) / success if tries_again else 0
    guesses_a_try = sum(0.5**right for right in range(streak))
    cost = turns * later_tries * _cost_of_a_try(0, streak=streak, cap=cap)

    # The chance of each size of stack that a turn begins with.
    inherited = {0: 1.0}
    for _ in range(turns):
        passed_on: dict[int, float] = defaultdict(float)
        passed_on[streak if tries_again else 0] = 1 - success
        for stack, chance in inherited.items():
            cost += chance * _cost_of_a_try(stack, streak=streak, cap=cap)
            passed_on[min(stack + streak, len(DECK))] += chance * success
        inherited = passed_on
    return Forecast(guesses=turns * (1 + later_tries) * guesses_a_try, cost_each=cost / guessers)
