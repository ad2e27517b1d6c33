"""A hand of cards. One that is too wide overlaps like a fan, then wraps, and at last shrinks to names."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from rules.messages import msg, msg_in, plural
from tui.values import Cards
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import CARD_SIZES, draw_back, draw_card
from tui.widgets.glyphs import SUIT_SIGNS, card_colour, card_name
from tui.widgets.panel import Panel
from tui.words.phrases import dim

# Rows beside a card: one above to lift it into, one below for the cursor.
_MARGIN = 2
_NAME_WIDTH = 4
# With its value, and ten pips.
_COUNTED_NAME_WIDTH = 16
# Less of a card than this would hide its pips.
_COUNTABLE_STEP = 5
_NEW = msg_in("card", "new")


class _Fan(NamedTuple):
    size: Size
    per_row: int
    # From one card's left edge to the next one's.
    step: int


def _least_readable_step(size: Size) -> int:
    if size.height < 5:
        return 3
    if size.height < 9:
        return 4
    return size.width * 2 // 3


def _best_fan(count: int, room: Size, least_step: int) -> _Fan | None:
    """The largest cards that are still easy to read; None if no cards fit at all."""
    fans = []
    # The smallest cards have no room for pips.
    for size in CARD_SIZES[:-1] if least_step else CARD_SIZES:
        for rows in range(1, room.height // (size.height + _MARGIN) + 1):
            per_row = ceil(count / rows)
            step = min(size.width + 1, (room.width - 1 - size.width) // max(1, per_row - 1))
            if step >= max(least_step, _least_readable_step(size)):
                fans.append(_Fan(size, per_row, step))
    # Overlapping hides pips, so whole cards come first, even if they are smaller.
    whole = [fan for fan in fans if fan.step >= fan.size.width and fan.size.height >= 5]
    return next(iter(whole + fans), None)


def _add_target(canvas: Canvas, region: Region, hand: Cards, index: int) -> None:
    if hand.action:
        canvas.add_target(region, f"{hand.action}({index})")


def _lifted(canvas: Canvas, hand: Cards) -> tuple[int, ...]:
    """The cards that are picked; or in a winning hand, the crest of a wave that passes over it twice."""
    wave = canvas.progress("win")
    if hand.celebrating and wave:
        return (int(wave * 2 * len(hand.cards)) % len(hand.cards),)
    return hand.picked


def _draw_fan(canvas: Canvas, hand: Cards, fan: _Fan) -> None:
    count = len(hand.cards) or hand.face_down
    size = fan.size
    rows = ceil(count / fan.per_row)
    blacks = sum(not card.red for card in hand.cards)
    # A gap parts the blacks from the reds.
    gap = 1 if rows == 1 and 0 < blacks < count else 0
    left = (canvas.width - (fan.per_row - 1) * fan.step - size.width - gap) // 2
    top = max(0, (canvas.height - rows * (size.height + _MARGIN)) // 2)
    dealing = canvas.progress("deal")
    arrived = count if dealing is None else int(dealing * count)
    lifted = _lifted(canvas, hand)

    for index in range(arrived):
        row, column = divmod(index, fan.per_row)
        x = left + column * fan.step + (gap if index >= blacks else 0)
        y = top + row * (size.height + _MARGIN) + 1
        if not hand.cards:
            draw_back(canvas, Region(x, y, *size))
            continue
        ends_its_row = column == fan.per_row - 1 or index == count - 1
        uncovered = size.width if ends_its_row else min(fan.step, size.width)
        box = Region(x, y - 1 if index in lifted else y, *size)
        draw_card(canvas, box, hand.cards[index], countable=hand.countable, uncovered=uncovered)
        _add_target(canvas, Region(x, y - 1, uncovered, size.height + _MARGIN), hand, index)
        if index == hand.new and index not in hand.pointed:
            label = canvas.string(_NEW)
            free_row = box.bottom if index in lifted else y - 1
            canvas.put(x + (uncovered - len(label)) // 2, free_row, label, "accent")
        if index in hand.pointed:
            canvas.put(x + uncovered // 2, y - 1, "↓", "chosen")
        if index == hand.cursor:
            canvas.put(x, y + size.height, "▲".center(uncovered, "━"), "accent")


def _draw_names(canvas: Canvas, hand: Cards) -> None:
    """Only each card's name, in rows that scroll with the cursor."""
    if not hand.cards:
        canvas.centre(canvas.height // 2, canvas.line(dim(plural("{count} card", "{count} cards", hand.face_down))))
        return
    name_width = _COUNTED_NAME_WIDTH if hand.countable else _NAME_WIDTH
    per_row = max(1, canvas.width // name_width)
    first_row = max(0, (hand.cursor or 0) // per_row - canvas.height + 1)
    end = min(len(hand.cards), (first_row + canvas.height) * per_row)
    for index in range(first_row * per_row, end):
        row, column = divmod(index, per_row)
        box = Region(column * name_width, row - first_row, name_width, 1)
        _draw_name(canvas, box, hand, index)
        _add_target(canvas, box, hand, index)


def _draw_name(canvas: Canvas, box: Region, hand: Cards, index: int) -> None:
    card = hand.cards[index]
    colour = card_colour(card)
    is_picked = index in hand.picked
    if index == hand.cursor:
        canvas.put(box.x, box.y, "▸", "accent")
    elif index in hand.pointed:
        canvas.put(box.x, box.y, "→", "chosen")
    else:
        canvas.put(box.x, box.y, "+" if index == hand.new else " ", "accent")
    style = f"{colour}-picked" if is_picked else f"{colour}-name"
    name = f"{card.value:>2} {SUIT_SIGNS[card.suit] * card.value}" if hand.countable else card_name(card, canvas.look)
    canvas.put(box.x + 1, box.y, name, style)


class Hand(Panel[Cards]):
    EFFECTS = ("deal", "win")

    @classmethod
    def draw(cls, canvas: Canvas, value: Cards) -> None:
        count = len(value.cards) or value.face_down
        if not count:
            canvas.centre(canvas.height // 2, canvas.line(dim(msg("no cards in hand"))))
            return
        least_step = _COUNTABLE_STEP if value.countable else 0
        fan = _best_fan(count, Size(canvas.width - 2, canvas.height), least_step)
        if fan:
            _draw_fan(canvas, value, fan)
        else:
            _draw_names(canvas, value)
