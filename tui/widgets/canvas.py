"""A grid of cells to draw on. Cards are drawn on one, because a widget for each would cost memory and layout time."""

from itertools import groupby

from msgspec import Struct
from textual.geometry import Region, Size

from tui.widgets.glyphs import line_of
from tui.widgets.line import Line, cells, fit, styled, unstyled, width
from tui.widgets.look import Look
from tui.words.phrases import Text


class Target(Struct, frozen=True):
    """A rectangle, and the action that a click in it runs."""

    region: Region
    action: str


class Effect(Struct, frozen=True):
    """One frame of a motion: the kind of its moment, and how far it has got, between 0 and 1."""

    kind: str
    progress: float


class Canvas:
    def __init__(self, size: Size, look: Look, *, style: str = "text", effect: Effect | None = None) -> None:
        self.size = size
        self.width, self.height = size
        self.look = look
        # Whether pictures can be made of half blocks.
        self.has_blocks = not look.ascii
        # Whether anything did not fit, and was lost.
        self.clipped = False
        # Later ones lie on top.
        self.targets: list[Target] = []
        self._effect = effect
        self._cells = [[" "] * self.width for _ in range(self.height)]
        self._styles = [[style] * self.width for _ in range(self.height)]

    def line(self, text: Text) -> Line:
        return line_of(text, self.look)

    def string(self, text: Text) -> str:
        return unstyled(self.line(text))

    def progress(self, *kinds: str) -> float | None:
        """How far the motion has got, if there is one of these kinds."""
        return self._effect.progress if self._effect and self._effect.kind in kinds else None

    def add_target(self, region: Region, action: str) -> None:
        self.targets.append(Target(region, action))

    def put(self, x: int, y: int, text: str, style: str = "text") -> int:
        """Draw text, clipped to the canvas. Returns the column after it."""
        parts = cells(text)
        end = x + len(parts)
        row_exists = 0 <= y < self.height
        overhangs = x < 0 or end > self.width
        if (overhangs or not row_exists) and text.strip():
            self.clipped = True
        if not row_exists or end <= 0 or x >= self.width:
            return end
        if overhangs:
            # Half of a wide character cannot be drawn.
            narrow = tuple(part if width(styled(part)) == 1 else " " for part in parts)
            parts = narrow[max(0, -x) : self.width - x]
            x = max(0, x)
        self._cells[y][x : x + len(parts)] = parts
        self._styles[y][x : x + len(parts)] = [style] * len(parts)
        return end

    def write(self, x: int, y: int, line: Line) -> int:
        """Draw a line, cut short at the right edge. Returns the column after it."""
        if width(line) > self.width - x:
            self.clipped = True
        for text, style in fit(line, self.width - x):
            x = self.put(x, y, text, style)
        return x

    def centre(self, y: int, line: Line, *, left: int = 0, room: int | None = None) -> None:
        slack = (room or self.width) - width(line)
        self.write(left + max(0, slack // 2), y, line)

    def frame(self, box: Region, style: str, *, heavy: bool = False) -> None:
        """Draw a box, and blank its inside."""
        top_left, top_right, bottom_left, bottom_right, edge, side = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"
        inside = box.width - 2
        self.put(box.x, box.y, top_left + edge * inside + top_right, style)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, side + " " * inside + side, style)
        self.put(box.x, box.bottom - 1, bottom_left + edge * inside + bottom_right, style)

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """Copy in a smaller canvas, which must fit."""
        self.clipped = self.clipped or other.clipped
        for row in range(other.height):
            self._cells[y + row][x : x + other.width] = other._cells[row]
            self._styles[y + row][x : x + other.width] = other._styles[row]

    def lines(self) -> list[Line]:
        return [_merge_runs(row, styles) for row, styles in zip(self._cells, self._styles, strict=True)]


def _merge_runs(row: list[str], styles: list[str]) -> Line:
    if styles and styles.count(styles[0]) == len(styles):
        # Most rows of a large window are plain felt.
        return (("".join(row), styles[0]),)
    spans = []
    start = 0
    for style, run in groupby(styles):
        end = start + len(list(run))
        spans.append(("".join(row[start:end]), style))
        start = end
    return tuple(spans)
