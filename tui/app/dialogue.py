"""Telling the player something, and asking them something."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual.app import App

from tui.app.screen import CardScreen
from tui.app.screen_table import new_screen
from tui.core.limits import LONGEST_ANSWER
from tui.core.refusal import Refused
from tui.words.phrases import Sentence, Text, good, warn

if TYPE_CHECKING:
    from tui.app.questions import Accept, Proceed, TextQuestionScreen


class Notice:
    def __init__(self, *, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self.text: Text = ""
        # How many there have been. With it, the same refusal twice is said twice.
        self.refusals = 0
        # The text that was made of the last refusal, and how to ask whether its reason still holds.
        self._refusal_text: Text = ""
        self._refusal_holds: Callable[[], bool] = lambda: True

    @property
    def is_a_refusal(self) -> bool:
        return bool(self.text) and self.text is self._refusal_text

    def tell(self, text: Text) -> None:
        self.text = good(Sentence(text))
        self._on_change()

    def warn(self, text: Text) -> None:
        self.text = warn(Sentence(text))
        self._on_change()

    def show_refusal(self, refusal: Refused) -> None:
        self.warn(refusal.reason)
        self.refusals += 1
        self._refusal_text = self.text
        self._refusal_holds = refusal.holds

    def drop_outdated_refusal(self) -> None:
        if self.is_a_refusal and not self._refusal_holds():
            self.text = ""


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
        self, asks: Text, accept: Accept, *, limit: int = LONGEST_ANSWER, suggestion: str = "", required: bool = False
    ) -> None:
        screen = new_screen("question", asks, accept, limit=limit, suggestion=suggestion, required=required)
        await self._app.push_screen(screen)

    async def confirm(self, asks: Text, proceed: Proceed) -> None:
        await self._app.push_screen(new_screen("confirm", asks, proceed))
