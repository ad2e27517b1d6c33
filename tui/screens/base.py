"""What all our screens share: turning their state into values, and giving those to their widgets."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from tui.core.clock import Timer
from tui.presenters.common import with_status
from tui.presenters.game_ui import GameUI
from tui.presenters.keys import key_bar
from tui.screens.bindings import LargeButton, keys_in_the_bar
from tui.terminal.internals import RepaintingScreen
from tui.values import Moment, Values
from tui.widgets.motion import Motion
from tui.widgets.panel import ValueWidget, to_strip
from tui.widgets.sizes import HEIGHTS, WIDTHS, is_narrow, size_classes
from tui.words.phrases import Mark, Text

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

Item = TypeVar("Item")


def cycled(items: Sequence[Item], current: Item, step: int) -> Item:
    """The item some steps on from this one, going round at the ends. The first, if this one is not among them."""
    if current not in items:
        return items[0]
    return items[(items.index(current) + step) % len(items)]


class Backdrop(Screen[None], inherit_css=False):
    """The bottom of the stack of screens. It is never seen, so it is never styled or painted."""

    @property
    def is_current(self) -> bool:
        return False

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False


class CardScreen(RepaintingScreen, inherit_bindings=False, inherit_css=False):
    """A subclass composes a widget for each slot, and gives their values, in reading order, from `present`.

    It does not inherit Textual's style for a screen, which in 16 colours would blank whatever lies under a question.
    """

    SCOPED_CSS = False
    DEFAULT_CSS = """
    /* The colours come from widgets/theme.py, and the size classes from widgets/sizes.py. */
    CardScreen { background: $ink-table; color: $ink-text; overflow: hidden hidden; layers: base overlay; }

    /* Containers only arrange. Left unpainted, they cost the compositor nothing, and the felt shows through. */
    Container, Horizontal { visibility: hidden; }
    Panel, Scroller { visibility: visible; }
    Container.middle { height: 1fr; align: center middle; }

    TitleBar, Prompt, Places { height: auto; }
    KeyBar { height: 1; dock: bottom; }
    .-narrow KeyBar { height: 2; }
    .-narrow.-long KeyBar, .-narrow.-tall KeyBar { height: 3; }
    """
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS

    app: "CardTable"
    # Whether someone who is on this screen is left there when their table's next game begins.
    blocks_navigation = False
    # Whether letters are typed into it, and are not keys.
    takes_text = False
    # On a page: the large buttons, if not just enter's; and the keys of the small ones. The rest are behind More.
    large_buttons: tuple[LargeButton, ...] = ()
    buttons: tuple[str, ...] = ()
    # Whether a page goes on showing it once the server has gone.
    is_keepsake = False
    # The name of the activity that it was opened as, if any.
    activity = ""
    # The game whose rules help tells.
    topic: GameUI | None = None

    def __init__(self) -> None:
        # With its classes from the start, a screen is laid out once.
        super().__init__(classes=" ".join(size_classes(self.app.size)))
        self._is_ready = False
        self.values: Values = {}
        self.slots: dict[str, ValueWidget[Any]] = {}
        # The active bindings as of the last update. To ask Textual is half the cost of a key, so it is done once.
        self.keys: dict[str, ActiveBinding] = {}
        self.motion = Motion(self)

    @property
    def chosen_action(self) -> str:
        """The action whose button is shown as the one that has been chosen, if any."""
        return ""

    @property
    def pictures(self) -> Mapping[str, Mark]:
        """For a child: the picture on each button, by the description of its binding."""
        return {}

    @property
    def pointed_key(self) -> str:
        """The key whose button a child is shown to press next, if any."""
        return ""

    @property
    def shows_reactions(self) -> bool:
        """Whether a page gives its small buttons' room to the reactions."""
        return False

    @property
    def is_holding_back(self) -> bool:
        """Whether the player's keys rest for a moment, although it is their turn."""
        return False

    @property
    def typed_example(self) -> Text:
        """How a move is typed here, where that takes more than a button's name."""
        return ""

    def take_typed_move(self, line: str) -> bool:
        """Play a move that is typed as in a record. False if the line is no such move. Raises Refused."""
        return False

    def compose_cells(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        if self.app.draws_cells:
            yield from self.compose_cells()

    def read_state(self) -> None:
        """Read what may have changed elsewhere, and keep the selection valid."""

    def lay_out(self) -> None:
        """Do what depends on the window's size and cannot be said in CSS."""

    def present(self) -> Values:
        raise NotImplementedError

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        """A key was pressed for which `check_action` gave None. Raise Refused to say why it does nothing."""

    def on_mount(self) -> None:
        self.slots = {widget.id: widget for widget in self.walk_children(ValueWidget) if widget.id}
        has_widgets = bool(self.slots) or not self.app.draws_cells
        # An app that is closing stops mounting widgets, so this screen may have none of its own, or only some.
        self._is_ready = has_widgets and not self.app.is_leaving
        self.update_view()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            # It has only just been styled, as it was mounted.
            event.refresh_styles = False

    def on_unmount(self) -> None:
        self.motion.stop()

    def update_view(self) -> None:
        """The app calls this after each key, and whenever anything else has changed."""
        if not self._is_ready:
            return
        self.app.note_activity()
        self.read_state()
        self.app.appearance.update()
        if self.app.draws_cells:
            self.lay_out()
        self.values = with_status(self.present(), notice=self.app.notice.text, trouble=self.app.session.trouble)
        self.keys = self.active_bindings
        if self.app.draws_cells:
            self._update_widgets()

    def _update_widgets(self) -> None:
        self.values["keys"] = key_bar(keys_in_the_bar(self))
        for slot, widget in self.slots.items():
            widget.value = self.values.get(slot)
        moment = self.values.get("moment")
        self.motion.follow(moment if isinstance(moment, Moment) else None)

    def after(self, seconds: float, callback: Callable[[], None]) -> Timer:
        """Like `set_timer`, but on the session's clock, which tests move by hand."""
        return self.app.session.clock.call_later(seconds, lambda: self.call_later(callback))

    def room_for_a_list(self, *, rows_taken: int, share: float = 1) -> Size:
        """A share of the window's width, and its height less the rows that other widgets need; both less a frame."""
        window = self.app.size
        frame = 0 if is_narrow(window) else 2
        # A narrow window has no frame, but its key bar takes two more rows.
        return Size(int(window.width * share) - frame, window.height - rows_taken - 2)

    @property
    def is_current(self) -> bool:
        """Whether it can be seen. Textual counts a covered screen too, and repaints the top one whenever that stirs."""
        stack = self.app.screen_stack
        return self in stack and all(screen.is_modal for screen in stack[stack.index(self) + 1 :])

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.is_modal:
            return super().render_lines(crop)
        # The compositor asks on every update, and the felt is always the same.
        felt = to_strip(((" " * crop.width, "text"),), self.app.look, crop.width)
        return [felt] * crop.height
