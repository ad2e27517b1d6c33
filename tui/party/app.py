"""The app, as a party's shared screen: it has a code to scan, and no lobby."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui.app import CardTable
from tui.party.screens import InviteScreen, PartyRoom
from tui.screens.table import TableScreen
from tui.tables.chair import Chair
from tui.tables.view import Stage

# How long a game's last position stays in view.
_LINGER_SECONDS = 6


class SharedScreen(CardTable):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "invite", "Invite", tooltip="show the QR code, for a latecomer")
    ]

    _lingered = -1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "lobby" and not (action == "invite" and isinstance(self.screen, PartyRoom | InviteScreen))

    async def action_invite(self) -> None:
        assert self.chair
        await self.push_screen(InviteScreen(self.chair))

    def people_screen(self, chair: Chair) -> Screen[None]:
        return PartyRoom(chair)

    async def _update_view(self) -> None:
        await super()._update_view()
        if self.chair and (view := self.chair.view()).stage == Stage.OVER and view.game_number != self._lingered:
            self._lingered = view.game_number
            self.session.clock.call_later(_LINGER_SECONDS, lambda: self.call_later(self._show_scores))

    async def _show_scores(self) -> None:
        """There may be nobody at this keyboard."""
        if isinstance(self.screen, TableScreen) and self.screen.check_action("scores", ()):
            await self.perform("scores", self.screen)
