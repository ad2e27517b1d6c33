"""The app, as a party's shared screen: it has a code to scan, and no lobby."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from rules.messages import N_, msg
from tui.app.card_table import CardTable
from tui.app.unattended import ScoresAfterAPause
from tui.core.refusal import Refused
from tui.party.address import AddressChoice
from tui.party.screens import InviteScreen, PartyRoom
from tui.party.session import SharedScreenSession
from tui.screens.base import CardScreen
from tui.screens.bindings import LEADING
from tui.serve.knocks import Knock
from tui.tables.chair import Chair
from tui.words.phrases import Text, warn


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
        Binding("j", "let_in", N_("Let in"), tooltip=N_("give a guest their name back on another phone"), id=LEADING),
    ]

    session: SharedScreenSession

    def __init__(self, *arguments: Any, addresses: AddressChoice | None = None) -> None:
        super().__init__(*arguments)
        self._addresses = addresses
        self._scores = ScoresAfterAPause(self)
        self._has_warned_of_loopback = False
        # The knock that the host has been told of, and in what words.
        self._knock: Knock | None = None
        self._knock_notice: Text = ""
        self.session.knocks.on_change = self.request_update

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_address":
            has_others = self._addresses is not None and self._addresses.count > 1
            return has_others and isinstance(self.page, PartyRoom | InviteScreen)
        if action == "let_in":
            return self._knock is not None
        if action == "invite":
            return not isinstance(self.page, PartyRoom | InviteScreen)
        return action != "lobby"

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

    def action_let_in(self) -> None:
        assert self._knock
        if self.input.came_early or self._knock is not self.session.knocks.first:
            raise Refused(msg("the screen had just changed, so that did nothing"))
        self.session.knocks.answer_first(self.session.link_code_for(self._knock.seat))

    def _tell_of_a_knock(self) -> None:
        if self.notice.text is self._knock_notice:
            self.notice.text = ""
        knock = self.session.knocks.first
        if knock is not self._knock:
            # A key that is on its way was meant for the name before.
            self.input.note_change()
        self._knock = knock
        if knock and not self.notice.text:
            self._knock_notice = warn(
                msg("Is that {name}, on another phone? Press j to let them in.", name=knock.seat.name)
            )
            self.notice.text = self._knock_notice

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
        self._tell_of_a_knock()
        self._warn_of_loopback()
        await super().update_view()
        self._scores.follow()
