"""The rules of the game in hand, and the keys of the screen below."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.screens.base import CardScreen
from tui.screens.kit import Kit
from tui.screens.phrases import heading
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked, wrap

_KEY_COLUMN = 8
_WIDEST = 100


class Pages(VerticalScroll, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_down", "Scroll", key_display="↑↓"),
        Binding("up", "scroll_up", show=False),
        Binding("pagedown,space", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.max_scroll_y > 0

    def action_scroll_end(self) -> None:
        self.scroll_end(animate=False, immediate=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self.refresh_bindings)


class HelpScreen(CardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.pop_screen", "Close"),
        Binding("enter,question_mark", "app.pop_screen", show=False),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, topic: Kit | None, bindings: Iterable[Binding]) -> None:
        super().__init__(topic)
        # Several keys may share one binding's words. The first stands for them all.
        self._keys: dict[str, str] = {}
        for binding in bindings:
            if binding.tooltip:
                self._keys.setdefault(binding.tooltip, self.app.get_key_display(binding))
        self._text, self._room = Static(), 0

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Pages(self._text)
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
        if (room := min(self.app.size.width, _WIDEST) - 3) != self._room:
            self._room, styles = room, self.app.look.styles
            lines = (Text.assemble(*((text, styles[ink]) for text, ink in line)) for line in self._lines(room))
            self._text.update(Text("\n").join(lines))
