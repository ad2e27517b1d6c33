"""`serve`: host tables over SSH, and for browsers."""

import asyncio
import signal
import socket
import warnings
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from rules.pasted import decode
from tui.app import CardTable
from tui.cli.here import run_here
from tui.cli.hosting import Door, hosting, prepare, sole_server
from tui.cli.shared import complain, data_folder, flags, need_terminal
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.home import HomeVisit
from tui.players.person import OWNER_KEY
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
    if args.url is not None and args.web_port is None:
        raise Refused("--url is the address of the page, so it needs --web-port")
    if args.play:
        need_terminal()
    gate, folder = read_gate(args.authorized_keys, args.password_file, args.max_players), data_folder(args)
    prepare(args.max_players)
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
    async with hosting(server, folder, log_on_screen=not args.play) as doors:
        addresses = await door.open(args.host, args.port, key)
        doors.append(door)
        url = "" if args.web_port is None else await _open_web(args, server, key.export_private_key("pkcs8-der"), doors)
        with sole_server(folder):
            # An unreadable store is tried again as each guest comes.
            with suppress(Refused):
                hall.restore()
            ssh = f"ssh -t -p {addresses[0][1]} {_public_name(args.host)}"
            hall.invitation = lambda code: f"{ssh} {code}" + f"\n{url}/t/{code}" * bool(url)
            invitation = _announce(args.host, addresses, url, key.get_fingerprint(), gate.open)
            if store.trouble:
                complain(f"games are not being saved: {store.trouble}")
            log.info("serving %d tables", len(hall.tables))
            if args.play:
                return await _owner_plays(server, args.name, chosen, invitation)
            await stop.wait()
            return 0


async def _open_web(args: Namespace, server: Server, secret: bytes, doors: list[Door]) -> str:
    from tui.serve.web.admission import Admission
    from tui.serve.web.door import WebDoor
    from tui.serve.web.site import parse_url

    door = WebDoor(server, Admission(server, secret))
    await door.open(args.host, args.web_port, args.url and parse_url(args.url))
    doors.append(door)
    return door.site.url


def _stop_on_signals() -> asyncio.Event:
    # Not the loop's own add_signal_handler, which Windows lacks.
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        # Under nohup, a hang-up stays ignored.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


def _public_name(host: str) -> str:
    return socket.gethostname() if host in ("", "0.0.0.0", "::") else host


def _announce(host: str, addresses: list[tuple[str, int]], url: str, fingerprint: str, is_open: bool) -> str:
    port, private = addresses[0][1], all(is_loopback(address) for address, _ in addresses)
    invitation = f"ssh -p {port} NAME@{_public_name(host)}"
    lines = ["Card Table is open. Each guest types this, with their own name:", "", f"    {invitation}", ""]
    lines += ["Or opens this in a browser:", "", f"    {url}", ""] * bool(url)
    lines.append(f"Host key: {fingerprint}")
    if private:
        lines.append("Only this machine can connect. To let others in, add --host 0.0.0.0")
    elif is_open:
        lines.append(
            "Warning: anyone who can reach this port can play. --authorized-keys or --password-file closes it."
        )
    print(*lines, "Press ctrl+c to close. Tables are kept.", sep="\n", flush=True)
    return (
        invitation + f" or {url}" * bool(url) + (" (this machine only)" if private else " (open to anyone)" * is_open)
    )


async def _owner_plays(server: Server, name: str | None, chosen: dict[str, str], invitation: str) -> int:
    apps: list[CardTable] = []
    caller = Caller("", name or HomeVisit(server.hall.store, server.hall.clock).seat.name, OWNER_KEY)
    visit = OwnerVisit(server.hall, server.names, server.gate, caller, lambda farewell: apps[0].leave(), chosen)
    visit.invitation = invitation
    await visit.arrive()
    return await run_here(visit, started=apps.append)
