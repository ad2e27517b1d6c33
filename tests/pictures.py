"""Makes the README's pictures from real games: python -m tests.pictures

It needs Chromium, and the font DejaVu Sans Mono.
"""

import io
import re
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import sync_playwright

from rules import advise
from tests.bench.terminal import rest
from tests.real import ROOT, Terminal
from tests.render.page.phones import Room, launch
from tests.render.page.test_party import address_on, see
from tests.rig import DUMP, GUESS
from tui.store import Store

# With this deal, Ann wins in a few turns.
SEED = 301
CELL_WIDTH, CELL_HEIGHT = 12, 23
PHONE = (390, 700)
GAP = 24


def drawn(screen):
    """A terminal's cells as a picture."""
    fonts = {
        False: ImageFont.truetype("DejaVuSansMono.ttf", 20),
        True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 20),
    }
    picture = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    pen = ImageDraw.Draw(picture)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink = "white" if cell.fg == "default" else f"#{cell.fg}"
            paper = "black" if cell.bg == "default" else f"#{cell.bg}"
            x, y = column * CELL_WIDTH, row * CELL_HEIGHT
            pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), fill=paper)
            pen.text((x, y), cell.data, font=fonts[cell.bold], fill=ink)
    return picture


class Film:
    def __init__(self, terminal):
        self.terminal = terminal
        self.frames, self.milliseconds = [], []

    def watch(self, seconds):
        """A frame is taken whenever the output pauses. Drawing it does not count as time on the film."""
        for _ in range(round(seconds / 0.05)):
            has_changed = False
            while self.terminal.read(0.005):
                has_changed = True
            if has_changed or not self.frames:
                self.frames.append(drawn(self.terminal.screen))
                self.milliseconds.append(0)
            else:
                time.sleep(0.045)
            self.milliseconds[-1] += 50

    def save(self, path):
        # With one palette for all, each frame holds only what has changed.
        palette = self.frames[-1].quantize(48)
        first, *others = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames]
        first.save(path, save_all=True, append_images=others, duration=self.milliseconds, loop=0, optimize=True)


def keys_for(move):
    if not move.cards:
        return move.verb[0]
    digits = "".join(str(card.value % 10) for card in sorted(move.cards, key=lambda card: card.red))
    return f"{digits}\r"


def film_a_game(folder):
    with Terminal("play", DUMP, "--players", "Ann", "--seed", SEED, "--data", folder) as terminal:
        terminal.wait("d Draw")
        rest(terminal)
        film = Film(terminal)
        film.watch(1.5)
        for _ in range(100):
            with closing(Store(folder, read_only=True)) as store:
                state = store.games.load(1).state
            if state.to_act is None:
                break
            film.watch(0.6)
            if state.to_act == 0:
                for key in keys_for(advise(state.view(0), "hard", Random(1)).move):
                    terminal.send(key)
                    film.watch(0.8)
        assert state.winners == (0,), terminal.text
        film.watch(4)
    film.save(ROOT / "docs/game.gif")


def phone_at(room, game):
    """Ann's phone, at a party of three that has just begun."""
    screen = room.party(game)
    url = address_on(room, screen)
    ann, *_ = [room.phone(url, name, size=PHONE, reduced_motion="reduce") for name in ("Ann", "Bo", "Cy")]
    see(room, screen, "Cy +here")
    screen.send("\r")
    return ann


def photograph_phones(folder):
    shots = []
    with sync_playwright() as playwright, launch(playwright, shutil.which("chromium")) as browser:
        with Room(browser, folder / GUESS) as room:
            ann = phone_at(room, GUESS)
            ann.tap("Red", "Ann said")
            shots.append(ann.page.screenshot())
        with Room(browser, folder / DUMP) as room:
            ann = phone_at(room, DUMP)
            ann.tap("Draw", "you drew")
            ann.tap(re.compile("of (spades|clubs)"), "need", within=".hand")
            shots.append(ann.page.screenshot())
    width, height = PHONE
    both = Image.new("RGBA", (2 * width + GAP, height))
    for index, shot in enumerate(shots):
        both.paste(Image.open(io.BytesIO(shot)), (index * (width + GAP), 0))
    both.save(ROOT / "docs/phones.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        film_a_game(Path(scratch))
        photograph_phones(Path(scratch))
