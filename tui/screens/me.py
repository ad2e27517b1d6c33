"""The visitor's own name, and their ways in."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.screens.base import BACK, CardScreen
from tui.screens.phrases import heading
from tui.session.lobby import Offer
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.menu import Menu, Offering
from tui.widgets.spotlight import Shout, Spotlight, SpotlightValue

_OFFERINGS = (
    Offering("n", "Name", inked("change it; your record stays"), "rename"),
    Offering("l", "Link", inked("be you on another device"), "link"),
    Offering("c", "Code", inked("type a seat or link code"), "type_code"),
)


class MeScreen(CardScreen):
    DEFAULT_CSS = """
    MeScreen {
        Spotlight { height: 1fr; max-height: 30%; }
        Menu { height: 6; margin-top: 1; }
        Prompt { height: 1fr; }
        &.-short Menu { height: 3; }
        &.-touch Menu { height: 9; margin-top: 0; }
        &.-wide.-tall Menu { height: 12; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "rename", "Name", tooltip="change your name; your record follows"),
        Binding("l", "link", "Link a device", tooltip="get a short-lived code that makes another device yours"),
        Binding("c", "type_code", "Type a code", tooltip="become the person whose code you have"),
        BACK,
    ]
    buttons = ("n", "l", "c")

    def __init__(self) -> None:
        super().__init__()
        self._menu, self._name_plate = Menu(), Spotlight()
        self._link: tuple[Line, ...] = ()

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._name_plate
        yield self._menu
        yield self.prompt
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "rename" or Offer.FRIENDS in self.app.session.lobby.offers

    async def action_rename(self) -> None:
        await self.app.ask("Name", self.app.session.identity.rename, suggestion=self.app.session.identity.seat.name)

    def action_link(self) -> None:
        code, minutes = self.app.session.identity.link_code()
        how = "On the other device, type it when asked for a name, or put it at the end of your ssh -t command."
        self._link = (
            inked("Your link code is ") + inked(f" {code} ", "chosen"),
            inked(how),
            inked(f"It works once, within {minutes} minutes.", "dim"),
        )

    async def action_type_code(self) -> None:
        await self.app.ask("Code", self._introduce, 12)

    async def _introduce(self, text: str) -> None:
        await self.app.session.identity.introduce(text)
        await self.app.begin_visit()

    def update_view(self) -> None:
        session = self.app.session
        self.title_bar.show(heading("You", session.identity.seat.name))
        self._name_plate.value = SpotlightValue((Shout(session.identity.seat.name),))
        self._menu.value = tuple(each for each in _OFFERINGS if self.check_action(each.action, ()))
        code = (
            inked("Your seat code is ") + inked(session.identity.seat_code, "accent")
            if session.identity.seat_code
            else ()
        )
        keep = inked("Keep it: it gets you your seat and your record, under any login name." * bool(code))
        self.prompt.show(*self._link or (code, keep))
