"""`serve`: host tables over SSH, and for browsers."""

import asyncio
import signal
import socket
import warnings
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rules.messages import Listed, msg
from rules.pasted import decode
from tui.app.card_table import CardTable
from tui.app.navigator import Opening
from tui.cli.here import run_here, run_in_plain_lines
from tui.cli.hosting import Door, hosting, prepare, sole_server
from tui.cli.shared import complain, data_folder, flags, is_plain, need_terminal
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.players.person import OWNER_KEY
from tui.serve.directory import TableDirectory
from tui.serve.gate import Gate, is_loopback
from tui.serve.guest import Caller
from tui.serve.owner import OwnerSession
from tui.serve.server import Server, log
from tui.session.local import LocalSession
from tui.store import Store
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.serve.web.site import Site

with warnings.catch_warnings():
    # asyncssh names ciphers that the cryptography package has deprecated.
    warnings.simplefilter("ignore")
    from tui.serve.ssh.credentials import AuthorizedKeys, sendable_password
    from tui.serve.ssh.door import SshDoor
    from tui.serve.ssh.keys import host_key


def serve(args: Namespace, opening: Opening | None = None) -> int:
    """`opening` is where the owner goes first, if they play."""
    args.host = getattr(args, "host", "127.0.0.1")
    if args.url is not None and args.web_port is None:
        raise Refused("--url is the address of the page, so it needs --web-port")
    if args.play:
        need_terminal()
    gate = read_gate(args.authorized_keys, args.password_file, max_players=args.max_players)
    folder = data_folder(args)
    prepare(args.max_players)
    with closing(Store(folder, Clock())) as store:
        return asyncio.run(_serve(args, gate, store=store, folder=folder, opening=opening))


def _read(name: str) -> str:
    try:
        return decode(Path(name).read_bytes())
    except ValueError as cause:
        raise Refused(f"{name}: {cause}") from None


def _read_keys(keys_file: str) -> AuthorizedKeys:
    keys = AuthorizedKeys(keys_file, _read(keys_file))
    for complaint in keys.complaints:
        complain(complaint)
    if not keys:
        raise Refused(f"{keys_file} holds no usable public key")
    return keys


def read_gate(keys_file: str | None, password_file: str | None, max_players: int) -> Gate:
    keys = None if keys_file is None else _read_keys(keys_file)
    password = None if password_file is None else sendable_password(password_file, _read(password_file))
    return Gate(Clock(), keys, password=password, max_players=max_players)


class _Addresses(NamedTuple):
    """Where guests find the server."""

    host: str
    ssh_port: int
    # It is empty with no page.
    url: str
    # Whether only this machine can connect.
    private: bool

    @property
    def ssh_command(self) -> str:
        return f"ssh -p {self.ssh_port} NAME@{self.host}"

    def table_invitation(self, code: str) -> str:
        lines = [f"ssh -t -p {self.ssh_port} {self.host} {code}"]
        if self.url:
            lines.append(f"{self.url}/t/{code}")
        return "\n".join(lines)


async def _serve(args: Namespace, gate: Gate, *, store: Store, folder: Path, opening: Opening | None) -> int:
    key = host_key(folder)
    own_flags = flags(args)
    directory = TableDirectory(store, Clock(), pace=own_flags.pop("pace", "normal"))
    # The host's --ascii is about the host's terminal, but --family is for everyone.
    server = Server(directory, gate, flags={name: value for name, value in own_flags.items() if name == "family"})
    door = SshDoor(server)
    stop = _stop_on_signals()
    async with hosting(server, folder, log_on_screen=not args.play) as doors:
        sockets = await door.open(args.host, args.port, key)
        doors.append(door)
        url = ""
        private = all(is_loopback(address) for address, _ in sockets)
        if args.web_port is not None:
            site = await _open_web(args, server, secret=key.export_private_key("pkcs8-der"), doors=doors)
            url = site.url
            # A proxy lets the world in to a server that listens only on loopback.
            if site.given and not site.is_local:
                private = False
        _, port = sockets[0]
        addresses = _Addresses(host=_public_name(args.host), ssh_port=port, url=url, private=private)
        with sole_server(folder):
            # An unreadable store is tried again as each guest comes.
            with suppress(Refused):
                directory.restore()
            directory.invitation = addresses.table_invitation
            _announce(addresses, fingerprint=key.get_fingerprint(), is_open=gate.open)
            if store.trouble:
                complain(f"games are not being saved: {store.trouble}")
            log.info("serving %d tables", len(directory.rooms))
            if args.play:
                invitation = _invitation(addresses, is_open=gate.open)
                return await _owner_plays(
                    server, args, own_flags=own_flags, invitation=invitation, opening=opening, stop=stop
                )
            await stop.wait()
            return 0


