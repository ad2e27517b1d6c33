"""A banner: a few words that fill their room."""

from random import Random
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.values import Banner, Shout
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, largest_letters, shortened
from tui.widgets.line import styled, wrap
from tui.widgets.panel import Panel

_MARGIN = 2
# The kinds of moment in which it falls.
FALLS_IN = ("win", "solved", "celebration")
_PIECES = (("★", "accent"), ("♥", "good"), ("♦", "warn"), ("♠", "text"), ("·", "accent"), ("♣", "dim"))
_CELLS_FOR_EACH_PIECE = 22


class _Block(NamedTuple):
    text: str
    style: str
    size: Size


def _weight(shout: Shout) -> int:
    """Its share of the height."""
    return 2 if shout.is_name else 1


def _blocks(canvas: Canvas, banner: Banner, room: Size) -> list[_Block]:
    """A shout that has a caption to speak for it is left out where it cannot be large."""
    weights = sum(map(_weight, banner.shouts))
    gap = 1 if len(banner.shouts) > 1 and room.height >= 4 * weights else 0
    blocks = []
    for shout in banner.shouts:
        text = canvas.string(shout.text)
        if shout.is_name:
            text = shortened(text, room.width)
        height = room.height * _weight(shout) // weights - gap
        rows = largest_letters(text, Size(room.width, height), blocks=canvas.has_blocks)
        if rows:
            blocks.append(_Block(text, shout.tone, Size(len(rows[0]), len(rows))))
        elif not banner.caption:
            blocks.append(_Block(text, shout.tone, Size(0, 1)))
    return blocks


class Spotlight(Panel[Banner]):
    EFFECTS = FALLS_IN

    @classmethod
    def draw(cls, canvas: Canvas, value: Banner) -> None:
        if value.celebrating and canvas.height > 2:
            draw_confetti(canvas)
        caption = canvas.line(value.caption)
        columns = canvas.width - 2 * _MARGIN
        caption_rows = wrap(caption, columns) if caption else ()
        room = Size(columns, canvas.height - len(caption_rows))
        blocks = _blocks(canvas, value, room)

        gap = 1 if sum(block.size.height + 1 for block in blocks) <= room.height else 0
        used = sum(block.size.height + gap for block in blocks)
        if not caption:
            used -= gap
        y = max(0, (room.height - used) // 2)
        for text, style, size in blocks:
            # Clear the confetti from behind it.
            for row in range(y, y + size.height):
                canvas.centre(row, styled(" " * (size.width + 2 * _MARGIN)))
            draw_large(canvas, Region(_MARGIN, y, columns, size.height), text, style)
            y += size.height + gap
        for row, line in enumerate(caption_rows, y):
            canvas.centre(row, styled(" ") + line + styled(" "))


def draw_confetti(canvas: Canvas) -> None:
    fallen = canvas.progress(*FALLS_IN) or 0.0
    # The same seed puts each piece in the same column in every frame.
    random = Random(1)
    for _ in range(canvas.size.area // _CELLS_FOR_EACH_PIECE):
        x = random.randrange(canvas.width)
        start = random.randrange(canvas.height)
        speed = random.choice((1, 1, 2))
        glyph, style = random.choice(_PIECES)
        canvas.put(x, (start + round(fallen * speed * canvas.height)) % canvas.height, glyph, style)
