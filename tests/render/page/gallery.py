"""Scenes on the real page, in a real browser, with the socket's part played by the test.

To look at them: python -m tests.render.page.gallery FOLDER WIDTHxHEIGHT [SCENE...]
They are in the language of your locale.
"""

import asyncio
import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.render.page.pages import PAGE_SCENES, whole_message
from tests.render.page.phones import Room, launch
from tui.words.languages import of_environment

FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8").removesuffix(";\n")
WIDEST_NARROW = 699


@cache
def message_of(scene, **options):
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lambda: asyncio.run(whole_message(scene, **options))).result()


class Gallery:
    def __init__(self, room, url, size, script="", language="en", **options):
        self.size, self.touch, self.language = size, min(size) < 600, language
        self.said, self._sockets, self._numbers = [], [], count(1000)
        self.phone = room.phone("about:blank", size=size, touch=self.touch, locale=language, **options)
        self.page = self.phone.page
        self.page.add_init_script(script or "0")
        self.page.route_web_socket("**/socket", self._take_socket)
        self.page.goto(url)
        room.until(lambda: self.page.title() and self.said, lambda: "the page never said hello")

    def _take_socket(self, socket):
        def hear(text):
            self.said.append(json.loads(text))
            if self.said[-1] == ["ping"]:
                socket.send("{}")

        self._sockets.append(socket)
        socket.on_message(hear)

    def tell(self, **news):
        """Returns once the page has drawn it."""
        number = next(self._numbers)
        self._sockets[-1].send(json.dumps(news | {"view": number, "ticket": str(number)}))
        self.page.wait_for_function(f"() => Object.values(localStorage).includes('{number}')")

    def show(self, scene, **changes):
        message = message_of(scene, narrow=self.size[0] <= WIDEST_NARROW, touch=self.touch, language=self.language)
        self.tell(question=None)
        self.tell(**message | {"screen": next(self._numbers)} | changes)

    def faults(self):
        return self.page.evaluate(FAULTS)


def main(folder, size, *scenes):
    path = "/t/KQ7P/screen" if scenes and scenes[0].startswith("tv_") else ""
    with (
        tempfile.TemporaryDirectory() as data,
        sync_playwright() as playwright,
        launch(playwright, shutil.which("chromium")) as browser,
        Room(browser, Path(data)) as room,
    ):
        width, height = map(int, size.split("x"))
        language = of_environment(os.environ)
        gallery = Gallery(room, room.server().url + path, (width, height), language=language, reduced_motion="reduce")
        for scene in scenes or PAGE_SCENES:
            gallery.show(scene)
            gallery.page.screenshot(path=Path(folder) / f"{scene}.png")
            if faults := gallery.faults():
                print(scene, faults)
        assert not room.errors, room.errors


if __name__ == "__main__":
    main(*sys.argv[1:])
