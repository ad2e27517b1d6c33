"""The cards in the middle of the table."""

from typing import NamedTuple

from rules.cards import Card, Cards
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_back, draw_card, largest
from tui.widgets.letters import draw_large, largest_rows
from tui.widgets.line import Line, chip, chips, fit, inked, width, wrap
from tui.widgets.panel import Panel


class TurnedValue(NamedTuple):
    card: Card | None
    # Whether the call was right; None before the first.
    right: bool | None
    captions: tuple[Line, ...]
    # After a miss, how far the card is shaken from its place.
    shake: int = 0


class Turned(Panel[TurnedValue]):
    """The latest card. Where its captions do not fit below it, they go beside it."""

    @classmethod
    def draw(cls, canvas: Canvas, value: TurnedValue) -> None:
        canvas.describe(chip(value.card) if value.card else (), *value.captions)
        below = [row for caption in value.captions for row in wrap(caption, canvas.width - 2)]
        beside = canvas.height - len(below) < 5 and canvas.width >= 24
        size = largest(canvas.width - 16 if beside else canvas.width - 6, canvas.height - len(below) * (not beside))
        x = 3 if beside else (canvas.width - size.width) // 2
        y = max(0, (canvas.height - size.height - len(below) * (not beside)) // 2)
        if value.card:
            draw_card(canvas, x + value.shake, y, size, value.card)
        else:
            draw_back(canvas, x, y, size)
        if value.right is not None:
            mark = ("✓", "good") if value.right else ("✗", "warn")
            for row in range(y + 1, y + size.height - 1, 2):
                for column in (x - 2, *([] if beside else [x + size.width + 1])):
                    canvas.put(column, row, *mark)
        left = x + size.width + 2
        rows = [row for caption in value.captions for row in wrap(caption, canvas.width - left)] if beside else below
        rows = rows[: canvas.height] if beside else rows
        for row, line in enumerate(rows, (canvas.height - len(rows)) // 2 if beside else y + size.height):
            if beside:
                canvas.write(left, row, line)
            else:
                canvas.centre(row, line)


class Miss(NamedTuple):
    name: str
    # Such as `5 sips`.
    cost: str


class StackValue(NamedTuple):
    cards: Cards
    inherited: int
    giver: str
    owner: str
    # For a moment after a miss, the stack's place shows who paid what, for each miss in a row.
    misses: tuple[Miss, ...] = ()


class Stack(Panel[StackValue]):
    @classmethod
    def draw(cls, canvas: Canvas, value: StackValue) -> None:
        if value.misses:
            cls._draw_misses(canvas, value.misses)
            return
        canvas.describe(inked("The stack:"), chips(value.cards, ", ") or inked("empty"))
        size = largest(canvas.width // 5, canvas.height - 1)
        if not value.cards:
            canvas.centre(canvas.height // 2, inked("the stack is empty", "dim"))
            return
        # Of a very tall stack, the newest cards show.
        room, top = canvas.width - 3 - size.width, (canvas.height - size.height - 1) // 2
        hidden = max(0, len(value.cards) - 1 - room // 3)
        cards, inherited = value.cards[hidden:], max(0, value.inherited - hidden)
        step = min(size.width + 1, room // max(1, len(cards) - 1))
        gap = int(0 < inherited < len(cards))
        span = (len(cards) - 1) * step + size.width + gap
        left, y = (canvas.width - span) // 2, top + size.height
        for index, card in enumerate(cards):
            draw_card(canvas, left + index * step + gap * (index >= inherited), top, size, card)
        own = len(value.cards) - value.inherited
        split = inherited * step if own else span + 1
        if inherited:
            label = inked(f" {value.inherited} from {value.giver} ", "warn")
            cls._brace(canvas, left, split - 1, y, label if own else fit(label, canvas.width), bool(own))
        if own:
            cls._brace(canvas, left + split + gap, span - split - gap, y, inked(f" {value.owner} ", "accent"), True)

    @staticmethod
    def _brace(canvas: Canvas, x: int, span: int, y: int, label: Line, confined: bool) -> None:
        label = fit(label, span + 2) if confined else label
        canvas.put(x, y, "─" * span, "dim")
        canvas.write(max(0, min(x + (span - width(label) + 1) // 2, canvas.width - width(label))), y, label)

    @staticmethod
    def _draw_misses(canvas: Canvas, misses: tuple[Miss, ...]) -> None:
        """The latest is large if it can be, and never without its name."""
        name, cost = misses[-1]
        lines = [
            fit(inked(f" {each.name} takes {each.cost} ", "chosen"), canvas.width) for each in misses[-canvas.height :]
        ]
        room = canvas.height - len(lines)
        grand = largest_rows(f"{name}: {cost}", canvas.width - 2, room, canvas.blocks)
        top = (room - len(grand)) // 2
        if grand:
            draw_large(canvas, 0, top, canvas.width, len(grand), f"{name}: {cost}", "warn")
        for row, line in enumerate(lines, top + len(grand)):
            canvas.centre(row, line)
