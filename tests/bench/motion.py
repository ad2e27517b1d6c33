"""How smoothly the page moves in Chromium, with the CPU slowed four times: python -m tests.bench.motion"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.render.page.phones import Room, launch

TAPS = 60
# Two frames at sixty a second are 33.3 ms, so one dropped frame counts.
LONGEST_GOOD_FRAME_MS = 33
# It notes the length of each frame in which something moves.
WATCH_FRAMES = """() => {
  window.frameLengths = [];
  let last = 0;
  const note = (now) => {
    if (last && (window.watchAll || document.getAnimations().length)) window.frameLengths.push(now - last);
    last = now;
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""


def report(label, page):
    lengths = page.evaluate("window.frameLengths.splice(0)")
    slow = sum(length > LONGEST_GOOD_FRAME_MS for length in lengths)
    print(f"{label}: {slow / len(lengths):.1%} of {len(lengths):,} frames over 33 ms, worst {max(lengths):.0f} ms")


def play(room, url, name, game):
    phone = room.phone(url, name, size=(390, 750))
    page = phone.page
    page.get_by_text(game, exact=True).first.tap()
    page.keyboard.press("Enter")
    phone.wait(r"\[Hint]")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(WATCH_FRAMES)

    page.evaluate("window.watchAll = true")
    time.sleep(5)
    report("the same table at rest", page)
    page.evaluate("window.watchAll = false")
    # Keys, since looking for a button would itself take the slowed CPU.
    for _ in range(TAPS):
        for key, seconds in (("h", 0.3), ("Enter", 0.9)):
            page.keyboard.press(key)
            time.sleep(seconds)
    report(game, page)
    page.close()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch(playwright, shutil.which("chromium")) as browser,
        Room(browser, Path(folder)) as room,
    ):
        url = room.server("--pace", "normal").link
        play(room, url, "Ann", "Dump the Black")
        play(room, url, "Bo", "Black or Red")


if __name__ == "__main__":
    main()
