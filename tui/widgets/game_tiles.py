"""The lobby's games, side by side."""

from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.line import inked, wrap
from tui.widgets.panel import Panel


class TilesValue(NamedTuple):
    # Title, blurb and audience of each game.
    games: tuple[tuple[str, str, str], ...]
    chosen: int
    # False while the cursor is in the list below.
    active: bool


class GameTiles(Panel[TilesValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: TilesValue) -> None:
        pitch = (canvas.width - 1) // len(value.games)
        for index, (title, blurb, audience) in enumerate(value.games):
            x, chosen = 1 + index * pitch, index == value.chosen
            lit = chosen and value.active
            canvas.frame(x, 0, pitch - 1, canvas.height, "accent" if lit else "dim", heavy=chosen)
            canvas.put(x + 2, 0, f" {title} ", "chosen" if lit else "strong")
            rows = [*wrap(inked(blurb, "text" if chosen else "dim"), pitch - 5), inked(audience, "dim")]
            for y, row in enumerate(rows[: canvas.height - 2], 1):
                canvas.write(x + 2, y, row)
            canvas.spot(x, 0, pitch - 1, canvas.height, f"pick({index})")
