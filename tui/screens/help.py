"""The rules of the game in hand, and the keys of the screen below."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.screens.base import CardScreen
from tui.screens.kit import Kit
from tui.screens.phrases import heading
from tui.widgets.key_bar import CURSOR, KeyBar
from tui.widgets.line import Line, inked, wrap
from tui.widgets.pages import Pages

_KEY_COLUMN = 8


class HelpScreen(CardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.pop_screen", "Close"),
        Binding("enter,question_mark", "app.pop_screen", show=False),
        Binding("q", "app.ask_to_quit", "Quit"),
    ]

    def __init__(self, topic: Kit | None, bindings: Iterable[Binding]) -> None:
        super().__init__(topic)
        # Several keys may share one binding's words. The first stands for them all.
        self._keys: dict[str, str] = {}
        look = self.app.look
        for binding in bindings:
            button = f"{binding.description}: " if binding.description and binding.id != CURSOR else ""
            if binding.tooltip and (name := button if look.touch else self.app.get_key_display(binding)):
                self._keys.setdefault(look.worded(binding.tooltip), name)
        self._pages = Pages()

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._pages
        yield KeyBar()

    def _lines(self, room: int) -> list[Line]:
        lines: list[Line] = []
        if kit := self.topic:
            for paragraph in (*kit.rules, *([kit.aside] if kit.aside and not self.app.look.family else [])):
                lines += [*wrap(inked(paragraph.replace("{point}", kit.unit(self.app.look))), room), ()]
        for does, key in self._keys.items():
            lines += wrap(inked(key.ljust(_KEY_COLUMN), "accent") + inked(does), room, _KEY_COLUMN)
        return lines

    def update_view(self) -> None:
        self.title_bar.show(heading("Help", self.topic.game.title if self.topic else ""))
        self._pages.show(self._lines(self._pages.room))
