"""One person's place at one table, and the only way to it."""

from tui.core.bucket import Bucket
from tui.tables.commands.game import GameCommands
from tui.tables.commands.room import RoomCommands
from tui.tables.commands.rules import RulesCommands
from tui.tables.commands.seats import Remember, SeatCommands
from tui.tables.config import Display, Seat
from tui.tables.curtain import Curtain
from tui.tables.guard import Guard, Stale
from tui.tables.presence import OnChange
from tui.tables.room.chat import chat_allowance
from tui.tables.table import Table
from tui.tables.view import TableView
from tui.tables.viewer import Viewer
from tui.words.languages import ENGLISH

__all__ = ["Chair", "Stale"]


class Chair:
    """Its commands are in `game`, `rules`, `seats` and `room`. Each raises Refused unless the person may give it."""

    def __init__(
        self, table: Table, viewer: Seat | Display, *, chat: Bucket | None = None, remember: Remember | None = None
    ) -> None:
        """`remember` is told of each choice that is made from this chair for one of its own seats."""
        # For sessions and tests. A screen uses only the commands and the view.
        self.table = table
        self.player_id = viewer.player_id
        self._on_change: OnChange = lambda: None
        self._remember = remember
        self._guard = Guard(table, viewer)
        self._curtain = Curtain(self._guard)
        self._viewer = Viewer(self._guard, self._curtain)

        self.game = GameCommands(self._guard, curtain=self._curtain, viewer=self._viewer)
        self.rules = RulesCommands(self._guard)
        self.seats = SeatCommands(self._guard, remember or (lambda seat, choices: None))
        self.room = RoomCommands(self._guard, chat or chat_allowance())

    def arrive(self, on_change: OnChange = lambda: None) -> None:
        """Take the place, from any earlier chair of this person's. `on_change` is called after each change."""
        self._on_change = on_change
        self._guard.listener = self._table_changed
        self.table.presence.arrive(self._guard.viewer, self._guard.listener)

    def another(self) -> "Chair":
        """A new chair for the same person at the same table, as for their next connection."""
        return Chair(self.table, self._guard.viewer, remember=self._remember)

    def leave(self) -> None:
        self._curtain.lower()
        if self._guard.is_here:
            self.table.presence.small_windows.discard(self.player_id)
            self.table.presence.languages.pop(self.player_id, None)
            self.table.presence.depart(self.player_id)
        # A chair that has been left must not keep its app alive.
        self._guard.listener = None
        self._on_change = lambda: None

    def view(self) -> TableView:
        """It is the same object until something changes."""
        return self._viewer.view()

    def set_window_too_small(self, too_small: bool) -> None:
        """The others are told of it, so that they know why they wait."""
        small_windows = self.table.presence.small_windows
        was_too_small = self.player_id in small_windows
        if not self._guard.is_here or too_small == was_too_small:
            return
        if too_small:
            small_windows.add(self.player_id)
        else:
            small_windows.discard(self.player_id)
        self.table.announce()

    def set_language(self, language: str) -> None:
        """A television shows the table in its host's."""
        languages = self.table.presence.languages
        if self._guard.is_here and languages.get(self.player_id, ENGLISH) != language:
            languages[self.player_id] = language
            self.table.announce()

    def _table_changed(self) -> None:
        self._viewer.invalidate()
        self._curtain.follow_table()
        self._on_change()
