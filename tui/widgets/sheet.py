"""A few rows in aligned columns, with no cursor."""

from typing import NamedTuple

from textual.geometry import Size

from tui.widgets.canvas import Canvas
from tui.widgets.columns import Row, natural_widths, squeezed
from tui.widgets.line import fit, width
from tui.widgets.panel import Panel


class SheetValue(NamedTuple):
    rows: tuple[Row, ...]
    # Columns that are aligned to the right.
    right: tuple[int, ...] = ()
    gap: int = 2


class Sheet(Panel[SheetValue]):
    """Rows that do not fit go on in a second block."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.value.rows) if self.value else 0

    @classmethod
    def draw(cls, canvas: Canvas, value: SheetValue) -> None:
        blocks = 1 + (len(value.rows) > canvas.height)
        widths = squeezed(natural_widths(value.rows), canvas.width // blocks - 1, value.gap)
        for place, row in enumerate(value.rows):
            x = 1 + place // canvas.height * (canvas.width // 2)
            for column, (cell, size) in enumerate(zip(row, widths, strict=False)):
                if size > 0:
                    cell = fit(cell, size)
                    canvas.write(x + (size - width(cell)) * (column in value.right), place % canvas.height, cell)
                    x += size + value.gap
