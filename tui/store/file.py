"""The store's file: judging it without touching it, copying it, and bringing it to the present format."""

import errno
import glob
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tui.store import schema

# Checking every page is quick up to this size. In a larger store, damage is found when it is read.
_CHECKED_BYTES = 2_000_000
# The store holds the seeds of unfinished games, so only its owner may read it.
_FOLDER_MODE = 0o700
_FILE_MODE = 0o600
_LOCK_POLL_SECONDS = 0.01
_BACKUP_PATIENCE = 5.0


class Unusable(Exception):
    """A file that must be left exactly as it is."""


def result_code(error: Exception) -> int:
    """Returns SQLite's primary result code, which is the low byte of the extended one; or 0 for another error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(name: str, patience: float = 0.0) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=patience, isolation_level=None, uri=name.startswith("file:"))
    connection.row_factory = sqlite3.Row
    # One garbled text must not fail the whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def exists(path: Path) -> bool:
    """`Path.exists` would also say no for a file that cannot be reached."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _peek(path: Path, patience: float) -> sqlite3.Connection:
    """Opens a connection that changes nothing. Where it is safe, it also makes no -wal or -shm file."""
    wal = Path(f"{path}-wal")
    has_pending_writes = wal.exists() and wal.stat().st_size > 0
    mode = "mode=ro" if has_pending_writes else "immutable=1"
    return connect(f"{path.as_uri()}?{mode}", patience)


def inspect(path: Path, patience: float) -> int:
    """Returns the file's format, found without writing to it. 0 means that it holds nothing yet."""
    if not exists(path):
        return 0
    with closing(_peek(path, patience)) as connection:
        version, application_id, table_count = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > len(schema.MIGRATIONS):
            raise Unusable(f"the store is from a newer Card Table (format {version}), so upgrade to open it: {path}")
        if table_count and (application_id != schema.APPLICATION_ID or version < 1):
            raise Unusable(f"the store is damaged or another program's, and is left as it is: {path}")
        if path.stat().st_size <= _CHECKED_BYTES and not _passes_quick_check(connection):
            raise Unusable(f"the store is damaged, and is left as it is: {path}")
        return int(version)


def _passes_quick_check(connection: sqlite3.Connection) -> bool:
    verdict: str = connection.execute("PRAGMA quick_check").fetchone()[0]
    return verdict == "ok"


def open_to_read(path: Path | None, version: int, *, patience: float = 0.0) -> sqlite3.Connection:
    """For an older format, or for no file, it returns a copy in memory that has the present format."""
    if path and version == len(schema.MIGRATIONS):
        return _peek(path, patience)
    copy = connect(":memory:")
    if path and version:
        with closing(_peek(path, patience)) as old:
            _copy(old, copy)
    _migrate(copy)
    return copy


