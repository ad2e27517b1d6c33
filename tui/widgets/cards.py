"""Drawing one card, at any size."""

from typing import NamedTuple

from rules.cards import Card
from tui.widgets.canvas import Canvas
from tui.widgets.letters import largest_rows
from tui.widgets.line import SIGNS, card_name
from tui.widgets.pips import pip


class CardSize(NamedTuple):
    width: int
    height: int


# Largest first.
SIZES = tuple(
    CardSize(*size) for size in ((35, 25), (29, 21), (23, 17), (19, 13), (15, 11), (11, 9), (9, 7), (7, 5), (5, 3))
)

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


def largest(columns: int, rows: int) -> CardSize:
    return next((size for size in SIZES if size.width <= columns and size.height <= rows), SIZES[-1])


def draw_card(
    canvas: Canvas, x: int, y: int, size: CardSize, card: Card, *, countable: bool = False, shown: int = 0
) -> None:
    """With `countable`, a child can find the value by counting, or read it off a court card.

    `shown` is how many of its columns the next card leaves in view.
    """
    (columns, rows), ink = size, "red" if card.red else "black"
    name, sign = card_name(card), SIGNS[card.suit]
    middle, centre = x + columns // 2, y + rows // 2
    canvas.frame(x, y, columns, rows, ink, heavy=not card.red)
    if rows < 5:
        canvas.put(x + 1, y, card.rank, f"{ink}-name")
        canvas.put(middle, centre, sign, ink)
        return
    canvas.put(x + 1, y, name, f"{ink}-name")
    canvas.put(x + columns - 1 - len(name), y + rows - 1, name, f"{ink}-name")
    court = card.rank in "JQK"
    if countable and 0 < shown < columns:
        a_row = min(5, shown - 1)
        pips = ["= 10"] if court else [sign * min(a_row, card.value - at) for at in range(0, card.value, a_row)]
        for row, part in enumerate(pips[: rows - 2], y + 1):
            canvas.put(x + 1, row, part, ink)
    # Every rank is drawn to the size at which the widest fits.
    elif rows >= 9 and (tall := len(largest_rows("10", columns - 4, rows // 2 + (not canvas.blocks), canvas.blocks))):
        for row, part in enumerate(largest_rows(card.rank, columns - 4, tall, canvas.blocks), y + 1):
            canvas.put(x + 2, row, part, ink)
        room = (columns - 4, rows - 2 - tall)
        suit = () if countable else pip(sign, *room) if canvas.blocks else largest_rows(sign, *room, False)
        for row, part in enumerate(suit or _to_count(card, countable, " "), y + rows - 1 - (len(suit) or 2)):
            canvas.put(x + columns - 1 - bool(suit or columns > 11) - len(part), row, part, ink)
    elif rows < 7:
        for row, part in enumerate(_to_count(card, countable, "") if countable else ("", f"  {sign}"), y + 1):
            canvas.put(x + 1, row, part, ink)
    elif court:
        label = f"{card.rank} = 10" if countable else f"{sign} {card.rank} {sign}"
        canvas.put(middle - len(label) // 2, centre, label, ink)
        for row in (-2, 2):
            canvas.put(middle, centre + row, sign, ink)
    else:
        sides, middles = _PIPS[card.value]
        for side, step in [(side, row) for row in sides for side in (-1, 1)] + [(0, row) for row in middles]:
            canvas.put(middle + side * ((columns - 1) // 4), centre + int((int(step) - 2) * (rows - 3) / 4), sign, ink)


def _to_count(card: Card, countable: bool, between: str) -> tuple[str, str]:
    """Its pips in fives; or what a court card is worth."""
    sign = SIGNS[card.suit]
    if card.rank in "JQK":
        return "", between.join((card.rank, "=", "10")) if countable else sign
    return between.join(sign * min(card.value, 5)), between.join(sign * (card.value - 5))


def draw_back(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    canvas.frame(x, y, *size, "back")
    for row in range(y + 1, y + size.height - 1):
        canvas.put(x + 1, row, "░" * (size.width - 2), "back")


def draw_space(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    """Where a pile would lie."""
    canvas.frame(x, y, *size, "dim")
