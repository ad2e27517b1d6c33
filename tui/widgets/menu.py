"""A few keys, each with what it is set to or leads to."""

from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.line import Line, inked
from tui.widgets.panel import Panel


class Offering(NamedTuple):
    key: str
    name: str
    detail: Line
    action: str


class Menu(Panel[tuple[Offering, ...]]):
    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[Offering, ...]) -> None:
        column = 7 + max(len(offering.name) for offering in value)
        for y, (key, name, detail, action) in enumerate(value):
            canvas.write(3, y, inked(key, "accent") + inked(f" {name}", "strong"))
            canvas.write(column, y, detail)
            canvas.spot(0, y, canvas.width, 1, action)
