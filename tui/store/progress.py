"""What people have done, as rows. Rows are only ever added, so two writers cannot overwrite each other."""

import sqlite3
from contextlib import suppress
from typing import Generic, Literal, TypeVar
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct, structs

from tui.people.person import Person
from tui.store.database import Database, Order, Settle
from tui.store.people import living_id

# How a first try went.
Outcome = Literal["right", "missed", "helped"]


class SumsRow(Struct, frozen=True):
    """A try at a sum, in Sums or in a game; or a parent's choice of level."""

    # In ISO form. It is empty for a hand from before the days that older stores kept.
    day: str
    # For a first try: how it went, and the additions that it took, such as `3+4 2+7`.
    outcome: Outcome | None = None
    facts: str = ""
    # Whether it finished a hand of Sums.
    ends_hand: bool = False
    # Where it left the level, if it had a say in that. `run` counts right hands in a row, or below zero, missed ones.
    level: int | None = None
    run: int = 0
    # Whether a parent chose the level, so that it stays.
    pinned: bool = False


class StudyRow(Struct, frozen=True):
    """What the coach made of someone's play in one game."""

    game_id: int
    # It is None for a game that an older version judged, and below zero if they never had a choice.
    skill: int | None
    # Whether it had hints or take-backs.
    aided: bool
    # The numbers of the moves that come back as puzzles, with spaces between.
    mistakes: str


class PuzzleRow(Struct, frozen=True):
    """A mistake that need not come back."""

    game_id: int
    move: int


Row = TypeVar("Row", bound=Struct)


class Ledger(Generic[Row]):
    """One table of rows, whose columns are the row's fields."""

    def __init__(self, database: Database, table: str, kind: type[Row]) -> None:
        self._database = database
        self._table = table
        self._kind = kind
        self._unsaved: dict[object, tuple[Person, Row]] = {}
        self._read: WeakKeyDictionary[Person, list[Row]] = WeakKeyDictionary()
        self._version: object = None

    def of(self, person: Person) -> list[Row]:
        """The oldest first. It is the same list, and only grows, until someone else changes the store."""
        version = self._database.version()
        if version != self._version:
            self._version = version
            self.forget()
        if person not in self._read:
            unsaved = [row for owner, row in self._unsaved.values() if owner is person]
            self._read[person] = self._stored(person) + unsaved
        return self._read[person]

    def forget(self) -> None:
        self._read.clear()

    def _stored(self, person: Person) -> list[Row]:
        """A garbled row is left out."""
        rows = []
        query = f"SELECT * FROM {self._table} WHERE player_id = :id ORDER BY id"
        for stored in self._database.read(query, {"id": person.merged_into or person.id}):
            with suppress(msgspec.ValidationError):
                rows.append(msgspec.convert(dict(stored), self._kind, strict=False))
        return rows

    def add(self, person: Person, row: Row) -> None:
        key = object()
        self._unsaved[key] = (person, row)
        if person in self._read:
            self._read[person].append(row)

        def settle(is_committed: bool) -> None:
            if is_committed:
                del self._unsaved[key]

        def write(connection: sqlite3.Connection) -> Settle:
            if person_id := living_id(connection, person.id):
                fields = {"player_id": person_id, **structs.asdict(row)}
                values = ", ".join(f":{column}" for column in fields)
                connection.execute(f"INSERT INTO {self._table} ({', '.join(fields)}) VALUES ({values})", fields)
            return settle

        self._database.write(Order.PROGRESS, key=key, write=write)
