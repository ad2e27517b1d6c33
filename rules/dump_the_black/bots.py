"""Bots for Dump the Black. `easy` and `normal` are the yardstick: at five reds they must not change."""

from collections.abc import Callable
from random import Random

from rules.dump_the_black.groups import Shape, group, shapes, values
from rules.dump_the_black.state import DEAL, DRAW, KEEP, View
from rules.game import Move, Suggestion

# What `normal` counts against a hand. The numbers are in tenths of a black, so that ties are exact.
BLACK_COST = 10
MISSING_RED_COST = 21
# A take gives up the turn's draw, so it must gain more than this.
DRAW_WORTH = 5


def _shapes(view: View) -> list[Shape]:
    """The groups that could be dumped or taken now."""
    if view.has_drawn or view.takeable:
        return shapes(view.hand, strict=view.rules.strict, taken=view.takeable)
    return []


def _no_group(view: View) -> Move:
    return KEEP if view.has_drawn else DRAW


def _play_group(view: View, shape: Shape) -> Move:
    verb = "dump" if view.has_drawn else "take"
    return Move(verb, group(view.hand, shape, taken=view.takeable))


def _easy(view: View) -> Move:
    """Plays a group whenever it can: the most blacks, then the fewest reds, then the highest total."""

    def merit(shape: Shape) -> tuple[int, int, int]:
        blacks, reds = shape
        return len(blacks), -len(reds), sum(blacks)

    options = _shapes(view)
    if not options:
        return _no_group(view)
    return _play_group(view, max(options, key=merit))


def _normal(view: View) -> Move:
    """Leaves the hand that costs least, by its blacks and the reds that it lacks. A winning hand costs nothing."""
    held_blacks, held_reds = values(view.hand)

    def cost_after(shape: Shape) -> int:
        blacks, reds = shape
        blacks_left = len(held_blacks) - len(blacks)
        reds_left = len(held_reds) - len(reds)
        return BLACK_COST * blacks_left + MISSING_RED_COST * max(0, view.goal - reds_left)

    def cost_and_tie_breaks(shape: Shape) -> tuple[int, int, int]:
        blacks, reds = shape
        return cost_after(shape), len(reds), -sum(blacks)

    options = _shapes(view)
    if not options:
        return _no_group(view)
    best = min(options, key=cost_and_tie_breaks)
    nothing: Shape = ((), ())
    gain = cost_after(nothing) - cost_after(best)
    needed = 0 if view.has_drawn else DRAW_WORTH
    return _play_group(view, best) if gain > needed else _no_group(view)


def _hard(view: View) -> Move:
    from rules.dump_the_black.network import best_move  # Most commands never ask.

    return best_move(view)


def _bot(choose: Callable[[View], Move]) -> Callable[[View, Random], Suggestion]:
    def suggest(view: View, random: Random) -> Suggestion:
        from rules.dump_the_black.reasons import explain  # The lobby need not wait for it.

        move = DEAL if view.round.result else choose(view)
        return explain(view, move)

    return suggest


BOTS = {"easy": _bot(_easy), "normal": _bot(_normal), "hard": _bot(_hard)}
