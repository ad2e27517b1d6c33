"""The little that our screens add to Textual's."""

from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from tui.widgets.panel import to_strip
from tui.widgets.words import Prompt, TitleBar

if TYPE_CHECKING:
    from tui.app import CardTable
    from tui.screens.kit import Kit

SMALLEST = Size(50, 20)
# The classes that app.tcss lays screens out by, and the width or height at which each begins.
WIDTHS = [(0, "-narrow"), (80, "-standard"), (120, "-wide")]
HEIGHTS = [(0, "-short"), (24, "-medium"), (36, "-tall")]

BACK = Binding("escape", "app.pop_screen", "Back", tooltip="go back")


def size_classes(window: Size) -> list[str]:
    steps = zip((WIDTHS, HEIGHTS), window, strict=True)
    return [[name for least, name in classes if size >= least][-1] for classes, size in steps]


class CardScreen(Screen[None], inherit_bindings=False):
    app: "CardTable"
    # Whether someone who is on this screen is left there when their table's next game begins.
    absorbing = False
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS

    def __init__(self, kit: "Kit | None" = None) -> None:
        # With its classes from the start, a screen is laid out once.
        super().__init__(classes=" ".join(size_classes(self.app.size)))
        # The game whose rules help tells.
        self.topic = kit
        self.title_bar, self.prompt = TitleBar(), Prompt()

    @property
    def compact(self) -> bool:
        return self.app.size.width < 80 or self.app.size.height < 24

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None), scroll_visible=False)
        self.update_view()
        self.refresh_bindings()

    def render_lines(self, crop: Region) -> list[Strip]:
        # The compositor asks on every update, and the felt is always the same.
        return [to_strip(((" " * crop.width, "text"),), self.app.look, crop.width)] * crop.height

    def update_view(self) -> None:
        """Assign each widget its value. The app calls this after each key, and whenever anything else has changed."""

    def unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        """A key was pressed for which `check_action` gave None. Raise Refused to say why it does nothing."""
