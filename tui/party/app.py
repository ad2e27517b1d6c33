"""The app, as a party's shared screen: it has a code to scan, and no lobby."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui.app import CardTable
from tui.party.screens import InviteScreen, PartyRoom
from tui.tables.chair import Chair
from tui.tables.view import Stage


class SharedScreen(CardTable):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "invite", "Invite", tooltip="show the QR code, for a latecomer")
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "lobby" and not (action == "invite" and isinstance(self.screen, PartyRoom | InviteScreen))

    async def action_invite(self) -> None:
        assert self.chair
        await self.push_screen(InviteScreen(self.chair))

    @staticmethod
    def _screen_for(chair: Chair) -> Screen[None]:
        return PartyRoom(chair) if chair.view().stage == Stage.WAITING else CardTable._screen_for(chair)
