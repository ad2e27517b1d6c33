"""Homes for a screen that a whole room watches, where nobody may be at the keys."""

from math import inf

from rules.messages import msg
from tui.app.home import Home
from tui.app.screen import CardScreen
from tui.core.refusal import Refused
from tui.screens.seats.presenter import present_television
from tui.screens.table.screen import TableScreen
from tui.screens.table.seated import SeatedScreen
from tui.tables.chair import Chair
from tui.tables.view import SharedView, Stage
from tui.values import Link, Value, Values
from tui.words.phrases import Text

# How long a game's last position stays in view.
_LINGER_SECONDS = 6
_NOTICING_SECONDS = 2


class Unattended(Home):
    """It opens the scoreboard by itself, after a pause."""

    _is_counting_down = False
    _scores_shown_at = -inf

    async def before_update(self) -> None:
        app = self.owner
        chair = app.navigator.chair
        if (
            chair
            and chair.view().stage == Stage.OVER
            and app.navigator.is_on_first_screen
            and not self._is_counting_down
        ):
            self._is_counting_down = True
            app.session.clock.call_later(_LINGER_SECONDS, lambda: app.call_later(self._show_scores))

    async def _show_scores(self) -> None:
        app = self.owner
        self._is_counting_down = False
        if isinstance(app.top, TableScreen) and app.top.check_action("scores", ()):
            await app.perform("scores", app.top)
            self._scores_shown_at = app.session.clock.now()

    def holds_back(self, action: str) -> bool:
        """An enter that was meant to open the scoreboard must not start the next game."""
        app = self.owner
        enter = app.top.keys.get("enter")
        has_just_shown = app.session.clock.now() - self._scores_shown_at < _NOTICING_SECONDS
        if not (has_just_shown and enter and action == enter.command.action):
            return False
        app.notice.tell(msg("Here is the scoreboard. Press enter again to play on."))
        self._scores_shown_at = -inf
        return True


class _WaitingRoom(SeatedScreen):
    def present(self) -> Values:
        return present_television(self.view)


class Television(Unattended):
    """A table's shared screen in a browser. It has no name and no seat."""

    takes_input = False

    @property
    def _shared(self) -> SharedView | None:
        chair = self.owner.navigator.chair
        return chair.view().shared if chair else None

    @property
    def language(self) -> str:
        return self._shared.hosts_language if self._shared else ""

    def seats_screen(self, chair: Chair) -> CardScreen:
        return _WaitingRoom(chair)

    async def leave_table(self, why: Text | Refused = "") -> None:
        """There is nowhere else for it to go."""
        self.owner.renderer.hang_up(why.reason if isinstance(why, Refused) else why)

    def on_a_page(self, values: dict[str, Value]) -> dict[str, Value]:
        """Even a round's winning hand stays off it. The code is always there, for latecomers."""
        values.pop("hand", None)
        if self._shared and self._shared.directions.url and "link" not in values:
            values["corner"] = Link(self._shared.directions.url)
        return values
