"""Hosting a server, a party or a tablet: the folder, the log, the doors, and closing down."""

import asyncio
import logging
import os
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from io import TextIOWrapper
from logging.handlers import QueueHandler, RotatingFileHandler
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Protocol

import filelock
from wakepy import keep

from rules.messages import Listed, msg
from tui.app.screen_table import SCREENS, screen_class
from tui.cli.shared import complain, data_folder, flags, is_plain, need_terminal
from tui.core.clock import Clock
from tui.core.limits import MAX_PLAYERS, REQUESTS_AT_ONCE
from tui.core.refusal import Refused
from tui.serve.server import Server, log
from tui.session.session import Session
from tui.store import Store
from tui.store.erasing import LOG_NAME
from tui.words.languages import LANGUAGES
from tui.words.wording import Reader, word

# The files that a server may need open besides its guests' sockets.
_SPARE_FILES = 200
_LOG_BYTES = 5_000_000
_MOST_UNWRITTEN = 1000
_STANDARD_ERROR = 2
_OWNER_ONLY = 0o600


class Listener(Protocol):
    def stop_listening(self) -> None: ...

    async def close(self) -> None: ...


def _prepare(max_players: int) -> None:
    # Screens are imported when first shown, and a guest should not wait for that.
    for name in SCREENS:
        screen_class(name)
    # Each language reads a large table, which the first guest should not wait for.
    for language in LANGUAGES:
        word(Listed((msg("today"), "B")), Reader(language))
    _allow_open_files(max_players + REQUESTS_AT_ONCE + _SPARE_FILES)


def _allow_open_files(count: int) -> None:
    """Raise the process's limit as far towards this as the system lets it."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # A negative limit is no limit.
        if hard >= 0:
            count = min(count, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Two servers on one folder would each bring back, and play, the same tables."""
    lock = filelock.FileLock(folder / "server.lock", timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Refused(f"another server is using {folder}: give this one its own with --data") from None
    try:
        yield
    finally:
        lock.release()


class _PrivateLog(RotatingFileHandler):
    """It says who was here, and from where."""

    def _open(self) -> TextIOWrapper:
        return open(self.baseFilename, "a", encoding=self.encoding, opener=partial(os.open, mode=_OWNER_ONLY))


def _write_log(unwritten: Queue[logging.LogRecord]) -> None:
    while True:
        line = unwritten.get().getMessage()
        with suppress(OSError):
            os.write(_STANDARD_ERROR, f"{line}\n".encode(errors="replace"))


def _start_log(folder: Path, *, on_screen: bool) -> None:
    handlers: list[logging.Handler] = []
    if on_screen:
        # A terminal that has stopped reading must hold up no guest, so a thread writes to it.
        unwritten: Queue[logging.LogRecord] = Queue(_MOST_UNWRITTEN)
        handlers.append(QueueHandler(unwritten))
        Thread(target=_write_log, args=(unwritten,), daemon=True).start()
    with suppress(OSError):
        handlers.append(_PrivateLog(folder / LOG_NAME, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8"))
        # An older version left these for anyone to read.
        for path in folder.glob(f"{LOG_NAME}*"):
            path.chmod(_OWNER_ONLY)
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers or [logging.NullHandler()])
    log.setLevel(logging.INFO)


def _awake(plan: "Plan") -> AbstractContextManager[object]:
    """A laptop that sleeps drops every guest. Where the system will not promise, the hosting goes on anyway."""
    return keep.presenting(on_fail="pass") if plan.shows_the_app else nullcontext()


class Plan(ABC):
    """What is to be hosted."""

    # Where it listens, unless --host says otherwise.
    address = "0.0.0.0"
    max_players = MAX_PLAYERS
    has_tables = True
    # Whether this terminal shows the app, and not the log.
    shows_the_app = True

    @abstractmethod
    def make_server(self, keyboard: Session) -> Server:
        """`keyboard` has the store, and the preferences and flags of whoever hosts."""

    @abstractmethod
    async def open_doors(self, server: Server, address: str, opened: list[Listener]) -> None:
        """Put each in the list once it is open."""

    @abstractmethod
    async def attend(self, server: Server, keyboard: Session, *, in_plain_lines: bool) -> int:
        """Do what this terminal does until the end, and return the exit status."""


def host(plan: Plan, args: Namespace) -> int:
    """`args` has the flags that every command takes, such as --data. Returns the exit status."""
    if plan.shows_the_app:
        need_terminal()
    _prepare(plan.max_players)
    folder = data_folder(args)
    with closing(Store(folder, Clock())) as store, sole_server(folder) if plan.has_tables else nullcontext():
        status = asyncio.run(_host(plan, args, store))
    if store.trouble:
        complain(f"not everything could be saved: {store.trouble}")
    return status


async def _host(plan: Plan, args: Namespace, store: Store) -> int:
    keyboard = Session.at_keyboard(store, flags(args))
    server = plan.make_server(keyboard)
    server.venue.names.warm_up()
    opened: list[Listener] = []
    _start_log(data_folder(args), on_screen=not plan.shows_the_app)
    store.database.on_trouble = server.directory.lobbies.notify_all
    with server.collector, store.database.sharing_syncs(), _awake(plan):
        try:
            await plan.open_doors(server, getattr(args, "host", plan.address), opened)
            server.venue.keep_following_store()
            return await plan.attend(server, keyboard, in_plain_lines=is_plain(args, keyboard.preferences.get("plain")))
        finally:
            for listener in opened:
                listener.stop_listening()
            await server.close()
            for listener in opened:
                await listener.close()
