"""Asking a guest for a name, when the one that they came with will not do."""

from textual.geometry import Region

from rules.names import parse_name
from tui.room import limits
from tui.room.door import seat_code
from tui.screens.page import Areas, Navigator, Page
from tui.text import clean, sentence
from tui.widgets.line import say


class WelcomePage(Page):
    def __init__(self, nav: Navigator, refusal: str) -> None:
        super().__init__(nav)
        assert self.visit.guest
        self._guest = self.visit.guest
        self._claimed, self._refusal = self._guest.user, refusal
        self._wrong_codes = 0

    def catch_up(self) -> None:
        if not (self.entry or self.visit.who):
            self.ask("Name or seat code", self._accept)

    def _accept(self, text: str) -> None:
        code = seat_code(text)
        try:
            self._claimed = self._claimed if code else parse_name(text)
            self.visit.enter(self._claimed, code)
        except ValueError as refusal:
            self._refusal, self.entry = str(refusal), None
            self._wrong_codes += bool(code)
            if self._wrong_codes >= limits.WRONG_CODES:
                self._guest.dismiss("Too many wrong seat codes.")
        else:
            self.nav.welcome()

    def plan(self, body: Region) -> Areas:
        return {self.message: body}

    def fill(self) -> None:
        self.head(say("Card Table", "accent"))
        self.message.value = (
            say("Welcome! What shall we call you?", "accent"),
            (),
            self.notice or say(sentence(clean(self._refusal)) + ".", "warn"),
            (),
            say("Type another name and press enter. Ctrl+c leaves.", "dim"),
        )
