"""A QR code, black on white whatever the theme."""

from functools import lru_cache

import segno
from textual.geometry import Size

from tui.widgets.canvas import Canvas
from tui.widgets.line import inked
from tui.widgets.panel import Panel

# The standard asks for four light modules all round. Two scan as well, and leave room at 80×24.
_BORDER = 2
_LARGEST_SCALE = 4


@lru_cache(maxsize=16)
def _modules(text: str, scale: int) -> list[list[bool]]:
    code = segno.make_qr(text, error="l")
    return [list(map(bool, row)) for row in code.matrix_iter(scale=scale, border=_BORDER)]


def _size(text: str, scale: int, blocks: bool) -> Size:
    """Half blocks make a module of half a cell. Without them it takes two cells."""
    side = len(_modules(text, scale))
    return Size(side, (side + 1) // 2) if blocks else Size(2 * side, side)


def largest_code(text: str, room: Size, blocks: bool) -> tuple[int, Size]:
    """Its scale and size; 0 and no size if none fits."""
    sizes = ((scale, _size(text, scale, blocks)) for scale in range(_LARGEST_SCALE, 0, -1))
    fitting = ((scale, size) for scale, size in sizes if size.width <= room.width and size.height <= room.height)
    return next(fitting, (0, Size(0, 0)))


class QrCode(Panel[str]):
    @classmethod
    def draw(cls, canvas: Canvas, value: str) -> None:
        scale, size = largest_code(value, Size(canvas.width, canvas.height), canvas.blocks)
        if not scale:
            canvas.centre(canvas.height // 2, inked("Too small for a QR code", "dim"))
            return
        modules = _modules(value, scale)
        if not canvas.blocks:
            modules = [[dark for dark in row for _ in range(2)] for row in modules for _ in range(2)]
        left, top = (canvas.width - size.width) // 2, (canvas.height - size.height) // 2
        for y, (upper, lower) in enumerate(
            zip(modules[::2], [*modules[1::2], [False] * size.width], strict=False), top
        ):
            # The upper module is the background, so that wide line spacing leaves no gaps.
            for x, (above, below) in enumerate(zip(upper, lower, strict=True), left):
                canvas.put(x, y, " " if above == below else "▄", "on-black" if above else "on-white")
