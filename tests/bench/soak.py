"""Guests of both doors play, chat, drop and come back, while the server is killed: python -m tests.bench.soak

After each kill, and before the next start, what every guest was last shown must be at the end of a stored game.
"""

import argparse
import asyncio
import json
import re
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

import asyncssh
from websockets.exceptions import WebSocketException

from rules import start
from tests.bench.load import KEY, megabytes
from tests.real import ESCAPE, PLAIN, Host, Page, free_ports
from tests.rig import DUMP, GUESS
from tui.games.black_or_red.words import call
from tui.store import FILE_NAME, Store

TABLES = 12
CUT_OFF = (OSError, asyncssh.Error, WebSocketException)
# A guest's screen may be this many moves behind the store.
LAG = 6
_MARKS = {DUMP: r"draw (\d+)", GUESS: r"(?s)(\w+) said (\w+): .*?(\d+) cards? left"}
_ENTER = r"plays\s+it|· tap \w+|enter (Scoreboard|Deal|Rematch|Ready|I'm back|Sit down)"


def mark(state):
    """What `_MARKS` finds on a screen that shows this position."""
    view = state.view(None)
    if view.game == DUMP:
        return (str(view.draw_pile),)
    return view.last and (view.players[view.last.seat], str(call(view.last)), str(view.reds_left + view.blacks_left))


class Ssh:
    async def connect(self, host, name, command):
        self.guest = await host.guest(name, KEY, command)

    @property
    def text(self):
        self.guest.received = b""
        return self.guest.text

    async def press(self, key):
        self.guest.send({"enter": "~\r", "escape": ESCAPE}.get(key, key))

    async def say(self, words):
        # All at once, it would be a paste, which a table refuses.
        for keys in ("c", words, "\r"):
            self.guest.send(keys)
            await asyncio.sleep(0.3)

    @property
    def cut(self):
        return self.guest.connection.is_closed()

    def drop(self):
        self.guest.connection.abort()


class Browser:
    token = ""

    async def connect(self, host, name, table):
        self.page, self.name = await Page.open(host.url, narrow=False, table=table or "", token=self.token), name
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(*CUT_OFF):
            async for message in self.page.socket:
                self.page.take(message)
                self.token = self.page.state.get("token") or self.token
                if (json.loads(message).get("question") or {}).get("asks") == "Your name":
                    await self.page.send("answer", "Your name", self.name)

    @property
    def text(self):
        """With its buttons as a key bar would have them."""
        groups = self.page.state.get("buttons", {})
        buttons = [button for group in ("large", "small", "more") for button in groups.get(group, ())]
        return "\n".join([self.page.words, *(f"{each['key']} {each['name']}" for each in buttons if each["action"])])

    async def press(self, key):
        await self.page.send("key", key)

    async def say(self, words):
        await self.press("c")
        await self.page.send("answer", "Say", words)

    @property
    def cut(self):
        return self._reader.done()

    def drop(self):
        self.page.socket.transport.abort()


