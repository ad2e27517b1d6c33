"""A few keys, each with what it is set to or leads to."""

from textual.geometry import Region

from rules.messages import msg
from tui.values import Choices
from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, large_letters
from tui.widgets.line import fit, styled
from tui.widgets.panel import Panel


def _large_width(label: str) -> int:
    rows = large_letters(label)
    return len(rows[0]) if rows else len(label)


class Menu(Panel[Choices]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Choices) -> None:
        row_height = min(4, canvas.height // len(value.choices))
        is_large = row_height >= 3 and canvas.has_blocks and canvas.width >= 58
        labels = [canvas.string(choice.label) for choice in value.choices]
        label_width = max(map(_large_width, labels)) + 2 if is_large else max(map(len, labels))
        left, gap = (1, 3) if canvas.width < 60 else (3, 4)
        detail_x = left + label_width + gap
        for row, (choice, label) in enumerate(zip(value.choices, labels, strict=True)):
            box = Region(0, row * row_height, canvas.width, row_height)
            y = box.y + (row_height - 1) // 2
            after_key = canvas.put(left, y, "›" if canvas.look.touch else choice.key, "accent")
            if is_large:
                draw_large(canvas, Region(left + 3, box.y, label_width, 3), label, "strong", align="left")
            else:
                canvas.write(after_key, y, styled(f" {label}", "strong"))
            canvas.write(detail_x, y, fit(canvas.line(choice.detail), canvas.width - detail_x))
            name = msg("{label}: {detail}", label=choice.label, detail=choice.detail)
            canvas.add_target(box, choice.action, canvas.line(name))
