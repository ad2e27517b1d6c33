"""Someone's own name, and the codes that make another device theirs."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.messages import N_, msg
from tui.presenters.identity import LinkCode, merge_question, present_me, switch_question
from tui.screens.base import CardScreen
from tui.screens.bindings import BACK
from tui.screens.questions import ConfirmScreen
from tui.session.identity import Claim
from tui.session.lobby import Offer
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.spotlight import Spotlight
from tui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from tui.app.card_table import CardTable


class MergeQuestion(ConfirmScreen):
    """Declining leads to a second question, so that no one key leaves a record behind."""

    def __init__(self, app: "CardTable", claim: Claim) -> None:
        super().__init__(merge_question(app.session.identity.seat.name, claim.name), partial(_merge, app, claim))
        self._claim = claim

    async def action_no(self) -> None:
        app = self.app
        await self.close()
        asks = switch_question(self._claim.name, seat_code=app.session.identity.seat_code)
        await app.questions.confirm(asks, partial(_switch, app, self._claim))


async def _merge(app: "CardTable", claim: Claim) -> None:
    app.session.identity.merge_by_code(claim.code)
    await app.navigator.begin()


async def _switch(app: "CardTable", claim: Claim) -> None:
    app.session.identity.use_code(claim.code)
    await app.navigator.begin()


class MeScreen(CardScreen):
    DEFAULT_CSS = """
    MeScreen {
        Spotlight { height: 1fr; max-height: 30%; }
        Menu { height: 6; margin-top: 1; }
        Prompt { height: 1fr; }
        &.-short Menu { height: 3; }
        &.-wide.-tall Menu { height: 12; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "rename", N_("Name"), tooltip=N_("change your name; your record follows")),
        Binding("l", "link", N_("Link a device"), tooltip=N_("get a short-lived code that makes another device yours")),
        Binding("c", "type_code", N_("Type a code"), tooltip=N_("become the person whose code you have")),
        BACK,
    ]

    _link: LinkCode | None = None

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Spotlight(id="banner")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    @property
    def _has_codes(self) -> bool:
        """Only a server tells its people apart by codes."""
        return Offer.FRIENDS in self.app.session.lobby.offers

    def present(self) -> Values:
        identity = self.app.session.identity
        return present_me(
            identity.seat.name,
            has_codes=self._has_codes,
            seat_code=identity.seat_code,
            link=self._link,
            door=identity.door,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "rename" or self._has_codes

    async def action_rename(self) -> None:
        identity = self.app.session.identity
        await self.app.questions.ask(msg("Name"), identity.rename, suggestion=identity.seat.name)

    def action_link(self) -> None:
        self._link = LinkCode(*self.app.session.identity.link_code())

    async def action_type_code(self) -> None:
        await self.app.questions.ask(msg("Code"), self._take_code, limit=12)

    async def _take_code(self, text: str) -> None:
        app = self.app
        claim = await app.session.identity.check_code(text)
        if not claim.leaves_record:
            await _switch(app, claim)
            return
        if app.questions.being_typed:
            await app.questions.being_typed.close()
        await app.push_screen(MergeQuestion(app, claim))
