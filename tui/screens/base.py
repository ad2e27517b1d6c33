"""The little that our screens add to Textual's."""

from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.strip import Strip

from tui.terminal.internals.painting import LeanScreen
from tui.widgets.line import Line, inked
from tui.widgets.panel import to_strip
from tui.widgets.sizes import HEIGHTS, WIDTHS, is_compact, size_classes
from tui.widgets.words import Prompt, TitleBar

if TYPE_CHECKING:
    from tui.app import CardTable
    from tui.screens.kit import Kit

BACK = Binding("escape", "app.pop_screen", "Back", tooltip="go back")


class CardScreen(LeanScreen, inherit_bindings=False):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    TitleBar, Prompt, Places { height: auto; }
    Container.middle { height: 1fr; align: center middle; }
    """
    app: "CardTable"
    # Whether someone who is on this screen is left there when their table's next game begins.
    absorbing = False
    # The keys whose buttons have places of their own in a browser, besides enter and escape. The rest are in a menu.
    buttons: tuple[str, ...] = ()
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS

    def __init__(self, kit: "Kit | None" = None) -> None:
        # With its classes from the start, a screen is laid out once.
        super().__init__(classes=" ".join(size_classes(self.app.size) + ["-touch"] * self.app.look.touch))
        # The game whose rules help tells.
        self.topic = kit
        self.title_bar, self.prompt = TitleBar(), Prompt()

    @property
    def compact(self) -> bool:
        return is_compact(self.app.size)

    def worded(self, text: str, ink: str = "text") -> Line:
        return inked(self.app.look.worded(text), ink)

    def room(self, rows_taken: int, share: float = 1) -> Size:
        """What a list may fill: a share of the window's width, less its frame and the rows that other widgets need."""
        columns, rows = self.app.size
        frame = 2 * (columns >= 80)
        return Size(int(columns * share) - frame, rows - rows_taken - frame - 2 * (not frame))

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None), scroll_visible=False)
        self.update_view()
        self.refresh_bindings()

    def render_lines(self, crop: Region) -> list[Strip]:
        # The compositor asks on every update, and the felt is always the same.
        felt = to_strip(((" " * crop.width, "text"),), self.app.look, crop.width)
        return [] if self.covered else [felt] * crop.height

    def update_view(self) -> None:
        """Assign each widget its value. The app calls this after each key, and whenever anything else has changed."""

    def unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        """A key was pressed for which `check_action` gave None. Raise Refused to say why it does nothing."""
