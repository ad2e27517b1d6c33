"""What a screen does by itself when a whole room watches it, and nobody may be at its keys."""

from math import inf
from typing import TYPE_CHECKING

from tui.screens.table import TableScreen

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

# How long a game's last position stays in view.
_LINGER_SECONDS = 6
_NOTICING_SECONDS = 2


class ScoresAfterAPause:
    def __init__(self, app: "CardTable") -> None:
        self._app = app
        self._is_counting_down = False
        self._shown_at = -inf

    @property
    def has_just_shown(self) -> bool:
        """Whether an enter may still have been meant to open them."""
        return self._app.session.clock.now() - self._shown_at < _NOTICING_SECONDS

    @property
    def _finished_table(self) -> TableScreen | None:
        screen = self._app.screen_stack[-1] if self._app.screen_stack else None
        return screen if isinstance(screen, TableScreen) and screen.check_action("scores", ()) else None

    def note_seen(self) -> None:
        self._shown_at = -inf

    def follow(self) -> None:
        """Call it after each update."""
        if self._finished_table and not self._is_counting_down:
            self._is_counting_down = True
            self._app.session.clock.call_later(_LINGER_SECONDS, lambda: self._app.call_later(self._show_scores))

    async def _show_scores(self) -> None:
        self._is_counting_down = False
        if screen := self._finished_table:
            await self._app.perform("scores", screen)
            self._shown_at = self._app.session.clock.now()
