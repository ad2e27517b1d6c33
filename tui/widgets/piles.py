"""Piles of cards, side by side, each with a label."""

from textual.geometry import Offset, Region, Size

from tui.values import Piles
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_back, draw_card, draw_empty_place, largest_card
from tui.widgets.line import styled, unstyled, width
from tui.widgets.panel import Panel, centre
from tui.widgets.spotlight import draw_confetti

_LABEL_WIDTH = 8


def _boxes(count: int, room: Size) -> list[Region]:
    inside = room.width - 2
    # Piles fill a narrow room, and leave a wide one some felt.
    widest = min(inside // count, max(9, inside * 3 // 7))
    size = largest_card(widest, room.height - 1)
    step = max(size.width + size.width // 6, _LABEL_WIDTH) + 1
    left = room.width // 2 - step * count // 2 + (step - size.width + 1) // 2
    top = max(0, (room.height - size.height - 1) // 2)
    return [Region(left + index * step, top, *size) for index in range(count)]


def _draw_sparkle(canvas: Canvas, box: Region, progress: float) -> None:
    """Stars that spread to both sides of a pile."""
    reach = 1 + round(progress * 5)
    for y in box.line_range:
        stagger = y % 2
        for x in (box.x - reach + stagger, box.right + reach - 1 - stagger):
            if 0 <= x < canvas.width:
                canvas.put(x, y, "★", "accent")


class PileRow(Panel[Piles]):
    EFFECTS = ("win", "sum")

    def centre_of(self, index: int | None) -> Offset:
        if self.value is None or index is None:
            return super().centre_of(index)
        return self.region.offset + centre(_boxes(len(self.value.piles), self.outer_size)[index])

    @classmethod
    def draw(cls, canvas: Canvas, value: Piles) -> None:
        boxes = _boxes(len(value.piles), canvas.size)
        if value.celebrating:
            draw_confetti(canvas)
        sparkle = canvas.progress("sum")
        if sparkle is not None:
            _draw_sparkle(canvas, boxes[-1], sparkle)
        for box, pile in zip(boxes, value.piles, strict=True):
            if pile.top:
                draw_card(canvas, box, pile.top, countable=value.countable)
            elif pile.face_down:
                draw_back(canvas, box)
            else:
                draw_empty_place(canvas, box)
            label = canvas.line(pile.label)
            if pile.pointed:
                label = styled(unstyled(label), "chosen")
                canvas.put(box.x - 1, box.y + box.height // 2, "▸", "accent")
            canvas.write(box.x + (box.width - width(label) + 1) // 2, box.bottom, label)
            canvas.add_target(box, pile.action)
