"""Sizes, as data: the classes that stylesheets lay screens out by, and what is too small for any of them."""

from textual.geometry import Size

# Each class, with the width or height at which it begins.
WIDTHS = [(0, "-narrow"), (80, "-standard"), (120, "-wide")]
HEIGHTS = [(0, "-short"), (24, "-medium"), (30, "-long"), (36, "-tall")]
# The least that a finger can hit, in cells.
FINGER = Size(5, 3)
# A phone held upright, and one on its side.
SMALLEST = (Size(36, 24), Size(40, 20))


def size_classes(window: Size) -> list[str]:
    steps = zip((WIDTHS, HEIGHTS), window, strict=True)
    return [[name for least, name in classes if size >= least][-1] for classes, size in steps]


def is_too_small(window: Size) -> bool:
    return all(window.width < least.width or window.height < least.height for least in SMALLEST)


def is_compact(window: Size) -> bool:
    return window.width < 80 or window.height < 24


def is_large(window: Size) -> bool:
    """Whether there is room for large letters."""
    return window.width >= 120 and window.height >= 36
