"""The lobby and the standings with 100 and 10,000 stored games: python -m tests.bench.store"""

import copy
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.bench.terminal import rest, until
from tests.real import PLAIN, Terminal
from tests.rig import DUMP, GUESS, NAMES, keep, match, new_store, played


def fill(folder, count):
    """A hundred different games among twelve players, over and over. One in four is unfinished."""
    games = [
        played(match((DUMP, GUESS)[seed % 2], (NAMES * 2)[seed % 11 :][:3], seed=seed), 9 if seed % 8 > 5 else 10**6)
        for seed in range(100)
    ]
    with closing(new_store(folder)) as store:
        for number in range(count):
            keep(store, copy.copy(games[number % 100]))


def timed(terminal, keys, marker):
    rest(terminal, 0.1)
    began = time.perf_counter()
    terminal.send(keys)
    until(terminal, marker)
    return time.perf_counter() - began


def visit(folder):
    began = time.perf_counter()
    with Terminal("--data", folder, command=PLAIN) as terminal:
        until(terminal, "Quit")
        return time.perf_counter() - began, timed(terminal, "c", "winner"), timed(terminal, "\t", "streak")


def main():
    with tempfile.TemporaryDirectory() as root:
        runs = {count: [] for count in (100, 10_000)}
        for count in runs:
            fill(Path(root, str(count)), count)
        for _ in range(15):
            for count in runs:
                runs[count].append(visit(Path(root, str(count))))
    few, many = ([median(column) * 1000 for column in zip(*runs[count], strict=True)] for count in runs)
    for name, small, large in zip(("start to lobby", "history", "standings"), few, many, strict=True):
        print(f"{name:15} {small:6.1f} ms with 100, {large:6.1f} ms with 10,000: {large / small:.2f}x")


if __name__ == "__main__":
    main()
