"""Lines of styled text, measured in cells. They are plain tuples: they compare cheaply, and are never markup."""

from collections.abc import Iterable
from functools import lru_cache

from tui.widgets.clusters import UNSURE, WIDEST_CLUSTER, cluster_width, clusters

# Text, and the name of its style in the look.
Span = tuple[str, str]
Line = tuple[Span, ...]

DOT: Line = ((" · ", "dim"),)


@lru_cache(maxsize=1024)
def cells(text: str) -> tuple[str, ...]:
    """What goes in each cell: marks join their letter, and whatever is wider than a cell is followed by empty ones."""
    if text.isprintable() and not UNSURE.search(text):
        return tuple(text)
    found: list[str] = []
    for cluster in clusters(text):
        found.append(cluster)
        found += [""] * (cluster_width(cluster) - 1)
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
            while not parts[room]:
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


@lru_cache(maxsize=1024)
def wrap(line: Line, room: int, *, indent: int = 0) -> tuple[Line, ...]:
    """Breaks at spaces where it can. Every row but the first is indented."""
    rows: list[Line] = []
    room = max(room, indent + 2)
    while width(line) > room:
        flat = [cell for text, _ in line for cell in cells(text)]
        last_space = next((index for index in range(room, indent, -1) if flat[index] == " "), None)
        if last_space is None:
            row, rest = _split(line, room)
            if width(row) <= indent:
                # One cluster is wider than the room, and must overhang it.
                row, rest = _split(line, indent + WIDEST_CLUSTER)
        else:
            row, rest = _split(line, last_space)
            _, rest = _split(rest, 1)
        rows.append(row)
        line = styled(" " * indent) + rest
    return (*rows, line)
