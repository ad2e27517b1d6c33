"""Textual's DataTable, fed with rows of inked text."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.geometry import Size
from textual.widgets import DataTable

from tui.terminal.internals import uncache_cell_styles
from tui.widgets.columns import Row, natural_widths, squeezed
from tui.widgets.line import Line, fit, inked

if TYPE_CHECKING:
    from tui.app import CardTable

# A DataTable measures every row that it is given, so it gets only this many round the cursor.
_WINDOW = 90
_MARGIN = 22


class Listing(DataTable[Text], inherit_bindings=False):
    """Call `show` as often as you like: only the cells that differ are touched. `index` is the cursor's row."""

    app: "CardTable"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", "Choose", key_display="↑↓", tooltip="move up and down the list"),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("end", "move(1_000_000_000)", show=False),
        Binding("home", "move(-1_000_000_000)", show=False),
    ]

    def __init__(
        self, *, right: Sequence[int] = (), cursor: bool = True, second_click: str = "enter", id: str | None = None
    ) -> None:
        """`right` lists the columns that are aligned to the right. `second_click` is the key that it stands for."""
        super().__init__(
            cursor_type="row", show_cursor=cursor, show_header=False, cursor_background_priority="css", id=id
        )
        self.can_focus = cursor
        self._right, self._second_click = right, second_click
        self._count, self._first = 0, 0
        self._row_at: Callable[[int], Row] = lambda index: ()
        self._headings: Row = ()
        self._shown: list[Row] = []
        self._natural: list[int] = []
        self._layout_key: object = None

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
        self.index = self.index

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._count > 1

    def action_move(self, by: int) -> None:
        self.index += by

    def on_click(self) -> None:
        self.call_next(self.app.wake)

    def on_data_table_row_selected(self) -> None:
        self.app.simulate_key(self._second_click)

    def on_resize(self) -> None:
        self.index = self.index

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return sum(size + 2 for size in self._natural if size) + 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._shown) + bool(self._headings)

    def _fill(self, index: int) -> None:
        top = self._first + int(self.scroll_y)
        if not self._first + _MARGIN <= index < self._first + _WINDOW - _MARGIN or self._count <= _WINDOW:
            self._first = max(0, min(index - _WINDOW // 2, self._count - _WINDOW))
        rows = [self._row_at(at) for at in range(self._first, min(self._count, self._first + _WINDOW))]
        natural = natural_widths([self._headings, *rows]) if rows != self._shown else self._natural
        if natural != self._natural or len(rows) != len(self._shown):
            self.refresh(layout=True)
        # Until its width has been worked out anew, all that is known is that it fits the window.
        room = (natural == self._natural and self.outer_size.width) or self.app.size.width
        self._natural = natural
        self._set_cells(rows, squeezed(natural, room - 3, 2))
        if top != self._first + int(self.scroll_y):
            self.scroll_to(y=top - self._first, animate=False, immediate=True, force=True)
        if self.cursor_row != index - self._first:
            self.move_cursor(row=index - self._first)

    def _set_cells(self, rows: list[Row], widths: list[int]) -> None:
        look, columns = self.app.look, [at for at, size in enumerate(widths) if size]

        def cell(row: Row, column: int) -> Text:
            line: Line = fit(row[column], widths[column]) if column < len(row) else ()
            spans = [(text, look.styles[ink]) for text, ink in line]
            return Text.assemble(*spans, justify="right" if column in self._right else "left", no_wrap=True, end="")

        if (key := (widths, len(rows), self._headings, look)) != self._layout_key:
            self._layout_key = key
            self.clear(columns=True)
            self.show_header = bool(self._headings)
            for column in columns:
                self.add_column(cell(self._headings, column), width=widths[column])
            self.add_rows([cell(row, column) for column in columns] for row in rows)
        else:
            for y, (row, old) in enumerate(zip(rows, self._shown, strict=True)):
                for x, column in enumerate(columns) if row != old else ():
                    self.update_cell_at(Coordinate(y, x), cell(row, column))
        self._shown = rows


uncache_cell_styles(Listing)
