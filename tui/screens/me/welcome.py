"""Asking a stranger for an invitation, and a guest for a name when the one that they came with will not do."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.screen import CardScreen
from tui.core.refusal import Refused
from tui.screens.me.presenter import present_gate, present_welcome
from tui.session.login import Login
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.hand import Hand
from tui.widgets.paragraph import Prompt

# A whole ssh line or link may be pasted, with the invitation in it.
_LONGEST_AT_THE_GATE = 300


class WelcomeScreen(CardScreen):
    DEFAULT_CSS = """
    WelcomeScreen {
        Hand { height: 1fr; }
        Prompt { min-height: 8; }
    }
    """

    def __init__(self, login: Login) -> None:
        super().__init__()
        self._login = login

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Hand(id="ornament")
        yield Prompt(id="welcome")
        yield KeyBar()

    def present(self) -> Values:
        login = self._login
        notice = self.app.notice.text
        if not login.admission.is_admitted:
            return present_gate(login.admission.question, notice)
        may_be = [seat.name for seat in self._may_be]
        return present_welcome(login.refusal, notice, door=login.door, at_a_party=login.at_a_party, may_be=may_be)

    def read_state(self) -> None:
        self._may_be = self._login.may_be

    def action_knock(self, index: int) -> None:
        app = self.app
        seat = self._may_be[index]

        def answer(link_code: str) -> None:
            # The answer comes from the host's app.
            app.call_later(self._hear_answer, link_code)

        self._login.knock(seat, answer)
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

    async def ask_first_question(self) -> None:
        login = self._login
        introduce = self.app.navigator.introduce
        if login.admission.is_admitted:
            asks = msg("Name or code") if login.refusal else msg("Your name")
            await self.app.questions.ask(asks, introduce, required=True)
        else:
            question = login.admission.question
            await self.app.questions.ask(question.asks, introduce, limit=_LONGEST_AT_THE_GATE, required=True)
