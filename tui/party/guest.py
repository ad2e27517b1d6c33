"""The app on a party guest's phone. It has no lobby: whoever is not at the table is told why, and how to get back."""

from rules.messages import msg
from tui.app.commands import Command, Place, bindings
from tui.app.home import Home
from tui.app.presenter import passage, title
from tui.app.screen import CardScreen
from tui.core.refusal import Refused
from tui.screens.night.presenter import own_night
from tui.tables.shared.table import SharedTable
from tui.values import Banner, Heading, Shout, Values
from tui.words.phrases import Text


class OutsideScreen(CardScreen):
    BINDINGS = bindings(
        Command("enter", "come_back(False)", msg("Join in"), help=msg("take a seat at the party")),
        Command(
            "w",
            "come_back(True)",
            msg("Only watch"),
            help=msg("watch the party, and call the cards"),
            place=Place.SMALL,
        ),
    )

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

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._may_come_in

    async def action_come_back(self, watch: bool) -> None:
        await self.app.navigator.sit(await self.app.session.lobby.open_entry(self._party.code, watch=watch))


class PartyGuest(Home):
    def __init__(self, party: SharedTable) -> None:
        super().__init__()
        self._party = party

    def first_screen(self) -> CardScreen:
        return OutsideScreen(self._party)

    async def before_update(self) -> None:
        """Someone whose removal is undone has their seat again, and the game would wait for them."""
        app = self.owner
        person = app.session.person
        is_seated = person is not None and person.player_id in self._party.players
        if is_seated and app.navigator.chair is None and isinstance(app.page, OutsideScreen):
            await app.navigator.sit(await app.session.lobby.open_entry(self._party.code))

    async def leave_table(self, why: Text | Refused = "") -> None:
        """That screen gives the reason itself, for as long as it holds."""
        await self.owner.navigator.go_to_lobby()
