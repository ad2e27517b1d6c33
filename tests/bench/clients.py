"""Guests for the benchmarks, at both doors. They do as little work as they can, so that it stays out of the figures."""

import asyncio
import json
import re
import time
from contextlib import suppress

import asyncssh
from websockets.exceptions import ConnectionClosed

from tests.real import RIGHT, Page, new_key
from tests.rig import DUMP

KEY = new_key()
CAN_PICK = '"action": "pick"'


class Typist(asyncssh.SSHClientSession):
    """Over SSH. It looks at raw bytes only."""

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

    async def guess(self, turn):
        self.listen()
        self.channel.write(b"r" if turn % 2 else b"b")
        return await self.hear()

    async def expect(self, pattern, keys=""):
        if keys:
            self.seen = b""
            self.channel.write(keys.encode())
        while not (found := re.search(pattern.encode(), self.seen)):
            self.listen()
            await self.hear()
        return found


async def connect(host, name, command=None, key=KEY):
    connection = await host.connect(name, key)
    options = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
    _, player = await connection.create_session(Typist, host.invited(command), **options)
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


class Tapper:
    """It reads all the time, as a page does."""

    def __init__(self, page):
        self.page, self.heard_at, self.news = page, 0.0, asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for message in self.page.socket:
                self.page.take(message)
                if not self.news.is_set():
                    self.heard_at = time.perf_counter()
                    self.news.set()

    async def give(self, *message):
        self.news.clear()
        await self.page.socket.send(json.dumps(message))
        await asyncio.wait_for(self.news.wait(), 60)
        return self.heard_at

    async def guess(self, turn):
        return await self.give("key", "r" if turn % 2 else "b")

    async def move_cursor(self, turn):
        """Picks a card, or drops it again."""
        return await self.give("tap", "pick(0)", self.page.state["view"])


async def page_at_a_table(host, name):
    page = await Page.named(host.link, name)
    found = await page.tap("Play", f'{CAN_PICK}|"Scoreboard"|"Deal"')
    if found[0] != CAN_PICK:
        # The deal won at once, and left no card to tap.
        await page.socket.close()
        return await page_at_a_table(host, f"{name}b")
    return Tapper(page)


class Phone:
    def __init__(self, page):
        self.page = page
        self.card_came = asyncio.Event()
        self.card_came_at = 0.0
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.page.socket:
            heard_at = time.perf_counter()
            log = self.page.values.get("log")
            self.page.take(message)
            if self.page.values.get("log") != log:
                self.card_came_at = heard_at
                self.card_came.set()


async def typist_guessing(host, code):
    typist = await connect(host, "guest", code, key=None)
    await typist.expect("Hint")
    return typist


async def tapper_guessing(host, code):
    page = await Page.open(host.url, token=code)
    await page.wait('"Hint"')
    return Tapper(page)
