"""A few keys, each with what it is set to or leads to."""

from textual.geometry import Region

from rules.messages import msg
from tui.values import Choices
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, large_letters
from tui.widgets.line import fit, styled
from tui.widgets.panel import Panel

_LARGE_HEIGHT = 3
_TALLEST_ROW = _LARGE_HEIGHT + 1
_LEAST_WIDTH_FOR_LARGE = 58
# Below this width the margins shrink.
_NARROW = 60


def _large_width(label: str) -> int:
    """With a column to spare on each side."""
    rows = large_letters(label)
    return 2 + (len(rows[0]) if rows else len(label))


class Menu(Panel[Choices]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Choices) -> None:
        labels = [canvas.string(choice.label) for choice in value.choices]
        row_height = max(1, min(_TALLEST_ROW, canvas.height // max(1, len(labels))))
        is_large = row_height >= _LARGE_HEIGHT and canvas.has_blocks and canvas.width >= _LEAST_WIDTH_FOR_LARGE
        label_width = max(map(_large_width if is_large else len, labels), default=0)
        is_narrow = canvas.width < _NARROW
        left = 1 if is_narrow else 3
        # The key and a space come before the label, and a gap after it.
        detail_x = left + 2 + label_width + (1 if is_narrow else 2)
        for row, (choice, label) in enumerate(zip(value.choices, labels, strict=True)):
            box = Region(0, row * row_height, canvas.width, row_height)
            y = box.y + (row_height - 1) // 2
            after_key = canvas.put(left, y, "›" if canvas.look.touch else choice.key, "accent")
            if is_large:
                label_box = Region(after_key + 2, box.y, label_width, _LARGE_HEIGHT)
                draw_large(canvas, label_box, label, "strong", align="left")
            else:
                canvas.write(after_key, y, styled(f" {label}", "strong"))
            canvas.write(detail_x, y, fit(canvas.line(choice.detail), canvas.width - detail_x))
            name = msg("{label}: {detail}", label=choice.label, detail=choice.detail)
            canvas.add_target(box, choice.action, canvas.line(name))
