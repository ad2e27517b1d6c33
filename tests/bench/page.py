"""The page's size and its start in Chromium, and what a move costs the server: python -m tests.bench.page"""

import asyncio
import shutil
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.bench import load
from tests.bench.clients import Tapper, connect
from tests.real import Page
from tests.render.page.phones import launch
from tests.rig import GUESS

LOADS = 11
GUESTS, MOVES, ROUNDS = 10, 40, 5
NOTE_WHEN_USABLE = """new MutationObserver(() => {
  if (document.querySelector("#answer")) requestAnimationFrame(() => (window.usableAt ??= performance.now()));
}).observe(document, { childList: true, subtree: true })"""


def first_visit(browser, url):
    """Returns the milliseconds until a name can be typed, and the bytes that were sent."""
    with browser.new_context(viewport={"width": 390, "height": 750}, is_mobile=True, has_touch=True) as context:
        context.add_init_script(NOTE_WHEN_USABLE)
        page, sizes = context.new_page(), []
        tools = context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        tools.send("Network.enable")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url)
        return page.wait_for_function("() => window.usableAt").json_value(), sum(sizes)


def start():
    with (
        load.server("--web-port", 0) as host,
        sync_playwright() as playwright,
        launch(playwright, shutil.which("chromium")) as browser,
    ):
        times, sizes = zip(*(first_visit(browser, host.link) for _ in range(LOADS)), strict=True)
    print(f"the page, as sent: {max(sizes) / 1000:.1f} KB")
    print(f"usable, with the CPU slowed four times: median {median(times):.0f} ms, worst {max(times):.0f} ms")


async def ssh_guesser(host, name):
    player = await connect(host, name, GUESS)
    await player.expect("Hint")

    async def guess(key):
        player.listen()
        player.channel.write(key.encode())
        await player.hear()

    return guess


async def browser_guesser(host, name):
    page = await Page.named(host.link, name)
    await page.tap("Black or Red", "turns each")
    await page.tap("Play", "Hint")
    tapper = Tapper(page)
    return lambda key: tapper.give("key", key)


async def cost_of_a_move(host, guessers):
    """In milliseconds of the server's CPU. Nobody passes, so no bot ever moves."""
    process = psutil.Process(host.process.pid)
    before = sum(process.cpu_times()[:2])
    for move in range(MOVES):
        await asyncio.gather(*(guess("br"[move % 2]) for guess in guessers))
        await asyncio.sleep(0.1)
    await asyncio.sleep(1)
    return (sum(process.cpu_times()[:2]) - before) / (MOVES * len(guessers)) * 1000


async def moves():
    with load.server("--web-port", 0) as host:
        doors = {"over SSH": ssh_guesser, "in a browser": browser_guesser}
        guessers = {door: [await doors[door](host, f"{door}{n}") for n in range(GUESTS)] for door in doors}
        costs = {door: [] for door in doors}
        # In turns, so that a slow minute of the machine falls on both.
        for _ in range(ROUNDS):
            for door in doors:
                costs[door].append(await cost_of_a_move(host, guessers[door]))
    for door in doors:
        print(f"a move {door}: {median(costs[door]):.2f} ms of the server's CPU")


if __name__ == "__main__":
    start()
    asyncio.run(moves())
