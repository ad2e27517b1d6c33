"""The server and a party under load, over real SSH and WebSockets on loopback: python -m tests.bench.load PART...

waves      what a player costs, beside a process for each
capacity   how many players one process carries
moves      200 players who each make a move every 2 s
party      twelve phones that call every card
bystander  what one guest can cost another
"""

import argparse
import asyncio
import gc
import os
import re
import resource
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median

import psutil

from rules import Move
from rules.cards import DECK
from tests.bench.clients import KEY, Phone, at_a_table, connect, page_at_a_table, tapper_guessing, typist_guessing
from tests.bench.terminal import until
from tests.bench.waits import Waits
from tests.real import DOWN, ESCAPE, PLAIN, RIGHT, Host, Page, Terminal, hosting
from tests.rig import (
    DUMP,
    GUESS,
    NAMES,
    config,
    guest_session,
    hang_up,
    match,
    new_directory,
    new_store,
    peopled,
    played,
)
from tui.people.person import Credential, new_person
from tui.store import FILE_NAME
from tui.tables.config import CLOCK

COUNTS = range(250, 2001, 125)
LIMIT = 0.05
END, REST = "\x1b[F", 0.3
CARDS = 200
# Black and Red rest for 1.2 s as the turn reaches someone. Nobody passes here, so that happens only once.
FIRST_REST_SECONDS = 1.5
# The others call one after another, and the guess follows the last at once.
SECONDS_BETWEEN_CALLS = 0.03
SLOW_DISK = """
#define _GNU_SOURCE
#include <unistd.h>
#include <sys/syscall.h>
int fsync(int file) { usleep(MICROSECONDS); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(MICROSECONDS); return syscall(SYS_fdatasync, file); }
"""


def slow_the_disk(milliseconds, folder):
    """For each program that is started from now on. It needs Linux and a C compiler."""
    library = f"{folder}/slow_disk.so"
    command = ["cc", "-shared", "-fPIC", f"-DMICROSECONDS={milliseconds * 1000}", "-xc", "-", "-o", library]
    subprocess.run(command, input=SLOW_DISK, encoding="utf-8", check=True)
    os.environ["LD_PRELOAD"] = library


async def gathered(seat, host, names):
    """They come twenty at a time."""
    players = []
    for first in range(0, len(names), 20):
        players += [asyncio.create_task(seat(host, name)) for name in names[first : first + 20]]
        await asyncio.wait(players[-20:], timeout=1.5)
    return await asyncio.gather(*players)


async def crowd(host, prefix, count):
    return await gathered(at_a_table, host, [f"{prefix}{number}" for number in range(count)])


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
def server(*arguments, prepare=lambda folder: None):
    with tempfile.TemporaryDirectory() as folder:
        prepared = prepare(Path(folder))
        with hosting(Path(folder), "--pace", "normal", "--max-players", 2100, *arguments, command=PLAIN) as host:
            host.prepared = prepared
            yield host


# Waves.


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


async def waves(seconds):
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
        empty, sizes = megabytes(host.process), []
        for wave in "abcde":
            players = await crowd(host, wave, 200)
            print("200 players:", await cursor_keys(players, seconds if wave == "a" else 4))
            sizes.append(megabytes(host.process))
            if wave == "a":
                await asyncio.sleep(3)
                process = psutil.Process(host.process.pid)
                process.cpu_percent()
                await asyncio.sleep(30)
                print(f"200 idle players: {process.cpu_percent():.1f}% of a core")
            await disperse(players)
        each = (sizes[0] - empty) / 200
        print(f"{each:.2f} MB a player, {apart / each:.0f}x below a process each")
        print(f"five waves: {', '.join(f'{wave:.0f}' for wave in sizes)} MB")


# Capacity, and moves.


