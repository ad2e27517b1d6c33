"""All that has been said at a table."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.screens.base import BACK
from tui.screens.phrases import chat_lines, heading
from tui.screens.seated import SeatedScreen
from tui.screens.view_parts import room_of
from tui.tables.view import Permission
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import inked, wrap
from tui.widgets.pages import Pages


class ChatScreen(SeatedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,c,slash", "chat", "Say something"), BACK]

    def compose(self) -> ComposeResult:
        self._pages = Pages()
        yield self.title_bar
        yield self._pages
        yield self.prompt
        yield KeyBar()

    def on_mount(self) -> None:
        self._pages.anchor()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return Permission.CHAT in self.view.permissions

    def update_view(self) -> None:
        view = self.view = self.chair.view()
        self.title_bar.show(heading("Chat", str(view.label)))
        lines = chat_lines(view, len(room_of(view).chat), self.app.look)
        self._pages.show(row for line in lines for row in wrap(line, self._pages.room, 2))
        self.prompt.show(inked("It is your turn.", "warn") if view.my_turn else ())
