"""Drawing one card, at any size."""

from functools import lru_cache
from math import hypot

from textual.geometry import Region, Size

from rules.cards import Card
from tui.widgets.canvas import Canvas
from tui.widgets.glyphs import SUIT_SIGNS, card_colour, card_name
from tui.widgets.letters import half_blocks, large_letters, largest_letters
from tui.words.spoken import rank_letter

# Largest first.
CARD_SIZES = tuple(
    Size(*size) for size in ((35, 25), (29, 21), (23, 17), (19, 13), (15, 11), (11, 9), (9, 7), (7, 5), (5, 3))
)
_COURT_RANKS = ("J", "Q", "K")
_PIPS_IN_A_ROW = 5

# For each value: the rows, of five, that have a pip on both sides; and those with one in the middle.
_PIP_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    1: ((), (2,)),
    2: ((), (0, 4)),
    3: ((), (0, 2, 4)),
    4: ((0, 4), ()),
    5: ((0, 4), (2,)),
    6: ((0, 2, 4), ()),
    7: ((0, 2, 4), (1,)),
    8: ((0, 2, 4), (1, 3)),
    9: ((0, 1, 3, 4), (2,)),
    10: ((0, 1, 3, 4), (1, 3)),
}
# Below this many dots across, the signs of the large letters are clearer.
_LEAST_DOTS = 9


def largest_card(columns: int, rows: int) -> Size:
    """The largest size that fits, or else the smallest."""
    return next((size for size in CARD_SIZES if size.width <= columns and size.height <= rows), CARD_SIZES[-1])


