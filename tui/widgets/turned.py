"""The card that has just been turned, with whether it was called right."""

from textual.geometry import Region

from tui.values import Cards
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_back, draw_card, largest_card
from tui.widgets.line import Line, wrap
from tui.widgets.panel import Panel


def shake(canvas: Canvas, kind: str) -> int:
    """How many columns aside something is shaken in this frame."""
    progress = canvas.progress(kind)
    if progress is None:
        return 0
    return 1 if round(progress * 5) % 2 else -1


def _draw_card_and_marks(canvas: Canvas, box: Region, value: Cards, mark_columns: tuple[int, ...]) -> None:
    if value.cards:
        draw_card(canvas, box.translate((shake(canvas, "miss"), 0)), value.cards[0])
    else:
        draw_back(canvas, box.translate((shake(canvas, "suspense"), 0)))
    if value.in_suspense:
        for x in mark_columns:
            canvas.put(x, box.y + box.height // 2, "?", "accent")
    if value.right is None:
        return
    mark, style = ("✓", "good") if value.right else ("✗", "warn")
    for y in range(box.y + 1, box.bottom - 1, 2):
        for x in mark_columns:
            canvas.put(x, y, mark, style)


def _draw_with_captions_below(canvas: Canvas, value: Cards, rows: list[Line]) -> None:
    room = canvas.height - len(rows)
    size = largest_card(canvas.width - 6, room)
    box = Region((canvas.width - size.width) // 2, max(0, (room - size.height) // 2), *size)
    _draw_card_and_marks(canvas, box, value, (box.x - 2, box.right + 1))
    for y, row in enumerate(rows, box.bottom):
        canvas.centre(y, row)


def _draw_with_captions_beside(canvas: Canvas, value: Cards, captions: list[Line]) -> None:
    size = largest_card(canvas.width - 16, canvas.height)
    box = Region(3, max(0, (canvas.height - size.height) // 2), *size)
    _draw_card_and_marks(canvas, box, value, (box.x - 2,))
    left = box.right + 2
    rows = [row for caption in captions for row in wrap(caption, canvas.width - left)][: canvas.height]
    for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
        canvas.write(left, y, row)


class Turned(Panel[Cards]):
    EFFECTS = ("miss", "suspense")

    @classmethod
    def draw(cls, canvas: Canvas, value: Cards) -> None:
        captions = [canvas.line(caption) for caption in value.captions]
        if canvas.look.reader.compact:
            captions = [caption for caption in captions if caption]
        rows = [row for caption in captions for row in wrap(caption, canvas.width - 2)]
        if canvas.height - len(rows) < 5 and canvas.width >= 24:
            _draw_with_captions_beside(canvas, value, captions)
        else:
            _draw_with_captions_below(canvas, value, rows)
