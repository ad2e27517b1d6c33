"""What only the shared screen shows: how to join."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from tui.party.qr import QrCode, largest_code
from tui.party.session import SharedScreenSession
from tui.screens.base import BACK
from tui.screens.people import PeopleScreen
from tui.screens.phrases import chat_lines, heading
from tui.screens.seated import SeatedScreen
from tui.screens.view_parts import room_of
from tui.tables.view import Member, Permission, Stage, TableView
from tui.widgets.key_bar import KeyBar
from tui.widgets.line import Line, inked
from tui.widgets.spotlight import Shout, Spotlight, SpotlightValue
from tui.widgets.words import Words

_CSS = """
PartyRoom, InviteScreen {
    #room { height: 1fr; layout: horizontal; }
    #beside { width: 1fr; height: 100%; }
    QrCode { height: 100%; }
    #address { height: auto; }
    &.-narrow QrCode { display: none; }
}
PartyRoom #room #beside .middle { width: 100%; height: 1fr; }
PartyRoom.-standard Prompt { min-height: 1; }
InviteScreen #code { height: 1fr; }
InviteScreen #address { min-height: 30%; }
"""


def _show_invitation(screen: SeatedScreen, view: TableView) -> int:
    """Gives the width that is left beside the code."""
    window, picture = screen.app.size, screen.query_one(QrCode)
    _, size = largest_code(
        room_of(view).invitation, Size(window.width * 3 // 5, window.height - 4), not screen.app.look.ascii
    )
    picture.value, picture.styles.width = room_of(view).invitation, (taken := (size.width or 23) + 4)
    screen.query_one("#code", Spotlight).value = SpotlightValue(
        (Shout(room_of(view).code),), inked(f"table {room_of(view).code}", "accent")
    )
    scan = inked("Scan it, or open " if size and window.width >= 80 else "Open ")
    screen.query_one("#address", Words).value = (scan + inked(room_of(view).invitation, "strong"),)
    return window.width - taken * (window.width >= 80)


class PartyRoom(PeopleScreen):
    """The waiting room, and in a game who is at the table."""

    DEFAULT_CSS = _CSS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "link", "New phone", tooltip="a code that gives the chosen guest their seat on another phone")
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        seat = self._chosen.seat
        return (
            bool(seat.person and not seat.companion) if action == "link" else super().check_action(action, parameters)
        )

    def action_link(self) -> None:
        code = cast(SharedScreenSession, self.app.session).link_code_for(self._chosen.seat)
        self.notify(f"{self._chosen.seat.name}: scan again, and type {code} in place of your name.")

    def compose(self) -> ComposeResult:
        people = Container(self._list, classes="middle")
        yield self.title_bar
        yield Container(
            QrCode(), Container(self._code, Words(id="address"), people, self._summary, id="beside"), id="room"
        )
        yield self.prompt
        yield KeyBar()

    def _show_invitation(self) -> float:
        self._summary.value = (*chat_lines(self.view, 1, self.app.look), self._rules_line())
        return _show_invitation(self, self.view) / self.app.size.width

    def _state(self, person: Member) -> Line:
        return inked("needs a phone", "warn") if person.away else super()._state(person)

    def _next_step(self) -> Line:
        if self.view.stage != Stage.WAITING or len(self.view.config.seats) >= self.view.config.capacity[0]:
            return super()._next_step()
        by_hand = " No phone? Press a to seat someone here." * (Permission.SEAT_PEOPLE in self.view.permissions)
        return inked("Scan, type a name, and you are in.", "strong") + inked(by_hand)


class InviteScreen(SeatedScreen):
    """The code again, for latecomers."""

    DEFAULT_CSS = _CSS
    BINDINGS: ClassVar[list[BindingType]] = [BACK, Binding("i,enter", "app.pop_screen", show=False)]

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(QrCode(), Container(Spotlight(id="code"), Words(id="address"), id="beside"), id="room")
        yield self.prompt
        yield KeyBar()

    def update_view(self) -> None:
        view = self.view = self.chair.view()
        self.title_bar.show(heading("Join in", view.game.title))
        _show_invitation(self, view)
        self.prompt.show(inked("The game goes on meanwhile.", "dim"))
