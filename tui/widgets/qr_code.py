"""A link as a QR code, black on white whatever the theme."""

from functools import lru_cache
from itertools import zip_longest

import segno
from textual.geometry import Size

from rules.messages import msg
from tui.values import Link
from tui.widgets.canvas import Canvas
from tui.widgets.panel import Panel
from tui.words.phrases import dim

# The standard asks for four light modules all round. Two scan as well, and leave room at 80×24.
_BORDER = 2
_LARGEST_SCALE = 4


@lru_cache(maxsize=16)
def _dots(text: str, scale: int, *, blocks: bool) -> list[list[bool]]:
    """Which half cells are dark. With no half blocks, each module is made a whole number of cells."""
    code = segno.make_qr(text, error="l")
    rows = code.matrix_iter(scale=scale if blocks else 2 * scale, border=_BORDER)
    return [list(map(bool, row)) for row in rows]


def largest_code(text: str, room: Size, *, blocks: bool) -> list[list[bool]]:
    """The dots of the largest code that fits; none if none does."""
    for scale in range(_LARGEST_SCALE, 0, -1):
        dots = _dots(text, scale, blocks=blocks)
        if len(dots) <= room.width and len(dots) <= 2 * room.height:
            return dots
    return []


class QrCode(Panel[Link]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Link) -> None:
        dots = largest_code(value.url, canvas.size, blocks=canvas.has_blocks)
        if not dots:
            canvas.centre(canvas.height // 2, canvas.line(dim(msg("Too small for a QR code"))))
            return
        side = len(dots)
        left = (canvas.width - side) // 2
        top = (canvas.height - (side + 1) // 2) // 2
        for y, (upper, lower) in enumerate(zip_longest(dots[::2], dots[1::2], fillvalue=[False] * side), top):
            # The upper dot is the background, so that wide line spacing leaves no gaps.
            for x, (above, below) in enumerate(zip(upper, lower, strict=True), left):
                canvas.put(x, y, " " if above == below else "▄", "on-black" if above else "on-white")
