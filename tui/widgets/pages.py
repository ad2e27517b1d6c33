"""Text that scrolls."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.widgets.canvas import Spot
from tui.widgets.key_bar import CURSOR
from tui.widgets.line import Line, inked, join
from tui.widgets.theme import scrollbar_css

if TYPE_CHECKING:
    from tui.app import CardTable

_WIDEST = 100


class Pages(VerticalScroll, inherit_bindings=False):
    DEFAULT_CSS = (
        scrollbar_css("Pages")
        + """
    Pages {
        height: 1fr;
        align-horizontal: center;
        scrollbar-gutter: stable;

        Static { width: 100%; max-width: 99; padding: 0 1; }
    }
    """
    )
    app: "CardTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_down", "Scroll", key_display="↑↓", id=CURSOR),
        Binding("up", "scroll_up", show=False),
        Binding("pagedown,space", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]

    def __init__(self) -> None:
        self._text = Static()
        super().__init__(self._text)
        self._lines: list[Line] = []

    @property
    def room(self) -> int:
        """The width to wrap lines to."""
        return min(self.app.size.width, _WIDEST) - 3

    def show(self, lines: Iterable[Line]) -> None:
        if (lines := list(lines)) != self._lines:
            self._lines, styles = lines, self.app.look.styles
            self._text.update(
                Text("\n").join(Text.assemble(*((text, styles[ink]) for text, ink in line)) for line in lines)
            )

    def swipe(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=True)

    def spots(self) -> list[Spot]:
        return [Spot(0, 0, *self.outer_size, "", join(inked(" "), self._lines))]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.max_scroll_y > 0

    def action_scroll_home(self) -> None:
        self.scroll_home(animate=False, immediate=True)

    def action_scroll_end(self) -> None:
        self.scroll_end(animate=False, immediate=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self.refresh_bindings)
