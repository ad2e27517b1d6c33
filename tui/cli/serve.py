"""`serve`: host tables over SSH."""

import asyncio
import logging
import signal
import socket
import sys
import warnings
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import IO

from tui.cli.here import run_here
from tui.cli.shared import complain, data_folder, flags, need_terminal
from tui.room.clock import Clock
from tui.room.door import HOST_KEY
from tui.room.hall import Hall
from tui.room.store import Store
from tui.room.visit import Guest, Visit

with warnings.catch_warnings():
    # asyncssh names ciphers that the cryptography package has deprecated.
    warnings.simplefilter("ignore")
    from tui.ssh.access import HOST_KEY_NAME, Access, host_key
    from tui.ssh.server import Server, is_loopback

# Loaded now, so that no guest waits for them later.
_SCREENS = ("dump_the_black", "black_or_red", "gathering", "scoreboard", "help", "welcome")

log = logging.getLogger("cardtable")


def serve(args: Namespace) -> int:
    if args.play:
        need_terminal()
    access, folder = Access(args.authorized_keys, args.password_file), data_folder(args)
    for screen in _SCREENS:
        import_module(f"tui.screens.{screen}")
    _allow_files(args.max_players + 200)
    with closing(Store(folder)) as store:
        return asyncio.run(_serve(args, access, store, folder))


async def _serve(args: Namespace, access: Access, store: Store, folder: Path) -> int:
    key, chosen = host_key(folder), flags(args)
    hall = Hall(store, Clock(), chosen.pop("pace", "normal"))
    # The host's --ascii is about the host's terminal, but --family is for everyone.
    guest_flags = {name: value for name, value in chosen.items() if name == "family"}
    server = Server(hall, access, guest_flags, args.max_players)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    addresses = await server.listen(args.host, args.port, key)
    try:
        with _sole_server(folder):
            _start_log(folder, on_screen=not args.play)
            hall.restore()
            invitation = _announce(args.host, addresses, key.get_fingerprint(), access.open)
            if store.trouble:
                complain(f"games are not being saved: {store.trouble}")
            log.info("serving %d tables", len(hall.tables))
            if args.play:
                return await _host_plays(server, chosen, invitation)
            await stop.wait()
            return 0
    finally:
        await server.close()


def _sole_server(folder: Path) -> IO[bytes]:
    """Two servers on one folder would each bring back, and play, the same tables."""
    import fcntl

    lock = (folder / HOST_KEY_NAME).open("rb")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise ValueError(f"another server is using {folder}: give this one its own with --data") from None
    return lock


def _allow_files(count: int) -> None:
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count if hard < 0 else min(count, hard)), hard))


def _start_log(folder: Path, *, on_screen: bool) -> None:
    # The original stream: while any app runs, sys.stderr is captured by it.
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.__stderr__)] if on_screen else []
    with suppress(OSError):
        handlers.append(RotatingFileHandler(folder / "server.log", maxBytes=5_000_000, backupCount=1, encoding="utf-8"))
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers or [logging.NullHandler()])
    log.setLevel(logging.INFO)


def _announce(host: str, addresses: list[tuple[str, int]], fingerprint: str, is_open: bool) -> str:
    port, private = addresses[0][1], all(is_loopback(address) for address, _ in addresses)
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    invitation = f"ssh -p {port} NAME@{name}"
    lines = ["Card Table is open. Each guest types this, with their own name:", "", f"    {invitation}", ""]
    lines.append(f"Host key: {fingerprint}")
    if private:
        lines.append("Only this machine can connect. To let others in, add --host 0.0.0.0")
    elif is_open:
        lines.append(
            "Warning: anyone who can reach this port can play. --authorized-keys or --password-file closes it."
        )
    print(*lines, "Press ctrl+c to close. Tables are kept.", sep="\n", flush=True)
    return invitation + (" (this machine only)" if private else " (open to anyone)" * is_open)


async def _host_plays(server: Server, chosen: dict[str, str], invitation: str) -> int:
    store, clock = server.hall.store, server.hall.clock
    ends: list[Callable[[], None]] = []
    guest = Guest(server.hall, server.door, Visit(store, clock).name, HOST_KEY, lambda _: ends[0](), "", invitation)
    return await run_here(Visit(store, clock, chosen, guest), started=lambda app: ends.append(app.leave))
