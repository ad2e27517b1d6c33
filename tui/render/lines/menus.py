"""What on a screen is chosen by its number."""

from typing import NamedTuple

from tui.render.lines.describe import choice_line, row_cells, said
from tui.values import Choices, Rows, Values
from tui.words.phrases import Dial
from tui.words.wording import Reader

# Of a long list, so many rows are said at a time.
PAGE_LENGTH = 12


class Item(NamedTuple):
    slot: str
    words: str
    # A row that is only for reading has no action, and no number.
    action: str
    number: int = 0
    # `name` may be typed in place of the number.
    name: str = ""
    is_row: bool = False


def page_of(rows: Rows) -> range:
    first = (rows.cursor or 0) // PAGE_LENGTH * PAGE_LENGTH
    return range(first, min(first + PAGE_LENGTH, rows.total))


def _row(rows: Rows, index: int, reader: Reader) -> str:
    cells = [(said(heading, reader), said(cell, reader)) for heading, cell in row_cells(rows, index)]
    parts = [f"{heading} {cell}".strip() for heading, cell in cells if cell]
    if _has_dial(rows, index) and len(parts) > 1:
        name, value, *rest = parts
        return f"{name}: {value} ({', '.join(rest)})" if rest else f"{name}: {value}"
    return ", ".join(parts)


def _has_dial(rows: Rows, index: int) -> bool:
    return any(isinstance(cell, Dial) for _, cell in row_cells(rows, index))


def _row_action(rows: Rows, index: int) -> str:
    if not rows.action:
        return ""
    return f"step_row({index}, 1)" if _has_dial(rows, index) else f"{rows.action}({index})"


def items(values: Values, reader: Reader) -> list[Item]:
    """They are numbered through the whole screen."""
    found = []
    count = 0
    for slot, value in values.items():
        if isinstance(value, Choices):
            for index, choice in enumerate(value.choices):
                line = choice_line(choice, is_chosen=value.layout == "tiles" and index == value.current)
                name = said(choice.label, reader)
                found.append(Item(slot, said(line, reader), choice.action, number=count + index + 1, name=name))
            count += len(value.choices)
        elif isinstance(value, Rows):
            for index in page_of(value):
                action = _row_action(value, index)
                number = count + index + 1 if action else 0
                found.append(Item(slot, _row(value, index, reader), action, number=number, is_row=True))
            count += value.total if value.action else 0
    return found


def next_page(values: Values) -> str:
    """The action that brings up more of a long list, if there is more."""
    for value in values.values():
        if isinstance(value, Rows) and value.cursor is not None:
            end = page_of(value).stop
            if end < value.total:
                return f"reach_row({end})"
    return ""
