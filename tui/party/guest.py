"""The app on a party guest's phone. It has no lobby: whoever is not at the table is told why, and how to get back."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.core.refusal import Refused
from tui.presenters.common import passage, title
from tui.presenters.night.summary import own_night
from tui.screens.base import CardScreen
from tui.serve.web.app import PageApp
from tui.tables.shared.table import SharedTable
from tui.values import Banner, Heading, Shout, Values
from tui.words.phrases import Text


class OutsideScreen(CardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "come_back(False)", N_("Join in"), tooltip=N_("take a seat at the party")),
        Binding("w", "come_back(True)", N_("Only watch"), tooltip=N_("watch the party, and call the cards")),
    ]
    buttons = ("w",)

    def __init__(self, party: SharedTable) -> None:
        super().__init__()
        self._party = party

    @property
    def _player_id(self) -> str:
        return self.app.session.player.player_id

    @property
    def _may_come_in(self) -> bool:
        try:
            self._party.check_entry(self._player_id)
        except Refused:
            return False
        return True

    def _banner(self) -> Banner:
        why: Text
        if self._player_id in self._party.moderation.removed:
            why, way_back = msg("You were removed"), msg("Ask the host to let you back in.")
        elif not self._may_come_in:
            why, way_back = msg("The party is locked"), msg("Ask the host to open it.")
        else:
            why, way_back = msg("You are not at the table"), msg("Come back whenever you like.")
        return Banner((Shout(why),), way_back)

    def read_state(self) -> None:
        self.is_keepsake = self._party.evening.is_over

    def present(self) -> Values:
        return {
            "heading": Heading(title(msg("Party"), self._party.code)),
            "banner": self._banner(),
            "yours": own_night(self._party.evening.so_far(), self._player_id),
            "prompt": passage(""),
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._may_come_in

    async def action_come_back(self, watch: bool) -> None:
        await self.app.navigator.sit(await self.app.session.lobby.open_entry(self._party.code, watch=watch))


def party_page(party: SharedTable) -> type[PageApp]:
    """The kind of app that this party's guests get."""

    class PartyPage(PageApp):
        def home_screen(self) -> CardScreen:
            return OutsideScreen(party)

        async def leave_table(self, why: Text | Refused = "") -> None:
            """That screen gives the reason itself, for as long as it holds."""
            await self.navigator.go_to_lobby()

    return PartyPage
