"""A hand of cards. One too wide overlaps like a fan, then wraps."""

from math import ceil
from typing import NamedTuple

from rules.cards import Cards, parse_cards
from tui.widgets.canvas import Canvas
from tui.widgets.cards import SIZES, CardSize, draw_back, draw_card
from tui.widgets.line import Line, card_name, chip, inked
from tui.widgets.panel import Panel
from tui.widgets.sizes import FINGER

# Rows beside a card: one above to lift it into, one below for the cursor.
_MARGIN = 2
_CHIP = 4


class HandValue(NamedTuple):
    cards: Cards = ()
    cursor: int | None = None
    picked: frozenset[int] = frozenset()
    new: int | None = None
    # Draw this many backs in place of cards.
    backs: int = 0
    countable: bool = False
    # While they are being dealt, how many have arrived.
    dealt: int | None = None


# For screens that have no hand of their own to show.
ORNAMENT = HandValue(parse_cards("9S 4H 5D KC QH"))


class _Fan(NamedTuple):
    size: CardSize
    a_row: int
    step: int


def _fan(count: int, columns: int, rows: int, least_step: int) -> _Fan | None:
    """The largest cards that are still easy to read; None if no cards fit at all."""
    options = []
    for size in SIZES:
        for lines in range(1, rows // (size.height + _MARGIN) + 1):
            a_row = ceil(count / lines)
            step = min(size.width + 1, (columns - 1 - size.width) // max(1, a_row - 1))
            if step >= max(least_step, 3 if size.height < 5 else 4 if size.height < 9 else size.width * 2 // 3):
                options.append(_Fan(size, a_row, step))
    # Overlapping hides pips, so whole cards come first, even if they are smaller.
    whole = [fan for fan in options if fan.step >= fan.size.width and fan.size.height >= 5]
    return next(iter(whole + options), None)


def _as_a_target(value: HandValue, index: int) -> tuple[str, Line]:
    state = ", new" * (index == value.new) + ", picked" * (index in value.picked)
    return f"pick({index})" * (value.cursor is not None), chip(value.cards[index]) + inked(state)


class Hand(Panel[HandValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: HandValue) -> None:
        count = len(value.cards) or value.backs
        if not count:
            canvas.centre(canvas.height // 2, inked("no cards in hand", "dim"))
            return
        fan = _fan(
            count,
            canvas.width - 2,
            canvas.height,
            FINGER.width * (value.countable or (canvas.touch and value.cursor is not None)),
        )
        if fan is None:
            cls._draw_chips(canvas, value)
            return
        (columns, rows), a_row, step = fan
        lines = ceil(count / a_row)
        blacks = sum(not card.red for card in value.cards)
        # A gap parts the blacks from the reds.
        gap = int(lines == 1 and 0 < blacks < count)
        left = (canvas.width - (a_row - 1) * step - columns - gap) // 2
        top = max(0, (canvas.height - lines * (rows + _MARGIN)) // 2)
        for index in range(count if value.dealt is None else min(count, value.dealt)):
            line, place = divmod(index, a_row)
            x, y = left + place * step + gap * (index >= blacks), top + line * (rows + _MARGIN) + 1
            if not value.cards:
                draw_back(canvas, x, y, fan.size)
                continue
            lifted = index in value.picked
            shown = columns if place == a_row - 1 or index == count - 1 else min(step, columns)
            draw_card(canvas, x, y - lifted, fan.size, value.cards[index], countable=value.countable, shown=shown)
            canvas.spot(x, y - 1, shown, rows + _MARGIN, *_as_a_target(value, index))
            if index == value.new:
                canvas.put(x + (shown - 3) // 2, y + rows - 1 if lifted else y - 1, "new", "accent")
            if index == value.cursor:
                canvas.put(x, y + rows, "▲".center(shown, "━"), "accent")

    @staticmethod
    def _draw_chips(canvas: Canvas, value: HandValue) -> None:
        span = FINGER.width if canvas.touch else _CHIP
        a_row = max(1, canvas.width // span)
        pitch = max(1, min(FINGER.height * canvas.touch, canvas.height // ceil((len(value.cards) or 1) / a_row)))
        # More rows than fit scroll with the cursor.
        first = max(0, (value.cursor or 0) // a_row - canvas.height + 1)
        for index, card in list(enumerate(value.cards))[first * a_row : (first + canvas.height) * a_row]:
            x, y = index % a_row * span, (index // a_row - first) * pitch
            ink = f"{'red' if card.red else 'black'}-{'picked' if index in value.picked else 'name'}"
            if pitch == FINGER.height:
                canvas.frame(x, y, *FINGER, "chosen" if index in value.picked else ink.partition("-")[0])
                canvas.put(x + 1, y, "new" * (index == value.new), "accent")
            else:
                canvas.put(x, y, "▸" if index == value.cursor else "+" if index == value.new else " ", "accent")
            canvas.put(x + 1, y + (pitch - 1) // 2, card_name(card), ink)
            canvas.spot(x, y, span, pitch, *_as_a_target(value, index))
        if not value.cards:
            canvas.centre(canvas.height // 2, inked(f"{value.backs} cards", "dim"))
