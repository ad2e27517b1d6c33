"""A suit's sign at any size, drawn in half blocks.

Each shape says whether a point is inside it: x runs from 0 in its middle to 1 at its edge, and y from -1 at its top to
1 at its foot.
"""

from functools import lru_cache
from math import hypot

from textual.geometry import Size

from tui.widgets.letters import half_blocks, large_letters

# Below this many dots across, the signs of the large letters are clearer.
_LEAST_DOTS = 9


def _heart(x: float, y: float) -> bool:
    in_a_lobe = hypot(x - 0.48, y + 0.42) <= 0.54
    in_the_point = y > -0.2 and x <= (1.05 - y) * 0.8
    return in_a_lobe or in_the_point


def _diamond(x: float, y: float) -> bool:
    return x / 0.85 + abs(y) <= 1.05


def _stem(x: float, y: float) -> bool:
    return y > 0.2 and x <= 0.12 + max(0.0, y - 0.65) * 1.3


def _spade(x: float, y: float) -> bool:
    return _heart(x, -(y + 0.18) / 0.8) or _stem(x, y)


def _club(x: float, y: float) -> bool:
    in_a_leaf = hypot(x, y + 0.55) <= 0.44 or hypot(x - 0.56, y - 0.17) <= 0.43
    between_the_leaves = x < 0.15 and abs(y) < 0.4
    return in_a_leaf or between_the_leaves or _stem(x, y)


_SHAPES = {"♥": _heart, "♦": _diamond, "♠": _spade, "♣": _club}


@lru_cache(maxsize=64)
def large_suit(sign: str, room: Size) -> tuple[str, ...]:
    """The rows of the largest sign that fits; none if none does."""
    dots = min(room.width, 2 * room.height)
    if dots % 2 == 0:
        # An odd number gives it a middle.
        dots -= 1
    if dots < _LEAST_DOTS:
        return large_letters(sign) if room.height >= 3 and room.width >= 5 else ()
    steps = [(2 * index + 1) / dots - 1 for index in range(dots)]
    return half_blocks([[_SHAPES[sign](abs(x), y) for x in steps] for y in steps])
