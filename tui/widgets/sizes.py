"""Window sizes: the classes that stylesheets lay screens out by, and what is too small for any of them."""

from textual.geometry import Size

STANDARD = Size(80, 24)
LARGE = Size(120, 36)
# Each class, with the width or height at which it begins.
WIDTHS = [(0, "-narrow"), (STANDARD.width, "-standard"), (LARGE.width, "-wide")]
HEIGHTS = [(0, "-short"), (STANDARD.height, "-medium"), (30, "-long"), (LARGE.height, "-tall")]
# A phone held upright, and one on its side.
SMALLEST = (Size(36, 24), Size(40, 20))


def size_classes(window: Size) -> list[str]:
    widths = [name for least, name in WIDTHS if window.width >= least]
    heights = [name for least, name in HEIGHTS if window.height >= least]
    return [widths[-1], heights[-1]]


def is_too_small(window: Size) -> bool:
    return all(window.width < least.width or window.height < least.height for least in SMALLEST)


def is_narrow(window: Size) -> bool:
    return window.width < STANDARD.width


def is_short(window: Size) -> bool:
    return window.height < STANDARD.height


def is_compact(window: Size) -> bool:
    return is_narrow(window) or is_short(window)


def is_large(window: Size) -> bool:
    """Whether there is room for large letters."""
    return window.width >= LARGE.width and window.height >= LARGE.height