def endless_games(folder, count):
    """Returns the seat codes of people who each have an endless game of Black or Red under way."""
    with closing(new_store(folder)) as store:
        directory = new_directory(store)
        directory.pace, directory.new_code = "normal", (f"{number:04}" for number in range(count)).__next__
        codes = []
        for number in range(count):
            session = guest_session(directory, f"Player {number}", None)
            session.lobby.play(config(GUESS, (), turns="endless")._replace(seats=(session.seat,)))
            codes.append(hang_up(session))
        return codes


DOORS = {"over SSH": (at_a_table, typist_guessing), "in browsers": (page_at_a_table, tapper_guessing)}


async def measure(host, players, action, seconds):
    """Each acts every 2 s. Returns their waits, and the server's CPU for each, in milliseconds."""
    await asyncio.sleep(6)
    process = psutil.Process(host.process.pid)
    before = sum(process.cpu_times()[:2])
    waits = await repeat(lambda number, turn: getattr(players[number], action)(turn), len(players), 2, seconds)
    return waits, (sum(process.cpu_times()[:2]) - before) / len(waits) * 1000


async def climb(label, host, seat, names, action, seconds):
    """More and more players, until their p99 passes the limit twice in a row, or by three times."""
    players, carried, misses = await gathered(seat, host, names[:1]), 0, 0
    empty = megabytes(host.process)
    for count in COUNTS:
        players += await gathered(seat, host, names[len(players) : count])
        waits, cost = await measure(host, players, action, seconds)
        memory = (megabytes(host.process) - empty) / count
        print(f"{label}, {count}: {waits}; {cost:.2f} ms of CPU each; {memory:.2f} MB a player", flush=True)
        carried, misses = (count, 0) if waits.p99 < LIMIT else (carried, misses + 1)
        if misses == 2 or waits.p99 > 3 * LIMIT:
            break
    print(f"{label}: carries {carried}", flush=True)


async def capacity(seconds):
    most = COUNTS[-1]
    for door, (with_a_hand, guessing) in DOORS.items():
        with server("--web-port", 0) as host:
            names = [f"Player {number}" for number in range(most)]
            await climb(f"cursors {door}", host, with_a_hand, names, "move_cursor", seconds)
        with server("--web-port", 0, prepare=lambda folder: endless_games(folder, most)) as host:
            await climb(f"moves {door}", host, guessing, host.prepared, "guess", seconds)


async def moves(seconds):
    for door, (_, guessing) in DOORS.items():
        with server("--web-port", 0, prepare=lambda folder: endless_games(folder, 200)) as host:
            waits, cost = await measure(host, await gathered(guessing, host, host.prepared), "guess", seconds)
            with closing(sqlite3.connect(host.folder / FILE_NAME)) as database:
                (stored,) = database.execute("SELECT count(*) FROM moves").fetchone()
            print(f"200 players {door}: {waits}; {cost:.2f} ms of CPU a move; {stored:,} moves are stored", flush=True)


# A party.


async def call_every_card(terminal, url, code):
    # The shared screen's output is thrown away.
    asyncio.get_running_loop().add_reader(terminal.master, os.read, terminal.master, 1 << 16)
    phones = [Phone(await Page.named(url, name, table=code)) for name in NAMES]
    guesser, *callers = phones
    terminal.send("\r")
    await asyncio.sleep(FIRST_REST_SECONDS + 1)
    waits = []
    for card in range(CARDS):
        for number, phone in enumerate(callers):
            await asyncio.sleep(SECONDS_BETWEEN_CALLS)
            await phone.page.tap("Red" if (number + card) % 2 else "Black")
        for phone in phones:
            phone.card_came.clear()
        began = time.perf_counter()
        await guesser.page.tap("Red")
        async with asyncio.timeout(10):
            await asyncio.gather(*(phone.card_came.wait() for phone in phones))
        waits.append(max(phone.card_came_at for phone in phones) - began)
        await asyncio.sleep(0.1)
    counted = [int(re.search(r"(?:it!|time) · \d+ of (\d+)", phone.page.words)[1]) for phone in callers]
    print(f"twelve phones, until all have the card: {Waits(sorted(waits))}; {sum(counted):,} side calls were counted")


