"""The app, as a party's shared screen: it has a code to scan, and no lobby."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from rules.messages import N_, msg
from tui.app.card_table import CardTable
from tui.app.unattended import ScoresAfterAPause
from tui.party.address import AddressChoice
from tui.party.screens import InviteScreen, PartyRoom
from tui.screens.base import CardScreen
from tui.screens.bindings import LEADING
from tui.tables.chair import Chair


class SharedScreen(CardTable):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "invite", N_("Invite"), tooltip=N_("show the QR code, for a latecomer"), id=LEADING),
        Binding(
            "d",
            "next_address",
            N_("Address"),
            tooltip=N_("try another of this machine's addresses in the code"),
            id=LEADING,
        ),
        Binding("q", "ask_to_quit", N_("Quit"), tooltip=N_("close the party")),
    ]

    def __init__(self, *arguments: Any, addresses: AddressChoice | None = None) -> None:
        super().__init__(*arguments)
        self._addresses = addresses
        self._scores = ScoresAfterAPause(self)
        self._has_warned_of_loopback = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_address":
            has_others = self._addresses is not None and self._addresses.count > 1
            return has_others and isinstance(self.page, PartyRoom | InviteScreen)
        if action == "invite":
            return not isinstance(self.page, PartyRoom | InviteScreen)
        return action == "ask_to_quit" or (action != "lobby" and super().check_action(action, parameters))

    async def perform(self, action: str, node: DOMNode) -> None:
        enter = self.top.keys.get("enter")
        if self._scores.has_just_shown and enter and action == enter.binding.action:
            self.notice.tell(msg("Here is the scoreboard. Press enter again to play on."))
            self._scores.note_seen()
        else:
            await super().perform(action, node)

    async def action_invite(self) -> None:
        assert self.navigator.chair
        await self.push_screen(InviteScreen(self.navigator.chair))

    def action_next_address(self) -> None:
        addresses = self._addresses
        assert addresses
        addresses.choose_next()
        self.notice.tell(msg("address {number} of {total}: scan again", number=addresses.number, total=addresses.count))

    def _warn_of_loopback(self) -> None:
        """It warns at the start, and goes on warning for as long as nobody has a seat."""
        chair = self.navigator.chair
        if chair is None or self._addresses is None or not self._addresses.site.is_local:
            return
        if self.notice.text or self.questions.being_typed:
            return
        if not self._has_warned_of_loopback or not chair.view().config.seats:
            self._has_warned_of_loopback = True
            self.notice.warn(msg("no phone can reach this address. Check the wifi, and any --host."))

    def seats_screen(self, chair: Chair) -> CardScreen:
        return PartyRoom(chair)

    async def update_view(self) -> None:
        if self.screen_stack and isinstance(self.screen, InviteScreen) and self.screen.has_had_its_time:
            await self.pop_screen()
        self._warn_of_loopback()
        await super().update_view()
        self._scores.follow()
