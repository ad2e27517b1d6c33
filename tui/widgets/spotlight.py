"""A few words that fill their room, with confetti round them when there is something to celebrate."""

from random import Random
from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, largest_rows
from tui.widgets.line import Line, inked, wrap
from tui.widgets.panel import Panel

_CONFETTI = (("★", "accent"), ("♥", "good"), ("♦", "warn"), ("♠", "text"), ("·", "accent"), ("♣", "dim"))


class Shout(NamedTuple):
    text: str
    ink: str = "accent"
    # Its share of the height.
    weight: int = 1


class SpotlightValue(NamedTuple):
    shouts: tuple[Shout, ...]
    # Below them, in plain letters.
    caption: Line = ()
    # How far the confetti has fallen; None for none.
    confetti: float | None = None


def draw_confetti(canvas: Canvas, fallen: float) -> None:
    random = Random(1)
    for _ in range(canvas.width * canvas.height // 22):
        x, y, speed = random.randrange(canvas.width), random.randrange(canvas.height), random.choice((1, 1, 2))
        canvas.put(x, (y + round(fallen * speed * canvas.height)) % canvas.height, *random.choice(_CONFETTI))


class Spotlight(Panel[SpotlightValue]):
    """A shout that has a caption to speak for it is left out where it cannot be large."""

    @classmethod
    def draw(cls, canvas: Canvas, value: SpotlightValue) -> None:
        if value.confetti is not None and canvas.height > 2:
            draw_confetti(canvas, value.confetti)
        canvas.describe(value.caption)
        caption = wrap(value.caption, canvas.width - 4) if value.caption else ()
        room, weights = canvas.height - len(caption), sum(shout.weight for shout in value.shouts)
        blocks = []
        for shout in value.shouts:
            share = room * shout.weight // weights - (len(value.shouts) > 1 and room >= 4 * weights)
            lines = largest_rows(shout.text, canvas.width - 4, share, canvas.blocks)
            if lines or not caption:
                blocks.append((shout, len(lines) or 1, len(lines[0]) if lines else 0))
        gap = int(sum(rows + 1 for _, rows, _ in blocks) <= room)
        y = max(0, (room - sum(rows + gap for _, rows, _ in blocks) + gap * (not caption)) // 2)
        for shout, rows, columns in blocks:
            for row in range(y, y + rows):
                canvas.centre(row, inked(" " * (columns + 4)))
            draw_large(canvas, 2, y, canvas.width - 4, rows, shout.text, shout.ink)
            y += rows + gap
        for row, line in enumerate(caption, y):
            canvas.centre(row, inked(" ") + line + inked(" "))
