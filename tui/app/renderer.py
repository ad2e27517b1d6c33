"""How an app's values reach its player: as cells, as a page, or as plain lines. The three are in `tui/render/`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.driver import Driver

from tui.app.abilities import Abilities
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.app.card_table import CardTable
    from tui.app.screen import CardScreen


class Renderer:
    # Without cells, screens have no widgets.
    draws_cells = False
    reads_lines = False
    # The app sets it.
    app: CardTable

    def __init__(self, abilities: Abilities) -> None:
        self.abilities = abilities

    @property
    def driver(self) -> Callable[..., Driver] | None:
        """What makes Textual's driver. With None, it uses its own."""
        return None

    async def prepare(self, screen: CardScreen) -> None:
        """Called before a screen presents its values."""

    def show(self) -> None:
        """Called once the screens have presented their values."""

    def repaint(self) -> None:
        """Show everything again, and not only what has changed."""

    def ring(self) -> None:
        """It is their turn."""

    def copy(self, text: str) -> None:
        """Put it on their clipboard, and say how that went."""
        raise NotImplementedError

    def hang_up(self, why: Text) -> None:
        self.app.leave()
