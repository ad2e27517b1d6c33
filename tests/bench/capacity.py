"""How many players one process carries, beside a release: python -m tests.bench.capacity [--release PYTHON]

PYTHON is that of a venv in which the release is installed.
"""

import argparse
import asyncio

import psutil

from tests.bench import browsers, load
from tests.real import PLAIN

COUNTS = range(250, 2001, 125)
LIMIT = 0.05


async def climb(label, host, gather, press, seconds):
    """More and more players, until their p99 passes the limit twice in a row, or by three times."""
    players, carried, misses, process = [], 0, 0, psutil.Process(host.process.pid)
    await gather(host, "first", 1)
    empty = load.megabytes(host.process)
    for count in COUNTS:
        players += await gather(host, f"among{count}n", count - len(players))
        await asyncio.sleep(6)
        before = sum(process.cpu_times()[:2])
        waits = await load.repeat(lambda number, turn, each=players: press(each[number], turn), count, 2, seconds)
        cost = (sum(process.cpu_times()[:2]) - before) / len(waits) * 1000
        memory = (load.megabytes(host.process) - empty) / count
        print(f"{label}, {count}: {waits}; {cost:.2f} ms of CPU a key; {memory:.2f} MB each", flush=True)
        carried, misses = (count, 0) if waits.p99 < LIMIT else (carried, misses + 1)
        if misses == 2 or waits.p99 > 3 * LIMIT:
            break
    print(f"{label}: carries {carried}", flush=True)


async def compare(commands, parts, seconds):
    if "ssh" in parts:
        for label, command in commands.items():
            with load.server(command=command) as host:
                await climb(f"{label} over SSH", host, load.crowd, load.Person.move_cursor, seconds)
    if "browsers" in parts:
        with load.server("--web-port", 0) as host:
            await climb("this tree in browsers", host, browsers.crowd, browsers.Tapper.tap_a_card, seconds)


def main():
    parts = ("ssh", "browsers")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seconds", type=int, default=20)
    args = parser.parse_args()
    # With -I, it cannot import this tree.
    commands = {"this tree": PLAIN} | ({"the release": [args.release, "-I", "-m", "tui"]} if args.release else {})
    load.allow_files()
    asyncio.run(compare(commands, args.only, args.seconds))


if __name__ == "__main__":
    main()
