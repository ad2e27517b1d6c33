"""Guests of each renderer play, call, chat, drop and come back, while the server is killed: python -m tests.bench.soak

After each kill, and before the next start, what every guest was last shown must be at the end of a stored game.
"""

import argparse
import asyncio
import re
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

from rules import start
from tests.bench.load import megabytes, standing_by
from tests.bench.soak_guests import CUT_OFF, Browser, SpanishLines, Ssh, mark
from tests.real import PLAIN, Host, free_ports
from tests.rig import DUMP, GUESS
from tui.store import FILE_NAME, Store

TABLES = 12
# A guest's screen may be this many moves behind the store.
LAG = 6
# A side call of "r" after the last card opens the replay, and Enter then plays on from it. Neither is stored.
STRAYED = re.compile(r"move \d+ of \d+|· unrated")


class Soak:
    def __init__(self, folder):
        self.folder, self.ports, self.tally = folder, free_ports(2), Counter()
        self.up, self.seated, self.lost, self.pauses = asyncio.Event(), {}, [], []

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
            if STRAYED.search(text) or (chance < 0.004 and table):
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
            elif chance < 0.3 and re.search("is guessing|está pensando", text):
                self.tally["side calls"] += 1
                await door.press(random.choice("br"))
            else:
                await door.play_on()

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
                if STRAYED.search(door.text):
                    self.tally["screens in a replay or a second try"] += 1
                elif shown := door.shown(game):
                    self.tally[f"screens checked ({type(door).__name__})"] += 1
                    stored = [each[-len(shown) :] for each in self._last_marks(store, name)]
                    if shown not in stored:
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

    async def _peak_memory(self, seconds):
        """It falls at each collection, so one reading would say little."""
        readings = []
        for _ in range(seconds):
            await asyncio.sleep(1)
            readings.append(megabytes(self.host.process))
        return max(readings)

    async def run(self, minutes):
        self.start()
        guests = [asyncio.create_task(self.passers_by())]
        for number in range(TABLES):
            table, game = [], (DUMP, GUESS)[number % 2]
            for seat, door in enumerate((Ssh, Browser, SpanishLines, Browser)):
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
        with standing_by(self.host) as waits:
            for _ in range(6):
                memory.append(await self._peak_memory(seconds=round(minutes * 6)))
                self.pauses.append((await waits())[1])
        await self.kill()
        ended = [guest for guest in guests if guest.done()]
        for guest in guests:
            guest.cancel()
        assert not ended, ended
        return memory

    def report(self, memory):
        ((games, moves),) = self._query("SELECT sum(finished), sum(moves) FROM games")
        log = self.host.log
        bugs = log.count("Traceback")
        print(*self.lost, sep="\n")
        if bugs:
            # The log is deleted with its folder.
            print(log[log.index("Traceback") :])
        print(f"{moves:,} moves, {games} games finished;", ", ".join(f"{n:,} {what}" for what, n in self.tally.items()))
        print(f"{len(self.lost)} screens ahead of the store, {bugs} tracebacks in the log")
        print("peak memory in each sixth of the last life:", ", ".join(f"{each:.1f}" for each in memory), "MB")
        print("a bystander's longest wait in each:", ", ".join(f"{each * 1000:.0f}" for each in self.pauses), "ms")
        return bool(
            self.lost or bugs or not self.tally["screens checked (Ssh)"] or memory[-1] > 1.03 * max(memory[:-2])
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    # The last process takes about ten minutes to fill its caches, and its memory cannot level off before then.
    parser.add_argument("--minutes", type=float, default=30)
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder))
        try:
            return soak.report(asyncio.run(soak.run(parser.parse_args().minutes)))
        finally:
            soak.host.process.kill()


if __name__ == "__main__":
    raise SystemExit(main())
