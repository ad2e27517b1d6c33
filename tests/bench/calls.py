"""Twelve phones at a party call every card: python -m tests.bench.calls

It times each guess until all twelve have been sent its card. The shared screen is drawn in a pseudo-terminal meanwhile.
"""

import asyncio
import os
import re
import tempfile
import time

from tests.bench.waits import Waits
from tests.real import PLAIN, Page, Terminal
from tests.rig import NAMES

CARDS = 200
# Black and Red rest for 1.2 s as the turn reaches someone. Nobody passes here, so that happens only once.
FIRST_REST_SECONDS = 1.5
# The others call one after another, and the guess follows the last at once.
SECONDS_BETWEEN_CALLS = 0.03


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


async def play(terminal, url, code):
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


def main():
    flags = ("--host", "127.0.0.1", "--web-port", 0, "--pace", "instant")
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal("party", *flags, "--data", folder, command=PLAIN, size=(160, 45)) as terminal,
    ):
        address, code = terminal.wait(r"(127\.0\.0\.1:\d+)/t/(\w{4})").groups()
        asyncio.run(play(terminal, f"http://{address}", code))


if __name__ == "__main__":
    main()
