"""Clients that speak the page's protocol, for the benchmarks."""

import asyncio
import json
import time

from tests.real import Page

CAN_PICK = '"action": "pick"'


class Tapper:
    """It reads all the time, as a page does."""

    def __init__(self, page):
        self.page, self.heard_at, self.news = page, 0.0, asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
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

    async def tap_a_card(self, turn):
        """Picks it, or drops it again."""
        return await self.give("tap", "pick(0)", self.page.state["view"])


async def at_a_table(host, name):
    page = await Page.named(host.url, name)
    found = await page.tap("Play", f'{CAN_PICK}|"Scoreboard"|"Deal"')
    if found[0] != CAN_PICK:
        # The deal won at once, and left no card to tap.
        await page.socket.close()
        return await at_a_table(host, f"{name}b")
    return Tapper(page)


async def crowd(host, prefix, count):
    players = []
    for first in range(0, count, 10):
        players += await asyncio.gather(
            *(at_a_table(host, f"{prefix}{n}") for n in range(first, min(count, first + 10)))
        )
    await asyncio.sleep(8)
    return players
