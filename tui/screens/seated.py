"""A screen of someone who is at a table."""

from textual.binding import Binding

from tui.screens.base import CardScreen
from tui.screens.kit import KITS
from tui.tables.chair import Chair
from tui.tables.view import CHAT_LENGTH

CHAT = Binding("c,slash", "chat", "Chat", tooltip="say something to the table")
TO_LOBBY = Binding("escape", "app.lobby", "Lobby", tooltip="leave for the lobby, keeping your seat")


class SeatedScreen(CardScreen):
    """It reaches the table only through `chair`, and knows it only by `view`."""

    def __init__(self, chair: Chair) -> None:
        self.chair, self.view = chair, chair.view()
        self.kit = KITS[self.view.plan.game.key]
        super().__init__(self.kit)

    async def action_chat(self) -> None:
        await self.app.ask("Say", self.chair.chat, CHAT_LENGTH)
