"""The SQLite connection, and the one backlog through which everything is saved."""

import sqlite3
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import IntEnum
from math import inf
from pathlib import Path
from typing import Any

from rules.messages import msg
from tui.core.clock import Clock, Timer
from tui.core.refusal import Refused
from tui.store import file

# How many seconds to wait for a lock while opening and closing.
_PATIENCE = 2.0
# The same while people play. Another copy's own writes are briefer than this.
_PATIENCE_IN_PLAY = 0.01
_RETRY_SECONDS = 1.0
# A long backlog is written this much at a time.
_SLICE_SECONDS = 0.01

# After a sync, the next waits this many times as long as it took, so that a slow disk leaves time to play.
_REST_BETWEEN_SYNCS = 2

# Told whether the transaction was committed.
Settle = Callable[[bool], object]
# A write runs inside a transaction, which it may share with others.
Write = Callable[[sqlite3.Connection], Settle | None]
# The values of a query's named parameters.
Parameters = Mapping[str, object]


class Order(IntEnum):
    """The order in which the backlog is written. Each kind of write may refer to those before it."""

    PEOPLE = 0
    GAMES = 1
    PROGRESS = 2
    DOCUMENTS = 3


class Unreadable(Refused):
    def __init__(self) -> None:
        super().__init__(
            msg("the host's store cannot be read just now, so nobody can be given a name: try again later")
        )


def _do_nothing() -> None:
    pass


