"""What an app is for: where it starts, and what it adds to every screen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.dom import DOMNode

from tui.app.commands import ActiveKey, command_of
from tui.app.screen import CardScreen
from tui.app.screen_table import new_screen
from tui.core.refusal import Refused
from tui.tables.chair import Chair
from tui.values import Value
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.app.card_table import CardTable


class Home(DOMNode):
    """The usual one is the lobby. It is a node, so that a subclass can have commands and actions as a screen does."""

    # The app sets it. Textual's own `app` is whichever is running, and on a server that may be another guest's.
    owner: CardTable
    takes_input = True

    @property
    def language(self) -> str:
        """That of a screen which has no reader of its own to ask."""
        return ""

    def first_screen(self) -> CardScreen:
        """Where the player is when they are at no table."""
        return new_screen("lobby")

    def seats_screen(self, chair: Chair) -> CardScreen:
        return new_screen("seats", chair)

    async def leave_table(self, why: Text | Refused = "") -> None:
        """Their table has gone, or will not have them."""
        await self.owner.navigator.go_to_lobby()
        if isinstance(why, Refused):
            # The lobby's large button must not lead to some other table than the one that they came for.
            self.owner.top.go_back_to((0,))
            self.owner.notice.show_refusal(why)
        else:
            self.owner.notice.warn(why)

    def active_keys(self) -> Iterator[tuple[str, ActiveKey]]:
        for binding in Binding.make_bindings(self.BINDINGS):
            if self.check_action(binding.action, ()):
                yield binding.key, ActiveKey(self, binding, True, command_of(binding))

    def holds_back(self, action: str) -> bool:
        """Whether an action is to be dropped, because it was meant for the screen before."""
        return False

    async def before_update(self) -> None:
        """Called each time, before the screens present their values."""

    def on_a_page(self, values: dict[str, Value]) -> dict[str, Value]:
        return values

    def parting_words(self) -> Text:
        """What is left on the terminal once the app has gone."""
        screens = (each for each in self.owner.screen_stack if isinstance(each, CardScreen))
        return next(filter(None, (each.parting_words() for each in screens)), "")
