"""What one guest can cost another, over real SSH on loopback: python -m tests.bench.bystander

A bystander presses a cursor key every 20 ms or so while someone does each expensive thing at ten times its usual size.
"""

import asyncio
import resource
import sqlite3
import tempfile
import time
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from rules import Move
from rules.cards import DECK
from tests.bench.load import KEY, at_a_table, connect, crowd, megabytes
from tests.real import DOWN, ESCAPE, PLAIN, RIGHT, Host, hosting
from tests.rig import DUMP, GUESS, NAMES, FakeClock, match, played
from tui.players.person import Credential, new_guest
from tui.serve.directory import TableDirectory
from tui.store import FILE_NAME, Store
from tui.tables.config import CLOCK

END, REST = "\x1b[F", 0.3


def fill(folder):
    """Heavy's history: a 5,000-move game, a 20-round game of eight, and 1,000 others. And a hand of 50 cards."""
    with closing(Store(folder)) as store:
        heavy = new_guest("Heavy")
        store.players.give_name(heavy, "Heavy", Credential("key", KEY.get_fingerprint(), "heavy"))
        endless = played(match(GUESS, ["Heavy", "Otto"], bots=["Otto"], turns="endless"), 5000, "easy")
        endless.play(Move("stop"))
        games = [played(match(GUESS, ["Heavy", "Otto"], bots=["Otto"], seed=seed)) for seed in range(1000)]
        games += [played(match(DUMP, ["Heavy", *NAMES[:7]], bots=NAMES, rounds=20), level="easy"), endless]
        deck = " ".join(map(str, DECK[:-3:-1]))
        games += [match(DUMP, ["Heavy", "Otto"], "draw;keep;" * 88 + "draw", ["Otto"], decks=2, seed="big", deck=deck)]
        for game in games:
            game.served, game.seats = True, (game.seats[0]._replace(person=heavy.id), *game.seats[1:])
            store.games.save(game)
        table = TableDirectory(store, FakeClock()).open_room(games[-1].config.choosing(CLOCK, "off")).table
        table.resume(games[-1])
        table.pause(paused=False)


async def stand_by(port, asks, answers):
    """In a process of its own, so that the other clients' work is not in its figures."""
    host = Host.__new__(Host)
    host.port = port
    player = await at_a_table(host, "Bystander")
    await asyncio.sleep(2)
    answers.put(None)
    waits = []
    for _ in range(100_000):
        began = time.perf_counter()
        player.listen()
        player.channel.write(RIGHT.encode())
        waits.append(await player.hear() - began)
        await asyncio.sleep(0.02)
        if not asks.empty():
            if asks.get() is None:
                return
            answers.put((median(waits), max(waits)))
            waits = []


def bystander(*arguments):
    asyncio.run(stand_by(*arguments))


async def press(player, *keys, pause=REST):
    for key in keys:
        player.channel.write(key.encode())
        await asyncio.sleep(pause)


async def scroll(host, player, name):
    before = megabytes(host.process)
    await press(player, *[DOWN] * 1000, pause=0.018)
    print(f"  scrolling {name} for 1,000 keys added {megabytes(host.process) - before:.1f} MB")


async def troubles(host):
    """Yields the name of each thing once it has been done."""
    await asyncio.sleep(3)
    yield "nothing"
    heavy = await connect(host, "Heavy")
    await heavy.expect("Hint")
    await press(heavy, "h", ESCAPE, "h", ESCAPE)
    yield "a hint for 50 cards"
    await press(heavy, *"?" * 40, pause=0.15)
    yield "help"
    await press(heavy, "\x1b[200~" + "red and black\r" * 70_000 + "\x1b[201~", pause=2)
    yield "a paste of 1 MB"
    heavy.channel.change_terminal_size(2000, 2000)
    await press(heavy, "", RIGHT, " ", "?", "?", "s", "\r", ESCAPE, pause=0.7)
    heavy.channel.change_terminal_size(80, 24)
    yield "a huge window"
    await heavy.expect("Quit", ESCAPE)
    await heavy.expect("winner", "c")
    await scroll(host, heavy, "history")
    yield "a history of 1,000 games"
    await press(heavy, "\x1b[H")
    await heavy.expect("move 0 of", "r")
    await press(heavy, END, "\x1b[H", END, ESCAPE)
    yield "a replay of 5,000 moves"
    await heavy.expect("mattered", "v")
    await scroll(host, heavy, "the review")
    await press(heavy, END, ESCAPE)
    yield "a review of 5,000 guesses"
    await heavy.expect("mattered", DOWN + "v")
    await press(heavy, ESCAPE)
    yield "a review of 20 rounds of eight"
    with closing(sqlite3.connect(host.folder / FILE_NAME, isolation_level=None)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        late = await connect(host, "Late", GUESS)
        await late.expect("Not being saved")
        await press(late, *"rbrbrbrb")
    await asyncio.sleep(2)
    yield "a locked store"
    players = await crowd(host, "g", 250)
    await asyncio.sleep(7)
    yield "250 guests arriving"
    for player in players:
        player.connection.abort()
    await asyncio.sleep(20)
    yield "250 guests leaving"


async def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as name:
        fill(folder := Path(name))
        with hosting(folder, "--pace", "normal", command=PLAIN) as host:
            context = get_context("spawn")
            asks, answers = context.Queue(), context.Queue()
            process = context.Process(target=bystander, args=(host.port, asks, answers), daemon=True)
            process.start()
            answers.get(timeout=60)
            async for trouble in troubles(host):
                asks.put(trouble)
                usual, worst = await asyncio.to_thread(answers.get, timeout=60)
                print(f"{trouble:32} median {usual * 1000:5.1f} ms, worst {worst * 1000:4.0f} ms", flush=True)
            asks.put(None)
            process.join(10)


if __name__ == "__main__":
    asyncio.run(main())
