"""Asking a guest for a name, when the one that they came with will not do."""

from textual.app import ComposeResult

from tui.core.text import clean, sentence
from tui.screens.base import CardScreen
from tui.screens.phrases import heading
from tui.widgets.hand import ORNAMENT, Hand
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import inked
from tui.widgets.question import Question


class WelcomeScreen(CardScreen):
    DEFAULT_CSS = """
    WelcomeScreen {
        Hand { height: 1fr; }
        Prompt { min-height: 8; }
    }
    """

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Hand(ORNAMENT)
        yield self.prompt
        yield KeyBar()
        yield Question(
            "Name or code" if self.app.session.identity.name_refusal else "Your name", self._introduce, required=True
        )

    async def _introduce(self, text: str) -> None:
        await self.app.session.identity.introduce(text)
        await self.app.begin_visit()

    def update_view(self) -> None:
        self.title_bar.show(heading("Card Table"))
        refusal = sentence(clean(str(self.app.session.identity.name_refusal)))
        self.prompt.value = (
            inked("Welcome! What shall we call you?", "accent"),
            (),
            self.app.notice or inked(refusal and f"{refusal}.", "warn"),
            (),
            self.worded("Been here before? A seat code or a link code works too.[ Ctrl+c leaves.|]", "dim"),
        )
