"""Lines of styled text, measured in cells. They are plain tuples: they compare cheaply, and are never markup."""

from collections.abc import Iterable
from functools import lru_cache

from rich.cells import get_character_cell_size

# Text, and the name of its style in the look.
Span = tuple[str, str]
Line = tuple[Span, ...]

DOT: Line = ((" · ", "dim"),)
# The joiner and the variation selectors. Terminals disagree on the width that they give.
_LEFT_OUT = "\u200d\ufe0e\ufe0f"


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """What goes in each cell: marks join their letter, and a wide character is followed by an empty cell."""
    found: list[str] = []
    for character in text:
        if character in _LEFT_OUT:
            continue
        size = get_character_cell_size(character)
        if size == 1:
            found.append(character)
        elif size == 2:
            found += [character, ""]
        elif found:
            letter = -1 if found[-1] else -2
            found[letter] += character
    return tuple(found)


def styled(text: str, style: str = "text") -> Line:
    return ((text, style),) if text else ()


def unstyled(line: Line) -> str:
    return "".join(text for text, _ in line)


def width(line: Line) -> int:
    return sum([len(text) if text.isascii() else len(cells(text)) for text, _ in line])


def join(separator: Line, lines: Iterable[Line]) -> Line:
    """Empty lines are left out."""
    joined: Line = ()
    for line in lines:
        if joined and line:
            joined += separator
        joined += line
    return joined


def _split(line: Line, room: int) -> tuple[Line, Line]:
    """The first `room` cells, and the rest."""
    for index, (text, style) in enumerate(line):
        parts = cells(text)
        if len(parts) > room:
            if not parts[room]:
                # The cut would fall inside a wide character.
                room -= 1
            before = (*line[:index], ("".join(parts[:room]), style))
            after = (("".join(parts[room:]), style), *line[index + 1 :])
            return before, after
        room -= len(parts)
    return line, ()


def fit(line: Line, room: int) -> Line:
    """The line, cut short with an ellipsis if it is too wide."""
    if width(line) <= room:
        return line
    if room < 1:
        return ()
    kept, _ = _split(line, room - 1)
    _, last_style = kept[-1]
    return (*kept, ("…", last_style))


@lru_cache(maxsize=2048)
def wrap(line: Line, room: int, *, indent: int = 0) -> tuple[Line, ...]:
    """Breaks at spaces where it can. Every row but the first is indented."""
    rows: list[Line] = []
    room = max(room, indent + 2)
    while width(line) > room:
        flat = [cell for text, _ in line for cell in cells(text)]
        last_space = next((index for index in range(room, indent, -1) if flat[index] == " "), None)
        if last_space is None:
            row, rest = _split(line, room)
        else:
            row, rest = _split(line, last_space)
            _, rest = _split(rest, 1)
        rows.append(row)
        line = styled(" " * indent) + rest
    return (*rows, line)
