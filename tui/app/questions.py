"""Questions. Each is a modal screen that lies over the bottom of the screen below, which goes on changing.

So an `Input` exists only while someone types. An idle one would cost each guest a quarter of a megabyte.
"""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from rules.messages import msg, plural
from tui.app.commands import Command, bindings
from tui.app.screen import CardScreen
from tui.core.limits import LONGEST_ANSWER
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.values import Question, Values
from tui.widgets.bars import KeyBar
from tui.widgets.canvas import Canvas
from tui.widgets.line import styled, wrap
from tui.widgets.panel import Panel
from tui.words.phrases import Joined, Text, spaced
from tui.words.wording import plain_text

# Takes the answer, or raises Refused, which leaves it there to be corrected.
Accept = Callable[[str], Awaitable[None] | None]
Proceed = Callable[[], Awaitable[None] | None]


class QuestionScreen(CardScreen, ModalScreen[None], inherit_bindings=False):
    DEFAULT_CSS = "QuestionScreen { background: transparent; }"
    BINDINGS = bindings(
        Command("ctrl+c", "app.quit", priority=True),
        Command("ctrl+l", "app.repaint"),
    )

    def lay_out(self) -> None:
        # Its own key bar hides the one below, whose keys rest meanwhile.
        height_below = self.app.page.slots["keys"].styles.height
        self.slots["keys"].styles.height = height_below

    async def close(self) -> None:
        """The answer may have led to another screen already."""
        if self.is_active:
            await self.app.pop_screen()


class _QuestionBand(Panel[Question]):
    BACKGROUND = "chosen"

    @classmethod
    def draw(cls, canvas: Canvas, value: Question) -> None:
        question = styled(canvas.string(value.asks), "chosen")
        rows = wrap(question, canvas.width - 2)
        for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.centre(y, row)


class ConfirmScreen(QuestionScreen):
    DEFAULT_CSS = "ConfirmScreen { align-vertical: bottom; } ConfirmScreen #question { height: 3; }"
    BINDINGS = bindings(
        Command("y,enter", "yes", msg("Yes")),
        Command("n,escape", "no", msg("No")),
    )

    def __init__(self, asks: Text, proceed: Proceed) -> None:
        super().__init__()
        self._asks = asks
        self._proceed = proceed

    def compose_cells(self) -> ComposeResult:
        yield _QuestionBand(id="question")
        yield KeyBar()

    def present(self) -> Values:
        return {"question": Question(self._asks)}

    async def action_yes(self) -> None:
        await self.close()
        if (work := self._proceed()) is not None:
            await work

    async def action_no(self) -> None:
        await self.close()


class QuitScreen(ConfirmScreen):
    """It has a third answer, which is to end the night first."""

    DEFAULT_CSS = "QuitScreen.-narrow #question { height: 5; }"
    BINDINGS = bindings(Command("full_stop", "end_night", msg("End night")))

    def __init__(self, asks: Text, proceed: Proceed, *, end_night: Callable[[], None]) -> None:
        super().__init__(spaced(asks, msg("Or press . to end the night first, with a podium and awards.")), proceed)
        self._end_night = end_night

    async def action_end_night(self) -> None:
        await self.close()
        self._end_night()


class TextQuestionScreen(QuestionScreen):
    DEFAULT_CSS = """
    TextQuestionScreen {
        #line { layer: overlay; dock: bottom; height: 1; background: $ink-bar; visibility: visible; }
        Label { padding: 0 1; }
        #asks { color: $ink-accent; text-style: $strong-style; }
        Input, Input:focus { width: 1fr; background: $ink-bar; color: $ink-text; background-tint: transparent; }
        Input > .input--cursor, Input > .input--selection {
            background: $ink-accent;
            color: $ink-bar;
            text-style: $chosen-style;
        }
        &.-narrow #how { display: none; }
    }
    """
    BINDINGS = bindings(
        Command("enter", "answer", msg("Done"), priority=True),
        Command("escape", "cancel", msg("Cancel")),
    )
    takes_text = True

    def __init__(self, asks: Text, accept: Accept, *, limit: int, suggestion: str = "", required: bool = False) -> None:
        """Typing replaces a suggestion. A required question cannot be cancelled."""
        super().__init__()
        self._asks = asks
        self._accept = accept
        self._limit = limit
        self._required = required
        self._input = Input(suggestion, compact=True, select_on_focus=False)
        # A blinking cursor would keep an idle app, and its link, busy.
        self._input.cursor_blink = False

    def compose_cells(self) -> ComposeResult:
        reader = self.app.look.reader
        how = Joined((msg("enter Done"), "" if self._required else msg("esc Cancel")), separator="  ")
        yield KeyBar()
        with Horizontal(id="line"):
            yield Label(plain_text(msg("{question}:", question=self._asks), reader), id="asks", markup=False)
            yield self._input
            yield Label(plain_text(how, reader), id="how", markup=False)

    def compose(self) -> ComposeResult:
        # Whatever draws it, the input holds what has been typed.
        yield from self.compose_cells() if self.app.renderer.draws_cells else [self._input]

    def on_mount(self) -> None:
        self.set_focus(self._input, scroll_visible=False)
        self._input.select_all()

    @property
    def question(self) -> Question:
        is_suggested = not self._input.selection.is_empty
        return Question(self._asks, limit=self._limit, text=self._input.value, suggested=is_suggested)

    def present(self) -> Values:
        return {"question": self.question}

    async def ask_again(self) -> None:
        """Carry on over another screen, with what has been typed, or the next letters would be moves."""
        again = TextQuestionScreen(self._asks, self._accept, limit=self._limit, suggestion=self._input.value)
        await self.app.push_screen(again)
        again._input.selection = self._input.selection

    def type_text(self, text: str) -> None:
        """Called by the app in place of a message, so that letters and editing keys keep their order."""
        start, end = sorted(self._input.selection)
        text = clean(text)
        room = LONGEST_ANSWER - len(self._input.value) + end - start
        self._input.replace(text[:room], start, end)
        if len(text) > room:
            self.app.notice.warn(msg("that is far too long: this takes at most {limit}", limit=self._limit))

    def replace_text(self, text: str) -> None:
        self._input.select_all()
        self.type_text(text)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (action == "cancel" and self._required)

    def _check_length(self) -> None:
        length = len(self._input.value)
        if length > self._limit:
            raise Refused(
                plural(
                    "that is {count} character, and this takes at most {limit}",
                    "that is {count} characters, and this takes at most {limit}",
                    length,
                    limit=self._limit,
                )
            )

    async def action_answer(self) -> None:
        self._check_length()
        try:
            if (work := self._accept(self._input.value)) is not None:
                await work
        except Refused:
            if self._required:
                self._input.clear()
            raise
        await self.close()

    async def action_cancel(self) -> None:
        await self.close()
