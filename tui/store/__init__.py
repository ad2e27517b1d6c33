"""Everything that outlives the app, in one SQLite file."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from rules.messages import msg
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.people.person import Person
from tui.store import erasing, merging
from tui.store.database import Database, Order, Settle
from tui.store.documents import Documents
from tui.store.games import Games
from tui.store.people import People
from tui.store.progress import Ledger, PuzzleRow, StudyRow, SumsRow
from tui.store.standings import Standings
from tui.tables.config import Seat

FILE_NAME = "cardtable.db"


class Store:
    """With no folder, it lives in memory. With no clock, it waits for locks and does not try again by itself."""

    def __init__(self, folder: Path | None = None, clock: Clock | None = None, *, read_only: bool = False) -> None:
        self.folder = folder
        self.clock = clock or Clock()
        path = folder / FILE_NAME if folder else None
        self.database = Database(path, clock, read_only=read_only)
        self.people = People(self.database, self.clock)
        self.standings = Standings(self.database)
        self.games = Games(self.database, self.people, self.clock)
        self.documents = Documents(self.database)
        self.sums = Ledger(self.database, "sums", SumsRow)
        self.studies = Ledger(self.database, "studies", StudyRow)
        self.puzzles = Ledger(self.database, "puzzles", PuzzleRow)
        # `generation` grows whenever people may have been changed by another process, merged or erased.
        self.generation = 0
        self._version = self.database.version()
        if not read_only and self.documents.every(erasing.UNSCRUBBED):
            with suppress(Refused):
                self.scrub()

    @property
    def trouble(self) -> str | None:
        """Why nothing is being saved, if that is so."""
        return self.database.trouble

    @property
    def today(self) -> str:
        """The local date, in ISO form."""
        return date.fromtimestamp(self.clock.timestamp()).isoformat()

    def look_for_changes(self) -> int:
        """Takes in what other processes have done to people, and returns the generation."""
        version = self.database.version()
        if version != self._version:
            self.database.flush()
            if self._reread():
                self._version = version
        return self.generation

    def _reread(self) -> bool:
        self.generation += 1
        for ledger in (self.sums, self.studies, self.puzzles):
            ledger.forget()
        return self.people.reread()

    def _change_people(self, write: Callable[[sqlite3.Connection], None]) -> None:
        self.database.write_now(write)
        self._reread()

    def merge(self, source: Person, *, into: Person) -> None:
        """Raises Refused, having changed nothing, if the two cannot be merged now."""
        for person in (source, into):
            if person.banned:
                raise Refused(msg("{name} is banned, and cannot be merged", name=person.name))
        self._change_people(lambda connection: merging.merge(connection, source.id, into.id))

    def goes_with(self, person: Person) -> list[Person]:
        """Returns those who are erased with this person: the ones whom only their keyboard or phone reaches."""
        members = filter(None, map(self.people.by_id, person.household))
        return [each for each in members if not each.credentials and self.people.keepers_of(each) == [person]]

    def erase(self, people: list[Person]) -> None:
        """Call `scrub` next. Raises Refused, having changed nothing, if the store cannot be written."""
        words: set[str] = set()

        def write(connection: sqlite3.Connection) -> None:
            for person in people:
                words.update(erasing.words_in_the_log(connection, person))
                erasing.erase(connection, person.id)

        self._change_people(write)
        if self.folder:
            erasing.scrub_logs(self.folder, words)

    def erase_again(self, seat: Seat) -> None:
        """For a process that may have written of someone in the moment after another had erased them."""
        person_id = self.people.current(seat).person
        assert person_id

        def write(connection: sqlite3.Connection) -> Settle:
            erasing.erase(connection, person_id)
            return lambda is_committed: self.database.read("PRAGMA wal_checkpoint(TRUNCATE)")

        self.database.write(Order.DOCUMENTS, key=person_id, write=write)

    def scrub(self) -> None:
        """Takes what has been erased out of the files. It is slow for a large store, and may run in a thread."""
        try:
            if self.database.path:
                erasing.scrub(self.database.path)
        except (OSError, sqlite3.Error) as error:
            raise Refused(f"traces are left in the store's files until it is next opened: {error}") from None

    def close(self) -> None:
        self.database.close()
