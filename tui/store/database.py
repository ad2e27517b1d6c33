"""The SQLite connection: opening, migrating, and carrying on when the disk will not."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tui.store import schema

# Checking every page is quick up to this size. In a larger store, damage is found when it is read.
_CHECKED_BYTES = 2_000_000
_BUSY_SECONDS = 2.0


class _Unusable(Exception):
    """A file that must be left exactly as it is."""


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, path: Path | None, read_only: bool = False) -> None:
        self.path = path
        self.trouble: str | None = None
        # False once the file has proved damaged or unreadable, so that lists cannot be trusted.
        self.sound = True
        self._writable = True
        self._connection = (path and self._open(path.absolute(), read_only)) or _migrated(_connect(":memory:"))

    def _open(self, path: Path, read_only: bool) -> sqlite3.Connection | None:
        version = 0
        try:
            version = _inspect(path) if path.exists() else 0
            if read_only and version in (0, len(schema.MIGRATIONS)):
                return _peek(path) if version else None
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # It holds the seeds of unfinished games.
            if not path.exists():
                path.touch(0o600)
            return _migrated(_connect(str(path)))
        except _Unusable as error:
            self.trouble, self.sound = str(error), False
        except (OSError, sqlite3.Error) as error:
            self._note(error)
            # Past games can still be read from a folder that takes no new ones.
            if self.sound and version == len(schema.MIGRATIONS):
                self._writable = False
                return _peek(path)
            self.sound = False
        return None

    def _note(self, error: Exception) -> None:
        if _is_damage(error):
            self.trouble = f"the store is damaged, and is left as it is: {self.path}"
            self.sound = False
        else:
            cause = error.strerror if isinstance(error, OSError) else error
            self.trouble = f"{str(cause).lower()}: {self.path}"

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._note(error)
            self._writable &= self.sound
            return []

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Raises NotSaved, having set `trouble`, if the disk refuses it."""
        if not self._writable:
            raise NotSaved
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
        except sqlite3.Error as error:
            self._note(error)
            self._writable = not _is_damage(error)
            raise NotSaved from error
        if self.sound:
            self.trouble = None

    def try_write(self, query: str, values: Sequence[object]) -> None:
        with suppress(NotSaved), self.write() as connection:
            connection.execute(query, values)

    def close(self) -> None:
        self._connection.close()


class NotSaved(Exception):
    pass


def _connect(name: str) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=_BUSY_SECONDS, isolation_level=None, uri=name.startswith("file:"))
    connection.row_factory = sqlite3.Row
    # One garbled text must not fail the whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _peek(path: Path) -> sqlite3.Connection:
    """A connection that changes nothing. Where it is safe, it also makes no -wal or -shm file."""
    quiet = not Path(f"{path}-wal").exists()
    return _connect(f"{path.as_uri()}?{'immutable=1' if quiet else 'mode=ro'}")


def _inspect(path: Path) -> int:
    """The format version of an existing file, found without writing to it."""
    with closing(_peek(path)) as connection:
        version, owner, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > len(schema.MIGRATIONS):
            raise _Unusable(f"the store is from a newer Card Table (format {version}), so upgrade to open it: {path}")
        if tables and (owner != schema.APPLICATION_ID or version < 1):
            raise _Unusable(f"the store is damaged or another program's, and is left as it is: {path}")
        if path.stat().st_size <= _CHECKED_BYTES and connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise _Unusable(f"the store is damaged, and is left as it is: {path}")
        return int(version)


def _use_wal(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for a lock here, and two copies may be making a new store at once.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _migrated(connection: sqlite3.Connection) -> sqlite3.Connection:
    def version() -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    try:
        _use_wal(connection)
        # Survives a killed process with no fsync for each move.
        connection.execute("PRAGMA synchronous = NORMAL")
        if version() < len(schema.MIGRATIONS):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Read again under the lock: another copy may have just done this.
                for step in schema.MIGRATIONS[version() :]:
                    for statement in step.split(";"):
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
