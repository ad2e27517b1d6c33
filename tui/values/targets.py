"""What can be tapped among a screen's values."""

from collections.abc import Iterator

from tui.values import Cards, Choices, Heading, Piles, Rows, Value, Values
from tui.words.phrases import Dial

# An action, and what it is about, such as a card or the first cell of a row. A tap counts only while that is the same.
Tappable = tuple[str, object]


def targets_in(values: Values) -> dict[str, object]:
    return dict(target for value in values.values() if value for target in _targets(value))


def _targets(value: Value) -> Iterator[Tappable]:
    match value:
        case Heading():
            for index, tab in enumerate(value.tabs):
                yield f"{value.tab_action}({index})", tab
        case Cards() if value.action:
            for index, card in enumerate(value.cards):
                yield f"{value.action}({index})", card
        case Piles():
            for pile in value.piles:
                yield pile.action, pile.top
        case Choices():
            for choice in value.choices:
                yield choice.action, choice.label
                if choice.setting:
                    yield choice.setting.action, choice.label
        case Rows():
            yield from _in_rows(value)


def _in_rows(rows: Rows) -> Iterator[Tappable]:
    end = rows.first + len(rows.rows)
    if rows.first > 0:
        yield f"reach_row({rows.first - 1})", None
    if end < rows.total or rows.has_more:
        yield f"reach_row({min(end, rows.total - 1)})", None
    if not rows.action:
        return
    for index, row in enumerate(rows.rows, rows.first):
        yield f"{rows.action}({index})", row[0]
        if any(isinstance(cell, Dial) for cell in row):
            yield f"step_row({index}, -1)", row[0]
            yield f"step_row({index}, 1)", row[0]
