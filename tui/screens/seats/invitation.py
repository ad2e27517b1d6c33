"""The one message that brings a friend to a table."""

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.commands import BACK, Command, Place, bindings
from tui.app.scrolling import TextScreen
from tui.screens.seats.presenter import invitation_message, present_message
from tui.screens.table.seated import SeatedScreen
from tui.session.lobby import Gathering
from tui.tables.directions import Directions
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.pages import Pages
from tui.widgets.paragraph import Prompt
from tui.words.phrases import Joined, Text

_LONGEST_ADDRESS = 260


class InvitationScreen(TextScreen, SeatedScreen):
    DEFAULT_CSS = "InvitationScreen Prompt { min-height: 1; }"
    BINDINGS = bindings(
        Command("s", "share", msg("Share"), help=msg("send the message with another app"), place=Place.LEFT),
        Command("y", "copy", msg("Copy"), help=msg("copy the message, to paste it to a friend"), place=Place.RIGHT),
        Command("a", "address", msg("Change the address"), help=msg("give the address at which friends find you")),
        BACK,
        Command("enter", "app.pop_screen"),
    )

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Pages(id="text", indent=2)
        yield Prompt()
        yield KeyBar()

    def read_state(self) -> None:
        latest = self.chair.view()
        # Once the table has gone, another screen is about to take this one's place.
        if latest.shared:
            self.view = latest

    @property
    def _directions(self) -> Directions:
        assert self.view.shared
        return self.view.shared.directions.as_seen_from(self.app.login.caller.origin if self.app.login else "")

    def present(self) -> Values:
        return present_message(self.view, self._directions, is_on_a_page=self.app.session.door.is_page)

    def text_to_copy(self) -> Text:
        return Joined(invitation_message(self.view, self._directions), separator="\n")

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        session = self.app.session
        match action:
            case "share":
                return session.door.is_page
            case "address":
                return bool(session.door.is_local and session.venue and session.venue.change_address)
        return super().allows(action, parameters)

    def action_share(self) -> None:
        """A tap never gets here, since a browser shares only within it."""
        self.action_copy()

    async def action_address(self) -> None:
        session = self.app.session

        def change(address: str) -> None:
            assert session.venue and session.venue.change_address
            session.venue.change_address(address)
            if address.strip():
                session.store.people.remember(session.store.people.keyboard, Gathering.ADDRESS.name, address.strip())

        await self.app.questions.ask(
            msg("Your address"), change, limit=_LONGEST_ADDRESS, suggestion=self._directions.host
        )
