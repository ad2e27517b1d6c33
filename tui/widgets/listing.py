"""A list in aligned columns, which are fitted to its room. It scrolls to keep its cursor in view."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.reactive import var

from tui.values import Column, Rows
from tui.widgets.canvas import Target
from tui.widgets.glyphs import CARD_NAME_STYLES, line_of
from tui.widgets.letters import large_letters
from tui.widgets.line import Line, fit, join, styled, unstyled, width
from tui.widgets.scroller import Scroller
from tui.widgets.sizes import is_large
from tui.words.phrases import Text, dim

Row = tuple[Line, ...]

GAP = 2
# A cell of padding on each side, and the scrollbar.
EDGES = 3
_LARGE_HEIGHT = 3


class ListLayout(NamedTuple):
    """How a list is laid out in a terminal."""

    # The part of the window that it may grow into.
    room: Size = Size(0, 0)
    chart_width: int = 0
    dial_width: int = 10


class Shape(NamedTuple):
    # 0 for a column that is left out.
    widths: list[int]
    columns: Sequence[Column] = ()
    row_height: int = 1
    has_large_letters: bool = False

    @property
    def width(self) -> int:
        return _total(self.widths)


def _total(widths: list[int]) -> int:
    return sum(each + GAP for each in widths if each) - GAP


def _in_large_letters(cell: Line) -> tuple[str, ...]:
    return large_letters(" ".join(unstyled(cell).split()))


def _without_minor(widths: list[int], columns: Sequence[Column], layout: ListLayout) -> list[int]:
    """They are left out, in their order, until the rest fit."""
    widths = list(widths)
    for _, index in sorted((column.gives_way, index) for index, column in enumerate(columns) if column.gives_way):
        if _total(widths) > layout.room.width - EDGES:
            widths[index] = 0
    return widths


def _squeezed(widths: list[int], room: int) -> list[int]:
    """The widest columns give way first."""
    widths = list(widths)
    for _ in range(_total(widths) - max(room, 0)):
        widths[widths.index(max(widths))] -= 1
    return widths


def _large_widths(widths: list[int], rows: list[Row], large: list[int]) -> list[int]:
    widths = list(widths)
    for row in rows:
        for column in large:
            letters = _in_large_letters(row[column])
            if letters:
                widths[column] = max(widths[column], len(letters[0]) + 1)
    return widths


def shape_for(
    rows: list[Row], headings: Row, layout: ListLayout, *, total: int, columns: Sequence[Column], may_be_large: bool
) -> Shape:
    """Rows grow with the room, and at last their letters do. `total` counts the rows of the whole list."""
    widths = [max(map(width, column)) for column in zip_longest(headings, *rows, fillvalue=())]
    columns = [*columns, *[Column()] * len(widths)][: len(widths)]
    widths = [min(each, column.most_width or each) for each, column in zip(widths, columns, strict=True)]
    large = [index for index, column in enumerate(columns) if column.is_large]
    room_for_rows = layout.room.height - 1 if headings else layout.room.height
    height = room_for_rows // max(1, total)
    if may_be_large and large and height >= _LARGE_HEIGHT:
        large_widths = _without_minor(_large_widths(widths, rows, large), columns, layout)
        if _total(large_widths) <= layout.room.width - EDGES:
            return Shape(large_widths, columns, min(height, _LARGE_HEIGHT + 1), has_large_letters=True)
    widths = _squeezed(_without_minor(widths, columns, layout), layout.room.width - EDGES)
    return Shape(widths, columns, _LARGE_HEIGHT if height >= _LARGE_HEIGHT else 1)


def _cell_line(cell: Line, y: int, shape: Shape, *, large: bool) -> Line:
    letters = _in_large_letters(cell) if large else ()
    if not letters:
        return cell if y == shape.row_height // 2 else ()
    blank_rows = shape.row_height - len(letters)
    if y < blank_rows:
        return ()
    # The style of its longest span stands for it all.
    _, style = max(cell, key=lambda span: len(span[0]))
    return styled(letters[y - blank_rows], style)


def row_line(row: Row, y: int, shape: Shape) -> Line:
    """Line `y` of a row, with its padding."""
    cells = []
    for cell, column_width, column in zip_longest(row, shape.widths, shape.columns, fillvalue=None):
        if column_width and column:
            large = shape.has_large_letters and column.is_large
            line = fit(_cell_line(cell or (), y, shape, large=large), column_width)
            slack = styled(" " * (column_width - width(line)))
            cells.append(slack + line if column.align == "right" else line + slack)
    return styled(" ") + join(styled(" " * GAP), cells) + styled(" ")


class Listing(Scroller[Rows]):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Listing { width: auto; max-width: 100%; height: auto; max-height: 100%; }
    .-standard .middle Listing, .-wide .middle Listing { border: round $ink-dim; }
    """

    list_layout: var[ListLayout] = var(ListLayout(), init=False)

    def __init__(self, *, id: str = "list") -> None:
        super().__init__(id=id)
        self.shape = Shape([])
        self._headings: Row = ()
        self._rows: list[Row] = []
        # Each line of a row that has been drawn in the present shape, by the row's index and the line's.
        self._lines: dict[tuple[int, int], Line] = {}
        self._shaped_for: object = None

    @property
    def _heading_height(self) -> int:
        return 1 if self._headings else 0

    def watch_value(self) -> None:
        self.reshape()
        self._show_cursor()
        self.refresh()

    def watch_list_layout(self) -> None:
        self.reshape()

    def on_resize(self) -> None:
        self._show_cursor()

    def _worded(self, row: tuple[Text, ...]) -> Row:
        layout = self.list_layout
        look = self.app.look
        return tuple(line_of(text, look, chart_width=layout.chart_width, dial_width=layout.dial_width) for text in row)

    def reshape(self) -> None:
        """Word the rows and fit the columns, unless nothing has changed but the cursor."""
        value = self.value or Rows((), total=0)
        look = self.app.look
        depends_on = (value.rows, value.columns, value.total, self.list_layout, look, self.app.size)
        if depends_on == self._shaped_for:
            return
        self._shaped_for = depends_on
        self._lines.clear()
        self._headings = self._worded(tuple(map(dim, value.headings)))
        self._rows = [self._worded(row) for row in value.rows]
        self.shape = shape_for(
            self._rows,
            self._headings,
            self.list_layout,
            total=value.total,
            columns=value.columns,
            may_be_large=is_large(self.app.size) and not look.ascii,
        )
        self.virtual_size = Size(
            self.shape.width + EDGES - 1, self._heading_height + value.total * self.shape.row_height
        )
        self.refresh()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.shape.width + EDGES

    def _show_cursor(self) -> None:
        if self.value is None or self.value.cursor is None or not self.size:
            return
        top = self.value.cursor * self.shape.row_height
        bottom = top + self.shape.row_height + self._heading_height
        scroll_y = round(self.scroll_y)
        if top < scroll_y:
            self.scroll_by(top - scroll_y)
        elif bottom > scroll_y + self.size.height:
            self.scroll_by(bottom - self.size.height - scroll_y)

    def _rows_in_view(self) -> range:
        """The indexes of the rows that are wholly in view."""
        scroll_y = round(self.scroll_y)
        first = (scroll_y + self.shape.row_height - 1) // self.shape.row_height
        end = (scroll_y + self.size.height - self._heading_height) // self.shape.row_height
        return range(first, min(end, self.value.total if self.value else 0))

    def _row(self, index: int) -> Row | None:
        """None outside the part of the list that the value holds."""
        offset = index - self.value.first if self.value else -1
        return self._rows[offset] if 0 <= offset < len(self._rows) else None

    def line_at(self, y: int) -> Line:
        if y < self._heading_height:
            return row_line(self._headings, 0, Shape(self.shape.widths, self.shape.columns))
        index, y_in_row = divmod(y - self._heading_height + round(self.scroll_y), self.shape.row_height)
        row = self._row(index)
        if row is None or self.value is None:
            return ()
        if (index, y_in_row) not in self._lines:
            self._lines[index, y_in_row] = row_line(row, y_in_row, self.shape)
        line = self._lines[index, y_in_row]
        if index != self.value.cursor:
            return line
        line += styled(" " * (self.scrollable_content_region.width - width(line)))
        # A card keeps its own face.
        return tuple((text, style if style in CARD_NAME_STYLES else "chosen") for text, style in line)

    def targets(self) -> list[Target]:
        if self.value is None or not self.value.action:
            return []
        inside = self.inside
        targets = []
        for index in self._rows_in_view():
            y = inside.y + self._heading_height + index * self.shape.row_height - round(self.scroll_y)
            region = Region(inside.x, y, inside.width, self.shape.row_height)
            targets.append(Target(region, f"{self.value.action}({index})"))
        return targets
