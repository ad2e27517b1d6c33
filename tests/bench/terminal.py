"""Start-up, memory and the cost of a key, in a real pseudo-terminal: python -m tests.bench.terminal"""

import os
import select
import sys
import tempfile
import time
from compileall import compile_dir
from contextlib import closing
from pathlib import Path
from statistics import median

import psutil

from tests.bench.waits import Waits
from tests.real import LEFT, PLAIN, RIGHT, ROOT, Terminal
from tests.rig import DUMP, GUESS, match, new_store
from tests.screens.scenes import big_hand

KEYS_TIMED = 500
LONG_GAME = {DUMP: "rounds=20", GUESS: "turns=endless"}
EMPTY = (
    "from textual.app import App; from textual.widgets import Static\n"
    "class Empty(App):\n def compose(self): yield Static('ready')\n"
    "Empty().run()"
)


def until(terminal, marker):
    """Raw bytes only: pyte would take longer than the program does."""
    seen = b""
    while marker.encode() not in seen:
        seen += os.read(terminal.master, 1 << 16)


def rest(terminal, seconds=0.3):
    """Read until nothing has come for this long."""
    for _ in range(10_000):
        if not terminal.read(seconds):
            return


def cpu(terminal):
    return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text().split()[0]) / 1e6


def starts(folder):
    programs = {
        "Card Table": ([*PLAIN, "--data", folder], "Quit"),
        "empty Textual app": ([sys.executable, "-c", EMPTY], "ready"),
        "usolitaire": ([str(Path(sys.executable).with_name("usolitaire"))], "╭"),
    }
    results = {name: [] for name in programs}
    for _ in range(41):
        for name, (command, marker) in programs.items():
            began = time.perf_counter()
            with Terminal(command=command) as terminal:
                until(terminal, marker)
                seconds = time.perf_counter() - began
                rest(terminal, 0.2)
                results[name].append((seconds, psutil.Process(terminal.process.pid).memory_info().rss / 1e6))
    empty = median(seconds for seconds, _ in results["empty Textual app"])
    for name, runs in results.items():
        seconds, memory = map(median, zip(*runs, strict=True))
        print(f"{name:18} first frame {seconds * 1000:4.0f} ms ({seconds / empty:.2f}x), {memory:.1f} MB resident")


def key_cost(game, keys):
    with tempfile.TemporaryDirectory() as folder:
        with closing(new_store(Path(folder))) as store:
            store.games.save(game)
        with Terminal("--data", folder, "--pace", "instant") as terminal:
            terminal.wait("carry on")
            terminal.press("\r", "h Hint")
            rest(terminal)
            costs = []
            for key in keys:
                before = cpu(terminal)
                terminal.send(key)
                terminal.read(5)
                rest(terminal, 0.03)
                costs.append(cpu(terminal) - before)
            return costs


def last_byte_time(terminal):
    """When the frame that a key brings has been written: the last of the first burst of output."""
    assert select.select([terminal.master], [], [], 5)[0], terminal.text
    output = b""
    while select.select([terminal.master], [], [], 0.002)[0]:
        written_at = time.perf_counter()
        output += os.read(terminal.master, 1 << 16)
    terminal.show(output)
    return written_at


def key_waits(game, count):
    """Someone plays at normal pace, by hints. Dump the Black has a bot, and a cursor that they move."""
    waits = {"hint": [], "move": [], "cursor": []}
    arguments = ("play", game, "--players", "Ann", "--seed", 1, "--rule", LONG_GAME[game])
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal(*arguments, "--data", folder, command=PLAIN) as terminal,
    ):
        terminal.wait("h Hint")
        while sum(map(len, waits.values())) < count:
            rest(terminal, 0.12)
            key = terminal.next_hinted_key()[0].removeprefix("~")
            keys = [RIGHT, LEFT, key] if key == "h" and game == DUMP else [key] if key else []
            for each in keys:
                began = time.perf_counter()
                terminal.send(each)
                waits[{"h": "hint", RIGHT: "cursor", LEFT: "cursor"}.get(each, "move")].append(
                    last_byte_time(terminal) - began
                )
                rest(terminal, 0.03)
    return waits


def main():
    for package in ("rules", "tui"):
        compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        starts(folder)
    for game in LONG_GAME:
        waits = key_waits(game, KEYS_TIMED)
        waits["every key"] = [wait for each in waits.values() for wait in each]
        for kind, each in waits.items():
            if each:
                print(f"{game}, {kind}, until its frame is written: {Waits(sorted(each))}")
    for size in (6, 40):
        print(f"cursor key, {size} cards: {median(key_cost(big_hand(size), [RIGHT] * 100)):.2f} ms of CPU")
    costs = key_cost(match(GUESS, ["Ann"], turns="endless"), "rb" * 510)
    print(f"endless game: moves 5-25 {median(costs[4:25]):.2f} ms, moves 990-1010 {median(costs[989:1010]):.2f} ms")


if __name__ == "__main__":
    main()
