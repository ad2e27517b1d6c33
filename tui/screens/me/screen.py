"""Someone's own name, the codes that make another device theirs, and erasing them or their child."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from rules.messages import msg
from tui.app.commands import BACK, Command, bindings
from tui.app.questions import ConfirmScreen
from tui.app.screen import CardScreen
from tui.people.person import Person
from tui.screens.me.presenter import LinkCode, erase_question, merge_question, present_me, switch_question
from tui.session.login import Claim, Login
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.spotlight import Spotlight

if TYPE_CHECKING:
    from tui.app.card_table import CardTable


class MergeQuestion(ConfirmScreen):
    """Declining leads to a second question, so that no one key leaves a record behind."""

    def __init__(self, app: "CardTable", claim: Claim) -> None:
        super().__init__(merge_question(app.session.player.name, claim.name), partial(_become, app, claim, merge=True))
        self._claim = claim

    async def action_no(self) -> None:
        app = self.app
        await self.close()
        asks = switch_question(self._claim.name, seat_code=_login_of(app).seat_code)
        await app.questions.confirm(asks, partial(_become, app, self._claim))


def _login_of(app: "CardTable") -> Login:
    """Only a server tells its people apart by codes, so only there are they offered."""
    assert app.login
    return app.login


async def _become(app: "CardTable", claim: Claim, *, merge: bool = False) -> None:
    _login_of(app).use_claim(claim, merge=merge)
    await app.navigator.begin()


class MeScreen(CardScreen):
    DEFAULT_CSS = """
    MeScreen {
        Spotlight { height: 1fr; max-height: 30%; }
        Menu { height: 8; margin-top: 1; }
        Prompt { height: 1fr; }
        &.-short Menu { height: 4; }
        &.-wide.-tall Menu { height: 16; }
    }
    """
    BINDINGS = bindings(
        Command("n", "rename", msg("Name"), help=msg("change your name; your record follows")),
        Command("l", "link", msg("Link a device"), help=msg("get a short-lived code that makes another device yours")),
        Command("c", "type_code", msg("Type a code"), help=msg("become the person whose code you have")),
        Command("x", "erase", msg("Erase"), help=msg("remove all that is stored about you, or a child of yours")),
        BACK,
    )

    _link: LinkCode | None = None

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Spotlight(id="banner")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        session = self.app.session
        login = self.app.login
        return present_me(
            session.player.name,
            has_codes=login is not None,
            seat_code=login.seat_code if login else "",
            link=self._link,
            door=session.door,
        )

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("link", "type_code") or self.app.login is not None

    async def action_rename(self) -> None:
        session = self.app.session
        await self.app.questions.ask(msg("Name"), session.rename, suggestion=session.player.name)

    def action_link(self) -> None:
        self._link = LinkCode(*_login_of(self.app).link_code())

    async def action_type_code(self) -> None:
        await self.app.questions.ask(msg("Code"), self._take_code, limit=12)

    async def _take_code(self, text: str) -> None:
        app = self.app
        claim = await _login_of(app).check_code(text)
        if not claim.leaves_record:
            await _become(app, claim)
            return
        if app.questions.being_typed:
            await app.questions.being_typed.close()
        await app.push_screen(MergeQuestion(app, claim))

    async def action_erase(self) -> None:
        await self.app.questions.ask(msg("Whose name, to erase"), self._confirm_erasing)

    async def _confirm_erasing(self, name: str) -> None:
        app = self.app
        people = app.session.household.to_erase(name)
        if app.questions.being_typed:
            await app.questions.being_typed.close()
        await app.questions.confirm(erase_question([person.name for person in people]), partial(self._erase, people))

    async def _erase(self, people: list[Person]) -> None:
        await self.app.session.erase(people)
        self.app.notice.tell(msg("Erased."))
