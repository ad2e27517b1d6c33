"""Putting a question to the player. Its screens are imported at the first one, so that the lobby is up sooner."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from textual.app import App

from tui.screens.base import CardScreen
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.screens.questions import Accept, Proceed, TextQuestionScreen


class Questions:
    def __init__(self, app: App[None]) -> None:
        self._app = app

    @property
    def being_typed(self) -> TextQuestionScreen | None:
        """The question whose answer is being typed, if any."""
        screen = self._app.screen_stack[-1] if self._app.screen_stack else None
        if isinstance(screen, CardScreen) and screen.takes_text:
            return cast("TextQuestionScreen", screen)
        return None

    async def ask(
        self, asks: Text, accept: Accept, *, limit: int = 40, suggestion: str = "", required: bool = False
    ) -> None:
        from tui.screens.questions import TextQuestionScreen

        screen = TextQuestionScreen(asks, accept, limit=limit, suggestion=suggestion, required=required)
        await self._app.push_screen(screen)

    async def confirm(self, asks: Text, proceed: Proceed) -> None:
        from tui.screens.questions import ConfirmScreen

        await self._app.push_screen(ConfirmScreen(asks, proceed))
