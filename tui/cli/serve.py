"""`serve`: host tables over SSH, and for browsers."""

import asyncio
import signal
import warnings
from argparse import Namespace
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Thread

from rules.messages import msg
from rules.names import name_key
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
from tui.serve.web.network import room_addresses
from tui.serve.web.site import ALL_INTERFACES
from tui.serve.whereabouts import Address, Whereabouts, parse_address
from tui.session.admission import Caller
from tui.session.directory import TableDirectory
from tui.session.door import OWNERS_DOOR
from tui.session.gate import Gate, Invitation, is_loopback
from tui.session.login import Login
from tui.session.session import Session
from tui.tables.directions import Reach
from tui.words.phrases import Text

with warnings.catch_warnings():
    # asyncssh names ciphers that the cryptography package has deprecated.
    warnings.simplefilter("ignore")
    from tui.serve.ssh.credentials import AuthorizedKeys, sendable_password
    from tui.serve.ssh.door import SshDoor
    from tui.serve.ssh.keys import host_key
    from tui.serve.ssh.relay import Relay


def serve(args: Namespace) -> int:
    if args.url is not None and args.web_port is None:
        raise Refused("--url is the address of the page, so it needs --web-port")
    if args.open and (args.authorized_keys is not None or args.password_file is not None):
        raise Refused("--open lets anyone in, so it goes with neither --authorized-keys nor --password-file")
    plan = ServerPlan(
        port=args.port,
        web_port=args.web_port,
        url=args.url,
        via=args.via,
        given=None if args.address is None else parse_address(args.address),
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


@dataclass(kw_only=True)
class ServerPlan(Plan):
    port: int = SSH_PORT
    web_port: int | None = None
    url: str | None = None
    # A relay, as `ssh` takes it; and where the owner says that guests find the SSH door.
    via: str | None = None
    given: Address | None = None
    is_open: bool = False
    keys: AuthorizedKeys | None = None
    password: str | None = None
    max_players: int = MAX_PLAYERS
    shows_the_app: bool = True
    # What the owner is called if they play, and where they go first.
    name: str | None = None
    opening: Opening | None = None

    # The owner's, once it has been made.
    _apps: list[CardTable] = field(default_factory=list)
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
        ssh_door = SshDoor(server)
        sockets = await ssh_door.open(address, self.port, self._key)
        opened.append(ssh_door)
        _, port = sockets[0]
        host = room_addresses()[0] if address in ALL_INTERFACES else address
        where = self._where = Whereabouts(Address(host, port), server.gate, given=self.given)
        if self.web_port is not None:
            web_door = WebDoor(server)
            await web_door.open(address, self.web_port, self.url)
            opened.append(web_door)
            where.site = web_door.site
        if self.via is not None:
            host, port = self.given or ("", 0)
            relay = where.relay = Relay(self.via, server.directory.store.documents, host=host, port=port)
            opened.append(relay)
            await relay.open(await ssh_door.open_to_a_relay(self._key), self._key)
            self._printed = where.address
            relay.on_change = partial(self._follow_the_relay, server, relay)
        else:
            server.venue.change_address = partial(self._change_address, server)
        server.directory.directions = where.directions
        server.venue.invitation_line = where.invitation_line
        self._stop = _stop_on_signals()

    def _tell_the_owner(self, news: Text) -> None:
        for app in self._apps:
            app.call_later(app.notice.warn, news)

    def _change_address(self, server: Server, text: str) -> None:
        self._where.given = parse_address(text) if text.strip() else None
        server.venue.show_new_directions()

    def _follow_the_relay(self, server: Server, relay: Relay) -> None:
        server.venue.show_new_directions()
        has_moved = self._where.address != self._printed
        self._printed = self._where.address
        if has_moved:
            self._tell_the_owner(msg("The relay has given another port. Send your friends the invitation again."))
        elif relay.is_connected:
            self._tell_the_owner(msg("The relay is back. Your friends can connect again."))
        else:
            self._tell_the_owner(msg("The line to the relay is cut. Trying again…"))
        if has_moved and not self.shows_the_app:
            lines = [
                "The relay has granted another port. Each guest now types this:",
                "",
                f"    {self._where.ssh_line()}",
            ]
            lines += ["", relay.advice] if relay.reach == Reach.NOWHERE else []
            # A terminal that has stopped reading must hold up no guest.
            Thread(target=print, args=("\n".join(lines),), kwargs={"flush": True}, daemon=True).start()

    async def attend(self, server: Server, keyboard: Session, *, in_plain_lines: bool) -> int:
        store = keyboard.store
        store.database.flush()
        _announce(self._where, fingerprint=self._key.get_fingerprint())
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
        apps = self._apps

        def ask_who_is_here(farewell: Text) -> None:
            """What would end a guest's connection must not close the server on everyone."""
            for app in apps:
                app.navigator.stand_up()
                app.call_later(app.navigator.begin)
                app.call_later(app.notice.warn, farewell)

        caller = Caller(address="", name=self.name or _owners_name(keyboard), key=OWNER_KEY, is_admitted=True)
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


def _owners_name(keyboard: Session) -> str:
    """The one that they have played under here, so that they have their seat again without `--name`."""
    usual = keyboard.player.name
    known = keyboard.store.people.with_secret("key", OWNER_KEY, name_key(usual))
    return known[0].name if len(known) == 1 else usual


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


def _announce(where: Whereabouts, *, fingerprint: str) -> None:
    lines = ["Card Table is open. Each guest types this, with their own name:", "", f"    {where.ssh_line()}", ""]
    if where.url:
        lines += ["Or opens this in a browser:", "", f"    {where.url}", ""]
    lines.append(f"Host key: {fingerprint}")
    if where.is_private and not where.relay:
        lines.append("Only this machine can connect. To let others in, add --host 0.0.0.0, or --via a relay")
    else:
        lines.append(f"ssh: {where.reach.in_words(where.address.host)}")
    if where.relay and where.reach == Reach.NOWHERE:
        lines.append(where.relay.advice)
    if where.given and not where.relay and is_loopback(where.door.host):
        lines.append("It listens only on this machine. Unless a tunnel leads here, add --host 0.0.0.0")
    if where.gate.open and not where.is_private:
        lines.append("Warning: anyone who can reach this port can play. Without --open, only the invited can.")
    if where.gate.invitation():
        lines.append("Only the invited get in. `cardtable invite --new` ends this invitation, and makes another.")
    lines.append("Press ctrl+c to close. Tables are kept.")
    print("\n".join(lines), flush=True)
