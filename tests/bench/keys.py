"""How long a key waits for its frame, and what it costs, in a real pseudo-terminal: python -m tests.bench.keys"""

import os
import select
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

import psutil

from tests.bench.terminal import compile_the_source, rest
from tests.bench.waits import Waits
from tests.real import LEFT, PLAIN, RIGHT, Terminal
from tests.rig import DUMP, GUESS, keep, match, new_store
from tests.screens.scenes import big_hand

KEYS_TIMED = 500
LONG_GAME = {DUMP: "rounds=20", GUESS: "turns=endless"}
KINDS = {"h": "hint", RIGHT: "cursor", LEFT: "cursor"}
# The least that a Textual app can do for a key. Its waits show what the machine and Textual add to any app's.
COUNTER = """
from textual.app import App
from textual.widgets import Static

class Counter(App):
    count = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.count += 1
        self.query_one(Static).update(str(self.count))

Counter().run()
"""


def cpu_seconds(terminal):
    return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text("utf-8").split()[0]) / 1e9


def last_byte_time(terminal):
    """When the frame that a key brings has been written: the last of the first burst of output."""
    assert select.select([terminal.master], [], [], 5)[0], terminal.text
    output = b""
    while select.select([terminal.master], [], [], 0.002)[0]:
        written_at = time.perf_counter()
        output += os.read(terminal.master, 1 << 16)
    return written_at, output


def timed_key(terminal, key):
    """The wait for its frame, and the program's CPU time meanwhile."""
    cpu_before = cpu_seconds(terminal)
    began = time.perf_counter()
    terminal.send(key)
    written_at, output = last_byte_time(terminal)
    cpu = cpu_seconds(terminal) - cpu_before
    terminal.show(output)
    rest(terminal, 0.03)
    return written_at - began, cpu


def next_keys(terminal, game):
    """Someone plays by hints. In Dump the Black, they look along their hand before they ask for one."""
    rest(terminal, 0.12)
    key = terminal.next_hinted_key()[0].removeprefix("~")
    if key == "h" and game == DUMP:
        return [RIGHT, LEFT, key]
    return [key] if key else []


def key_waits(game):
    """By name. Each key at the table is followed by one in the counter, so that both meet the same machine."""
    waits = defaultdict(list)
    arguments = ("play", game, "--players", "Ann", "--seed", 1, "--rule", LONG_GAME[game])
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal(*arguments, "--data", folder, command=PLAIN) as table,
        Terminal(command=[sys.executable, "-c", COUNTER], TEXTUAL_FPS="240") as counter,
    ):
        table.wait("h Hint")
        counter.wait("ready")
        while len(waits["every key"]) < KEYS_TIMED:
            for key in next_keys(table, game):
                wait, cpu = timed_key(table, key)
                waits[KINDS.get(key, "move")].append(wait)
                waits["every key"].append(wait)
                waits["every key, CPU time alone"].append(cpu)
                counter_wait, _ = timed_key(counter, "x")
                waits["a key in an app that only counts them"].append(counter_wait)
    return waits


def stolen_share(before, after):
    """Of the time in which this virtual machine had work to do, the share in which its host ran something else."""
    stolen = after.steal - before.steal
    worked = after.user + after.system - before.user - before.system
    return stolen / (stolen + worked)


def key_costs(game, keys):
    """In milliseconds of CPU time, until all output has stopped."""
    with tempfile.TemporaryDirectory() as folder:
        with closing(new_store(Path(folder))) as store:
            keep(store, game)
        with Terminal("--data", folder, "--pace", "instant") as terminal:
            terminal.wait("carry on")
            terminal.press("\r", "h Hint")
            rest(terminal)
            costs = []
            for key in keys:
                before = cpu_seconds(terminal)
                terminal.send(key)
                terminal.read(5)
                rest(terminal, 0.03)
                costs.append((cpu_seconds(terminal) - before) * 1000)
            return costs


def main():
    compile_the_source()
    for game in LONG_GAME:
        before = psutil.cpu_times()
        waits = key_waits(game)
        print(f"{game}, with {stolen_share(before, psutil.cpu_times()):.0%} of the machine's time stolen:")
        for name, each in sorted(waits.items()):
            print(f"  {name}: {Waits(sorted(each))}", flush=True)
    for size in (6, 40):
        print(f"cursor key, {size} cards: {median(key_costs(big_hand(size), [RIGHT] * 100)):.2f} ms of CPU")
    costs = key_costs(match(GUESS, ["Ann"], turns="endless"), "rb" * 510)
    print(f"endless game: moves 5-25 {median(costs[4:25]):.2f} ms, moves 990-1010 {median(costs[989:1010]):.2f} ms")


if __name__ == "__main__":
    main()
