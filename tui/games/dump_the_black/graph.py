"""Each player's chances over a round, one band each, so that no colour is needed to tell them apart."""

from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import inked, width
from tui.widgets.panel import Panel

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bars(shares: list[float], rows: int) -> list[str]:
    """A column for each share of the full height."""
    heights = [max(1, round(share * rows * 8)) for share in shares]
    return ["".join(_EIGHTHS[max(0, min(8, height - 8 * row))] for height in heights) for row in reversed(range(rows))]


class GraphValue(NamedTuple):
    names: tuple[str, ...]
    # For each turn, every seat's chance.
    turns: tuple[tuple[float, ...], ...]
    marked: int
    # When the figures beside the names held.
    caption: str


class Graph(Panel[GraphValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: GraphValue) -> None:
        count, turns = len(value.names), len(value.turns)
        pitch = max(1, (canvas.height - 1) // count)
        band = pitch - (pitch > 2)
        label = min(max(width(inked(name)) for name in value.names), canvas.width // 4)
        grand = band >= 3 and canvas.width >= 120 and canvas.blocks
        label = canvas.width // 7 if grand else label
        left = label + (22 if grand else 8)
        span = canvas.width - left - 2
        for seat, name in enumerate(value.names):
            top = seat * pitch
            rows, chance = 3 if grand else 1, f"{value.turns[value.marked][seat]:.0%}"
            y = top + (band - rows + 1) // 2
            draw_large(canvas, 1, y, label, rows, shortened(name, label) if grand else name, "strong", 0)
            draw_large(canvas, label + 2, y, left - label - 4, rows, chance, "accent", 1)
            at = [round(x * (turns - 1) / max(1, span - 1)) for x in range(span)]
            for y, row in enumerate(bars([value.turns[turn][seat] for turn in at], band), top):
                canvas.put(canvas.put(left - 1, y, "│", "dim"), y, row, "accent" if seat % 2 else "good")
        axis = (count - 1) * pitch + band
        canvas.put(left - 1, axis, "╰" + "─" * span, "dim")
        mark, words = left + round(value.marked * (span - 1) / max(1, turns - 1)), f" {value.caption} "
        canvas.put(mark, axis, "▲", "strong")
        start = mark + 1 if mark + len(words) < left + span else mark - len(words)
        canvas.put(max(0, start), axis, words if start >= 0 else "", "dim")
