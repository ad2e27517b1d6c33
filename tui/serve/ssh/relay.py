"""Forwarding the SSH door through a machine that friends can reach, with the host's own `ssh`."""

import asyncio
import logging
import re
import shutil
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import asyncssh

from tui.core.refusal import Refused
from tui.core.text import clean
from tui.store.documents import Documents
from tui.tables.directions import Reach, reach_of

# The kind of the documents that hold the port which each relay last granted.
_PORTS = "relay-port"
_CHECK_SECONDS = 8
_FIRST_RETRY_SECONDS = 1
_LONGEST_RETRY_SECONDS = 15
# After a cut, the relay may hold the port until it notices. Later than this, another port is better than none.
_TRIES_FOR_THE_SAME_PORT = 5
_OPTIONS = (
    "ExitOnForwardFailure=yes",
    "ServerAliveInterval=10",
    "ServerAliveCountMax=3",
    "ConnectTimeout=15",
    # A shared connection would go on forwarding after this one has ended.
    "ControlPath=none",
    # Only this level says that a chosen port has been granted.
    "LogLevel=DEBUG1",
)
_ALLOCATED = re.compile(r"Allocated port (\d+) for remote forward")
_CHATTER = ("debug", "OpenSSH_", "Authenticated to", "Transferred:", "Bytes per second", "Warning: Permanently added")

log = logging.getLogger("cardtable")


class _PortRefused(Refused):
    pass


class Relay:
    def __init__(self, destination: str, documents: Documents, *, host: str = "", port: int = 0) -> None:
        """`host` and `port` are where friends are to find it, if the owner has said so."""
        self._destination = destination
        self._documents = documents
        self._is_port_fixed = bool(port)
        remembered = documents.every(_PORTS).get(destination)
        self.host = host
        self.port = port or (remembered if isinstance(remembered, int) else 0)
        self.reach = Reach.NOWHERE
        # Called when the port or the reach has changed, after the start.
        self.on_change: Callable[[], None] = lambda: None
        self._process: asyncio.subprocess.Process | None = None
        self._keeping: asyncio.Task[None] | None = None

    @property
    def is_connected(self) -> bool:
        return self._process is not None

    @property
    def advice(self) -> str:
        return (
            f"{self.host} forwards port {self.port}, but the server cannot be reached there: set `GatewayPorts"
            f" clientspecified` in its sshd_config, and let port {self.port} through its firewall"
        )

    async def open(self, door_port: int, key: asyncssh.SSHKey) -> None:
        """Raises Refused. `ssh` may ask about a host key or a password, so call it before the app has the terminal."""
        ssh = shutil.which("ssh")
        if ssh is None:
            raise Refused("--via needs the `ssh` command, and there is none here: install OpenSSH's client")
        self._ssh, self._door_port, self._key = ssh, door_port, key
        self.host = self.host or await self._host_name()
        await self._connect(may_ask=True, may_change_port=True)
        self._keeping = asyncio.create_task(self._keep_connected())

    async def _host_name(self) -> str:
        """The destination may be an alias in the owner's config, which no friend has."""
        asking = await asyncio.create_subprocess_exec(
            self._ssh, "-G", "--", self._destination, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
        )
        config, _ = await asking.communicate()
        found = re.search(r"^hostname ([\w.:%-]+)\s*$", config.decode(errors="replace"), re.MULTILINE)
        if found is None or found[1].startswith("-"):
            raise Refused(f"--via takes what `ssh` does, such as you@example.org, and not {self._destination[:40]!r}")
        return found[1]

    async def _connect(self, *, may_ask: bool, may_change_port: bool) -> None:
        try:
            self.port = await self._forward(self.port, may_ask=may_ask)
        except _PortRefused:
            if self._is_port_fixed or not (may_change_port and self.port):
                raise
            self.port = await self._forward(0, may_ask=may_ask)
        self._documents.save(_PORTS, self._destination, lambda: self.port)
        self.reach = await self._check()

    async def _forward(self, port: int, *, may_ask: bool) -> int:
        """Returns the port that is granted. With 0, the relay chooses."""
        options = [f"-o{option}" for option in (*_OPTIONS, *(() if may_ask else ("BatchMode=yes",)))]
        door = f"127.0.0.1:{self._door_port}"
        command = [self._ssh, "-N", *options, "-R", f"*:{port}:{door}", "--", self._destination]
        tether = [sys.executable, "-I", str(Path(__file__).with_name("tether.py"))]
        process = await asyncio.create_subprocess_exec(*tether, *command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE)
        self._process = process
        assert process.stderr
        complaints = []
        async for said in process.stderr:
            line = clean(said.decode(errors="replace")).strip()
            allocated = _ALLOCATED.search(line)
            if door in line and (allocated or (port and "remote forward success" in line)):
                return int(allocated[1]) if allocated else port
            if line and not line.startswith(_CHATTER):
                complaints.append(line)
        await self._hang_up()
        raise self._refusal(complaints, port)

    def _refusal(self, complaints: list[str], port: int) -> Refused:
        said = " ".join(complaints)
        where = self._destination
        if "port forwarding failed" in said:
            which = f"port {port}, which may be in use" if port else "a port"
            return _PortRefused(f"{where} refused to forward {which}: its sshd_config needs `AllowTcpForwarding yes`")
        if "Permission denied" in said or "Too many authentication failures" in said:
            return Refused(f"{where} refused the login: make `ssh {where}` work first, with a key")
        return Refused(f"cannot connect to {where}: {complaints[-1][:200] if complaints else 'ssh has ended'}")

    async def _check(self) -> Reach:
        """An sshd that listens only on its own loopback reports success all the same, so this goes a friend's way."""
        try:
            async with asyncio.timeout(_CHECK_SECONDS):
                key = await asyncssh.get_server_host_key(self.host, self.port, config=None)
                found = await asyncio.get_running_loop().getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, asyncssh.Error):
            return Reach.NOWHERE
        if key is None or key.public_data != self._key.public_data:
            return Reach.NOWHERE
        *_, (address, *_) = found[0]
        reach = reach_of(str(address))
        return Reach.ANYWHERE if reach == Reach.UNCHECKED else reach

    async def _keep_connected(self) -> None:
        while True:
            assert self._process and self._process.stderr
            while await self._process.stderr.read(4096):
                pass
            await self._hang_up()
            log.warning("the line to %s is cut", self._destination)
            self.reach = Reach.NOWHERE
            self.on_change()
            await self._reconnect()
            log.info("%s forwards port %d again", self._destination, self.port)
            self.on_change()

    async def _reconnect(self) -> None:
        seconds, ports_refused, last_reason = _FIRST_RETRY_SECONDS, 0, ""
        while True:
            await asyncio.sleep(seconds)
            try:
                await self._connect(may_ask=False, may_change_port=ports_refused + 1 >= _TRIES_FOR_THE_SAME_PORT)
            except Refused as refusal:
                ports_refused += isinstance(refusal, _PortRefused)
                seconds = min(2 * seconds, _LONGEST_RETRY_SECONDS)
                if str(refusal) != last_reason:
                    last_reason = str(refusal)
                    log.warning("%s; trying again", refusal)
            else:
                return

    async def _hang_up(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
            await self._process.communicate()
        self._process = None

    def stop_listening(self) -> None:
        """The guests who have come through it are still to be told goodbye."""

    async def close(self) -> None:
        if self._keeping:
            self._keeping.cancel()
            with suppress(asyncio.CancelledError):
                await self._keeping
        await self._hang_up()
