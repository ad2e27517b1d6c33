"""The base of screens that have a text that scrolls."""

from typing import ClassVar, cast

from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.screens.base import CardScreen
from tui.screens.bindings import CURSOR
from tui.widgets.pages import Pages


class TextScreen(CardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_rows(1)", N_("Scroll"), key_display="↑↓", id=CURSOR),
        Binding("up", "scroll_rows(-1)", show=False),
        Binding("pagedown,space", "scroll_pages(1)", show=False),
        Binding("pageup", "scroll_pages(-1)", show=False),
        Binding("end", "scroll_to_an_end(1)", show=False),
        Binding("home", "scroll_to_an_end(-1)", show=False),
    ]

    @property
    def _pages(self) -> Pages:
        # A query would fail in an app that is closing, whose widgets go before its last update.
        return cast(Pages, self.slots["text"])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("scroll_rows", "scroll_pages", "scroll_to_an_end"):
            return bool(self.slots) and self._pages.max_scroll_y > 0
        return super().check_action(action, parameters)

    def action_scroll_rows(self, direction: int) -> None:
        self._pages.scroll_by(direction)

    def action_scroll_pages(self, direction: int) -> None:
        self._pages.scroll_by(direction * self._pages.size.height)

    def action_scroll_to_an_end(self, direction: int) -> None:
        self._pages.scroll_by(direction * self._pages.virtual_size.height)