class Soak:
    def __init__(self, folder):
        self.folder, self.ports, self.tally = folder, free_ports(2), Counter()
        self.up, self.seated, self.lost = asyncio.Event(), {}, []

    def start(self):
        self.host = Host(
            self.folder, "--pace", "normal", "--port", self.ports[0], "--web-port", self.ports[1], command=PLAIN
        )
        self.up.set()

    async def regular(self, door, name, game, table):
        """`table` is a list, which the first to sit down puts the code in."""
        random = Random(name)
        for _ in range(100_000):
            await self.up.wait()
            with suppress(*CUT_OFF):
                await door.connect(self.host, name, table[0] if table else game)
                self.tally["connections"] += 1
                self.seated[name] = door, game
                await self._play(door, table, random)
            if self.up.is_set():
                self.seated.pop(name, None)
            await asyncio.sleep(random.uniform(1, 6))

    async def _play(self, door, table, random):
        while not door.cut:
            await asyncio.sleep(random.uniform(0.15, 0.45))
            text, chance = door.text, random.random()
            table += [] if table else re.findall(r"table ([A-Z0-9]{4})", text)[:1]
            if door.cut:
                return
            if chance < 0.004 and table:
                self.tally["drops"] += 1
                door.drop()
                return
            if chance < 0.014 and "c Chat" in text:
                self.tally["lines of chat"] += 1
                await door.say(f"well played {random.randrange(1000)}")
            elif chance < 0.017 and "c Chat" in text:
                await door.press("?")
                await asyncio.sleep(0.5)
                await door.press("escape")
            elif re.search(_ENTER, text):
                await door.press("enter")
            elif "h Hint" in text:
                await door.press("h")

    async def passers_by(self):
        """Someone new looks at the lobby, every second or so."""
        for number in count():
            await self.up.wait()
            with suppress(*CUT_OFF):
                await (door := (Ssh, Browser)[number % 2]()).connect(self.host, f"new{number}", None)
                self.tally["newcomers"] += 1
                await asyncio.sleep(1)
                door.drop()

    async def kill(self):
        self.up.clear()
        self.host.process.kill()
        self.host.process.communicate()
        self.tally["kills"] += 1
        # What was sent before the kill is still to be read.
        await asyncio.sleep(1.5)
        with closing(Store(self.folder, read_only=True)) as store:
            for name, (door, game) in self.seated.items():
                if shown := re.search(_MARKS[game], door.text):
                    self.tally["screens checked"] += 1
                    if shown.groups() not in self._last_marks(store, name):
                        self.lost.append(f"{name} was shown\n{door.text}")
        self.seated.clear()

    def _query(self, question, *values):
        with closing(sqlite3.connect(self.folder / FILE_NAME)) as database:
            return database.execute(question, values).fetchall()

    def _last_marks(self, store, name):
        """From the last two games of the table's first guest, since a latecomer may not be in them."""
        newest = "SELECT game_id FROM seats WHERE name LIKE ? GROUP BY game_id ORDER BY game_id DESC LIMIT 2"
        marks = []
        for (game_id,) in reversed(self._query(newest, name[:-1] + "_")):
            match = store.games.load(game_id)
            marks.append(mark(state := start(match.setup)))
            for move in match.moves:
                marks.append(mark(state := state.apply(move)[0]))
        return marks[-LAG:]

    async def run(self, minutes):
        self.start()
        guests = [asyncio.create_task(self.passers_by())]
        for number in range(TABLES):
            table, game = [], (DUMP, GUESS)[number % 2]
            for seat, door in enumerate((Ssh, Browser, Ssh, Browser)):
                guests.append(asyncio.create_task(self.regular(door(), f"t{number}s{seat}", game, table)))
                async with asyncio.timeout(30):
                    while not table:
                        await asyncio.sleep(0.05)
        # Kills come first. Then one process lives long enough to show whether its memory levels off.
        began, random, memory = time.monotonic(), Random(1), []
        while time.monotonic() - began < minutes * 60 * 0.4:
            await asyncio.sleep(random.uniform(12, 24))
            await self.kill()
            self.start()
        for _ in range(6):
            await asyncio.sleep(minutes * 6)
            memory.append(megabytes(self.host.process))
        await self.kill()
        ended = [guest for guest in guests if guest.done()]
        for guest in guests:
            guest.cancel()
        assert not ended, ended
        return memory

    def report(self, memory):
        ((games, moves),) = self._query("SELECT sum(finished), sum(moves) FROM games")
        bugs = self.host.log.count("Traceback")
        print(*self.lost, sep="\n")
        print(f"{moves:,} moves, {games} games finished;", ", ".join(f"{n:,} {what}" for what, n in self.tally.items()))
        print(f"{len(self.lost)} screens ahead of the store, {bugs} tracebacks in the log")
        print("memory in the last life:", ", ".join(f"{each:.1f}" for each in memory), "MB")
        return bool(self.lost or bugs or not self.tally["screens checked"] or memory[-1] > 1.03 * max(memory[:-2]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder))
        try:
            return soak.report(asyncio.run(soak.run(parser.parse_args().minutes)))
        finally:
            soak.host.process.kill()


if __name__ == "__main__":
    raise SystemExit(main())
