"""A list in aligned columns, which scrolls to keep its cursor in view."""

from textual.geometry import Region, Size
from textual.reactive import var

from tui.values import Rows
from tui.widgets.canvas import Target
from tui.widgets.glyphs import CARD_NAME_STYLES, line_of
from tui.widgets.line import Line, styled, width
from tui.widgets.list_shape import EDGES, ListLayout, Row, Shape, row_line, shape_for
from tui.widgets.scroller import Scroller
from tui.widgets.sizes import is_large
from tui.words.phrases import Text, dim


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
        depends_on = (value.rows, value.headings, value.total, self.list_layout, look, self.app.size)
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
            minor=value.minor,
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
            return row_line(self._headings, 0, Shape(self.shape.widths), self.list_layout)
        index, y_in_row = divmod(y - self._heading_height + round(self.scroll_y), self.shape.row_height)
        row = self._row(index)
        if row is None or self.value is None:
            return ()
        if (index, y_in_row) not in self._lines:
            self._lines[index, y_in_row] = row_line(row, y_in_row, self.shape, self.list_layout)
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
