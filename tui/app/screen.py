"""What all our screens share: turning their state into values, and giving those to their widgets."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from rules.messages import msg
from tui.app.commands import ActiveKey, Command, command_of, key_bar
from tui.app.game_ui import GameUI
from tui.app.presenter import with_status
from tui.core.clock import Timer
from tui.tables.chair import Chair
from tui.values import Moment, Speech, Value, Values
from tui.widgets.internals import RepaintingScreen
from tui.widgets.motion import Motion
from tui.widgets.panel import Panel, ValueWidget, felt
from tui.widgets.sizes import HEIGHTS, WIDTHS, is_narrow, size_classes
from tui.words.phrases import Mark, Text
from tui.words.wording import plain_text

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

Item = TypeVar("Item")
# What can be asked in plain lines, by its English word.
Answers = dict[str, Callable[[], Text]]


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
    # Whether a page goes on showing it once the server has gone.
    is_keepsake = False
    # Whether a phone is to stay awake here, as it does at any table.
    keeps_awake = False
    # The name of the activity that it was opened as, if any.
    activity = ""
    # The game whose rules help tells.
    topic: GameUI | None = None

    def __init__(self) -> None:
        # With its classes from the start, a screen is laid out once.
        super().__init__(classes=" ".join(size_classes(self.app.size)))
        self._is_ready = False
        self.values: Values = {}
        self._speech_before_refusal: Value | None = None
        self.slots: dict[str, ValueWidget[Any]] = {}
        # The active bindings as of the last update. To ask Textual is half the cost of a key, so it is done once.
        self.keys: dict[str, ActiveKey] = {}
        self.motion = Motion(self, may_animate=lambda: self.app.session.preferences.may_animate())

    @property
    def chosen_action(self) -> str:
        """The action whose button is shown as the one that has been chosen, if any."""
        return ""

    @property
    def is_for_a_child(self) -> bool:
        return False

    def picture_for(self, command: Command) -> Mark | None:
        return command.picture if self.is_for_a_child else None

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

    @classmethod
    async def chair_before(cls, app: "CardTable", *details: str) -> Chair | None:
        """An activity may begin at a table, and come to this screen only after that."""
        return None

    @property
    def reached(self) -> tuple[int, ...]:
        """How far the player has got on this screen, for `go_back_to` after a reload."""
        return ()

    def go_back_to(self, reached: tuple[int, ...]) -> None:
        """It is given only what a screen of this kind had reached."""

    async def ask_first_question(self) -> None:
        """Called once the screen is open, where it has something to ask at once."""

    async def tell_what_was_missed(self) -> None:
        """Called as the player comes to a table."""

    def text_to_copy(self) -> Text:
        """What the action `copy` puts on the clipboard."""
        return ""

    def action_copy(self) -> None:
        self.app.renderer.copy(plain_text(self.text_to_copy(), self.app.look.reader))

    def parting_words(self) -> Text:
        """What is left on the terminal if the player quits from here."""
        return ""

    def compose_cells(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        if self.app.renderer.draws_cells:
            yield from self.compose_cells()

    def read_state(self) -> None:
        """Read what may have changed elsewhere, and keep the selection valid."""

    def lay_out(self) -> None:
        """Do what depends on the window's size and cannot be said in CSS."""

    def present(self) -> Values:
        raise NotImplementedError

    def by_ear(self, values: Values) -> Values:
        """What plain lines say of these values."""
        return values

    def answers(self) -> Answers:
        return {}

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """As Textual's `check_action`: False leaves the key to the next command, and None keeps it only in help."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.allows(action, parameters)

    def explain_unavailable(self, action: str, parameters: tuple[object, ...]) -> None:
        """A key was pressed for which `allows` gave None. Raise Refused to say why it does nothing."""

    def on_mount(self) -> None:
        self.slots = {widget.id: widget for widget in self.walk_children(ValueWidget) if widget.id}
        has_widgets = bool(self.slots) or not self.app.renderer.draws_cells
        # An app that is closing stops mounting widgets, so this screen may have none of its own, or only some.
        self._is_ready = has_widgets and not self.app.is_leaving
        self.update_view()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            # The screen has only just been styled, as it was mounted.
            event.refresh_styles = False

    def on_unmount(self) -> None:
        self.motion.stop()
        if self.app.collector:
            # The screen itself is as large as a few.
            self.app.collector.note_closed(widgets=len(self.slots) + 3)

    def update_view(self) -> None:
        """The app calls this after each key, and whenever anything else has changed."""
        if not self._is_ready:
            return
        if self.app.collector:
            self.app.collector.note_activity()
        self.read_state()
        self.app.appearance.update()
        if self.app.renderer.draws_cells:
            self.lay_out()
        if self.app.renderer.reads_lines:
            # A notice is said by itself, and takes no prompt's place.
            self.values = with_status(self.by_ear(self.present()), notice="", trouble=self.app.session.trouble)
        else:
            self.values = with_status(self.present(), notice=self.app.notice.text, trouble=self.app.session.trouble)
        self._say_a_refusal()
        self.keys = self._active_keys()
        if self.app.renderer.draws_cells:
            self._update_widgets()

    def _say_a_refusal(self) -> None:
        """A screen that has a voice reads one out, unless it has words of its own for what went wrong."""
        notice = self.app.notice
        speech = self.values.get("speech")
        if not notice.is_a_refusal:
            self._speech_before_refusal = speech
        elif speech and speech == self._speech_before_refusal:
            unnamed = Speech(msg("Not just now."), key=str(notice.refusals))
            self.values["speech"] = Speech(notice.text, key=str(notice.refusals), unnamed=unnamed)

    def _active_keys(self) -> dict[str, ActiveKey]:
        """The screen's own come first, then those of the app's home, and then the app's."""
        keys = {
            key: ActiveKey(node, binding, enabled, command_of(binding))
            for key, (node, binding, enabled, _) in self.active_bindings.items()
        }
        for key, active in () if self.is_modal else self.app.home.active_keys():
            if key not in keys or keys[key].node is self.app:
                keys[key] = active
        return keys

    def _update_widgets(self) -> None:
        self.values["keys"] = key_bar(self)
        for slot, widget in self.slots.items():
            widget.value = self.values.get(slot)
        moment = self.values.get("moment")
        self.motion.follow(moment if isinstance(moment, Moment) else None)
        Panel.repaint(self.walk_children(Panel))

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
        """Whether it is painted. Textual counts a covered screen too, and repaints the top one whenever that stirs."""
        stack = self.app.screen_stack
        if not self.app.renderer.draws_cells or self not in stack:
            return False
        return all(screen.is_modal for screen in stack[stack.index(self) + 1 :])

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.is_modal:
            return super().render_lines(crop)
        # The compositor asks on every update, and the felt is always the same.
        return [felt(self.app.look, crop.width)] * crop.height


class Timeout:
    """The screen asks `running` as it presents, and is updated when the time is up."""

    def __init__(self, screen: CardScreen, seconds: float) -> None:
        self._screen = screen
        self._seconds = seconds
        self._timer: Timer | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self) -> None:
        self.stop()
        self._timer = self._screen.after(self._seconds, self._expire)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _expire(self) -> None:
        self._timer = None
        self._screen.app.request_update()
