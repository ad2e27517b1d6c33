"""Everything that outlives the app, in one SQLite file."""

from pathlib import Path

from tui.room.store.database import Database
from tui.room.store.games import Games
from tui.room.store.players import Players
from tui.room.store.standings import Standings

FILE_NAME = "cardtable.db"


class Store:
    """With no folder, it lives in memory. Nothing here raises because of the disk: see `trouble`."""

    def __init__(self, folder: Path | None = None, *, read_only: bool = False) -> None:
        self.folder = folder
        self.database = Database(folder / FILE_NAME if folder else None, read_only)
        self.players = Players(self.database)
        self.standings = Standings(self.database)
        self.games = Games(self.database)

    @property
    def trouble(self) -> str | None:
        """Why nothing is being saved, if that is so."""
        return self.database.trouble

    def close(self) -> None:
        self.games.catch_up()
        self.database.close()
