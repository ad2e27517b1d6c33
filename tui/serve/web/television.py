"""A table's shared screen in a browser. It has no name and no seat, and takes no input."""

from typing import Any

from tui.app.unattended import ScoresAfterAPause
from tui.core.refusal import Refused
from tui.presenters.party import present_television
from tui.screens.base import CardScreen
from tui.screens.seated import SeatedScreen
from tui.serve.web.app import PageApp
from tui.serve.web.buttons import Buttons
from tui.tables.chair import Chair
from tui.values import Link, Value, Values
from tui.words.phrases import Text


class _WaitingRoom(SeatedScreen):
    def present(self) -> Values:
        return present_television(self.view)


class Television(PageApp):
    takes_input = False

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._scores = ScoresAfterAPause(self)

    @property
    def imposed_language(self) -> str:
        shared = self.navigator.chair.view().shared if self.navigator.chair else None
        return shared.hosts_language if shared else ""

    def seats_screen(self, chair: Chair) -> CardScreen:
        return _WaitingRoom(chair)

    async def leave_table(self, why: Text | Refused = "") -> None:
        """There is nowhere else for it to go."""
        self.switch_off(why.reason if isinstance(why, Refused) else why)
        self.leave()

    async def update_view(self) -> None:
        await super().update_view()
        self._scores.follow()

    def buttons_for_the_page(self) -> Buttons:
        return Buttons()

    def values_for_the_page(self) -> dict[str, Value]:
        """Even a round's winning hand stays off it. The code is always there, for latecomers."""
        values = super().values_for_the_page()
        values.pop("hand", None)
        shared = self.navigator.chair.view().shared if self.navigator.chair else None
        if shared and shared.url and "link" not in values:
            values["corner"] = Link(shared.url)
        return values
