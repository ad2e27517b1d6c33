"""The SQLite connection, and the one backlog through which everything is saved."""

import sqlite3
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from enum import IntEnum
from math import inf
from pathlib import Path
from typing import Any

from tui.core.clock import Clock, Timer
from tui.core.refusal import Refused
from tui.store import file

# How long to wait for a lock while opening and closing, and while people play. Another copy's own writes are briefer.
_PATIENCE, _PATIENCE_IN_PLAY = 2.0, 0.01
_RETRY_SECONDS = 1.0
# A long backlog is written this much at a time.
_SLICE_SECONDS = 0.01

# It runs inside a transaction, and may give something to do once that has been committed.
Write = Callable[[sqlite3.Connection], Callable[[], object] | None]


class Order(IntEnum):
    """Each kind of write may refer to those before it."""

    PEOPLE = 0
    GAMES = 1
    DOCUMENTS = 2


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """Nothing here raises, or waits, because of the disk. What it refuses stays in the backlog, and `trouble` says why.

    A command that runs no event loop passes no clock, and waits for locks instead.
    """

    def __init__(self, path: Path | None, clock: Clock | None, read_only: bool = False) -> None:
        # The -wal file lies beside the real one, and not beside a link to it.
        self.path = path and path.resolve()
        self.trouble: str | None = None
        self.on_trouble: Callable[[], None] = lambda: None
        self._clock, self._read_only = clock, read_only
        self._connection: sqlite3.Connection | None = None
        self._writable = False
        self._backlog: tuple[dict[Hashable, Write], ...] = tuple({} for _ in Order)
        self._timer: Timer | None = None
        self._opened_at = -inf
        # How the file looked when it proved unusable. It is not tried again until it changes.
        self._spoilt: object = None
        self._open(_PATIENCE)

    @property
    def sound(self) -> bool:
        """Whether what is read can be trusted to be all there is."""
        return self._connection is not None and self._spoilt is None

    def _looks(self) -> object:
        with suppress(OSError):
            if self.path:
                found = self.path.stat()
                return found.st_ino, found.st_size, found.st_mtime_ns
        return ()

    def _open(self, patience: float) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._writable, self._spoilt, version = None, False, None, None
        self._opened_at = self._clock.now() if self._clock else 0
        try:
            version = file.inspect(self.path, patience) if self.path else 0
            if self._read_only or not self.path:
                self._connection = file.open_to_read(self.path, version, patience)
            else:
                self._connection = file.open_to_write(self.path, version, patience)
            self._writable = not self._read_only
            self._wait_for_locks(_PATIENCE_IN_PLAY if self._clock else _PATIENCE)
            self._report(None)
        except (file.Unusable, OSError, sqlite3.Error) as error:
            self._note(error)
            # What it holds can still be read from a folder that takes nothing new.
            if version is not None and self._spoilt is None:
                with suppress(OSError, sqlite3.Error):
                    self._connection = file.open_to_read(self.path, version)

    def _wait_for_locks(self, seconds: float) -> None:
        if self._connection:
            self._connection.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    def _reopen_if_due(self) -> None:
        due = self._clock and self._clock.now() - self._opened_at >= _RETRY_SECONDS
        if due and not (self._writable or self._read_only) and self._spoilt != self._looks():
            self._open(0)

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.on_trouble()

    def _note(self, error: Exception) -> None:
        if isinstance(error, file.Unusable) or _is_damage(error):
            self._spoilt, self._writable = self._looks(), False
            damaged = f"the store is damaged, and is left as it is: {self.path}"
            self._report(str(error) if isinstance(error, file.Unusable) else damaged)
            return
        # A connection that was opened on a read-only file stays so.
        if self.path and getattr(error, "sqlite_errorcode", 0) & 0xFF in (
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_IOERR,
        ):
            self._writable = False
        self._report(f"{str(error.strerror if isinstance(error, OSError) else error).lower()}: {self.path}")

    def read(self, query: str, values: Sequence[object] = (), *, needed: bool = False) -> list[Any]:
        """No rows if it cannot be read; or, where nothing may be decided without them, Refused."""
        self._reopen_if_due()
        try:
            if self._connection and (self.sound or not needed):
                return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._note(error)
        if needed:
            raise Refused("the host's store cannot be read just now, so nobody can be given a name: try again later")
        return []

    def keep(self, order: Order, key: Hashable, write: Write) -> None:
        """Write now if that is possible, and otherwise as soon as it is. It replaces a write with the same key."""
        self._backlog[order][key] = write
        self._catch_up()

    def waiting(self, order: Order) -> list[Hashable]:
        return list(self._backlog[order])

    def _catch_up(self, seconds: float = _SLICE_SECONDS) -> None:
        self._reopen_if_due()
        until, refused = time.perf_counter() + seconds, not self._writable
        for writes in self._backlog:
            while writes and not refused and (self.trouble is None or time.perf_counter() < until):
                key = next(iter(writes))
                refused = not self._try(writes[key])
                if not refused:
                    del writes[key]
        if not any(self._backlog):
            if self._writable and self.trouble:
                self._wait_for_locks(_PATIENCE_IN_PLAY if self._clock else _PATIENCE)
                self._report(None)
        elif self._clock and not self._timer:
            self._timer = self._clock.call_later(_RETRY_SECONDS if refused else _SLICE_SECONDS, self._retry)

    def _retry(self) -> None:
        self._timer = None
        self._catch_up()

    def _try(self, write: Write) -> bool:
        assert self._connection
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                committed = write(self._connection)
        except sqlite3.Error as error:
            self._note(error)
            if self._clock:
                self._wait_for_locks(0)
            return False
        if committed:
            committed()
        return True

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._clock, self.on_trouble = None, lambda: None
        if any(self._backlog):
            if not self._writable and self._spoilt != self._looks():
                self._open(_PATIENCE)
            self._wait_for_locks(_PATIENCE)
            self._catch_up(inf)
        if self._connection:
            self._connection.close()
