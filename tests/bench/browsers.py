"""The browser door under load, over real sockets on loopback: python -m tests.bench.browsers [--seconds S]"""

import argparse
import asyncio
import json
import time
from urllib.request import ProxyHandler, Request, build_opener

from tests.bench.load import allow_files, megabytes, repeat, server
from tests.real import ROOT, Page


class Tapper:
    """It reads all the time, as a page does."""

    def __init__(self, page):
        self.page, self.heard_at, self.news = page, 0.0, asyncio.Event()
        self.cards = [part[:2] for part in page.state["parts"] if part[0].startswith("pick")]
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for _ in self.page.socket:
            if not self.news.is_set():
                self.heard_at = time.perf_counter()
                self.news.set()

    async def give(self, *message):
        self.news.clear()
        await self.page.socket.send(json.dumps(message))
        await asyncio.wait_for(self.news.wait(), 60)
        return self.heard_at

    async def move_cursor(self, turn):
        return await self.give("key", "right")

    async def tap_a_card(self, turn):
        """Picks it, or drops it again."""
        does, name = self.cards[0]
        return await self.give("tap", does, name + ", picked" * (turn % 2), self.page.state["step"])


async def at_a_table(host, name):
    page = await Page.named(host.url, name)
    # The lobby may have opened on someone else's table. Two keys go round the games, and leave the list.
    await page.wait("Rules")
    for key in ("right", "right", "enter"):
        await page.send("key", key)
    await page.wait(r"pick\(4\)")
    return Tapper(page)


async def crowd(host, prefix, count):
    players = []
    for first in range(0, count, 10):
        players += await asyncio.gather(
            *(at_a_table(host, f"{prefix}{n}") for n in range(first, min(count, first + 10)))
        )
    await asyncio.sleep(8)
    return players


def page_bytes(host):
    opener, names = build_opener(ProxyHandler({})), [each.name for each in (ROOT / "tui/serve/web/page").iterdir()]
    paths = [name.removesuffix("index.html") for name in names if not name.endswith(".txt")]
    replies = [opener.open(Request(f"{host.url}/{path}", headers={"Accept-Encoding": "gzip"})) for path in paths]
    return sum(len(reply.read()) + len(str(reply.headers)) for reply in replies)


async def figures(seconds):
    with server("--web-port", 0) as host:
        print(f"the page, as sent: {page_bytes(host) / 1000:.1f} KB")
        await crowd(host, "first", 1)
        empty, players = megabytes(host.process), await crowd(host, "p", 200)
        for action in (Tapper.tap_a_card, Tapper.move_cursor):
            timed = await repeat(lambda number, turn, act=action: act(players[number], turn), len(players), 2, seconds)
            print(f"200 browsers, {action.__name__}: {timed}")
        print(f"{(megabytes(host.process) - empty) / 200:.2f} MB a browser")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=32)
    allow_files()
    asyncio.run(figures(parser.parse_args().seconds))