def draw_card(canvas: Canvas, box: Region, card: Card, *, countable: bool = False, uncovered: int = 0) -> None:
    """With `countable`, it has a pip for each point, and an ace or a court card gives its value as a numeral.

    `uncovered` is how many of its columns the next card leaves in view.
    """
    colour = card_colour(card)
    canvas.frame(box, colour, heavy=not card.red)
    if box.height < 5:
        canvas.put(box.x + 1, box.y, rank_letter(card, canvas.look.reader), f"{colour}-name")
        canvas.put(box.x + box.width // 2, box.y + box.height // 2, SUIT_SIGNS[card.suit], colour)
        return
    name = card_name(card, canvas.look)
    canvas.put(box.x + 1, box.y, name, f"{colour}-name")
    if countable and card.rank != str(card.value):
        canvas.put(box.x + 1, box.bottom - 1, f"={card.value}", f"{colour}-name")
    else:
        canvas.put(box.right - 1 - len(name), box.bottom - 1, name, f"{colour}-name")
    rank_height = _large_rank_height(canvas, box)
    if countable and 0 < uncovered < box.width:
        _draw_rows(canvas, box, card, _pips_at_the_edge(card, uncovered)[: box.height - 2])
    elif rank_height:
        _draw_large_face(canvas, box, card, rank_height, countable=countable)
    elif box.height < 7:
        rows = _pips_to_count(card, gap="") if countable else ("", f"  {SUIT_SIGNS[card.suit]}")
        _draw_rows(canvas, box, card, rows)
    elif card.rank in _COURT_RANKS and not countable:
        _draw_court_face(canvas, box, card)
    else:
        _draw_pips(canvas, box, card)


def draw_back(canvas: Canvas, box: Region) -> None:
    canvas.frame(box, "back")
    for y in range(box.y + 1, box.bottom - 1):
        canvas.put(box.x + 1, y, "░" * (box.width - 2), "back")


def draw_empty_place(canvas: Canvas, box: Region) -> None:
    canvas.frame(box, "dim")


def _draw_rows(canvas: Canvas, box: Region, card: Card, rows: tuple[str, ...]) -> None:
    for y, row in enumerate(rows, box.y + 1):
        canvas.put(box.x + 1, y, row, card_colour(card))


def _pips_at_the_edge(card: Card, uncovered: int) -> tuple[str, ...]:
    """All of a card's pips, in the columns that the next card leaves in view."""
    per_row = min(_PIPS_IN_A_ROW, uncovered - 1)
    return tuple(SUIT_SIGNS[card.suit] * min(per_row, card.value - done) for done in range(0, card.value, per_row))


def _pips_to_count(card: Card, *, gap: str) -> tuple[str, str]:
    """Two rows: its pips in fives."""
    sign = SUIT_SIGNS[card.suit]
    return gap.join(sign * min(card.value, _PIPS_IN_A_ROW)), gap.join(sign * (card.value - _PIPS_IN_A_ROW))


def _large_rank_height(canvas: Canvas, box: Region) -> int:
    """Every rank is drawn to the size at which the widest fits. 0 if the card is too small for that."""
    if box.height < 9:
        return 0
    room = box.height // 2 if canvas.has_blocks else box.height // 2 + 1
    return len(largest_letters("10", Size(box.width - 4, room), blocks=canvas.has_blocks))


def _draw_large_face(canvas: Canvas, box: Region, card: Card, rank_height: int, *, countable: bool) -> None:
    """A large rank at the top left, and at the bottom right a large suit or the pips to count."""
    colour = card_colour(card)
    sign = SUIT_SIGNS[card.suit]
    rank = largest_letters(
        str(card.value) if countable else rank_letter(card, canvas.look.reader),
        Size(box.width - 4, rank_height),
        blocks=canvas.has_blocks,
    )
    for y, row in enumerate(rank, box.y + 1):
        canvas.put(box.x + 2, y, row, colour)

    room = Size(box.width - 4, box.height - 2 - rank_height)
    suit: tuple[str, ...] = ()
    if not countable:
        suit = large_suit(sign, room) if canvas.has_blocks else largest_letters(sign, room, blocks=False)
    if suit:
        rows = suit
    elif card.rank in _COURT_RANKS and not countable:
        rows = ("", sign)
    else:
        rows = _pips_to_count(card, gap=" ")
    margin = 2 if suit or box.width > 11 else 1
    for y, row in enumerate(rows, box.bottom - 1 - len(rows)):
        canvas.put(box.right - margin - len(row), y, row, colour)


def _draw_court_face(canvas: Canvas, box: Region, card: Card) -> None:
    sign = SUIT_SIGNS[card.suit]
    x = box.x + box.width // 2
    y = box.y + box.height // 2
    label = f"{sign} {rank_letter(card, canvas.look.reader)} {sign}"
    canvas.put(x - len(label) // 2, y, label, card_colour(card))
    canvas.put(x, y - 2, sign, card_colour(card))
    canvas.put(x, y + 2, sign, card_colour(card))


def _draw_pips(canvas: Canvas, box: Region, card: Card) -> None:
    """The pips, where a printed card has them."""
    side_rows, middle_rows = _PIP_ROWS[card.value]
    places = [(side, row) for row in side_rows for side in (-1, 1)] + [(0, row) for row in middle_rows]
    for side, row in places:
        x = box.x + box.width // 2 + side * ((box.width - 1) // 4)
        y = box.y + box.height // 2 + int((row - 2) * (box.height - 3) / 4)
        canvas.put(x, y, SUIT_SIGNS[card.suit], card_colour(card))


def _heart(x: float, y: float) -> bool:
    in_a_lobe = hypot(x - 0.48, y + 0.42) <= 0.54
    in_the_point = y > -0.2 and x <= (1.05 - y) * 0.8
    return in_a_lobe or in_the_point


def _diamond(x: float, y: float) -> bool:
    return x / 0.85 + abs(y) <= 1.05


def _stem(x: float, y: float) -> bool:
    return y > 0.2 and x <= 0.12 + max(0.0, y - 0.65) * 1.3


def _spade(x: float, y: float) -> bool:
    return _heart(x, -(y + 0.18) / 0.8) or _stem(x, y)


def _club(x: float, y: float) -> bool:
    in_a_leaf = hypot(x, y + 0.55) <= 0.44 or hypot(x - 0.56, y - 0.17) <= 0.43
    between_the_leaves = x < 0.15 and abs(y) < 0.4
    return in_a_leaf or between_the_leaves or _stem(x, y)


_SHAPES = {"♥": _heart, "♦": _diamond, "♠": _spade, "♣": _club}


@lru_cache(maxsize=64)
def large_suit(sign: str, room: Size) -> tuple[str, ...]:
    """The rows of the largest sign that fits; none if none does."""
    dots = min(room.width, 2 * room.height)
    if dots % 2 == 0:
        # An odd number gives it a middle.
        dots -= 1
    if dots < _LEAST_DOTS:
        return large_letters(sign) if room.height >= 3 and room.width >= 5 else ()
    steps = [(2 * index + 1) / dots - 1 for index in range(dots)]
    return half_blocks([[_SHAPES[sign](abs(x), y) for x in steps] for y in steps])
