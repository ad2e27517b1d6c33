"""The server under load, over real SSH on loopback: python -m tests.bench.load [--seconds S]"""

import argparse
import asyncio
import gc
import re
import resource
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median

import asyncssh
import psutil

from tests.bench.terminal import until
from tests.bench.waits import Waits
from tests.real import PLAIN, RIGHT, Terminal, hosting, new_key
from tests.rig import DUMP

KEY = new_key()


class Person(asyncssh.SSHClientSession):
    """Looks at raw bytes only, so that the clients' own work stays out of the figures."""

    def __init__(self):
        self.seen, self.heard_at, self.wire = b"", 0.0, 0
        self.news = asyncio.Event()

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.seen = self.seen[-20_000:] + data
        if data != b"\a" and not self.news.is_set():
            self.heard_at = time.perf_counter()
            self.news.set()

    def listen(self):
        self.news.clear()

    async def hear(self):
        await asyncio.wait_for(self.news.wait(), 60)
        return self.heard_at

    async def move_cursor(self, turn):
        self.listen()
        self.channel.write(RIGHT.encode())
        return await self.hear()

    async def expect(self, pattern, keys=""):
        if keys:
            self.seen = b""
            self.channel.write(keys.encode())
        while not (found := re.search(pattern.encode(), self.seen)):
            self.listen()
            await self.hear()
        return found


async def connect(host, name, command=None):
    connection = await host.connect(name, KEY)
    options = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
    _, player = await connection.create_session(Person, command, **options)
    player.connection, receive = connection, connection.data_received

    def count(data):
        player.wire += len(data)
        receive(data)

    connection.data_received = count
    return player


async def at_a_table(host, name):
    player = await connect(host, name, DUMP)
    # A deal that wins at once leaves no cursor to move.
    while (await player.expect("Hint|Scoreboard"))[0] != b"Hint":
        await player.expect("Rematch", "\r")
        await player.expect("round 1", "\r")
        await asyncio.sleep(5)
    return player


async def crowd(host, prefix, count):
    players = []
    for first in range(0, count, 20):
        names = [f"{prefix}{number}" for number in range(first, min(count, first + 20))]
        players += [asyncio.create_task(at_a_table(host, name)) for name in names]
        await asyncio.wait(players[-20:], timeout=1.5)
    return await asyncio.gather(*players)


async def disperse(players):
    for player in players:
        player.connection.close()
    # The server collects what guests leave behind once it has been quiet for 5 s.
    await asyncio.sleep(12)


async def repeat(action, count, every, seconds):
    """Each of `count` actors acts every so often, from a random start. Returns the times that the actions give."""

    async def actor(number):
        times = []
        await asyncio.sleep(Random(number).uniform(0, every))
        for turn in range(int(seconds / every)):
            began = time.perf_counter()
            times.append(await action(number, turn) - began)
            await asyncio.sleep(every - (time.perf_counter() - began))
        return times

    gc.collect()
    gc.disable()
    times = sorted(time for times in await asyncio.gather(*map(actor, range(count))) for time in times)
    gc.enable()
    return Waits(times)


async def cursor_keys(players, seconds, every=2):
    await asyncio.sleep(3)
    return await repeat(lambda number, turn: players[number].move_cursor(turn), len(players), every, seconds)


def megabytes(process):
    return psutil.Process(process.pid).memory_full_info().pss / 1e6


@contextmanager
def server(*arguments, command=PLAIN):
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(Path(folder), "--pace", "normal", "--max-players", 2100, *arguments, command=command) as host,
    ):
        yield host


def baseline(count=20):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        terminals, starts = [], []
        for _ in range(count):
            began = time.perf_counter()
            terminals.append(
                stack.enter_context(Terminal("play", DUMP, "--seed", "1", "--data", folder, command=PLAIN))
            )
            until(terminals[-1], "Hint")
            starts.append(time.perf_counter() - began)
        return sum(megabytes(terminal.process) for terminal in terminals) / count, median(starts)


async def figures(seconds):
    apart, start = baseline()
    print(f"a process for each player: {apart:.1f} MB each, {start * 1000:.0f} ms to start")
    with server() as host:
        connects = []
        for number in range(20):
            began = time.perf_counter()
            player = await connect(host, f"c{number}")
            await player.expect("Quit")
            connects.append(time.perf_counter() - began)
            player.connection.close()
            await asyncio.sleep(0.1)
        print(f"connect to first frame: median {median(connects) * 1000:.0f} ms, worst {max(connects) * 1000:.0f} ms")
        (alone,) = await crowd(host, "alone", 1)
        print("1 player:", await cursor_keys([alone], 10, 0.1))
        wire = alone.wire
        await cursor_keys([alone], 1, 0.1)
        print(f"a cursor key on the wire: {(alone.wire - wire) / 10:.0f} bytes")
        await disperse([alone])
        empty, waves = megabytes(host.process), []
        for wave in "abcde":
            players = await crowd(host, wave, 200)
            print("200 players:", await cursor_keys(players, seconds if wave == "a" else 4))
            waves.append(megabytes(host.process))
            if wave == "a":
                await asyncio.sleep(3)
                process = psutil.Process(host.process.pid)
                process.cpu_percent()
                await asyncio.sleep(30)
                print(f"200 idle players: {process.cpu_percent():.1f}% of a core")
            await disperse(players)
        each = (waves[0] - empty) / 200
        print(f"{each:.2f} MB a player, {apart / each:.0f}x below a process each")
        print(f"five waves: {', '.join(f'{wave:.0f}' for wave in waves)} MB")


def allow_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30)
    args = parser.parse_args()
    allow_files()
    asyncio.run(figures(args.seconds))


if __name__ == "__main__":
    main()
