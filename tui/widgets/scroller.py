"""The base of the widgets that scroll."""

from functools import lru_cache

from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.widgets.line import Line, styled, width
from tui.widgets.look import Look
from tui.widgets.panel import Kind, ValueWidget, to_strip


@lru_cache(maxsize=128)
def _strip(line: Line, look: Look, columns: int) -> Strip:
    """The line, padded or cropped to this width."""
    padded = line + styled(" " * (columns - width(line)))
    return to_strip(padded, look, width(padded)).crop(0, columns)


class Scroller(ScrollView, ValueWidget[Kind], can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = """
    Scroller {
        background: $ink-table;
        color: $ink-text;
        overflow-x: hidden;
        scrollbar-size: 1 1;
        scrollbar-color: $ink-dim;
        scrollbar-color-hover: $ink-dim;
        scrollbar-color-active: $ink-accent;
        scrollbar-background: $ink-table;
        scrollbar-background-hover: $ink-table;
        scrollbar-background-active: $ink-table;
    }
    """

    def line_at(self, y: int) -> Line:
        """What is in this row of the widget's inside, at the present scroll position."""
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        line = self.line_at(y)
        columns = self.scrollable_content_region.width
        return _strip(line, self.app.look, columns)

    def scroll_by(self, rows: int) -> None:
        self.scroll_to(y=self.scroll_y + rows, animate=False, force=True)

    @property
    def inside(self) -> Region:
        """The region within its border, counted from its own corner."""
        return self.content_region.translate(-self.region.offset)
