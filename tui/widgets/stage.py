"""The table top: the whole of a small window, and the middle of a large one."""

from functools import lru_cache

from textual.geometry import Region, Size
from textual.strip import Strip

from tui.widgets.line import Line
from tui.widgets.look import Look
from tui.widgets.panel import to_strip

_RIM = Size(3, 1)


def stage_of(window: Size, largest: Size) -> Region:
    columns, rows = min(window.width, largest.width), min(window.height, largest.height)
    return Region((window.width - columns) // 2, (window.height - rows) // 2, columns, rows)


@lru_cache(maxsize=16)
def backdrop(window: Size, stage: Region, look: Look) -> list[Strip]:
    def row(*spans: tuple[str, str]) -> Strip:
        return to_strip(spans, look, window.width)

    if stage.x < _RIM.width or stage.y < _RIM.height:
        return [row((" " * window.width, "text"))] * window.height
    rim = stage.grow((_RIM.height, _RIM.width, _RIM.height, _RIM.width))
    left: Line = ((" " * rim.x, "floor"),)
    right: Line = ((" " * (window.width - rim.right), "floor"),)
    top, side, bottom = (row(*left, (a + b * (rim.width - 2) + c, "dim"), *right) for a, b, c in ("╭─╮", "│ │", "╰─╯"))
    floor = row((" " * window.width, "floor"))
    return [*[floor] * rim.y, top, *[side] * stage.height, bottom, *[floor] * (window.height - rim.bottom)]
