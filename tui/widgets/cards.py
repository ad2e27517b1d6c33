"""Drawing one card, at any size."""

from typing import NamedTuple

from rules.cards import Card
from tui.widgets.canvas import Canvas
from tui.widgets.line import SIGNS, card_name


class CardSize(NamedTuple):
    width: int
    height: int


# Largest first.
SIZES = tuple(CardSize(*size) for size in ((31, 23), (25, 19), (19, 13), (15, 11), (13, 9), (9, 7), (7, 5), (5, 3)))

# For each value, the rows (of five) that have a pip on both sides, and those with one in the middle.
_PIPS = {
    1: ("", "2"),
    2: ("", "04"),
    3: ("", "024"),
    4: ("04", ""),
    5: ("04", "2"),
    6: ("024", ""),
    7: ("024", "1"),
    8: ("024", "13"),
    9: ("0134", "2"),
    10: ("0134", "13"),
}
# Large cards get pips of several cells.
_BIG_PIPS = {
    "H": ("▄█▄█▄", "▀███▀", "  ▀  "),
    "D": (" ▄█▄ ", "▀███▀", "  ▀  "),
    "S": (" ▄█▄ ", "█████", " ▄█▄ "),
    "C": (" ███ ", "██▀██", " ▄█▄ "),
}


def largest(columns: int, rows: int) -> CardSize:
    return next((size for size in SIZES if size.width <= columns and size.height <= rows), SIZES[-1])


def draw_card(canvas: Canvas, x: int, y: int, size: CardSize, card: Card, *, countable: bool = False) -> None:
    """With `countable`, a child can find the value by counting, or read it off a court card."""
    (columns, rows), ink = size, "red" if card.red else "black"
    name, sign = card_name(card), SIGNS[card.suit]
    middle, centre = x + columns // 2, y + rows // 2
    canvas.frame(x, y, columns, rows, ink, heavy=not card.red)
    if rows < 5:
        canvas.put(x + 1, y, card.rank, f"{ink}-name")
        canvas.put(middle, centre, sign, ink)
        return
    inset = rows >= 9
    canvas.put(x + 1, y + inset, name, f"{ink}-name")
    canvas.put(x + columns - 1 - len(name), y + rows - 1 - inset, name, f"{ink}-name")
    court = card.rank in "JQK"
    if rows < 7:
        if not countable:
            canvas.put(middle, centre, sign, ink)
        elif court:
            canvas.put(x + 1, centre, f"{card.rank}=10", ink)
        else:
            canvas.put(x + 1, y + 1, sign * min(card.value, 5), ink)
            canvas.put(x + 1, y + 2, sign * (card.value - 5), ink)
        return
    across, down = (columns - 1) // 4, (rows - 3 - 2 * inset) / 4
    if court:
        label = f"{card.rank} = 10" if countable else f"{sign} {card.rank} {sign}"
        if inset:
            canvas.frame(middle - across - 1, centre - int(down) - 1, 2 * across + 3, 2 * int(down) + 3, ink)
        canvas.put(middle - len(label) // 2, centre, label, ink)
        for row in (-1, 1):
            canvas.put(middle, centre + row * (int(down) if inset else 2), sign, ink)
        return
    sides, middles = _PIPS[card.value]
    places = [(side, row) for row in sides for side in (-1, 1)] + [(0, row) for row in middles]
    for side, step in places:
        at, line = middle + side * across, centre + int((int(step) - 2) * down)
        if rows >= 19 and canvas.blocks:
            for offset, part in enumerate(_BIG_PIPS[card.suit], -1):
                canvas.put(at - 2, line + offset, part, ink)
        else:
            canvas.put(at, line, sign, ink)


def draw_back(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    canvas.frame(x, y, *size, "back")
    for row in range(y + 1, y + size.height - 1):
        canvas.put(x + 1, row, "░" * (size.width - 2), "back")


def draw_space(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    """Where a pile would lie."""
    canvas.frame(x, y, *size, "dim")
