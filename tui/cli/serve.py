"""`serve`: host tables over SSH."""

import asyncio
import logging
import signal
import socket
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import filelock

from rules.pasted import decode
from tui.app import CardTable, load_every_screen
from tui.cli.here import run_here
from tui.cli.shared import complain, data_folder, flags, need_terminal
from tui.clock import Clock
from tui.home import HomeVisit
from tui.players.lookalikes import looks
from tui.players.player import OWNER_KEY
from tui.refusal import Refused
from tui.serve.gate import Gate, is_loopback
from tui.serve.guest import Caller, OwnerVisit
from tui.serve.hall import Hall
from tui.serve.server import Server, log
from tui.store import Store

with warnings.catch_warnings():
    # asyncssh names ciphers that the cryptography package has deprecated.
    warnings.simplefilter("ignore")
    from tui.serve.ssh.credentials import AuthorizedKeys, sendable_password
    from tui.serve.ssh.door import SshDoor
    from tui.serve.ssh.keys import host_key


def serve(args: Namespace) -> int:
    if args.play:
        need_terminal()
    gate, folder = read_gate(args.authorized_keys, args.password_file, args.max_players), data_folder(args)
    load_every_screen()
    # This reads a large table, which the first guest should not wait for.
    looks("A")
    _allow_files(args.max_players + 200)
    with closing(Store(folder, Clock())) as store:
        return asyncio.run(_serve(args, gate, store, folder))


def _read(name: str) -> str:
    try:
        return decode(Path(name).read_bytes())
    except ValueError as cause:
        raise Refused(f"{name}: {cause}") from None


def read_gate(keys_file: str | None, password_file: str | None, max_players: int) -> Gate:
    keys = None if keys_file is None else AuthorizedKeys(keys_file, _read(keys_file))
    for complaint in keys.complaints if keys is not None else ():
        complain(complaint)
    if keys is not None and not keys:
        raise Refused(f"{keys_file} holds no usable public key")
    password = None if password_file is None else sendable_password(password_file, _read(password_file))
    return Gate(Clock(), keys, password, max_players)


async def _serve(args: Namespace, gate: Gate, store: Store, folder: Path) -> int:
    key, chosen = host_key(folder), flags(args)
    hall = Hall(store, Clock(), chosen.pop("pace", "normal"))
    # The host's --ascii is about the host's terminal, but --family is for everyone.
    server = Server(hall, gate, {name: value for name, value in chosen.items() if name == "family"})
    door, stop = SshDoor(server), _stop_on_signals()
    addresses = await door.open(args.host, args.port, key)
    server.collector.start()
    try:
        with _sole_server(folder):
            _start_log(folder, on_screen=not args.play)
            # An unreadable store is tried again as each guest comes.
            with suppress(Refused):
                hall.restore()
            store.database.on_trouble = hall.wake_lobbies
            hall.invitation = lambda code: f"ssh -t -p {addresses[0][1]} {_public_name(args.host)} {code}"
            invitation = _announce(args.host, addresses, key.get_fingerprint(), gate.open)
            if store.trouble:
                complain(f"games are not being saved: {store.trouble}")
            log.info("serving %d tables", len(hall.tables))
            if args.play:
                return await _owner_plays(server, args.name, chosen, invitation)
            await stop.wait()
            return 0
    finally:
        door.stop_listening()
        await server.close()
        await door.close()
        server.collector.stop()


def _stop_on_signals() -> asyncio.Event:
    # Not the loop's own add_signal_handler, which Windows lacks.
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        # Under nohup, a hang-up stays ignored.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


@contextmanager
def _sole_server(folder: Path) -> Iterator[None]:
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


def _allow_files(count: int) -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count if hard < 0 else min(count, hard)), hard))


def _start_log(folder: Path, *, on_screen: bool) -> None:
    # The original stream: while any app runs, sys.stderr is captured by it.
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.__stderr__)] if on_screen else []
    with suppress(OSError):
        handlers.append(RotatingFileHandler(folder / "server.log", maxBytes=5_000_000, backupCount=1, encoding="utf-8"))
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers or [logging.NullHandler()])
    log.setLevel(logging.INFO)


def _public_name(host: str) -> str:
    return socket.gethostname() if host in ("", "0.0.0.0", "::") else host


def _announce(host: str, addresses: list[tuple[str, int]], fingerprint: str, is_open: bool) -> str:
    port, private = addresses[0][1], all(is_loopback(address) for address, _ in addresses)
    invitation = f"ssh -p {port} NAME@{_public_name(host)}"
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


async def _owner_plays(server: Server, name: str | None, chosen: dict[str, str], invitation: str) -> int:
    apps: list[CardTable] = []
    caller = Caller("", name or HomeVisit(server.hall.store, server.hall.clock).seat.name, OWNER_KEY)
    visit = OwnerVisit(server.hall, server.names, server.gate, caller, lambda farewell: apps[0].leave(), chosen)
    visit.invitation = invitation
    await visit.arrive()
    return await run_here(visit, started=apps.append)
