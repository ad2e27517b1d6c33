"""The rules of the game in hand, and the keys of the screen below."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.presenters.keys import present_help
from tui.screens.base import CardScreen
from tui.screens.bindings import keys_in_help
from tui.screens.text_screen import TextScreen
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.pages import Pages
from tui.widgets.title_bar import TitleBar


class HelpScreen(TextScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.pop_screen", N_("Close")),
        Binding("enter,question_mark", "app.pop_screen", show=False),
        Binding("q", "app.ask_to_quit", N_("Quit")),
    ]

    def __init__(self, about: CardScreen) -> None:
        super().__init__()
        self.topic = about.topic
        self._keys = keys_in_help(about, touch=self.app.look.reader.touch)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Pages(id="text")
        yield KeyBar()

    def present(self) -> Values:
        reader = self.app.look.reader
        return present_help(self.topic, self._keys, touch=reader.touch, family=reader.family)
