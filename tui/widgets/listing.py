"""Textual's DataTable, fed with rows of inked text. Its rows grow with the window, and at last its letters."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.geometry import Size
from textual.widgets import DataTable

from tui.terminal.internals.memory import shrink_caches, uncache_cell_styles
from tui.widgets.canvas import Spot
from tui.widgets.columns import Row, natural_widths, squeezed
from tui.widgets.key_bar import CURSOR
from tui.widgets.letters import large
from tui.widgets.line import Line, fit, inked, join, width
from tui.widgets.sizes import FINGER, is_large
from tui.widgets.theme import scrollbar_css

if TYPE_CHECKING:
    from tui.app import CardTable

# A DataTable measures every row that it is given, so it gets only this many round the cursor.
_WINDOW = 70
_MARGIN = 20
# Its padding and its scrollbar.
_EDGES = 3


class Columns(NamedTuple):
    # Those that are aligned to the right.
    right: Sequence[int] = ()
    # Those that are left out, in this order, until the rest fit.
    optional: Sequence[int] = ()
    # Those that get large letters where there is room.
    large: Sequence[int] = ()


class _Shape(NamedTuple):
    widths: list[int]
    # The height of a row.
    pitch: int = 1
    large: bool = False


def _large_rows(line: Line) -> tuple[str, ...]:
    return large(" ".join("".join(text for text, _ in line).split()), 1, True)


class Listing(DataTable[Text], inherit_bindings=False):
    """Call `show` as often as you like: only the cells that differ are touched. `index` is the cursor's row."""

    SCOPED_CSS = False
    DEFAULT_CSS = (
        scrollbar_css("Listing")
        + """
    Listing, Listing:focus {
        width: auto;
        max-width: 100%;
        overflow-x: hidden;
        background: $ink-table;
        color: $ink-text;
        background-tint: transparent;

        & > .datatable--header, & > .datatable--hover, & > .datatable--header-hover {
            background: $ink-table;
            background-tint: transparent;
            color: $ink-dim;
            text-style: none;
        }
        & > .datatable--cursor { background: $ink-accent; color: $ink-table; text-style: $chosen-style; }
    }
    .-standard .middle Listing, .-wide .middle Listing { border: round $ink-dim; }
    """
    )
    app: "CardTable"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", "Choose", key_display="↑↓", tooltip="move up and down the list", id=CURSOR),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("end", "move(1_000_000_000)", show=False),
        Binding("home", "move(-1_000_000_000)", show=False),
    ]

    def __init__(
        self,
        columns: Columns = Columns(),  # noqa: B008
        *,
        cursor: bool = True,
        second_click: str = "enter",
        id: str | None = None,
    ) -> None:
        """`second_click` is the key that a click on the chosen row stands for. With none, rows are only for reading."""
        super().__init__(
            cursor_type="row", show_cursor=cursor, show_header=False, cursor_background_priority="css", id=id
        )
        self.can_focus = cursor
        shrink_caches(self)
        # The part of the window that it may grow into; None for all of its width and no more height than it needs.
        self.room: Size | None = None
        self._columns, self._second_click = columns, second_click
        self._tappable = cursor and bool(second_click)
        self._count, self._first = 0, 0
        self._row_at: Callable[[int], Row] = lambda index: ()
        self._headings: Row = ()
        self._shown: list[Row] = []
        self._shape = _Shape([])
        self._filled_for: object = None

    @property
    def index(self) -> int:
        return self._first + self.cursor_row

    @index.setter
    def index(self, index: int) -> None:
        self._fill(max(0, min(index, self._count - 1)))

    def show(self, rows: Sequence[Row], headings: Sequence[str] = ()) -> None:
        self.show_lazily(len(rows), rows.__getitem__, headings)

    def show_lazily(self, count: int, row_at: Callable[[int], Row], headings: Sequence[str] = ()) -> None:
        self._count, self._row_at = count, row_at
        self._headings = tuple(inked(heading, "dim") for heading in headings)
        self._fill(max(0, min(self.index, count - 1)), reread=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._count > 1 and self.show_cursor

    def action_move(self, by: int) -> None:
        self.index += by

    def action_tap(self, index: int) -> None:
        if self.show_cursor and index == self.index:
            self.on_data_table_row_selected()
        else:
            self.screen.set_focus(self, scroll_visible=False)
            self.index = index

    def swipe(self, rows: int) -> None:
        """The cursor is taken along, since it is what brings more rows in."""
        self.scroll_relative(y=rows, animate=False, immediate=True, force=True)
        pitch, height = self._shape.pitch, self.content_size.height - bool(self._headings)
        top, bottom = ceil(self.scroll_y / pitch), int(self.scroll_y + height) // pitch - 1
        self.index = self._first + max(top, min(self.cursor_row, bottom))

    def spots(self) -> list[Spot]:
        """The rows that are wholly in view, for a door that has no mouse."""
        inside, pitch, spots = self.content_region.translate(-self.region.offset), self._shape.pitch, []
        top = inside.y + bool(self._headings)
        for at, row in enumerate(self._shown):
            if top <= (y := top + at * pitch - int(self.scroll_y)) <= inside.bottom - pitch:
                headed = (join(inked(" "), pair) for pair in zip_longest(self._headings, row, fillvalue=()))
                does = f"tap({self._first + at})" * self._tappable
                spots.append(Spot(inside.x, y, inside.width, pitch, does, join(inked(", "), headed)))
        return spots

    def on_click(self) -> None:
        self.call_next(self.app.wake)

    def on_data_table_row_selected(self) -> None:
        if self._second_click:
            self.app.simulate_key(self._second_click)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return sum(size + 2 for size in self._shape.widths if size) + 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._shown) * self._shape.pitch + bool(self._headings)

    def _shape_for(self, rows: list[Row]) -> _Shape:
        window = self.app.size
        room = Size(window.width, 0) if self.room is None else self.room
        widths = natural_widths([self._headings, *rows])
        pitch = (room.height - bool(self._headings)) // max(1, self._count)
        least = FINGER.height if self.app.look.touch and self._tappable else 1

        def fits(widths: list[int]) -> bool:
            return squeezed(widths, room.width - _EDGES, 2) == widths

        def trimmed(widths: list[int]) -> list[int]:
            for column in self._columns.optional:
                if column < len(widths) and not fits(widths):
                    widths[column] = 0
            return widths

        if self._columns.large and pitch >= 3 and is_large(window) and not self.app.look.ascii:
            grand = list(widths)
            for column in (column for column in self._columns.large if column < len(widths)):
                grand[column] = max(
                    [grand[column], *(len(each) + 1 for row in rows for each in _large_rows(row[column])[:1])]
                )
            if fits(trimmed(grand)):
                return _Shape(grand, min(pitch, 4), large=True)
        return _Shape(squeezed(trimmed(widths), room.width - _EDGES, 2), 3 if pitch >= 3 else least)

    def _fill(self, index: int, *, reread: bool = False) -> None:
        first, top = self._first, self._first + self.scroll_y / self._shape.pitch
        if not self._first + _MARGIN <= index < self._first + _WINDOW - _MARGIN or self._count <= _WINDOW:
            self._first = max(0, min(index - _WINDOW // 2, self._count - _WINDOW))
        window = range(self._first, min(self._count, self._first + _WINDOW))
        rows = list(map(self._row_at, window)) if reread or first != self._first else self._shown
        circumstances = (len(rows), self._headings, self.app.look, self.app.size, self.room)
        if rows != self._shown or circumstances != self._filled_for:
            shape = self._shape_for(rows)
            self._set_cells(rows, shape, afresh=(shape, circumstances) != (self._shape, self._filled_for))
            self._shown, self._shape, self._filled_for = rows, shape, circumstances
        if (y := round((top - self._first) * self._shape.pitch)) != self.scroll_y:
            self.scroll_to(y=y, animate=False, immediate=True, force=True)
        if self.cursor_row != index - self._first:
            self.cursor_coordinate = Coordinate(index - self._first, 0)

    def _lines(self, row: Row, column: int, shape: _Shape) -> list[Line]:
        """One for each row of cells that it takes."""
        line = row[column] if column < len(row) else ()
        if shape.large and column in self._columns.large and (parts := _large_rows(line)):
            # The ink of its longest part stands for it all.
            ink = max(line, key=lambda span: len(span[0]))[1]
            return [*[()] * (shape.pitch - len(parts)), *(inked(part, ink) for part in parts)]
        return [fit(line, shape.widths[column]) if y == shape.pitch // 2 else () for y in range(shape.pitch)]

    def _text(self, row: Row, shape: _Shape) -> Text:
        """A whole row is one cell: a DataTable takes as long to draw a cell as this takes for the row."""
        styles, columns = self.app.look.styles, [at for at, size in enumerate(shape.widths) if size]
        lines = []
        for cells in zip(*(self._lines(row, column, shape) for column in columns), strict=True):
            spans: list[str | tuple[str, Style]] = []
            for column, cell in zip(columns, cells, strict=True):
                slack, inks = " " * (shape.widths[column] - width(cell)), [(text, styles[ink]) for text, ink in cell]
                spans += [slack, *inks, "  "] if column in self._columns.right else [*inks, slack, "  "]
            lines.append(Text.assemble(*spans[:-1]))
        return Text("\n", no_wrap=True, end="").join(lines)

    def _set_cells(self, rows: list[Row], shape: _Shape, *, afresh: bool) -> None:
        if afresh:
            self.clear(columns=True)
            self.show_header = bool(self._headings)
            span = sum(size + 2 for size in shape.widths if size) - 2
            self.add_column(self._text(self._headings, _Shape(shape.widths)), width=max(1, span))
            for row in rows:
                self.add_row(self._text(row, shape), height=shape.pitch)
            self.refresh(layout=True)
            return
        for y, (row, old) in enumerate(zip(rows, self._shown, strict=True)):
            if row != old:
                self.update_cell_at(Coordinate(y, 0), self._text(row, shape))


uncache_cell_styles(Listing)
