"""`serve`: host tables over SSH, and for browsers."""

import asyncio
import signal
import socket
import warnings
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rules.messages import Listed, msg
from rules.pasted import decode
from tui.app.card_table import CardTable
from tui.app.navigator import Opening
from tui.cli.arguments import SSH_PORT
from tui.cli.here import run_here
from tui.cli.hosting import Listener, Plan, host
from tui.cli.shared import complain
from tui.core.limits import MAX_PLAYERS
from tui.core.refusal import Refused
from tui.people.person import OWNER_KEY
from tui.serve.server import Server, log
from tui.serve.web.door import WebDoor
from tui.serve.web.site import Site
from tui.session.admission import Caller
from tui.session.directory import TableDirectory
from tui.session.door import OWNERS_DOOR
from tui.session.gate import Gate, Invitation, is_loopback
from tui.session.login import Login
from tui.session.session import Session
from tui.words.phrases import Text

with warnings.catch_warnings():
    # asyncssh names ciphers that the cryptography package has deprecated.
    warnings.simplefilter("ignore")
    from tui.serve.ssh.credentials import AuthorizedKeys, sendable_password
    from tui.serve.ssh.door import SshDoor
    from tui.serve.ssh.keys import host_key


def serve(args: Namespace) -> int:
    if args.url is not None and args.web_port is None:
        raise Refused("--url is the address of the page, so it needs --web-port")
    if args.open and (args.authorized_keys is not None or args.password_file is not None):
        raise Refused("--open lets anyone in, so it goes with neither --authorized-keys nor --password-file")
    plan = ServerPlan(
        port=args.port,
        web_port=args.web_port,
        url=args.url,
        is_open=args.open,
        keys=None if args.authorized_keys is None else read_keys(args.authorized_keys),
        password=None if args.password_file is None else read_password(args.password_file),
        max_players=args.max_players,
        shows_the_app=args.play,
        name=args.name,
    )
    return host(plan, args)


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
    site: Site | None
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


@dataclass(kw_only=True)
class ServerPlan(Plan):
    port: int = SSH_PORT
    web_port: int | None = None
    url: str | None = None
    is_open: bool = False
    keys: AuthorizedKeys | None = None
    password: str | None = None
    max_players: int = MAX_PLAYERS
    shows_the_app: bool = True
    # What the owner is called if they play, and where they go first.
    name: str | None = None
    opening: Opening | None = None

    address = "127.0.0.1"

    def make_server(self, keyboard: Session) -> Server:
        store = keyboard.store
        assert store.folder
        self._key = host_key(store.folder)
        gate = Gate(
            store.clock,
            invitation=None if self.is_open else Invitation(store),
            keys=self.keys,
            password=self.password,
            secret=self._key.export_private_key("pkcs8-der"),
            max_players=self.max_players,
        )
        directory = TableDirectory(store, pace=keyboard.preferences.flags.get("pace", "normal"))
        return Server(directory, gate, flags=keyboard.preferences.for_guests)

    async def open_doors(self, server: Server, address: str, opened: list[Listener]) -> None:
        self._stop = _stop_on_signals()
        ssh_door = SshDoor(server)
        sockets = await ssh_door.open(address, self.port, self._key)
        opened.append(ssh_door)
        site = None
        private = all(is_loopback(each) for each, _ in sockets)
        if self.web_port is not None:
            web_door = WebDoor(server)
            await web_door.open(address, self.web_port, self.url)
            opened.append(web_door)
            site = web_door.site
            # A proxy lets the world in to a server that listens only on loopback.
            if site.given and not site.is_local:
                private = False
        _, port = sockets[0]
        self._addresses = _Addresses(_public_name(address), port, site=site, gate=server.gate, private=private)
        server.directory.invitation = self._addresses.table_invitation
        server.venue.invitation_line = self._addresses.invitation_line

    async def attend(self, server: Server, keyboard: Session, *, in_plain_lines: bool) -> int:
        store = keyboard.store
        store.database.flush()
        _announce(self._addresses, fingerprint=self._key.get_fingerprint())
        if store.trouble:
            complain(f"games are not being saved: {store.trouble}")
        log.info("serving %d tables", len(server.directory.tables))
        if self.shows_the_app:
            return await self._play(server, keyboard, in_plain_lines=in_plain_lines)
        await self._stop.wait()
        return 0

    async def _play(self, server: Server, keyboard: Session, *, in_plain_lines: bool) -> int:
        # --pace is the server's.
        own_flags = {name: value for name, value in keyboard.preferences.flags.items() if name != "pace"}
        # The login needs a way to reach the app, which is made later.
        apps: list[CardTable] = []

        def ask_who_is_here(farewell: Text) -> None:
            """What would end a guest's connection must not close the server on everyone."""
            for app in apps:
                app.navigator.stand_up()
                app.call_later(app.navigator.begin)
                app.call_later(app.notice.warn, farewell)

        caller = Caller(address="", name=self.name or keyboard.player.name, key=OWNER_KEY, is_admitted=True)
        login = Login(server.venue, caller, OWNERS_DOOR, dismiss=ask_who_is_here, flags=own_flags)
        await login.arrive()

        async def leave_on_a_signal() -> None:
            """One may come after the banner, and before the app has taken the terminal."""
            await self._stop.wait()
            apps[0].call_later(apps[0].leave)

        stopping = asyncio.create_task(leave_on_a_signal())
        try:
            return await run_here(
                login.session, in_plain_lines=in_plain_lines, opening=self.opening, started=apps.append
            )
        finally:
            stopping.cancel()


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
