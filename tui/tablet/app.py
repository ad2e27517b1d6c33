"""What the computer shows while a tablet has Sums: the code to scan."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.messages import N_, msg
from tui.app.card_table import CardTable
from tui.people.codes import new_seat_code
from tui.people.person import Credential, Person
from tui.presenters.common import passage, title
from tui.screens.base import CardScreen
from tui.serve.web.site import Site
from tui.values import Heading, Link, Values
from tui.widgets.key_bar import KeyBar
from tui.widgets.paragraph import Paragraph, Prompt
from tui.widgets.qr_code import QrCode
from tui.widgets.title_bar import TitleBar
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
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,escape", "app.quit", N_("Quit"), tooltip=N_("stop; every hand is saved"))
    ]

    def __init__(self, child: Person, site: Site) -> None:
        super().__init__()
        self._child = child
        self._site = site

    def read_state(self) -> None:
        """Each child keeps their link, so that a tablet comes back after a restart, until `invite --new` ends it."""
        people = self.app.session.store.people
        child = self._child = people.by_id(self._child.id) or self.app.session.pupil
        if not child.credentials_of("tablet"):
            people.change_credentials(child, add=[Credential("tablet", new_seat_code())])
        self._url = self._site.sums_url(min(child.credentials_of("tablet")).secret)

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(QrCode(id="link"), Paragraph(id="address"), id="room")
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        unreachable = warn(msg("No tablet can reach this address. Check the wifi, and any --host."))
        return {
            "heading": Heading(title(msg("Sums on a tablet"), self._child.name)),
            "link": Link(self._url),
            "address": passage(
                strong(msg("Scan this with the tablet, on the same wifi.")), "", msg("Or open"), strong(self._url)
            ),
            "prompt": passage(unreachable if self._site.is_local else dim(msg("Leave this running while they play."))),
        }


class TabletHost(CardTable):
    def __init__(self, *arguments: Any, child: Person, site: Site) -> None:
        super().__init__(*arguments)
        self._child = child
        self._site = site

    def home_screen(self) -> CardScreen:
        return TabletScreen(self._child, self._site)
