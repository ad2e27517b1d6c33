"""The lobby's games: side by side, or on a phone one above another."""

from typing import NamedTuple

from textual.geometry import Region

from rules.cards import Cards
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_card, largest
from tui.widgets.letters import draw_large, largest_rows
from tui.widgets.line import inked, wrap
from tui.widgets.panel import Panel
from tui.widgets.sizes import FINGER

_LEAST_WIDTH = 30


class Tile(NamedTuple):
    title: str
    blurb: str
    audience: str
    cards: Cards


class TilesValue(NamedTuple):
    tiles: tuple[Tile, ...]
    chosen: int
    # False while the cursor is in the list below.
    active: bool


def _draw_tile(canvas: Canvas, box: Region, tile: Tile, chosen: bool, lit: bool, longest: str) -> None:
    x, y, room, height = box.x + 2, box.y + 1, box.width - 4, box.height - 2
    canvas.frame(*box, "accent" if lit else "dim", heavy=chosen)
    canvas.put(x, box.y, f" {tile.title} ", "chosen" if lit else "strong")
    words = [*wrap(inked(tile.blurb, "text" if chosen else "dim"), room), inked(tile.audience, "dim")]
    if height < len(words) + 4:
        for row, line in enumerate(words[:height] if height > 1 else words[-1:], y):
            canvas.write(x, row, line)
        return
    heading = len(largest_rows(longest, room + 2, height - len(words) - 8, canvas.blocks))
    if heading:
        draw_large(canvas, x - 1, y + 1, room + 2, heading, tile.title, "accent" if chosen else "dim")
    heading += bool(heading)
    spare = height - heading - len(words)
    size = largest(room // max(1, len(tile.cards)) - 1, spare - (spare > 7))
    left = x + (room + 1 - len(tile.cards) * (size.width + 1)) // 2
    for place, card in enumerate(tile.cards):
        draw_card(canvas, left + place * (size.width + 1), y + heading + (spare - size.height) // 2, size, card)
    for row, line in enumerate(words, y + height - len(words)):
        canvas.centre(row, line, x, room)


class GameTiles(Panel[TilesValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: TilesValue) -> None:
        count, y = len(value.tiles), 0
        pitch = (canvas.width - 1) // count
        # One above another, only the chosen game has a frame unless there is room for them all.
        each = canvas.height // count if canvas.height >= 10 * count else FINGER.height if canvas.touch else 1
        for index, tile in enumerate(value.tiles):
            chosen = index == value.chosen
            if pitch >= _LEAST_WIDTH:
                box = Region(1 + index * pitch, 0, pitch - 1, canvas.height)
            else:
                box = Region(0, y, canvas.width, canvas.height - each * (count - 1) if chosen else each)
                y = box.bottom
            if box.height > 1:
                _draw_tile(
                    canvas,
                    box,
                    tile,
                    chosen,
                    chosen and value.active,
                    max((each.title for each in value.tiles), key=len),
                )
            else:
                canvas.write(1, box.y, inked("› ", "accent") + inked(tile.title))
            canvas.spot(*box, f"pick({index})", inked(tile.title + ", chosen" * chosen))
