"""Everything that outlives the app, in one SQLite file."""

from pathlib import Path

from tui.core.clock import Clock
from tui.store.database import Database
from tui.store.documents import Documents
from tui.store.games import Games
from tui.store.merging import Merges
from tui.store.players import Players
from tui.store.standings import Standings

FILE_NAME = "cardtable.db"


class Store:
    """With no folder, it lives in memory. With no clock, it waits for locks and does not try again by itself."""

    def __init__(self, folder: Path | None = None, clock: Clock | None = None, *, read_only: bool = False) -> None:
        self.folder = folder
        self.clock = clock or Clock()
        path = folder / FILE_NAME if folder else None
        self.database = Database(path, clock, read_only=read_only)
        self.players = Players(self.database)
        self.standings = Standings(self.database)
        self.games = Games(self.database, self.clock)
        self.documents = Documents(self.database)
        self.merges = Merges(self.database, self.documents)

    @property
    def trouble(self) -> str | None:
        """Why nothing is being saved, if that is so."""
        return self.database.trouble

    def close(self) -> None:
        self.database.close()
