"""A podium, with the winner's step in the middle."""

from textual.geometry import Region

from tui.values import Podium, PodiumStep
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import fit, styled
from tui.widgets.panel import Panel
from tui.widgets.spotlight import FALLS_IN, draw_confetti

# From left to right.
_PLACES = (2, 1, 3)
_WIDEST_STEP = 56
_LOWEST_STEP = 3


def _draw_step(canvas: Canvas, column: Region, step: PodiumStep) -> None:
    style = "accent" if step.place == 1 else "strong"
    name_rows = max(1, canvas.height // 3)
    tallest = max(_LOWEST_STEP, canvas.height - name_rows)
    rise = max(1, tallest // 4)
    height = max(_LOWEST_STEP, tallest - rise * (step.place - 1))
    box = Region(column.x, canvas.height - height, column.width, height)
    canvas.frame(box, style, heavy=step.place == 1)

    label = canvas.line(step.label)
    inside = box.shrink((1, 1, 1, 1))
    if inside.height > 1:
        draw_large(canvas, inside.shrink((0, 0, 1, 0)), str(step.place), style)
        canvas.centre(inside.bottom - 1, fit(label, inside.width), left=inside.x, room=inside.width)
    else:
        canvas.centre(box.y, styled(f" {step.place} ", style), left=box.x, room=box.width)
        canvas.centre(inside.y, fit(label, inside.width), left=inside.x, room=inside.width)

    above = Region(column.x, box.y - name_rows, column.width - 1, name_rows)
    names = ", ".join(person.name for person in step.people)
    draw_large(canvas, above, shortened(names, above.width) if len(step.people) == 1 else names, style)


class PodiumPanel(Panel[Podium]):
    EFFECTS = FALLS_IN

    @classmethod
    def draw(cls, canvas: Canvas, value: Podium) -> None:
        if canvas.height <= _LOWEST_STEP:
            return
        if canvas.progress(*FALLS_IN) is not None:
            draw_confetti(canvas)
        step_width = min((canvas.width - 2) // len(_PLACES), _WIDEST_STEP, 3 * canvas.height + 8)
        left = (canvas.width - step_width * len(_PLACES)) // 2
        for step in value.steps:
            x = left + _PLACES.index(step.place) * step_width
            _draw_step(canvas, Region(x, 0, step_width, canvas.height), step)
