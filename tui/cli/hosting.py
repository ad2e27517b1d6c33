"""What `serve` and `party` share: the folder, the log, and closing down."""

import logging
import pkgutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib import import_module
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Protocol

import filelock

import tui.games
import tui.screens
from tui.core.refusal import Refused
from tui.players.lookalikes import looks
from tui.screens.kit import KITS
from tui.serve.server import Server, log


class Door(Protocol):
    def stop_listening(self) -> None: ...

    async def close(self) -> None: ...


def load_every_screen() -> None:
    """Screens are imported when first shown, so that the lobby is up sooner. A server's guests should not wait."""
    for module in pkgutil.walk_packages(tui.screens.__path__, "tui.screens."):
        import_module(module.name)
    for kit in KITS.values():
        kit.screens()
        for room in kit.rooms:
            room.screen()


def prepare(max_players: int) -> None:
    load_every_screen()
    # This reads a large table, which the first guest should not wait for.
    looks("A")
    with suppress(ImportError, ValueError, OSError):
        import resource

        count, (soft, hard) = max_players + 200, resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count if hard < 0 else min(count, hard)), hard))


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Two servers on one folder would each bring back, and play, the same tables."""
    lock = filelock.FileLock(folder / "server.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Refused(f"another server is using {folder}: give this one its own with --data") from None
    try:
        yield
    finally:
        lock.release()


def _start_log(folder: Path, on_screen: bool) -> None:
    # The original stream: while any app runs, sys.stderr is captured by it.
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.__stderr__)] if on_screen else []
    with suppress(OSError):
        handlers.append(RotatingFileHandler(folder / "server.log", maxBytes=5_000_000, backupCount=1, encoding="utf-8"))
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers or [logging.NullHandler()])
    log.setLevel(logging.INFO)


@asynccontextmanager
async def hosting(server: Server, folder: Path, *, log_on_screen: bool) -> AsyncIterator[list[Door]]:
    """Put each door in the list once it is open. At the end the guests are told, and the doors are closed."""
    doors: list[Door] = []
    _start_log(folder, log_on_screen)
    server.hall.store.database.on_trouble = server.hall.wake_lobbies
    server.collector.start()
    try:
        yield doors
    finally:
        for door in doors:
            door.stop_listening()
        await server.close()
        for door in doors:
            await door.close()
        server.collector.stop()