class Database:
    """Nothing here waits because of the disk. A write that fails stays in the backlog.

    A command that runs no event loop passes no clock, and waits for locks instead.
    """

    def __init__(self, path: Path | None, clock: Clock | None, *, read_only: bool = False) -> None:
        # The -wal file lies beside the real one, and not beside a link to it.
        self.path = path.resolve() if path else None
        # Why nothing is being saved, if that is so.
        self.trouble: str | None = None
        self.on_trouble: Callable[[], None] = _do_nothing
        self._clock = clock
        self._read_only = read_only
        self._connection: sqlite3.Connection | None = None
        self._writable = False
        self._backlog: dict[Order, dict[Hashable, Write]] = {order: {} for order in Order}
        self._retry_timer: Timer | None = None
        self._shares_syncs = False
        self._sync_timer: Timer | None = None
        self._next_sync_at = -inf
        # What is to be shown once the writes that are gathering are on the disk.
        self._held: list[Callable[[], object]] = []
        self._openings = 0
        self._opened_at = -inf
        # The file's signature when it proved unusable. It is not tried again until that changes.
        self._unusable_signature: tuple[int, ...] | None = None
        self._open(_PATIENCE)

    @property
    def sound(self) -> bool:
        """Whether what is read can be trusted to be all there is."""
        return self._connection is not None and self._unusable_signature is None

    def read(self, query: str, parameters: Parameters | None = None, *, needed: bool = False) -> list[Any]:
        """Returns no rows if the store cannot be read, or raises Unreadable if they are `needed` for a decision."""
        self._reopen_if_due()
        if self._connection and (self.sound or not needed):
            try:
                return self._connection.execute(query, parameters or {}).fetchall()
            except sqlite3.Error as error:
                self._handle_error(error)
        if needed:
            raise Unreadable
        return []

    def write(self, order: Order, key: Hashable, write: Write) -> None:
        """Writes now if that is possible, and otherwise as soon as it is. It replaces a write with the same key."""
        self._backlog[order][key] = write
        if not self._shares_syncs or self.trouble:
            self._catch_up()
        elif self._clock and not self._sync_timer:
            self._sync_timer = self._clock.call_later(self._next_sync_at - self._clock.now(), self.flush)

    @contextmanager
    def sharing_syncs(self) -> Iterator[None]:
        """Within this, writes gather for a moment and are committed together. It needs a running clock.

        Whatever shows them must first call `flush`, or go through `when_saved`.
        """
        was_sharing = self._shares_syncs
        self._shares_syncs = True
        try:
            yield
        finally:
            self._shares_syncs = was_sharing
            self.flush()

    def flush(self) -> None:
        """Commits the writes that are gathering."""
        if self._sync_timer:
            self._catch_up()

    def when_saved(self, show: Callable[[], object]) -> None:
        """Calls this once all that has been written is on the disk, or is known not to be. Calls keep their order."""
        if self._sync_timer or self._held:
            self._held.append(show)
        else:
            show()

    def version(self) -> object:
        """Returns a value that changes when another process has written."""
        rows = self.read("PRAGMA data_version")
        return self._openings, rows[0][0] if rows else None

    def write_now(self, write: Write) -> None:
        """Makes a change that cannot wait in the backlog, or else raises Refused."""
        self._catch_up()
        if not self._writable or self._has_backlog() or not self._commit([write]):
            # With no backlog, nothing else would find that the trouble has passed.
            if self._clock and not self._retry_timer:
                self._retry_timer = self._clock.call_later(_RETRY_SECONDS, self._retry)
            raise Refused(msg("the host's store cannot be written just now: try again later"))

    def is_waiting(self, order: Order, key: Hashable) -> bool:
        return key in self._backlog[order]

    def waiting(self, order: Order) -> list[Hashable]:
        """Returns the keys of the writes that are still in the backlog."""
        return list(self._backlog[order])

    def close(self) -> None:
        """Makes a last, patient attempt to write the backlog."""
        if self._retry_timer:
            self._retry_timer.cancel()
        self._clock = None
        self.on_trouble = _do_nothing
        if self._has_backlog():
            if self._is_worth_reopening():
                self._open(_PATIENCE)
            self._set_lock_timeout(_PATIENCE)
            self._catch_up(seconds=inf)
        if self._connection:
            self._connection.close()

    # Opening.

    def _open(self, patience: float) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._writable = False
        self._unusable_signature = None
        self._openings += 1
        self._opened_at = self._clock.now() if self._clock else 0
        version = None
        try:
            version = file.inspect(self.path, patience) if self.path else 0
            if self._read_only or not self.path:
                self._connection = file.open_to_read(self.path, version, patience=patience)
            else:
                self._connection = file.open_to_write(self.path, version, patience=patience)
            self._writable = not self._read_only
            self._resume_normal_service()
        except (file.Unusable, OSError, sqlite3.Error) as error:
            self._handle_error(error)
            # What it holds can still be read from a folder that takes nothing new.
            if version is not None and self._unusable_signature is None:
                with suppress(OSError, sqlite3.Error):
                    self._connection = file.open_to_read(self.path, version)

    def _reopen_if_due(self) -> None:
        if self._clock is None or self._read_only:
            return
        is_due = self._clock.now() - self._opened_at >= _RETRY_SECONDS
        if is_due and self._is_worth_reopening():
            self._open(patience=0)

    def _is_worth_reopening(self) -> bool:
        return not self._writable and self._unusable_signature != self._file_signature()

    def _file_signature(self) -> tuple[int, ...]:
        """Returns something that changes when the file does."""
        if self.path is None:
            return ()
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _set_lock_timeout(self, seconds: float) -> None:
        if self._connection:
            self._connection.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    # Trouble.

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.on_trouble()

    def _resume_normal_service(self) -> None:
        self._set_lock_timeout(_PATIENCE_IN_PLAY if self._clock else _PATIENCE)
        self._set_trouble(None)

    def _handle_error(self, error: Exception) -> None:
        code = file.result_code(error)
        if isinstance(error, file.Unusable):
            self._give_up_on_file(str(error))
        elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self._give_up_on_file(f"the store is damaged, and is left as it is: {self.path}")
        else:
            # A connection that was opened on a read-only file stays so, and must be opened again.
            if self.path and code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR):
                self._writable = False
            cause = error.strerror if isinstance(error, OSError) else error
            self._set_trouble(f"{str(cause).lower()}: {self.path}")

    def _give_up_on_file(self, trouble: str) -> None:
        self._unusable_signature = self._file_signature()
        self._writable = False
        self._set_trouble(trouble)

    # The backlog.

    def _has_backlog(self) -> bool:
        return any(self._backlog.values())

    def _catch_up(self, seconds: float = _SLICE_SECONDS) -> None:
        """Writes what it can of the backlog, and arranges to come back for the rest."""
        if self._sync_timer:
            self._sync_timer.cancel()
            self._sync_timer = None
        self._reopen_if_due()
        went_well = self._writable and self._write_backlog(deadline=time.perf_counter() + seconds)
        if not self._has_backlog():
            if self._writable and self.trouble:
                self._resume_normal_service()
        elif self._clock and not self._retry_timer:
            delay = _SLICE_SECONDS if went_well else _RETRY_SECONDS
            self._retry_timer = self._clock.call_later(delay, self._retry)
        held, self._held = self._held, []
        for show in held:
            show()

    def _retry(self) -> None:
        self._retry_timer = None
        self._catch_up()

    def _write_backlog(self, deadline: float) -> bool:
        """Returns False if it fails. Only a backlog that built up during trouble is held to the deadline."""
        written: list[tuple[Order, Hashable]] = []

        def writes_in_time() -> Iterator[Write]:
            for order, writes in self._backlog.items():
                for key, write in list(writes.items()):
                    if written and self.trouble is not None and time.perf_counter() >= deadline:
                        return
                    written.append((order, key))
                    yield write

        if self._has_backlog() and not self._commit(writes_in_time()):
            return False
        for order, key in written:
            del self._backlog[order][key]
        return True

    def _commit(self, writes: Iterable[Write]) -> bool:
        """Runs these in one transaction, and returns whether that worked."""
        assert self._connection
        settles: list[Settle | None] = []
        is_committed = False
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                for write in writes:
                    settles.append(write(self._connection))
                sync_began_at = time.perf_counter()
            is_committed = True
            if self._clock:
                self._next_sync_at = self._clock.now() + _REST_BETWEEN_SYNCS * (time.perf_counter() - sync_began_at)
        except sqlite3.Error as error:
            self._handle_error(error)
            if self._clock:
                self._set_lock_timeout(0)
        finally:
            for settle in filter(None, settles):
                settle(is_committed)
        return is_committed
