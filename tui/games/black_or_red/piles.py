"""The cards in the middle of the table."""

from typing import NamedTuple

from rules.cards import Card, Cards
from tui.widgets.canvas import Canvas
from tui.widgets.cards import CardSize, draw_back, draw_card, largest
from tui.widgets.letters import LETTER_ROWS, draw_letters
from tui.widgets.line import Line, fit, inked, width, wrap
from tui.widgets.panel import Panel


class TurnedValue(NamedTuple):
    card: Card | None
    captions: tuple[Line, ...]
    # While the card turns over, how much of its back still shows.
    turning: float = 0.0


class Turned(Panel[TurnedValue]):
    """Black or Red's latest card."""

    @classmethod
    def draw(cls, canvas: Canvas, value: TurnedValue) -> None:
        size = largest(canvas.width, canvas.height - len(value.captions))
        y = (canvas.height - size.height - len(value.captions)) // 2
        if value.turning:
            size = CardSize(max(3, int(size.width * value.turning) | 1), size.height)
        x = (canvas.width - size.width) // 2
        if value.card and not value.turning:
            draw_card(canvas, x, y, size, value.card)
        else:
            draw_back(canvas, x, y, size)
        for row, caption in enumerate(value.captions, y + size.height):
            canvas.centre(row, caption)


class StackValue(NamedTuple):
    cards: Cards
    inherited: int
    giver: str
    owner: str
    # After a miss the stack is gone, and its place shows the cost: in words, and in large letters.
    penalty: tuple[str, str] | None = None


class Stack(Panel[StackValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: StackValue) -> None:
        if value.penalty:
            cls._draw_penalty(canvas, *value.penalty)
            return
        size = largest(canvas.width // 6, canvas.height - 1)
        if not value.cards:
            canvas.centre(size.height // 2, inked("the stack is empty", "dim"))
            return
        # Of a very tall stack, the newest cards show.
        room = canvas.width - 3 - size.width
        hidden = max(0, len(value.cards) - 1 - room // 3)
        cards, inherited = value.cards[hidden:], max(0, value.inherited - hidden)
        step = min(size.width + 1, room // max(1, len(cards) - 1))
        gap = int(0 < inherited < len(cards))
        span = (len(cards) - 1) * step + size.width + gap
        left = (canvas.width - span) // 2
        for index, card in enumerate(cards):
            draw_card(canvas, left + index * step + gap * (index >= inherited), 0, size, card)
        own = len(value.cards) - value.inherited
        split = inherited * step if own else span + 1
        if inherited:
            cls._brace(canvas, left, split - 1, size.height, inked(f" {value.inherited} from {value.giver} ", "warn"))
        if own:
            cls._brace(canvas, left + split + gap, span - split - gap, size.height, inked(f" {value.owner} ", "accent"))

    @staticmethod
    def _brace(canvas: Canvas, x: int, span: int, y: int, label: Line) -> None:
        label = fit(label, span + 2)
        canvas.put(x, y, "─" * span, "dim")
        canvas.write(max(0, x + (span - width(label) + 1) // 2), y, label)

    @staticmethod
    def _draw_penalty(canvas: Canvas, words: str, large: str) -> None:
        roomy = canvas.height > LETTER_ROWS
        top = (canvas.height - (LETTER_ROWS + 1 if roomy else 2)) // 2
        for row, line in enumerate(wrap(inked(f" {words} ", "chosen"), canvas.width), top):
            canvas.centre(row, line)
        if roomy:
            draw_letters(canvas, top + 1, large, "accent")