async def _open_web(args: Namespace, server: Server, *, secret: bytes, doors: list[Door]) -> "Site":
    from tui.serve.web.admission import Admission
    from tui.serve.web.door import WebDoor

    door = WebDoor(server, Admission(server, secret))
    await door.open(args.host, args.web_port, args.url)
    doors.append(door)
    return door.site


def _stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(number: int, frame: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number is None:
            continue
        # Under nohup, a hang-up stays ignored.
        if name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN:
            continue
        # Not the loop's own add_signal_handler, which Windows lacks.
        signal.signal(number, on_signal)
    return stop


def _public_name(host: str) -> str:
    return socket.gethostname() if host in ("", "0.0.0.0", "::") else host


def _announce(addresses: _Addresses, *, fingerprint: str, is_open: bool) -> None:
    lines = ["Card Table is open. Each guest types this, with their own name:", "", f"    {addresses.ssh_command}", ""]
    if addresses.url:
        lines += ["Or opens this in a browser:", "", f"    {addresses.url}", ""]
    lines.append(f"Host key: {fingerprint}")
    if addresses.private:
        lines.append("Only this machine can connect. To let others in, add --host 0.0.0.0")
    elif is_open:
        lines.append(
            "Warning: anyone who can reach this port can play. --authorized-keys or --password-file closes it."
        )
    lines.append("Press ctrl+c to close. Tables are kept.")
    print("\n".join(lines), flush=True)


def _invitation(addresses: _Addresses, *, is_open: bool) -> Text:
    """The line in the owner's lobby that tells friends how to join."""
    ways: Text = addresses.ssh_command
    if addresses.url:
        ways = Listed((addresses.ssh_command, addresses.url), alternatives=True)
    if addresses.private:
        return msg("{ways} (this machine only)", ways=ways)
    if is_open:
        return msg("{ways} (open to anyone)", ways=ways)
    return ways


async def _owner_plays(
    server: Server,
    args: Namespace,
    *,
    own_flags: dict[str, str],
    invitation: Text,
    opening: Opening | None,
    stop: asyncio.Event,
) -> int:
    directory = server.directory
    at_keyboard = LocalSession(directory.store, directory.clock)
    name = args.name or at_keyboard.identity.seat.name
    run = run_in_plain_lines if is_plain(args, at_keyboard.preferences.get("plain")) else run_here
    # The session needs a way to close the app, which is made later.
    apps: list[CardTable] = []
    session = OwnerSession(
        Caller(address="", name=name, key=OWNER_KEY),
        directory=directory,
        names=server.names,
        gate=server.gate,
        dismiss=lambda farewell: apps[0].leave(),
        flags=own_flags,
    )
    session.lobby.invitation = invitation
    await session.identity.arrive()

    async def leave_on_a_signal() -> None:
        """One may come after the banner, and before the app has taken the terminal."""
        await stop.wait()
        apps[0].call_later(apps[0].leave)

    stopping = asyncio.create_task(leave_on_a_signal())
    try:
        return await run(session, opening, started=apps.append)
    finally:
        stopping.cancel()
