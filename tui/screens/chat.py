"""All that has been said at a table."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.presenters.talk import present_chat
from tui.screens.bindings import BACK
from tui.screens.seated import SeatedScreen
from tui.screens.text_screen import TextScreen
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.pages import Pages
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar


class ChatScreen(TextScreen, SeatedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,c,slash", "chat", N_("Say something")), BACK]

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Pages(id="text", indent=2)
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        return present_chat(self.view)