async def party(seconds):
    flags = ("--host", "127.0.0.1", "--web-port", 0, "--pace", "instant")
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal("party", *flags, "--data", folder, command=PLAIN, size=(160, 45)) as terminal,
    ):
        address, code = terminal.wait(r"(127\.0\.0\.1:\d+)/t/(\w{4})").groups()
        await call_every_card(terminal, f"http://{address}", code)


# A bystander presses a cursor key every 20 ms, while someone does each expensive thing at ten times its usual size.


def heavy_history(folder):
    """Heavy's history: a 5,000-move game, a 20-round game of eight, and 1,000 others. And a hand of 50 cards."""
    with closing(new_store(folder)) as store:
        heavy = new_person("Heavy")
        store.people.give_name(heavy, "Heavy", Credential("key", KEY.get_fingerprint(), "heavy"))
        endless = played(match(GUESS, ["Heavy", "Otto"], bots=["Otto"], turns="endless"), 5000, "easy")
        endless.play(Move("stop"))
        games = [played(match(GUESS, ["Heavy", "Otto"], bots=["Otto"], seed=seed)) for seed in range(1000)]
        games += [played(match(DUMP, ["Heavy", *NAMES[:7]], bots=NAMES, rounds=20), level="easy"), endless]
        deck = " ".join(map(str, DECK[:-3:-1]))
        games += [match(DUMP, ["Heavy", "Otto"], "draw;keep;" * 88 + "draw", ["Otto"], decks=2, seed="big", deck=deck)]
        for game in games:
            game.served, game.seats = True, peopled(store, (game.seats[0]._replace(person=heavy.id), *game.seats[1:]))
            store.games.save(game)
        table = new_directory(store).open_shared(games[-1].config.choosing(CLOCK, "off"))
        table.resume(games[-1])
        table.pause(paused=False)


async def stand_by(port, invitation, asks, answers):
    """In a process of its own, so that the other clients' work is not in its figures."""
    host = Host.__new__(Host)
    host.port, host.invitation = port, invitation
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


def run_bystander(*arguments):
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
    for words in ("look\r", "x"):
        listener = await connect(host, "Listener", f"plain {DUMP}")
        await listener.expect("Your turn")
        await press(listener, words * (1_000_000 // len(words)), pause=4)
        listener.connection.abort()
    yield "a paste of 1 MB into plain lines"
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


@contextmanager
def standing_by(host):
    """Yields a function that gives a bystander's median and worst waits since it was last called."""

    async def waits():
        asks.put("now")
        return await asyncio.to_thread(answers.get, timeout=60)

    context = get_context("spawn")
    asks, answers = context.Queue(), context.Queue()
    process = context.Process(target=run_bystander, args=(host.port, host.invitation, asks, answers), daemon=True)
    process.start()
    answers.get(timeout=60)
    yield waits
    asks.put(None)
    process.join(10)


async def bystander(seconds):
    with server(prepare=heavy_history) as host, standing_by(host) as waits:
        async for trouble in troubles(host):
            usual, worst = await waits()
            print(f"{trouble:32} median {usual * 1000:5.1f} ms, worst {worst * 1000:4.0f} ms", flush=True)


def main():
    parts = {part.__name__: part for part in (waves, capacity, moves, party, bystander)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", metavar="PART", nargs="+", choices=parts)
    parser.add_argument("--seconds", type=int, default=20, help="how long each step is measured for")
    parser.add_argument("--sync-ms", type=int, help="make each sync of the disk take this much longer")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        if args.sync_ms:
            slow_the_disk(args.sync_ms, folder)
        for part in args.parts:
            asyncio.run(parts[part](args.seconds))


if __name__ == "__main__":
    main()
