"""Lines of inked text. They are plain tuples: they compare cheaply, and nothing in them is ever markup."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import get_character_cell_size

from rules.cards import Card

# Text, and the name of its ink in the look.
Span = tuple[str, str]
Line = tuple[Span, ...]

DOT: Line = ((" · ", "dim"),)
SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD_NAME = re.compile(r"\b((?:10|[2-9AJQK])[CDHS])\b")


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """What goes in each cell: marks join their letter, and a wide character is followed by an empty cell."""
    found: list[str] = []
    for character in text:
        size = get_character_cell_size(character)
        # Terminals disagree on the width that a variation selector or a joiner gives.
        if character in "\u200d\ufe0e\ufe0f":
            continue
        if size:
            found += [character, ""][:size]
        elif found:
            found[-1 if found[-1] else -2] += character
    return tuple(found)


def inked(text: str, ink: str = "text") -> Line:
    return ((text, ink),)


def width(line: Line) -> int:
    return sum([len(text) if text.isascii() else len(cells(text)) for text, _ in line])


def join(separator: Line, lines: Iterable[Line]) -> Line:
    joined: Line = ()
    for line in lines:
        if line:
            joined += (separator if joined else ()) + line
    return joined


def _cut(line: Line, room: int) -> tuple[Line, Line]:
    """The first `room` cells, and the rest."""
    for index, (text, ink) in enumerate(line):
        parts = cells(text)
        if len(parts) > room:
            room -= not parts[room]
            return (*line[:index], ("".join(parts[:room]), ink)), (
                ("".join(parts[room:]), ink),
                *line[index + 1 :],
            )
        room -= len(parts)
    return line, ()


def fit(line: Line, room: int) -> Line:
    if width(line) <= room:
        return line
    if room < 1:
        return ()
    kept, _ = _cut(line, max(0, room - 1))
    return (*kept, ("…", kept[-1][1]))


@lru_cache(maxsize=2048)
def wrap(line: Line, room: int, indent: int = 0) -> tuple[Line, ...]:
    rows: list[Line] = []
    room = max(room, indent + 2)
    while width(line) > room:
        flat = [cell for text, _ in line for cell in cells(text)]
        at = next((at for at in range(room, indent, -1) if flat[at] == " "), None)
        row, line = _cut(line, at or room)
        rows.append(row)
        line = inked(" " * indent) + (_cut(line, 1)[1] if at else line)
    return (*rows, line)


def card_name(card: Card) -> str:
    return card.rank + SIGNS[card.suit]


def chip(card: Card) -> Line:
    """A card within a line of text, on its own light face."""
    return inked(card_name(card), "red-name" if card.red else "black-name")


def chips(cards: Iterable[Card], between: str = " ") -> Line:
    return join(inked(between), map(chip, cards))


def with_chips(text: str, ink: str) -> Line:
    """One of the rules' own messages, with the cards in it drawn."""
    parts = _CARD_NAME.split(text)
    return join((), (chip(Card.parse(part)) if at % 2 else inked(part, ink) for at, part in enumerate(parts)))
