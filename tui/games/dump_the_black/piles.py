"""The draw pile and the discards."""

from typing import NamedTuple

from rules.cards import Card
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_back, draw_card, draw_space, largest
from tui.widgets.panel import Panel


class PilesValue(NamedTuple):
    draw_pile: int
    top: Card | None
    taken: bool = False
    countable: bool = False


class Piles(Panel[PilesValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: PilesValue) -> None:
        size = largest((canvas.width - 2) // 2, canvas.height - 1)
        pitch = max(size.width, 8) + 1
        x, y = (
            canvas.width // 2 - pitch + (pitch - size.width + 1) // 2,
            (canvas.height - size.height - 1) // 2,
        )
        (draw_back if value.draw_pile else draw_space)(canvas, x, y, size)
        if value.top:
            draw_card(canvas, x + pitch, y, size, value.top, countable=value.countable)
        else:
            draw_space(canvas, x + pitch, y, size)
        labels = (
            (f"draw {value.draw_pile}", "dim"),
            (" taken ", "chosen") if value.taken else ("discard", "dim"),
        )
        for left, action, (label, ink) in zip((x, x + pitch), ("play('draw')", "take"), labels, strict=True):
            canvas.put(left + (size.width - len(label) + 1) // 2, y + size.height, label, ink)
            canvas.spot(left, y, *size, action)
