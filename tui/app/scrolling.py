"""The bases of screens that have a list with a cursor, or a text that scrolls."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.screen import CardScreen
from tui.widgets.pages import Pages

if TYPE_CHECKING:
    from tui.widgets.listing import Listing


class ListScreen(CardScreen):
    BINDINGS = bindings(
        Command(
            "down",
            "move_cursor(1)",
            msg("Choose"),
            key_display="↑↓",
            help=msg("move up and down the list"),
            place=Place.NONE,
        ),
        Command("up", "move_cursor(-1)"),
        Command("pagedown", "move_cursor(10)"),
        Command("pageup", "move_cursor(-10)"),
        Command("end", "last_row"),
        Command("home", "first_row"),
    )
    # The key that a click on the row under the cursor stands for.
    ROW_KEY = "enter"

    cursor = 0

    @property
    def row_count(self) -> int:
        raise NotImplementedError

    @property
    def listing(self) -> Listing:
        return cast("Listing", self.slots["list"])

    @property
    def reached(self) -> tuple[int, ...]:
        return (self.cursor,)

    def go_back_to(self, reached: tuple[int, ...]) -> None:
        self.move_cursor_to(reached[-1])

    def move_cursor_to(self, index: int) -> None:
        self.cursor = max(0, min(index, self.row_count - 1))

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move_cursor", "first_row", "last_row"):
            return self.row_count > 1
        return super().allows(action, parameters)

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


class TextScreen(CardScreen):
    BINDINGS = bindings(
        Command("down", "scroll_rows(1)", msg("Scroll"), key_display="↑↓", place=Place.NONE),
        Command("up", "scroll_rows(-1)"),
        Command("pagedown,space", "scroll_pages(1)"),
        Command("pageup", "scroll_pages(-1)"),
        Command("end", "scroll_to_an_end(1)"),
        Command("home", "scroll_to_an_end(-1)"),
    )

    @property
    def _pages(self) -> Pages:
        # A query would fail in an app that is closing, whose widgets go before its last update.
        return cast(Pages, self.slots["text"])

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("scroll_rows", "scroll_pages", "scroll_to_an_end"):
            return bool(self.slots) and self._pages.max_scroll_y > 0
        return super().allows(action, parameters)

    def action_scroll_rows(self, direction: int) -> None:
        self._pages.scroll_by(direction)

    def action_scroll_pages(self, direction: int) -> None:
        self._pages.scroll_by(direction * self._pages.size.height)

    def action_scroll_to_an_end(self, direction: int) -> None:
        self._pages.scroll_by(direction * self._pages.virtual_size.height)
