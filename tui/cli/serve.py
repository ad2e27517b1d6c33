"""`serve`: host tables over SSH, and for browsers."""

import asyncio
import signal
import socket
import warnings
from argparse import Namespace
from contextlib import closing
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
from tui.people.person import OWNER_KEY
from tui.serve.server import Server, log
from tui.session.admission import Caller
from tui.session.directory import TableDirectory
from tui.session.door import OWNERS_DOOR
from tui.session.gate import Gate, Invitation, is_loopback
from tui.session.login import Login
from tui.session.session import Session
from tui.store import Store
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.serve.web.site import Site

with warnings.catch_warnings():
    # asyncssh names ciphers that the cryptography package has deprecated.
    warnings.simplefilter("ignore")
    from tui.serve.ssh.credentials import AuthorizedKeys, sendable_password
    from tui.serve.ssh.door import SshDoor
    from tui.serve.ssh.keys import HostKey, host_key


def serve(args: Namespace, opening: Opening | None = None) -> int:
    """`opening` is where the owner goes first, if they play."""
    args.host = getattr(args, "host", "127.0.0.1")
    if args.url is not None and args.web_port is None:
        raise Refused("--url is the address of the page, so it needs --web-port")
    if args.play:
        need_terminal()
    if args.open and (args.authorized_keys is not None or args.password_file is not None):
        raise Refused("--open lets anyone in, so it goes with neither --authorized-keys nor --password-file")
    keys = None if args.authorized_keys is None else read_keys(args.authorized_keys)
    password = None if args.password_file is None else read_password(args.password_file)
    folder = data_folder(args)
    prepare(args.max_players)
    with closing(Store(folder, Clock())) as store:
        key = host_key(folder)
        gate = Gate(
            store.clock,
            invitation=None if args.open else Invitation(store),
            keys=keys,
            password=password,
            secret=key.export_private_key("pkcs8-der"),
            max_players=args.max_players,
        )
        return asyncio.run(_serve(args, gate, key=key, store=store, folder=folder, opening=opening))


def _read(name: str) -> str:
    try:
        return decode(Path(name).read_bytes())
    except ValueError as cause:
        raise Refused(f"{name}: {cause}") from None


def read_keys(keys_file: str) -> AuthorizedKeys:
    keys = AuthorizedKeys(keys_file, _read(keys_file))
    for complaint in keys.complaints:
        complain(complaint)
    if not keys:
        raise Refused(f"{keys_file} holds no usable public key")
    return keys


def read_password(password_file: str) -> str:
    return sendable_password(password_file, _read(password_file))


class _Addresses(NamedTuple):
    """Where guests find the server. Each line has the invitation as it is now, where one is wanted."""

    host: str
    ssh_port: int
    site: "Site | None"
    gate: Gate
    # Whether only this machine can connect.
    private: bool

    @property
    def ssh_command(self) -> str:
        if invitation := self.gate.invitation():
            return f"ssh -t -p {self.ssh_port} NAME@{self.host} {invitation}"
        return f"ssh -p {self.ssh_port} NAME@{self.host}"

    @property
    def _in_links(self) -> str:
        is_private = self.site is None or self.site.is_secure or self.site.is_local
        return self.gate.invitation(is_overheard=not is_private)

    @property
    def url(self) -> str:
        return self.site.lobby_url(self._in_links) if self.site else ""

    def table_invitation(self, code: str) -> str:
        lines = [f"ssh -t -p {self.ssh_port} {self.host} {code} {self.gate.invitation()}".rstrip()]
        if self.site:
            lines.append(self.site.table_url(code, self._in_links))
        return "\n".join(lines)

    def invitation_line(self) -> Text:
        """The line in the owner's lobby that tells friends how to join."""
        ways = Listed((self.ssh_command, self.url), alternatives=True) if self.url else self.ssh_command
        if self.private:
            return msg("{ways} (this machine only)", ways=ways)
        if self.gate.open:
            return msg("{ways} (open to anyone)", ways=ways)
        return ways


