"""Opening the store's file: judging it without touching it, and bringing it to the present format."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from tui.store import schema

# Checking every page is quick up to this size. In a larger store, damage is found when it is read.
_CHECKED_BYTES = 2_000_000


class Unusable(Exception):
    """A file that must be left exactly as it is."""


def connect(name: str, patience: float = 0.0) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=patience, isolation_level=None, uri=name.startswith("file:"))
    connection.row_factory = sqlite3.Row
    # One garbled text must not fail the whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _peek(path: Path, patience: float) -> sqlite3.Connection:
    """A connection that changes nothing. Where it is safe, it also makes no -wal or -shm file."""
    wal = Path(f"{path}-wal")
    quiet = not (wal.exists() and wal.stat().st_size)
    return connect(f"{path.as_uri()}?{'immutable=1' if quiet else 'mode=ro'}", patience)


def inspect(path: Path, patience: float) -> int:
    """The file's format, found without writing to it. 0 means that it holds nothing yet."""
    if not path.exists():
        return 0
    with closing(_peek(path, patience)) as connection:
        version, owner, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > len(schema.MIGRATIONS):
            raise Unusable(f"the store is from a newer Card Table (format {version}), so upgrade to open it: {path}")
        if tables and (owner != schema.APPLICATION_ID or version < 1):
            raise Unusable(f"the store is damaged or another program's, and is left as it is: {path}")
        if path.stat().st_size <= _CHECKED_BYTES and connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise Unusable(f"the store is damaged, and is left as it is: {path}")
        return int(version)


def open_to_read(path: Path | None, version: int, patience: float = 0.0) -> sqlite3.Connection:
    """Of an older format, or of no file, it gives a copy in memory that has the present one."""
    if path and version == len(schema.MIGRATIONS):
        return _peek(path, patience)
    copy = connect(":memory:")
    if path and version:
        with closing(_peek(path, patience)) as old:
            _copy(old, copy)
    _migrate(copy)
    return copy


def open_to_write(path: Path, version: int, patience: float) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # It holds the seeds of unfinished games.
    if not path.exists():
        path.touch(0o600)
    connection = connect(str(path), patience)
    try:
        _use_wal(connection, patience)
        # Survives a killed process with no fsync for each move.
        connection.execute("PRAGMA synchronous = NORMAL")
        _migrate(connection, path if version else None)
    except (OSError, sqlite3.Error):
        connection.close()
        raise
    return connection


def _use_wal(connection: sqlite3.Connection, patience: float) -> None:
    # SQLite does not wait for a lock here, and two copies may be making a new store at once.
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            time.sleep(0.01)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    # A backup waits for ever on a lock. A read that is under way has already got past it.
    source.execute("BEGIN")
    source.execute("SELECT count(*) FROM sqlite_master").fetchone()
    source.backup(target)


def _keep_a_copy(path: Path, version: int) -> None:
    """Written aside and then moved, so that a kill cannot leave half a copy under the name of a whole one."""
    draft = path.with_name(f"{path.name}.format{version}.part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        with closing(connect(str(path))) as old, closing(connect(str(draft))) as copy:
            _copy(old, copy)
        draft.replace(draft.with_suffix(""))
    finally:
        draft.unlink(missing_ok=True)


def _migrate(connection: sqlite3.Connection, original: Path | None = None) -> None:
    if _version(connection) == len(schema.MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another copy may have just done this.
        version = _version(connection)
        if original and version < len(schema.MIGRATIONS):
            _keep_a_copy(original, version)
        for step in schema.MIGRATIONS[version:]:
            for part in step:
                for statement in part.split(";") if isinstance(part, str) else ():
                    connection.execute(statement)
                if callable(part):
                    part(connection)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
