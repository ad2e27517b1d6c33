"""Bots for Dump the Black. `easy` and `normal` are the yardstick: at five reds they must not change."""

from collections.abc import Callable
from random import Random

from rules.dump_the_black.groups import Shape, group, shapes
from rules.dump_the_black.state import DEAL, DRAW, KEEP, View
from rules.game import Move, Suggestion


def _shapes(view: View) -> list[Shape]:
    if view.has_drawn or view.takeable:
        return shapes(view.hand, view.rules.strict, view.takeable)
    return []


def _play(view: View, shape: Shape | None) -> Move:
    if shape is None:
        return KEEP if view.has_drawn else DRAW
    return Move("dump" if view.has_drawn else "take", group(view.hand, shape, view.takeable))


def _easy(view: View) -> Move:
    return _play(view, max(_shapes(view), key=lambda s: (len(s[0]), -len(s[1]), sum(s[0])), default=None))


def _normal(view: View) -> Move:
    reds = sum(card.red for card in view.hand)
    blacks = len(view.hand) - reds

    def figure(shape: Shape) -> int:
        """Blacks + 2.1 × reds short of the goal, in tenths so that ties are exact. A win is 0."""
        return 10 * (blacks - len(shape[0])) + 21 * max(0, view.goal - reds + len(shape[1]))

    best = min(_shapes(view), key=lambda s: (figure(s), len(s[1]), -sum(s[0])), default=None)
    gain = figure(((), ())) - figure(best) if best else 0
    return _play(view, best if gain > (0 if view.has_drawn else 5) else None)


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
