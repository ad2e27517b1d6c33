"""A line to type on. It is mounted only while someone types: an idle Input costs each guest a quarter of a megabyte."""

from collections.abc import Callable
from inspect import isawaitable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Label

from tui.core.refusal import Refused
from tui.core.text import clean

if TYPE_CHECKING:
    from tui.app import CardTable

# Takes the answer, or raises Refused, which leaves it there to be corrected. It may be async.
Accept = Callable[[str], object]


class Question(Horizontal):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Question {
        layer: overlay;
        dock: bottom;
        height: 1;
        background: $ink-bar;

        Label { padding: 0 1; }
        .asks { color: $ink-accent; text-style: $strong-style; }
        Input, Input:focus { width: 1fr; background: $ink-bar; color: $ink-text; background-tint: transparent; }
        Input > .input--cursor, Input > .input--selection {
            background: $ink-accent;
            color: $ink-bar;
            text-style: $chosen-style;
        }
    }
    .-narrow Question .keys { display: none; }
    """
    app: "CardTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", "Done", priority=True),
        Binding("escape", "cancel", "Cancel"),
        Binding("ctrl+c", "app.quit", show=False, priority=True),
        Binding("ctrl+l", "app.repaint", show=False),
    ]

    def __init__(
        self, asks: str, accept: Accept, limit: int = 40, suggestion: str = "", *, required: bool = False
    ) -> None:
        """Typing replaces a suggestion. A required question cannot be cancelled."""
        super().__init__()
        self.asks, self._accept, self.limit, self._required = asks, accept, limit, required
        self._input = Input(suggestion, compact=True, select_on_focus=False)
        # A blinking cursor would keep an idle app, and its link, busy.
        self._input.cursor_blink = False
        self._focus_before: Widget | None = None

    @property
    def is_modal(self) -> bool:
        """The screen's own bindings rest meanwhile."""
        return True

    def compose(self) -> ComposeResult:
        yield Label(f"{self.asks}:", classes="asks", markup=False)
        yield self._input
        yield Label("enter Done" + "  esc Cancel" * (not self._required), classes="keys")

    def on_mount(self) -> None:
        self._focus_before = self.screen.focused
        self.screen.set_focus(self._input, scroll_visible=False)
        self._input.select_all()
        self.app.question = self

    async def carry_to(self, screen: Widget) -> None:
        """Go on typing on another screen, or the next letters would be moves."""
        await screen.mount(copy := Question(self.asks, self._accept, self.limit, self._input.value))
        copy._input.selection = self._input.selection

    def write(self, text: str) -> None:
        """Called by the app in place of a message, so that letters and editing keys keep their order."""
        start, end = sorted(self._input.selection)
        text, room = clean(text), self.limit - len(self._input.value) + end - start
        self._input.replace(text[:room], start, end)
        if len(text) > room:
            self.app.notify(f"this takes at most {self.limit} characters", severity="warning")

    @property
    def suggested(self) -> bool:
        """Whether typing would replace the text."""
        return not self._input.selection.is_empty

    @property
    def text(self) -> str:
        return self._input.value

    @text.setter
    def text(self, text: str) -> None:
        self._input.select_all()
        self.write(text)

    def paste(self, text: str) -> bool:
        """Whether it is one whole line, which also answers the question."""
        self.write(text.rstrip("\r\n"))
        return text.endswith(("\r", "\n")) and len(text.splitlines()) == 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (action == "cancel" and self._required)

    async def action_answer(self) -> None:
        try:
            if isawaitable(result := self._accept(self._input.value)):
                await result
        except Refused:
            if self._required:
                self._input.clear()
            raise
        await self.action_cancel()

    async def action_cancel(self) -> None:
        if self.app.question is self:
            self.app.question = None
            self.screen.set_focus(self._focus_before, scroll_visible=False)
            await self.remove()
