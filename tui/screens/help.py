"""The rules of the game in hand, and every key of the screen below."""

from functools import partial
from typing import Any

from textual.geometry import Region

from rules.games import GAMES
from tui.screens.page import Areas, Key, Navigator, Page
from tui.screens.telling import ABOUT, DOT
from tui.widgets.line import Line, say, wrap
from tui.widgets.panel import Panel
from tui.widgets.sheet import Sheet, SheetValue

_KEY_COLUMN = 8


class HelpPage(Page):
    def __init__(self, nav: Navigator, below: Page) -> None:
        super().__init__(nav)
        self.sheet = Sheet()
        self.topic = below.topic
        self._keys = [(key.label, key.about) for key in below.all_keys() if key.about]
        self._top = 0

    def _lines(self) -> list[Line]:
        room, look = self.sheet.area.width - 3, self.nav.look
        lines: list[Line] = []
        if self.topic:
            about = ABOUT[self.topic]
            for paragraph in (*about.rules, *([about.aside] if about.aside and not look.family else [])):
                lines += [*wrap(say(paragraph.replace("{point}", look.unit())), room), ()]
        for label, does in self._keys:
            lines += wrap(say(label.ljust(_KEY_COLUMN), "accent") + say(does), room, _KEY_COLUMN)
        return lines

    def _scroll_by(self, by: int) -> None:
        self._top = max(0, min(self._top + by, len(self._lines()) - self.sheet.area.height))

    def all_keys(self) -> list[Key]:
        rows = self.sheet.area.height
        jumps = {"up": -1, "pageup home": -rows, "pagedown space end": rows}
        return [
            Key("down", "Scroll", partial(self._scroll_by, 1), active=len(self._lines()) > rows, shown="↑↓"),
            *(Key(names, "", partial(self._scroll_by, by), in_bar=False) for names, by in jumps.items()),
            Key("escape enter ?", "Close", self.nav.back),
            Key("q", "Quit", self.nav.leave),
        ]

    def panels(self) -> list[Panel[Any]]:
        return [self.sheet]

    def plan(self, body: Region) -> Areas:
        return {self.sheet: body}

    def fill(self) -> None:
        self.head(say("Help", "accent") + (DOT + say(GAMES[self.topic].title) if self.topic else ()))
        self._scroll_by(0)
        self.sheet.value = SheetValue(tuple((line,) for line in self._lines()), top=self._top)
