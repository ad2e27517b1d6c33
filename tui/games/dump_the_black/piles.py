"""The draw pile and the discards; and how near the player is to winning."""

from typing import NamedTuple

from textual.geometry import Offset, Region

from rules.cards import Card
from tui.widgets.canvas import Canvas
from tui.widgets.cards import CardSize, draw_back, draw_card, draw_space, largest
from tui.widgets.letters import draw_large, shortened
from tui.widgets.line import Line, chip, fit, inked, join, width
from tui.widgets.panel import Panel
from tui.widgets.spotlight import draw_confetti


class PilesValue(NamedTuple):
    draw_pile: int
    top: Card | None
    taken: bool = False
    countable: bool = False
    # How far the stars for a good sum have spread, and the confetti for a win has fallen.
    sparkle: float | None = None
    confetti: float | None = None


def _boxes(columns: int, rows: int) -> tuple[Region, Region]:
    size = largest(min((columns - 2) // 2, max(9, (columns - 2) * 3 // 7)), rows - 1)
    pitch = max(size.width + size.width // 6, 8) + 1
    draw = Region(columns // 2 - pitch + (pitch - size.width + 1) // 2, max(0, (rows - size.height - 1) // 2), *size)
    return draw, draw.translate((pitch, 0))


class Piles(Panel[PilesValue]):
    def centres(self) -> list[Offset]:
        return [self.region.offset + Offset(*map(int, box.center)) for box in _boxes(*self.outer_size)]

    @classmethod
    def draw(cls, canvas: Canvas, value: PilesValue) -> None:
        draw, discard = _boxes(canvas.width, canvas.height)
        size = CardSize(*draw.size)
        if value.confetti is not None:
            draw_confetti(canvas, value.confetti)
        if value.sparkle is not None:
            reach = discard.grow((0, 1 + round(value.sparkle * 5), 0, 1 + round(value.sparkle * 5)))
            for y in reach.line_range:
                for x in (reach.x + y % 2, reach.right - 1 - y % 2):
                    if 0 <= x < canvas.width:
                        canvas.put(x, y, "★", "accent")
        (draw_back if value.draw_pile else draw_space)(canvas, draw.x, draw.y, size)
        if value.top:
            draw_card(canvas, discard.x, discard.y, size, value.top, countable=value.countable)
        else:
            draw_space(canvas, discard.x, discard.y, size)
        labels = (
            inked(f"draw {value.draw_pile}", "dim"),
            inked(" taken ", "chosen") if value.taken else inked("discard", "dim"),
        )
        top = chip(value.top) + inked(", taken" * value.taken) if value.top else inked("empty")
        names = (inked(f"draw pile, {value.draw_pile} cards"), inked("discards: ") + top)
        for box, action, label, name in zip((draw, discard), ("play('draw')", "take"), labels, names, strict=True):
            canvas.write(box.x + (box.width - width(label) + 1) // 2, box.bottom, label)
            canvas.spot(*box, action, name)


class Standing(NamedTuple):
    name: str
    lit: bool
    # Round wins, as a bare figure and in full.
    figure: str
    score: Line
    # None while the hand is hidden.
    blacks: int | None
    reds: int
    goal: int


class OwnPlace(Panel[Standing]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Standing) -> None:
        if value.blacks is not None:
            canvas.describe(
                inked(f"{value.name} {value.figure}: {value.blacks} black, {value.reds} of {value.goal} red")
            )
        if canvas.height >= 3 and canvas.blocks:
            cls._draw_large(canvas, value)
            return
        roomy = canvas.width >= 72
        facts: Line = ()
        if value.blacks is not None:
            held = min(value.reds, value.goal)
            blacks = (
                inked(" ♠ ", "black")
                + inked(f" {value.blacks}", "strong")
                + inked(" black to dump" if roomy else " to go")
            )
            reds = inked("♥" * held + "·" * (value.goal - held), "red")
            reds += inked(
                f" {value.reds}{' of ' if roomy else '/'}{value.goal}", "good" if held == value.goal else "strong"
            )
            facts = join(
                inked("   " if roomy else " "), (blacks if value.blacks else inked("✓ no black", "good"), reds)
            )
        score = value.score if roomy else inked(value.figure, "accent") if value.figure else ()
        name = inked(f"▸{value.name} ", "chosen") if value.lit else inked(f" {value.name} ", "strong")
        name = fit(name, canvas.width - width(facts) - width(score) - 3)
        canvas.centre(
            canvas.height // 2, join(inked("    " if roomy else " "), (join(inked(" "), (name, score)), facts))
        )

    @staticmethod
    def _draw_large(canvas: Canvas, value: Standing) -> None:
        third, rows = canvas.width // 3, canvas.height
        name = f"{shortened(value.name, third - 22)} {value.figure}".strip()
        draw_large(canvas, 0, 0, third, rows, name, "accent" if value.lit else "strong")
        if value.blacks is not None:
            blacks = f"♠ {value.blacks} to go" if value.blacks else "no black"
            draw_large(canvas, third, 0, third, rows, blacks, "strong" if value.blacks else "good")
            enough = value.reds >= value.goal
            draw_large(
                canvas, 2 * third, 0, third, rows, f"♥ {value.reds} of {value.goal}", "good" if enough else "strong"
            )
