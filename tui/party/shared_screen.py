"""A party's shared screen, which has a code to scan and no lobby."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from rules.messages import msg
from tui.app.commands import BACK, Command, Place, bindings
from tui.app.screen import CardScreen, Timeout
from tui.screens.night.presenter import in_plain_words
from tui.screens.seats.presenter import INVITATION_SECONDS, present_invitation, present_seats
from tui.screens.seats.screen import SeatsScreen
from tui.screens.table.seated import SeatedScreen
from tui.screens.unattended import Unattended
from tui.serve.web.site import Site
from tui.session.venue import Venue
from tui.store.documents import Documents
from tui.tables.chair import Chair
from tui.tables.config import Seat
from tui.tables.directions import Directions
from tui.values import Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.listing import Listing, ListLayout
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.qr_code import QrCode, largest_code
from tui.widgets.sizes import is_narrow
from tui.widgets.spotlight import Spotlight
from tui.words.phrases import Text

_KIND = "party-address"
_KEY = "chosen"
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


class AddressChoice:
    """It starts at the address that the host last chose, if the machine still has it, and otherwise at the first."""

    def __init__(self, sites: Sequence[Site], documents: Documents, *, on_change: Callable[[], None]) -> None:
        self._sites = sites
        self._documents = documents
        self._on_change = on_change
        hosts = [site.host for site in sites]
        remembered = documents.every(_KIND).get(_KEY)
        self._index = hosts.index(remembered) if remembered in hosts else 0

    @property
    def site(self) -> Site:
        return self._sites[self._index]

    @property
    def count(self) -> int:
        return len(self._sites)

    @property
    def number(self) -> int:
        """The chosen address's place in the list, counted from 1."""
        return self._index + 1

    def directions(self, code: str) -> Directions:
        return Directions(url=self.site.table_url(code))

    def choose_next(self) -> None:
        self._index = (self._index + 1) % self.count
        self._documents.save(_KIND, _KEY, contents=lambda: self.site.host)
        self._on_change()


def _code_width(screen: SeatedScreen) -> int:
    """That of the largest QR code that there is room for; 0 if there is none."""
    window = screen.app.size
    if is_narrow(window) or screen.view.shared is None:
        return 0
    room = Size(window.width * 3 // 5, window.height - 4)
    return len(largest_code(screen.view.shared.directions.url, room, blocks=not screen.app.look.ascii))


def _make_room_for_the_code(screen: SeatedScreen) -> int:
    """Returns the width that is left beside it."""
    taken = (_code_width(screen) or _APOLOGY_WIDTH) + _MARGINS
    screen.slots["link"].styles.width = taken
    window = screen.app.size
    return window.width if is_narrow(window) else window.width - taken


class PartyRoom(SeatsScreen):
    """The waiting room, and in a game who is at the table."""

    DEFAULT_CSS = _CSS
    BINDINGS = bindings(
        Command("v", "link", msg("New phone"), help=msg("a code that gives a guest their name back on another phone"))
    )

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
        self.listing.list_layout = ListLayout(room)
        self.listing.display = self.row_count > 0

    def present(self) -> Values:
        return present_seats(self.view, self.cursor, can_be_scanned=_code_width(self) > 0)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "link":
            return True
        return super().allows(action, parameters)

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
    BINDINGS = bindings(BACK, Command("i,enter", "app.pop_screen"))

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


class SharedScreen(Unattended):
    BINDINGS = bindings(
        Command("i", "invite", msg("Invite"), help=msg("show the QR code, for a latecomer"), place=Place.LEADING),
        Command(
            "d",
            "next_address",
            msg("Address"),
            help=msg("try another of this machine's addresses in the code"),
            place=Place.LEADING,
        ),
        Command("q", "app.ask_to_quit", msg("Quit"), help=msg("close the party")),
    )

    def __init__(self, addresses: AddressChoice | None = None) -> None:
        super().__init__()
        self._addresses = addresses
        self._has_warned_of_loopback = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        shows_the_code = isinstance(self.owner.page, PartyRoom | InviteScreen)
        if action == "next_address":
            return shows_the_code and self._addresses is not None and self._addresses.count > 1
        return not (action == "invite" and shows_the_code)

    async def before_update(self) -> None:
        app = self.owner
        if isinstance(app.top, InviteScreen) and app.top.has_had_its_time:
            await app.pop_screen()
        self._warn_of_loopback()
        await super().before_update()

    def parting_words(self) -> Text:
        chair = self.owner.navigator.chair
        return in_plain_words(chair.view().tonight) if chair else ""

    async def action_invite(self) -> None:
        assert self.owner.navigator.chair
        await self.owner.push_screen(InviteScreen(self.owner.navigator.chair))

    def action_next_address(self) -> None:
        addresses = self._addresses
        assert addresses
        addresses.choose_next()
        self.owner.notice.tell(
            msg("address {number} of {total}: scan again", number=addresses.number, total=addresses.count)
        )

    def _warn_of_loopback(self) -> None:
        """It warns at the start, and goes on warning for as long as nobody has a seat."""
        chair = self.owner.navigator.chair
        if chair is None or self._addresses is None or not self._addresses.site.is_local:
            return
        if self.owner.notice.text or self.owner.questions.being_typed:
            return
        if not self._has_warned_of_loopback or not chair.view().config.seats:
            self._has_warned_of_loopback = True
            self.owner.notice.warn(msg("no phone can reach this address. Check the wifi, and any --host."))

    def seats_screen(self, chair: Chair) -> CardScreen:
        return PartyRoom(chair)
