"""Asking a guest for a name, when the one that they came with will not do."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.presenters.identity import present_welcome
from tui.screens.base import CardScreen
from tui.values import Values
from tui.widgets.hand import Hand
from tui.widgets.key_bar import KeyBar
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar


class WelcomeScreen(CardScreen):
    DEFAULT_CSS = """
    WelcomeScreen {
        Hand { height: 1fr; }
        Prompt { min-height: 8; }
    }
    """

    def compose(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Hand(id="ornament")
        yield Prompt(id="welcome")
        yield KeyBar()

    def present(self) -> Values:
        identity = self.app.session.identity
        return present_welcome(identity.name_refusal, self.app.notice.text, door=identity.door)

    async def ask_for_a_name(self) -> None:
        asks = msg("Name or code") if self.app.session.identity.name_refusal else msg("Your name")
        await self.app.questions.ask(asks, self.app.navigator.introduce, required=True)
