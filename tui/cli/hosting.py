"""What `serve` and `party` share: the folder, the log, and closing down."""

import logging
import os
import pkgutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from importlib import import_module
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Protocol

import filelock

import tui.games
import tui.screens
from rules.messages import Listed, msg
from tui.core.limits import REQUESTS_AT_ONCE
from tui.core.refusal import Refused
from tui.people.lookalikes import looks
from tui.presenters.game_ui import GAME_UIS
from tui.serve.server import Server, log
from tui.store.erasing import LOG_NAME
from tui.words.languages import LANGUAGES
from tui.words.wording import Reader, word

# The files that a server may need open besides its guests' sockets.
_SPARE_FILES = 200
_LOG_BYTES = 5_000_000
_OWNER_ONLY = 0o600


class Door(Protocol):
    def stop_listening(self) -> None: ...

    async def close(self) -> None: ...


def load_every_screen() -> None:
    """Screens are imported when first shown, so that the lobby is up sooner. A server's guests should not wait."""
    for module in pkgutil.walk_packages(tui.screens.__path__, "tui.screens."):
        import_module(module.name)
    for ui in GAME_UIS.values():
        ui.screens()
        for activity in ui.activities:
            activity.screen()


def prepare(max_players: int) -> None:
    load_every_screen()
    # Each of these reads a large table, which the first guest should not wait for.
    looks("A")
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


def _start_log(folder: Path, *, on_screen: bool) -> None:
    handlers: list[logging.Handler] = []
    if on_screen:
        # The original stream: while any app runs, sys.stderr is captured by it.
        handlers.append(logging.StreamHandler(sys.__stderr__))
    with suppress(OSError):
        handlers.append(_PrivateLog(folder / LOG_NAME, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8"))
        # An older version left these for anyone to read.
        for path in folder.glob(f"{LOG_NAME}*"):
            path.chmod(_OWNER_ONLY)
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers or [logging.NullHandler()])
    log.setLevel(logging.INFO)


@asynccontextmanager
async def hosting(server: Server, folder: Path, *, log_on_screen: bool) -> AsyncIterator[list[Door]]:
    """Put each door in the list once it is open. At the end the guests are told, and the doors are closed."""
    doors: list[Door] = []
    _start_log(folder, on_screen=log_on_screen)
    server.directory.store.database.on_trouble = server.directory.lobbies.notify_all
    with server.collector, server.directory.store.database.sharing_syncs():
        try:
            yield doors
        finally:
            for door in doors:
                door.stop_listening()
            await server.close()
            for door in doors:
                await door.close()
