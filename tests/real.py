"""Real parts for tests and benchmarks: a pseudo-terminal, a server process, and SSH guests, each read by pyte."""

import asyncio
import json
import os
import re
import select
import shutil
import socket
import struct
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import asyncssh
import pyte
import pytest
from websockets.asyncio.client import connect

from tui.serve.web.files import page_version

IS_UNIX = os.name == "posix"
if IS_UNIX:
    import fcntl
    import termios

ROOT = Path(__file__).parents[1]
PLAIN = [sys.executable, "-m", "tui"]
COMMAND = [sys.executable, "-m", "tests.seeded"]
PATIENCE = int(os.environ.get("TEST_PATIENCE", 40))
MOST_KEYS = 5000
LEFT, RIGHT, UP, DOWN, ESCAPE = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\x1b"


def environment(**changes):
    kept = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("LC_", "COLOR", "NO_COLOR", "LANGUAGE", "ACCESSIBLE"))
    }
    return kept | {"TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT)} | changes


def missing(name):
    """The test is skipped, except in CI."""
    assert not os.environ.get("CI"), f"CI must install {name}"
    pytest.skip(f"{name} is not installed")


def needs_unix(what):
    """A mark for a test."""
    return pytest.mark.skipif(not IS_UNIX, reason=f"needs Unix, for {what}")


def needed(program):
    if not IS_UNIX:
        pytest.skip(f"needs Unix, for {program}")
    return shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or missing(program)


def run(*arguments, **options):
    command = [*PLAIN, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=environment(), stdin=subprocess.DEVNULL, **options
    )


class Glass:
    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        self._hinted_key = ""

    def show(self, data):
        self.received += data
        self._stream.feed(data)

    @property
    def text(self):
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(line[x].data for x in range(self.screen.columns)) for line in lines)

    def find(self, pattern):
        return re.search(pattern, self.text)

    def next_hinted_key(self):
        """What someone who only follows hints presses now, and what must then leave the screen."""
        for pattern, key in ((r"plays\s+it", "\r"), ("enter (Scoreboard|Deal|Show)", "\r"), ("h Hint|p Pass", "h")):
            if found := self.find(pattern):
                # Sent again at a program's speed, it would count as held. A key that does nothing parts the two.
                again, self._hinted_key = key == self._hinted_key, key
                return "~" * again + key, re.escape(found[0]) if key == "\r" else None
        return "", None

    @property
    def restored(self):
        """Whether every mode that was set has been unset, and the other way round."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.received))
        return b"1049" in modes and all((value == b"h") == (mode in (b"25", b"7")) for mode, value in modes.items())


class Terminal(Glass):
    """A program in a pseudo-terminal of its own."""

    def __init__(self, *arguments, size=(80, 24), command=COMMAND, cwd=None, controlling=True, **env):
        if not IS_UNIX:
            pytest.skip("needs Unix, for a pseudo-terminal")
        super().__init__(size)
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=environment(**env),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        for end in (self.master, self.slave):
            if end is not None:
                os.close(end)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def send(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)

    def read(self, seconds=0.05):
        if select.select([self.master], [], [], seconds)[0]:
            self.show(os.read(self.master, 1 << 16))
            return True
        return False

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"never saw {what} in\n{self.text}"
            self.read()
        return result

    def wait(self, pattern):
        return self.until(lambda: self.find(pattern), repr(pattern))

    def wait_gone(self, pattern):
        self.until(lambda: not self.find(pattern), f"the end of {pattern!r}")

    def press(self, keys, then):
        self.send(keys)
        return self.wait(then)

    def follow_hints(self):
        """Play to the scoreboard with h and enter."""
        for _ in range(MOST_KEYS):
            if self.find("Rematch"):
                return
            (key, leaving), before = self.next_hinted_key(), self.text
            self.send(key)
            self.wait_gone(leaving or re.escape(before))
        raise AssertionError(f"never reached the scoreboard:\n{self.text}")

    def take_a_hint(self):
        """One key towards the scoreboard, if there is one to press."""
        (key, leaving), before = self.next_hinted_key(), self.text
        if key:
            self.send(key)
            self.wait_gone(leaving or re.escape(before))

    def ended(self):
        if self.master is not None:
            self.until(lambda: self.process.poll() is not None and not self.read(0), "the process end")
        return self.process.wait(PATIENCE)

    @property
    def has_its_modes(self):
        return termios.tcgetattr(self.slave) == self.modes

    @property
    def as_found(self):
        return self.restored and self.has_its_modes


class Host:
    def __init__(self, folder, *arguments, command=COMMAND, patch="", path=None):
        self.folder = folder
        self.process = subprocess.Popen(
            [
                *command,
                "serve",
                "--host",
                "127.0.0.1",
                "--port",
                "0",
                "--pace",
                "instant",
                "--data",
                str(folder),
                *map(str, arguments),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            # The host's own terminal must not matter to guests.
            env=environment(NO_COLOR="1", TERM="dumb", TEST_PATCH=patch, PATH=path or os.environ["PATH"]),
        )
        self.banner = ""
        for _ in range(100):
            if "ctrl+c" in self.banner:
                break
            line = self.process.stdout.readline()
            assert line, "the server ended"
            self.banner += line
        self.port = int(re.search(r"-p (\d+)", self.banner)[1])
        # The link as it is shown, and then without the invitation.
        self.link = (re.search(r"https?://\S+", self.banner) or [None])[0]
        self.url = self.link and self.link.partition("/#")[0]
        self.invitation = (re.search(r"@\S+ ([A-Z0-9]{10})\b", self.banner) or ["", ""])[1]

    @property
    def log(self):
        return (self.folder / "server.log").read_text("utf-8")

    def ssh(self, *options):
        """The start of an OpenSSH command that asks nothing, and by default has no key."""
        needed("ssh")
        options = [
            "StrictHostKeyChecking=no",
            f"UserKnownHostsFile={self.folder}/known",
            "IdentityAgent=none",
            *(options or ["PubkeyAuthentication=no"]),
        ]
        return ["ssh", "-F", "/dev/null", "-t", "-p", str(self.port), *(f"-o{option}" for option in options)]

    def connect(self, name, key=None, **options):
        # With no key, asyncssh tries keyboard-interactive only if it has some password.
        options = {"password": ""} | options
        keys = [key] if key else None
        return asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=name,
            client_keys=keys,
            known_hosts=None,
            config=None,
            agent_path=None,
            **options,
        )

    def link_to(self, path):
        return f"{self.url}{path}#{self.invitation}"

    def invited(self, command=None):
        """What a friend puts after the host."""
        return f"{self.invitation} {command or ''}".strip() or None

    async def guest(self, name, key=None, command=None, **options):
        return await self.stranger(name, key, self.invited(command), **options)

    async def stranger(self, name, key=None, command=None, *, size=(80, 24), term="xterm-256color", env=(), **options):
        """They have no invitation but what is in `command`."""
        connection = await self.connect(name, key, **options)
        _, guest = await connection.create_session(
            lambda: Guest(connection, size), command, term_type=term, term_size=size, env=env, encoding=None
        )
        return guest


@contextmanager
def hosting(folder, *arguments, **options):
    host = Host(folder, *arguments, **options)
    try:
        yield host
    finally:
        host.process.kill()
        host.process.communicate()


# Each worker has its own. They lie below those that the system hands out, which anyone might be given meanwhile.
_PORTS = cycle(range(first := 12_000 + os.getpid() % 199 * 100, first + 100))


def _is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def free_ports(count):
    return list(islice(filter(_is_free, islice(_PORTS, 100)), count))


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


class Guest(Glass, asyncssh.SSHClientSession):
    def __init__(self, connection, size):
        super().__init__((min(size[0], 500) or 80, min(size[1], 160) or 24))
        self.connection = connection
        self._news = asyncio.Event()

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.show(data)
        self._news.set()

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def until(self, condition, what):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    self._news.clear()
                    await self._news.wait()
                return result
        raise AssertionError(f"never saw {what} in\n{self.text}")

    async def wait(self, pattern):
        return await self.until(lambda: self.find(pattern), repr(pattern))

    async def wait_gone(self, pattern):
        await self.until(lambda: not self.find(pattern), f"the end of {pattern!r}")

    async def press(self, keys, then):
        self.send(keys)
        return await self.wait(then)

    async def follow_hints(self):
        for _ in range(MOST_KEYS):
            if self.find("Rematch"):
                return
            (key, leaving), before = self.next_hinted_key(), self.text
            self.send(key)
            await self.wait_gone(leaving or re.escape(before))
        raise AssertionError(f"never reached the scoreboard:\n{self.text}")

    async def ended(self):
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.channel.get_exit_status()


class Page:
    """What a browser sends and hears, with no browser."""

    def __init__(self, socket=None):
        self.socket, self.state, self.values = socket, {}, {}

    @classmethod
    async def open(cls, link, *, narrow=True, table="", token="", ticket="", fragment="", place="", **options):
        url, _, invitation = link.partition("/#")
        options = {"origin": url, "proxy": None, "compression": None, "ping_interval": None, "max_size": None} | options
        page = cls(await connect(f"ws{url.removeprefix('http')}/socket", **options))
        await page.send(
            "hello", page_version(), narrow, True, table, False, token, ticket, fragment or invitation, place, ""
        )
        return page

    @classmethod
    async def named(cls, url, name, **options):
        page = await cls.open(url, **options)
        await page.wait("Your name")
        await page.send("answer", "Your name", name)
        await page.wait('"question": null')
        return page

    async def send(self, *message):
        await self.socket.send(json.dumps(message))

    def take(self, message):
        news = json.loads(message)
        values = self.values | news.pop("values", {})
        self.state |= news
        self.values = {slot: values[slot] for slot in self.state.get("slots", ())}

    async def hear(self):
        async with asyncio.timeout(PATIENCE):
            self.take(await self.socket.recv())

    @property
    def text(self):
        """Its state as JSON, with each worded text as one string."""
        return json.dumps(_worded(self.state | self.values), ensure_ascii=False)

    @property
    def words(self):
        """Only what someone would read in its values and its question."""
        question = self.state.get("question") or {}
        return "\n".join(_strings([_worded(self.values), question.get("asks"), self.state.get("problem")]))

    async def wait(self, pattern):
        while not (found := re.search(pattern, self.text)):
            await self.hear()
        return found

    @property
    def buttons(self):
        """The action of each button and menu row that works, by its name."""
        if question := self.state.get("question"):
            listed = question["buttons"]
        else:
            groups = self.state["buttons"]
            listed = [
                *groups["large"],
                *groups["small"],
                *groups["more"],
                *filter(None, [groups["back"], groups["apart"]]),
            ]
        choices = [choice for value in self.values.values() for choice in value.get("choices", ())]
        named = {_worded(choice["label"]): choice["action"] for choice in choices}
        return named | {button["name"]: button["action"] for button in listed if button["action"]}

    async def tap(self, name, then=None):
        await self.send("tap", self.buttons[name], self.state["view"])
        return then and await self.wait(then)


def _worded(item):
    match item:
        case {"spans": spans}:
            return "".join(str(_worded(piece)) for piece, _ in spans)
        case {"card": card, "name": _}:
            return card
        case {"typed": {"text": text}}:
            return text
        case {"gap": _}:
            return " · "
        case {"mark": "says"}:
            return ":"
        case dict():
            return {key: _worded(each) for key, each in item.items()}
        case list():
            return [_worded(each) for each in item]
    return item


def _strings(item):
    match item:
        case str():
            yield item
        case dict():
            yield from _strings([each for key, each in item.items() if key not in ("is", "key", "action", "layout")])
        case list():
            for each in item:
                yield from _strings(each)
