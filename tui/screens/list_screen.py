"""The base of screens that have a list with a cursor."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType

from rules.messages import N_
from tui.screens.base import CardScreen
from tui.screens.bindings import CURSOR

if TYPE_CHECKING:
    from tui.widgets.listing import Listing


class ListScreen(CardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "down", "move_cursor(1)", N_("Choose"), key_display="↑↓", tooltip=N_("move up and down the list"), id=CURSOR
        ),
        Binding("up", "move_cursor(-1)", show=False),
        Binding("pagedown", "move_cursor(10)", show=False),
        Binding("pageup", "move_cursor(-10)", show=False),
        Binding("end", "last_row", show=False),
        Binding("home", "first_row", show=False),
    ]
    # The key that a click on the row under the cursor stands for.
    ROW_KEY = "enter"

    cursor = 0

    @property
    def row_count(self) -> int:
        raise NotImplementedError

    @property
    def listing(self) -> Listing:
        return cast("Listing", self.slots["list"])

    def move_cursor_to(self, index: int) -> None:
        self.cursor = max(0, min(index, self.row_count - 1))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move_cursor", "first_row", "last_row"):
            return self.row_count > 1
        return super().check_action(action, parameters)

    def action_move_cursor(self, rows: int) -> None:
        self.move_cursor_to(self.cursor + rows)

    def action_first_row(self) -> None:
        self.move_cursor_to(0)

    def action_last_row(self) -> None:
        self.move_cursor_to(self.row_count - 1)

    async def action_choose_row(self, index: int) -> None:
        if index == self.cursor:
            await self.app.input.click_key(self.ROW_KEY)
        else:
            self.move_cursor_to(index)

    def action_reach_row(self, index: int) -> None:
        """The cursor is what brings more rows in."""
        self.move_cursor_to(index)

    async def action_step_row(self, index: int, step: int) -> None:
        """Turn the dial in a row."""
        self.move_cursor_to(index)
        # The keys depend on the row.
        self.update_view()
        await self.app.input.click_key("right" if step > 0 else "left")
