"""Choices as tiles, such as the lobby's games: side by side, or in a narrow window one above another."""

from textual.geometry import Region, Size

from tui.values import Choice, Choices
from tui.widgets.canvas import Canvas
from tui.widgets.card_faces import draw_card, largest_card
from tui.widgets.letters import draw_large, largest_letters
from tui.widgets.line import Line, styled, wrap
from tui.widgets.panel import Panel
from tui.words.phrases import dim

_LEAST_WIDTH = 30
_LEAST_HEIGHT_WITH_CARDS = 10


def _boxes(canvas: Canvas, value: Choices) -> list[Region]:
    count = len(value.choices)
    step = (canvas.width - 1) // count
    if step >= _LEAST_WIDTH:
        return [Region(1 + index * step, 0, step - 1, canvas.height) for index in range(count)]
    # One above another, the current tile takes what the others leave.
    has_room_for_all = canvas.height >= _LEAST_HEIGHT_WITH_CARDS * count
    other_height = canvas.height // count if has_room_for_all else 1
    boxes = []
    y = 0
    for index in range(count):
        height = canvas.height - other_height * (count - 1) if index == value.current else other_height
        boxes.append(Region(0, y, canvas.width, height))
        y += height
    return boxes


def _draw_tile(canvas: Canvas, box: Region, value: Choices, index: int) -> None:
    choice = value.choices[index]
    is_current = index == value.current
    has_cursor = is_current and value.active
    title = canvas.string(choice.label)
    inside = box.shrink((1, 2, 1, 2))
    canvas.frame(box, "accent" if has_cursor else "dim", heavy=is_current)
    canvas.put(inside.x, box.y, f" {title} ", "chosen" if has_cursor else "strong")

    detail = canvas.line(choice.detail if is_current else dim(choice.detail))
    words = [*wrap(detail, inside.width), canvas.line(dim(choice.note))]
    if inside.height < len(words) + 4:
        for y, line in enumerate(words[: inside.height] if inside.height > 1 else words[-1:], inside.y):
            canvas.write(inside.x, y, line)
        return

    # Every title is drawn to the size at which the longest fits.
    longest = max((canvas.string(each.label) for each in value.choices), key=len)
    title_room = Size(inside.width + 2, inside.height - len(words) - 8)
    title_height = len(largest_letters(longest, title_room, blocks=canvas.has_blocks))
    if title_height:
        title_box = Region(inside.x - 1, inside.y + 1, title_room.width, title_height)
        draw_large(canvas, title_box, title, "accent" if is_current else "dim")
        inside = inside.shrink((title_height + 1, 0, 0, 0))
    _draw_cards_over_words(canvas, inside, choice, words)


def _draw_cards_over_words(canvas: Canvas, box: Region, choice: Choice, words: list[Line]) -> None:
    room = box.height - len(words)
    size = largest_card(box.width // max(1, len(choice.cards)) - 1, room - 1 if room > 7 else room)
    left = box.x + (box.width + 1 - len(choice.cards) * (size.width + 1)) // 2
    top = box.y + (room - size.height) // 2
    for index, card in enumerate(choice.cards):
        draw_card(canvas, Region(left + index * (size.width + 1), top, *size), card)
    for y, line in enumerate(words, box.y + room):
        canvas.centre(y, line, left=box.x, room=box.width)


class Tiles(Panel[Choices]):
    @classmethod
    def draw(cls, canvas: Canvas, value: Choices) -> None:
        for index, box in enumerate(_boxes(canvas, value)):
            choice = value.choices[index]
            if box.height > 1:
                _draw_tile(canvas, box, value, index)
            else:
                canvas.write(1, box.y, styled("› ", "accent") + canvas.line(choice.label))
            canvas.add_target(box, choice.action)
