"""The base of the menus that the lobby opens."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from tui.presenters.lobby.menus import who_can_connect
from tui.screens.bindings import BACK
from tui.screens.lobby.menu import OPEN, MenuScreen
from tui.session.hosting import Gathering
from tui.widgets.hand import Hand
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Menu
from tui.widgets.paragraph import Prompt
from tui.widgets.title_bar import TitleBar


class Submenu(MenuScreen):
    DEFAULT_CSS = """
    Submenu {
        Hand { height: 1fr; max-height: 40%; }
        Menu { height: 1fr; }
        Prompt { min-height: 3; }
        &.-short Hand { max-height: 5; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [OPEN, BACK]

    def compose_cells(self) -> ComposeResult:
        yield TitleBar(id="heading")
        yield Hand(id="ornament")
        yield Menu(id="menu")
        yield Prompt()
        yield KeyBar()

    async def ask_to_host(self, gathering: Gathering) -> None:
        """The app makes way for whatever lets the others connect."""
        hosting = self.app.session.hosting
        assert hosting

        def start() -> None:
            self.next_game.remember()
            hosting.ask_for(gathering, self.next_game.ui.game)
            self.app.leave()

        await self.app.questions.confirm(who_can_connect(gathering, is_private=hosting.is_private), start)
