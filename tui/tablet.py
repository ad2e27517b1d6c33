"""What the computer shows while a tablet has Sums: the code to scan."""

from textual.app import ComposeResult
from textual.containers import Container

from rules.messages import msg
from tui.app.commands import Command, bindings
from tui.app.home import Home
from tui.app.presenter import passage, title
from tui.app.screen import CardScreen
from tui.people.codes import new_seat_code
from tui.people.person import Credential, Person
from tui.serve.web.site import Site
from tui.values import Heading, Link, Values
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.qr_code import QrCode
from tui.words.phrases import dim, strong, warn


class TabletScreen(CardScreen):
    DEFAULT_CSS = """
    TabletScreen {
        #room { height: 1fr; layout: horizontal; }
        QrCode { width: 45%; height: 100%; }
        #address { width: 1fr; height: 100%; }
        &.-narrow QrCode { display: none; }
    }
    """
    BINDINGS = bindings(Command("q,escape", "app.quit", msg("Quit"), help=msg("stop; every hand is saved")))

    def __init__(self, home: "TabletHost") -> None:
        super().__init__()
        self._home = home

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(QrCode(id="link"), Paragraph(id="address"), id="room")
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        unreachable = warn(msg("No tablet can reach this address. Check the wifi, and any --host."))
        return {
            "heading": Heading(title(msg("Sums on a tablet"), self._home.child.name)),
            "link": Link(self._home.url),
            "address": passage(
                strong(msg("Scan this with the tablet, on the same wifi.")), "", msg("Or open"), strong(self._home.url)
            ),
            "prompt": passage(
                unreachable if self._home.site.is_local else dim(msg("Leave this running while they play."))
            ),
        }


class TabletHost(Home):
    def __init__(self, child: Person, site: Site) -> None:
        super().__init__()
        self.child = child
        self.site = site
        self.url = ""

    def first_screen(self) -> CardScreen:
        self._find_the_link()
        return TabletScreen(self)

    async def before_update(self) -> None:
        self._find_the_link()

    def _find_the_link(self) -> None:
        """Each child keeps theirs, so that a tablet comes back after a restart, until `invite --new` ends it."""
        session = self.owner.session
        people = session.store.people
        child = self.child = people.by_id(self.child.id) or session.pupil
        if not child.credentials_of("tablet"):
            people.change_credentials(child, add=[Credential("tablet", new_seat_code())])
        self.url = self.site.sums_url(min(child.credentials_of("tablet")).secret)