def open_to_write(path: Path, version: int, *, patience: float) -> sqlite3.Connection:
    path.parent.mkdir(mode=_FOLDER_MODE, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(_FILE_MODE)
    connection = connect(str(path), patience)
    try:
        _use_wal(connection, patience)
        make_durable(connection)
        _migrate(connection, copy_first=path if version else None)
    except (OSError, sqlite3.Error):
        connection.close()
        raise
    return connection


def make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # A Mac's ordinary sync stops at the drive's own cache.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA checkpoint_fullfsync = ON")
    # What is deleted is overwritten, and not only marked as free.
    connection.execute("PRAGMA secure_delete = ON")


def migration_copies(path: Path) -> list[Path]:
    """The older stores that migrations kept beside this one, with any files that belong to those."""
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.format[0-9]*"))


def _use_wal(connection: sqlite3.Connection, patience: float) -> None:
    # SQLite does not wait for a lock here, and two copies may be making a new store at once.
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            time.sleep(_LOCK_POLL_SECONDS)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    # A backup waits for ever on a lock. A read that is under way has already got past it.
    source.execute("BEGIN")
    source.execute("SELECT count(*) FROM sqlite_master").fetchone()
    source.backup(target)


def back_up(path: Path, target: Path) -> None:
    """Copies the store as it is at one moment, while others may be writing to it. It never replaces a file."""
    # SQLite would replay an old log onto a new file of the same name.
    for taken in (target, Path(f"{target}-wal"), Path(f"{target}-journal")):
        if os.path.lexists(taken):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(taken))
    inspect(path, _BACKUP_PATIENCE)
    # The copy is written aside and then moved, so that a kill cannot leave half a copy under the name of a whole one.
    with tempfile.TemporaryDirectory(prefix=f"{target.name}.part.", dir=target.parent) as folder:
        draft = Path(folder) / "copy"
        draft.touch(_FILE_MODE)
        with closing(_read_beside_writers(path)) as source, closing(connect(str(draft))) as copy:
            _copy(source, copy)
            # Out of WAL mode the copy stays one file, whatever reads it.
            copy.execute("PRAGMA journal_mode = DELETE")
            if not _passes_quick_check(copy):
                raise Unusable(f"the store is damaged, and is left as it is: {path}")
        # This fails if the name has been taken meanwhile.
        target.touch(_FILE_MODE, exist_ok=False)
        draft.replace(target)


def restore(copy: Path, path: Path) -> Path | None:
    """Puts a copy in the store's place. Returns the folder that has the store which was there, if one was."""
    if inspect(copy, _BACKUP_PATIENCE) == 0:
        raise Unusable(f"there is no store in {copy}")
    path.parent.mkdir(mode=_FOLDER_MODE, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="restoring.", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        back_up(copy, draft)
        if _is_in_use(path):
            raise Unusable(f"the store is in use: close Card Table, and any server, first: {path}")
        # All three must go, or SQLite would replay the old log onto the copy.
        old_files = [each for each in (path, Path(f"{path}-wal"), Path(f"{path}-shm")) if exists(each)]
        aside = Path(tempfile.mkdtemp(prefix="replaced.", dir=path.parent)) if old_files else None
        for each in old_files:
            assert aside
            each.rename(aside / each.name)
        draft.replace(path)
    return aside


def _is_in_use(path: Path) -> bool:
    """In WAL mode, even an idle connection holds a lock on the file."""
    if not exists(path):
        return False
    try:
        with closing(connect(str(path))) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        # A damaged store is what a copy is for.
        return result_code(error) == sqlite3.SQLITE_BUSY
    return False


def _read_beside_writers(path: Path) -> sqlite3.Connection:
    """Even an empty -wal file means that another process may have the store open, so SQLite must take its locks."""
    if Path(f"{path}-wal").exists():
        return connect(f"{path.as_uri()}?mode=ro", _BACKUP_PATIENCE)
    return _peek(path, _BACKUP_PATIENCE)


def _write_backup(path: Path, version: int) -> None:
    """It is written aside and then moved, so that a kill cannot leave half a copy under the name of a whole one."""
    draft = path.with_name(f"{path.name}.format{version}.part")
    draft.unlink(missing_ok=True)
    draft.touch(_FILE_MODE)
    try:
        with closing(connect(str(path))) as old, closing(connect(str(draft))) as copy:
            _copy(old, copy)
        draft.replace(draft.with_suffix(""))
    finally:
        draft.unlink(missing_ok=True)


def _apply(connection: sqlite3.Connection, part: schema.MigrationPart) -> None:
    if isinstance(part, str):
        for statement in part.split(";"):
            connection.execute(statement)
    else:
        part(connection)


def _migrate(connection: sqlite3.Connection, *, copy_first: Path | None = None) -> None:
    """Brings the store to the present format. If there is anything to do, the file `copy_first` is copied."""
    if _version(connection) == len(schema.MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another copy may have just done this.
        version = _version(connection)
        if copy_first and version < len(schema.MIGRATIONS):
            _write_backup(copy_first, version)
        for step in schema.MIGRATIONS[version:]:
            for part in step:
                _apply(connection, part)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