async def _serve(
    args: Namespace, gate: Gate, *, key: HostKey, store: Store, folder: Path, opening: Opening | None
) -> int:
    own_flags = flags(args)
    directory = TableDirectory(store, pace=own_flags.pop("pace", "normal"))
    # The host's --ascii is about the host's terminal, but --family is for everyone.
    server = Server(directory, gate, flags={name: value for name, value in own_flags.items() if name == "family"})
    door = SshDoor(server)
    stop = _stop_on_signals()
    async with hosting(server, folder, log_on_screen=not args.play) as doors:
        sockets = await door.open(args.host, args.port, key)
        doors.append(door)
        site = None
        private = all(is_loopback(address) for address, _ in sockets)
        if args.web_port is not None:
            site = await _open_web(args, server, doors=doors)
            # A proxy lets the world in to a server that listens only on loopback.
            if site.given and not site.is_local:
                private = False
        _, port = sockets[0]
        addresses = _Addresses(host=_public_name(args.host), ssh_port=port, site=site, gate=gate, private=private)
        with sole_server(folder):
            directory.invitation = addresses.table_invitation
            server.venue.invitation_line = addresses.invitation_line
            server.venue.keep_following_store()
            store.database.flush()
            _announce(addresses, fingerprint=key.get_fingerprint())
            if store.trouble:
                complain(f"games are not being saved: {store.trouble}")
            log.info("serving %d tables", len(directory.tables))
            if args.play:
                return await _owner_plays(server, args, own_flags=own_flags, opening=opening, stop=stop)
            await stop.wait()
            return 0


async def _open_web(args: Namespace, server: Server, *, doors: list[Door]) -> "Site":
    from tui.serve.web.door import WebDoor

    door = WebDoor(server)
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


def _announce(addresses: _Addresses, *, fingerprint: str) -> None:
    lines = ["Card Table is open. Each guest types this, with their own name:", "", f"    {addresses.ssh_command}", ""]
    if addresses.url:
        lines += ["Or opens this in a browser:", "", f"    {addresses.url}", ""]
    lines.append(f"Host key: {fingerprint}")
    if addresses.private:
        lines.append("Only this machine can connect. To let others in, add --host 0.0.0.0")
    elif addresses.gate.open:
        lines.append("Warning: anyone who can reach this port can play. Without --open, only the invited can.")
    if addresses.gate.invitation():
        lines.append("Only the invited get in. `cardtable invite --new` ends this invitation, and makes another.")
    lines.append("Press ctrl+c to close. Tables are kept.")
    print("\n".join(lines), flush=True)


async def _owner_plays(
    server: Server,
    args: Namespace,
    *,
    own_flags: dict[str, str],
    opening: Opening | None,
    stop: asyncio.Event,
) -> int:
    at_keyboard = Session.at_keyboard(server.directory.store)
    name = args.name or at_keyboard.player.name
    run = run_in_plain_lines if is_plain(args, at_keyboard.preferences.get("plain")) else run_here
    # The login needs a way to reach the app, which is made later.
    apps: list[CardTable] = []

    def ask_who_is_here(farewell: Text) -> None:
        """What would end a guest's connection must not close the server on everyone."""
        for app in apps:
            app.navigator.stand_up()
            app.call_later(app.navigator.begin)
            app.call_later(app.notice.warn, farewell)

    caller = Caller(address="", name=name, key=OWNER_KEY, is_admitted=True)
    login = Login(server.venue, caller, OWNERS_DOOR, dismiss=ask_who_is_here, flags=own_flags)
    await login.arrive()

    async def leave_on_a_signal() -> None:
        """One may come after the banner, and before the app has taken the terminal."""
        await stop.wait()
        apps[0].call_later(apps[0].leave)

    stopping = asyncio.create_task(leave_on_a_signal())
    try:
        return await run(login.session, opening, started=apps.append)
    finally:
        stopping.cancel()
