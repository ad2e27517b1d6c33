"""A sum without words: as cards with signs between them, and as two rows of pips."""

from textual.geometry import Region

from tui.values import Cards
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_card, draw_empty_place, largest_card
from tui.widgets.glyphs import SUIT_SIGNS, card_colour
from tui.widgets.letters import draw_large
from tui.widgets.panel import Panel
from tui.widgets.spotlight import draw_confetti
from tui.widgets.turned import shake


class Sum(Panel[Cards]):
    """The blacks, an equals sign, and the reds with any places that are still to fill."""

    EFFECTS = ("solved", "wrong")

    @classmethod
    def draw(cls, canvas: Canvas, value: Cards) -> None:
        if value.celebrating:
            draw_confetti(canvas)
        count = len(value.cards) + value.empty_places
        blacks = sum(not card.red for card in value.cards)
        sign_width = 1 if canvas.width < 60 else 7
        size = largest_card((canvas.width - 2) // count - sign_width, canvas.height)
        spare = canvas.width - 2 - count * size.width
        gap = max(1, min(size.width - 2, spare // (count - 1)))
        left = (canvas.width - count * size.width - (count - 1) * gap) // 2 + shake(canvas, "wrong")
        top = (canvas.height - size.height) // 2
        margin = 1 if gap > 2 else 0

        for index in range(count):
            box = Region(left + index * (size.width + gap), top, *size)
            if index > 0:
                sign = "=" if index == blacks else "+"
                sign_box = Region(box.x - gap + margin, top, gap - 2 * margin, size.height)
                if sign == "=" and value.right is False:
                    draw_large(canvas, sign_box, "✗", "warn")
                else:
                    draw_large(canvas, sign_box, sign, "strong")
            if index < len(value.cards):
                draw_card(canvas, box, value.cards[index], countable=True)
            else:
                draw_empty_place(canvas, box)
                draw_large(canvas, box.shrink((1, 1, 1, 1)), "?", "accent")


class CountedOut(Panel[Cards]):
    """The blacks and the reds in two rows, pip under pip, so that it can be seen which is longer."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Cards) -> None:
        blacks = _pips(value, red=False)
        reds = _pips(value, red=True)
        longest = max(len(blacks), len(reds))
        step = 2 if 2 * longest + 4 <= canvas.width else 1
        shown = min(longest, canvas.width - 4)
        left = (canvas.width - step * shown - 3) // 2
        for y, pips in enumerate((blacks, reds), (canvas.height - 2) // 2):
            missing = [("○", "accent")] * (len(blacks) - len(pips))
            for index, (sign, style) in enumerate((pips + missing)[:shown]):
                canvas.put(left + index * step, y, sign.ljust(step), style)
            canvas.put(left + step * shown + 1, y, str(len(pips)).rjust(2), "strong")


def _pips(value: Cards, *, red: bool) -> list[tuple[str, str]]:
    """The sign and the style of every pip on the cards of one colour."""
    cards = [card for card in value.cards if card.red == red]
    return [(SUIT_SIGNS[card.suit], card_colour(card)) for card in cards for _ in range(card.value)]
