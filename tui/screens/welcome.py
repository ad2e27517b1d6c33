"""Asking a guest for a name, when the one that they came with will not do."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.core.refusal import Refused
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

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Hand(id="ornament")
        yield Prompt(id="welcome")
        yield KeyBar()

    def present(self) -> Values:
        identity = self.app.session.identity
        return present_welcome(
            identity.name_refusal, self.app.notice.text, door=identity.door, may_be=[seat.name for seat in self._may_be]
        )

    def read_state(self) -> None:
        self._may_be = self.app.session.identity.may_be

    def action_knock(self, index: int) -> None:
        app = self.app
        seat = self._may_be[index]

        def answer(link_code: str) -> None:
            # It is called from the host's app.
            app.call_later(self._hear_answer, link_code)

        app.session.identity.knock(seat, answer)
        app.notice.tell(msg("Ask the host to press j on the shared screen, and you are {name} again.", name=seat.name))

    async def _hear_answer(self, link_code: str) -> None:
        app = self.app
        app.notice.text = ""
        try:
            if not link_code:
                raise Refused(msg("the host has not answered: tap your name again"))
            await app.navigator.introduce(link_code)
        except Refused as refusal:
            app.notice.show_refusal(refusal)
        await app.update_view()

    async def ask_for_a_name(self) -> None:
        asks = msg("Name or code") if self.app.session.identity.name_refusal else msg("Your name")
        await self.app.questions.ask(asks, self.app.navigator.introduce, required=True)
