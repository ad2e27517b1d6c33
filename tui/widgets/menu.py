"""A few keys, each with what it is set to or leads to."""

from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, large
from tui.widgets.line import Line, fit, inked
from tui.widgets.panel import Panel


class Offering(NamedTuple):
    key: str
    name: str
    detail: Line
    action: str


class Menu(Panel[tuple[Offering, ...]]):
    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Offering, ...]) -> None:
        pitch, left = min(4, canvas.height // len(value)), 1 if canvas.width < 60 else 3
        grand = pitch >= 3 and canvas.blocks and canvas.width >= 58
        names = max(len(large(each.name, 1, True)[0]) + 2 if grand else len(each.name) for each in value)
        column = left + names + (4 if canvas.width >= 60 else 3)
        for row, (key, name, detail, action) in enumerate(value):
            y = row * pitch + (pitch - 1) // 2
            canvas.write(
                left, y, inked("›" if canvas.touch else key, "accent") + inked("" if grand else f" {name}", "strong")
            )
            if grand:
                draw_large(canvas, left + 3, row * pitch, names, 3, name, "strong", 0)
            canvas.write(column, y, fit(detail, canvas.width - column))
            canvas.spot(0, row * pitch, canvas.width, pitch, action, inked(f"{name}: ") + detail)
