"""The screens that only a party's shared screen has. Both show how to join."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from rules.messages import N_, msg
from tui.presenters.party import INVITATION_SECONDS, present_invitation, present_seats
from tui.screens.bindings import BACK
from tui.screens.seated import SeatedScreen
from tui.screens.seats.screen import SeatsScreen
from tui.screens.timeout import Timeout
from tui.session.venue import Venue
from tui.tables.chair import Chair
from tui.tables.config import Seat
from tui.values import Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.list_shape import ListLayout
from tui.widgets.listing import Listing
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.qr_code import QrCode, largest_code
from tui.widgets.sizes import is_narrow
from tui.widgets.spotlight import Spotlight
from tui.widgets.title_bar import TitleBar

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
_MARGINS = 4
# Of the words that stand in for a code that does not fit.
_APOLOGY_WIDTH = 23


def _code_width(screen: SeatedScreen) -> int:
    """That of the largest QR code that there is room for; 0 if there is none."""
    window = screen.app.size
    if is_narrow(window) or screen.view.shared is None:
        return 0
    room = Size(window.width * 3 // 5, window.height - 4)
    return len(largest_code(screen.view.shared.invitation, room, blocks=not screen.app.look.ascii))


def _make_room_for_the_code(screen: SeatedScreen) -> int:
    """Returns the width that is left beside it."""
    taken = (_code_width(screen) or _APOLOGY_WIDTH) + _MARGINS
    screen.slots["link"].styles.width = taken
    window = screen.app.size
    return window.width if is_narrow(window) else window.width - taken


class PartyRoom(SeatsScreen):
    """The waiting room, and in a game who is at the table."""

    DEFAULT_CSS = _CSS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "link", N_("New phone"), tooltip=N_("a code that gives a guest their name back on another phone"))
    ]

    # The player id of the guest for whom a code was last shown.
    _last_linked = ""

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        with Container(id="room"):
            yield QrCode(id="link")
            with Container(id="beside"):
                yield Spotlight(id="code")
                yield Paragraph(id="address")
                yield Container(Listing(), classes="middle")
                yield Paragraph(id="summary")
        yield Prompt()
        yield KeyBar()

    def lay_out(self) -> None:
        window = self.app.size
        share = _make_room_for_the_code(self) / window.width
        room = self.room_for_a_list(rows_taken=window.height // 4 + 8, share=share)
        self.listing.list_layout = ListLayout(room, large=(0,))
        self.listing.display = self.row_count > 0

    def present(self) -> Values:
        return present_seats(self.view, self.cursor, can_be_scanned=_code_width(self) > 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "link":
            return True
        return super().check_action(action, parameters)

    @property
    def _venue(self) -> Venue:
        assert self.app.session.venue
        return self.app.session.venue

    async def action_link(self) -> None:
        """The first press is for the chosen guest. A second asks for a name, since those who have left have no row."""
        seat = self.chosen.seat
        has_phone = bool(seat.person) and not seat.companion
        if has_phone and seat.player_id != self._last_linked:
            self._show_link_code(seat)
            return
        self._last_linked = ""
        await self.app.questions.ask(msg("Whose name"), self._link_by_name, suggestion=seat.name if has_phone else "")

    def _link_by_name(self, name: str) -> None:
        guest = self._venue.names.party_guest_called(name)
        self._show_link_code(Seat(guest.name, person=guest.id))

    def _show_link_code(self, seat: Seat) -> None:
        self._last_linked = self.chosen.seat.player_id
        assert seat.person
        code = self._venue.names.make_link_code(seat.person)
        self.app.notice.tell(
            msg(
                "{name}: scan again, and type {code} in place of your name. For someone else, press v.",
                name=seat.name,
                code=code,
            )
        )


class InviteScreen(SeatedScreen):
    """The code again, for latecomers."""

    DEFAULT_CSS = _CSS
    BINDINGS: ClassVar[list[BindingType]] = [BACK, Binding("i,enter", "app.pop_screen", show=False)]

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._stage_at_first = self.view.stage
        self._showing = Timeout(self, INVITATION_SECONDS)

    def on_mount(self) -> None:
        self._showing.start()

    def on_unmount(self) -> None:
        self._showing.stop()

    @property
    def has_had_its_time(self) -> bool:
        """There may be nobody at the keyboard to close it, and it must not hide a game or its end."""
        return not self._showing.running or self.chair.view().stage != self._stage_at_first

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        with Container(id="room"):
            yield QrCode(id="link")
            yield Container(Spotlight(id="code"), Paragraph(id="address"), id="beside")
        yield Prompt()
        yield KeyBar()

    def lay_out(self) -> None:
        _make_room_for_the_code(self)

    def present(self) -> Values:
        return present_invitation(self.view, can_be_scanned=_code_width(self) > 0)
