"""What Sums shows, all of it without words: the stars, the sum in cards, and its two sides in pips."""

from typing import NamedTuple

from rules.cards import Card, Cards
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_card, draw_space, largest
from tui.widgets.letters import draw_large, halves
from tui.widgets.line import SIGNS, Line, chip, inked, join
from tui.widgets.panel import Panel
from tui.widgets.spotlight import draw_confetti

_STAR = halves(
    [[dot == "#" for dot in row] for row in ("   #   ", "  ###  ", "#######", " ##### ", " ## ## ", "#     #")]
)


class Stars(Panel[tuple[int, int]]):
    """How many hands are done, and of how many."""

    @classmethod
    def draw(cls, canvas: Canvas, value: tuple[int, int]) -> None:
        done, count = value
        canvas.describe(inked(f"{done} of {count} stars"))
        grand = canvas.blocks and canvas.height >= len(_STAR) and canvas.width >= 8 * count
        pitch = 8 if grand else 3
        for at in range(count):
            x = (canvas.width - pitch * count) // 2 + at * pitch
            if grand and at < done:
                for y, row in enumerate(_STAR):
                    canvas.put(x, y, row, "accent")
            else:
                canvas.put(x + (pitch - 1) // 2, canvas.height // 2, *(("★", "accent") if at < done else ("○", "dim")))


class SumValue(NamedTuple):
    blacks: Cards
    # None is a place still to fill.
    reds: tuple[Card | None, ...]
    # After a wrong try: how far it is shaken from its place.
    shake: int | None = None
    confetti: float | None = None


class Sum(Panel[SumValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: SumValue) -> None:
        if value.confetti is not None:
            draw_confetti(canvas, value.confetti)
        cards = (*value.blacks, *value.reds)
        signs = ["=" if at == len(value.blacks) else "+" for at in range(1, len(cards))]
        size = largest((canvas.width - 2) // len(cards) - (1 if canvas.width < 60 else 7), canvas.height)
        gap = max(1, min(size.width - 2, (canvas.width - 2 - len(cards) * size.width) // len(signs)))
        left = (canvas.width - len(cards) * size.width - len(signs) * gap) // 2 + (value.shake or 0)
        top, said = (canvas.height - size.height) // 2, list[Line]()
        for at, (card, sign) in enumerate(zip(cards, [*signs, ""], strict=True)):
            x = left + at * (size.width + gap)
            if card:
                draw_card(canvas, x, top, size, card, countable=True)
            else:
                draw_space(canvas, x, top, size)
                draw_large(canvas, x + 1, top + 1, size.width - 2, size.height - 2, "?", "accent")
            if sign:
                margin, wrong = int(gap > 2), sign == "=" and value.shake is not None
                shown = ("✗", "warn") if wrong else (sign, "strong")
                draw_large(canvas, x + size.width + margin, top, gap - 2 * margin, size.height, *shown)
            said += [chip(card) if card else inked("what"), inked(sign)]
        canvas.describe(*said)


class CountedOut(Panel[Cards]):
    """A group's blacks and reds in two rows, pip under pip, so that it can be seen which is longer."""

    @classmethod
    def draw(cls, canvas: Canvas, value: Cards) -> None:
        sides = [[card for card in value if card.red == red] for red in (False, True)]
        totals = [sum(card.value for card in side) for side in sides]
        canvas.describe(
            join(
                inked(", "),
                (inked(f"{total} {colour}") for total, colour in zip(totals, ("black", "red"), strict=True)),
            )
        )
        pitch = 2 if 2 * max(totals) + 4 <= canvas.width else 1
        shown = min(max(totals), canvas.width - 4)
        left, top = (canvas.width - pitch * shown - 3) // 2, (canvas.height - 2) // 2
        for y, (side, total) in enumerate(zip(sides, totals, strict=True), top):
            pips = [(SIGNS[card.suit], "red" if card.red else "black") for card in side for _ in range(card.value)]
            for at, (sign, ink) in enumerate((pips + [("○", "accent")] * (totals[0] - total))[:shown]):
                canvas.put(left + at * pitch, y, sign.ljust(pitch), ink)
            canvas.put(left + pitch * shown + 1, y, str(total).rjust(2), "strong")
