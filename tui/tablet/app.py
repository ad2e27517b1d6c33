"""What the computer shows while a tablet has Sums: the code to scan."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from rules.messages import N_, msg
from tui.app.card_table import CardTable
from tui.presenters.common import passage, title
from tui.screens.base import CardScreen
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

    def __init__(self, name: str, url: str, *, is_loopback: bool) -> None:
        super().__init__()
        self._childs_name = name
        self._url = url
        self._is_loopback = is_loopback

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Container(QrCode(id="link"), Paragraph(id="address"), id="room")
        yield Prompt()
        yield KeyBar()

    def present(self) -> Values:
        unreachable = warn(msg("No tablet can reach this address. Check the wifi, and any --host."))
        return {
            "heading": Heading(title(msg("Sums on a tablet"), self._childs_name)),
            "link": Link(self._url),
            "address": passage(
                strong(msg("Scan this with the tablet, on the same wifi.")), "", msg("Or open"), strong(self._url)
            ),
            "prompt": passage(unreachable if self._is_loopback else dim(msg("Leave this running while they play."))),
        }


class TabletHost(CardTable):
    def __init__(self, *arguments: Any, name: str, url: str, is_loopback: bool) -> None:
        super().__init__(*arguments)
        self._childs_name = name
        self._url = url
        self._is_loopback = is_loopback

    def home_screen(self) -> CardScreen:
        return TabletScreen(self._childs_name, self._url, is_loopback=self._is_loopback)
