"""A stack of cards, spread out, with a brace under each player's share. For a moment, callouts may take its place."""

from textual.geometry import Region, Size

from rules.messages import msg
from tui.values import Callout, Cards
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_card, largest_card
from tui.widgets.letters import draw_large, largest_letters
from tui.widgets.line import Line, fit, styled, width
from tui.widgets.panel import Panel
from tui.words.phrases import chosen, dim

# The fewest columns of a card that still show its name.
_LEAST_STEP = 3


def _padded(line: Line) -> Line:
    _, style = line[0]
    return styled(" ", style) + line + styled(" ", style)


def _draw_brace(canvas: Canvas, x: int, y: int, length: int, label: Line) -> None:
    canvas.put(x, y, "─" * length, "dim")
    centred = x + (length - width(label) + 1) // 2
    canvas.write(max(0, min(centred, canvas.width - width(label))), y, label)


def _draw_stack(canvas: Canvas, stack: Cards) -> None:
    """It has one group or two. Of a very tall stack, only the newest cards show."""
    size = largest_card(canvas.width // 5, canvas.height - 1)
    room = canvas.width - 3 - size.width
    hidden = max(0, len(stack.cards) - 1 - room // _LEAST_STEP)
    cards = stack.cards[hidden:]
    # The index among `cards` at which the second group begins.
    split = max(0, stack.groups[0].count - hidden) if len(stack.groups) > 1 else 0
    gap = 1 if split else 0
    step = min(size.width + 1, room // max(1, len(cards) - 1))
    length = (len(cards) - 1) * step + size.width + gap
    left = (canvas.width - length) // 2
    top = (canvas.height - size.height - 1) // 2
    for index, card in enumerate(cards):
        x = left + index * step + (gap if index >= split else 0)
        draw_card(canvas, Region(x, top, *size), card)

    y = top + size.height
    last_label = _padded(canvas.line(stack.groups[-1].label))
    if not split:
        _draw_brace(canvas, left, y, length, fit(last_label, canvas.width))
        return
    first_length = split * step - 1
    first_label = _padded(canvas.line(stack.groups[0].label))
    _draw_brace(canvas, left, y, first_length, fit(first_label, first_length + 2))
    last_length = length - split * step - gap
    _draw_brace(canvas, left + split * step + gap, y, last_length, fit(last_label, last_length + 2))


def _draw_callouts(canvas: Canvas, callouts: tuple[Callout, ...]) -> None:
    """Each in a sentence, under the latest one's headline if that can be large."""
    lines = [fit(canvas.line(chosen(callout.sentence)), canvas.width) for callout in callouts[-canvas.height :]]
    room = canvas.height - len(lines)
    headline = canvas.string(callouts[-1].headline)
    height = len(largest_letters(headline, Size(canvas.width - 2, room), blocks=canvas.has_blocks))
    top = (room - height) // 2
    if height:
        draw_large(canvas, Region(0, top, canvas.width, height), headline, "warn")
    for y, line in enumerate(lines, top + height):
        canvas.centre(y, line)


class Stack(Panel[Cards]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Cards) -> None:
        if value.callouts:
            _draw_callouts(canvas, value.callouts)
        elif value.cards:
            _draw_stack(canvas, value)
        else:
            canvas.centre(canvas.height // 2, canvas.line(dim(msg("the stack is empty"))))
