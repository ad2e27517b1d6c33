"""A suit's sign at any size, drawn in half blocks."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot

from tui.widgets.letters import halves, large

# Below this many rows the signs of the large letters are clearer.
_LEAST_ROWS = 5


def _heart(x: float, y: float) -> bool:
    return hypot(x - 0.48, y + 0.42) <= 0.54 or (y > -0.2 and x <= (1.05 - y) * 0.8)


def _stem(x: float, y: float) -> bool:
    return y > 0.2 and x <= 0.12 + max(0.0, y - 0.65) * 1.3


# Whether a point is inside each sign: x runs from its middle to its edge, and y from its top, -1, to its foot, 1.
_SHAPES: dict[str, Callable[[float, float], bool]] = {
    "♥": _heart,
    "♦": lambda x, y: x / 0.85 + abs(y) <= 1.05,
    "♠": lambda x, y: _heart(x, -(y + 0.18) / 0.8) or _stem(x, y),
    "♣": lambda x, y: (
        hypot(x, y + 0.55) <= 0.44 or hypot(x - 0.56, y - 0.17) <= 0.43 or _stem(x, y) or (x < 0.15 and abs(y) < 0.4)
    ),
}


@lru_cache(maxsize=64)
def pip(sign: str, columns: int, rows: int) -> tuple[str, ...]:
    """The largest that fits; none if none does."""
    dots = min(columns, 2 * rows)
    dots -= 1 - dots % 2
    if dots < 2 * _LEAST_ROWS - 1:
        return large(sign, 1, True) if rows >= 3 and columns >= 5 else ()
    steps = [(2 * at + 1) / dots - 1 for at in range(dots)]
    return halves([[_SHAPES[sign](abs(x), y) for x in steps] for y in steps])
