"""Rows in aligned columns: seats, forms, lists and scores."""

from typing import NamedTuple

from tui.widgets.canvas import Canvas
from tui.widgets.line import Line, fit, width
from tui.widgets.panel import Panel

# A row of one cell spans every column.
Row = tuple[Line, ...]


class SheetValue(NamedTuple):
    rows: tuple[Row, ...]
    cursor: int | None = None
    # Columns that are aligned to the right.
    right: tuple[int, ...] = ()
    centred: bool = False
    gap: int = 2
    # The first row shown, where no cursor decides it.
    top: int = 0
    # Rows that do not fit go on in a second column, and do not scroll.
    flow: bool = False


def _widths(rows: tuple[Row, ...], room: int, gap: int) -> list[int]:
    widths = [0] * max(map(len, rows), default=0)
    for row in rows:
        if len(row) > 1:
            for column, cell in enumerate(row):
                widths[column] = max(widths[column], width(cell))
    for _ in range(sum(size + gap for size in widths if size) - gap - room):
        widths[widths.index(max(widths))] -= 1
    return widths


class Sheet(Panel[SheetValue]):
    def __init__(self) -> None:
        super().__init__()
        self._first = 0

    def to_draw(self) -> SheetValue | None:
        value, height = self.value, self.area.height
        if value is None or value.cursor is None:
            return value
        # Scroll no more than needed, but keep one row in sight above the cursor, which may be its heading.
        self._first = max(0, value.cursor - height + 1, min(self._first, value.cursor - 1, len(value.rows) - height))
        return value._replace(top=self._first)

    @classmethod
    def draw(cls, canvas: Canvas, value: SheetValue) -> None:
        rows, cursor, height = value.rows, value.cursor, canvas.height
        blocks = 2 if value.flow and len(rows) > height else 1
        margin = 1 if cursor is None else 3
        room = canvas.width // blocks - margin - (not value.flow)
        widths = _widths(rows, room, value.gap)
        span = sum(size + value.gap for size in widths if size) - value.gap
        left = margin + (max(0, room - span) // 2 if value.centred else 0)
        shown = rows[value.top : value.top + height * blocks]
        for place, row in enumerate(shown):
            index, y = value.top + place, place % height
            x = left + place // height * (canvas.width // 2)
            canvas.spots.append((0, y, canvas.width, 1, index))
            if index == cursor:
                canvas.put(x - 2, y, "▸", "accent")
            if len(row) == 1:
                canvas.write(x, y, row[0])
                continue
            for column, (cell, size) in enumerate(zip(row, widths, strict=False)):
                if size > 0:
                    cell = fit(cell, size)
                    if index == cursor and column == 0:
                        cell = tuple((text, "chosen") for text, _ in cell)
                    canvas.write(x + (size - width(cell)) * (column in value.right), y, cell)
                    x += size + value.gap
        if value.top:
            canvas.put(canvas.width - 1, 0, "↑", "accent")
        if value.top + len(shown) < len(rows):
            canvas.put(canvas.width - 1, height - 1, "↓", "accent")
