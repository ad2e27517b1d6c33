"""Several guests at one table give random input while time passes, and no app crashes.

For a long run: python -m tests.screens.test_many_guests INPUTS [FIRST_SEED]
"""

import asyncio
import gc
import os
import sys
import tempfile
from contextlib import AsyncExitStack
from contextvars import Context
from random import Random

import pytest
from textual import events

from tests.render.page.pages import on_a_page, tappable
from tests.rig import DUMP, GUESS, NAMES, Hands, app_of, guest_session, guests_config, new_directory
from tests.screens.scenes import party
from tui.core import limits
from tui.render.page.messages import Answer, Tap
from tui.render.page.renderer import PageRenderer

LETTERS = "abcdefghijklmnoprstuvwxyz0123456789?/"
NAMED_KEYS = ["enter"] * 9 + ["escape", "h", "space", "left", "right", "up", "down"] * 3
NAMED_KEYS += ["tab", "shift+tab", "backspace", "delete", "home", "end", "pageup", "pagedown", "ctrl+w", "ctrl+l"]
# Letters whose lower case is longer or special, marks, joiners, wide characters and controls.
ODD_CHARACTERS = "İıẞßǅΣς\u0301\u200d\ufe0f\u202e山👩\U0010ffff\x00\x1b\x85"
PHRASES = ["Otto", "Ann", "T000", "KQ7P", "J8Q3-6B2B", "[/b]{0}", "👩‍💻 " * 70, ""]
SIZES = [(80, 24), (36, 24), (40, 20), (120, 36), (30, 8)]
INPUTS_A_TABLE = 500


def any_character(random):
    if random.random() < 0.5:
        return random.choice(ODD_CHARACTERS)
    code = random.choice([random.randrange(0x20, 0x600), random.randrange(0xD800), random.randrange(0xE000, 0x110000)])
    return chr(code)


def tap_at_random(app, random):
    page = app.sent.state
    if not page:
        return
    if page["question"] and random.random() < 0.8:
        given = Answer(page["question"]["asks"], random.choice(PHRASES))
    else:
        actions = [action for action in tappable(app) if "quit" not in action]
        given = Tap(random.choice(actions or [""]), page["view"] - random.choice([0, 0, 0, 1, 5]))
    app.renderer.give(given)


def give_input(hands, random):
    """One input, with no wait for it to be handled."""
    app, roll = hands.app, random.random()
    if isinstance(app.renderer, PageRenderer) and roll < 0.5:
        tap_at_random(app, random)
    elif roll < 0.04:
        x, y = random.randrange(app.size.width), random.randrange(app.size.height)
        for kind in (events.MouseDown, events.MouseUp):
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    elif roll < 0.06:
        app.post_message(events.Paste(random.choice(PHRASES) + random.choice(["", "\r"])))
    elif roll < 0.4:
        hands.send(any_character(random))
    elif roll < 0.68:
        hands.send(random.choice(LETTERS))
    else:
        hands.send(random.choice(NAMED_KEYS))


def apps_at_one_table(random):
    """Three guests, one of them in a browser; and at a party, the shared screen too."""
    game, shared_screens = random.choice([DUMP, GUESS]), []
    if random.random() < 0.3:
        shared_screens = [party([], game)]
        directory, code = shared_screens[0].session.venue.directory, "KQ7P"
    else:
        directory = new_directory()
        settings = random.choice([{}, {"rounds": 2} if game == DUMP else {"turns": "endless"}])
        code = directory.open_shared(guests_config(directory, game, NAMES[:1], **settings)).code
    directory.tables[code].pace = random.choice(["instant", "normal"])
    guests = [
        app_of(guest_session(directory, name), opening=lambda session: session.lobby.open_entry(code))
        for name in NAMES[:3]
    ]
    return [*guests[:2], on_a_page(guests[2]), *shared_screens]


async def run_app(app, size, started, finished):
    async with app.run_test(size=size) as pilot:
        started.set_result(Hands(pilot))
        await finished.wait()


async def until_handled(hands):
    """Everything in each app's queue. Drawing goes on meanwhile, as it does when people type ahead."""
    for each in hands:
        await each._processed(each.app.call_later)


async def play_at_random(seed, inputs):
    """Returns how many inputs were given."""
    random, finished, hands, given = Random(seed), asyncio.Event(), [], 0
    async with AsyncExitStack() as stack:
        for app in apps_at_one_table(random):
            started = asyncio.get_running_loop().create_future()
            # Each in a context of its own, as on a server.
            task = asyncio.create_task(run_app(app, random.choice(SIZES[:4]), started, finished), context=Context())
            stack.push_async_callback(asyncio.wait_for, task, None)
            hands.append(await started)
        stack.callback(finished.set)
        clock = hands[0].app.session.clock
        while given < inputs and (hands := [each for each in hands if not each.app.is_leaving]):
            for _ in range(random.choice([1, 2, 4, 8, 24])):
                give_input(random.choice(hands), random)
                given += 1
            await until_handled(hands)
            clock.advance(random.choice([0, 0, 0.06, 0.5, 2, 6, 35, 130]))
            if random.random() < 0.01 and not (resized := random.choice(hands)).app.is_leaving:
                # The pilot draws from this task, in which another guest's app may be the active one, or none.
                with resized.app._context():
                    await resized.pilot.resize_terminal(*random.choice(SIZES))
        await until_handled(hands)
    return given


@pytest.mark.parametrize("seed", range(4))
async def test_no_input_from_several_guests_crashes_an_app(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A wrong code would wait for the clock, which moves here only between inputs.
    monkeypatch.setattr(limits, "WRONG_GUESS_SECONDS", 0)
    assert await play_at_random(seed, 250) >= 250


def main():
    from tests.seeded import seed as take_chance_out

    total, seed, given, crashes = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0, 0, 0
    limits.WRONG_GUESS_SECONDS = 0
    gc.freeze()
    gc.set_threshold(50_000)
    os.chdir(tempfile.mkdtemp())
    while given < total:
        take_chance_out(setattr)
        try:
            given += asyncio.run(play_at_random(seed, INPUTS_A_TABLE))
        except Exception:
            crashes += 1
            print(f"seed {seed} crashed", flush=True)
            sys.excepthook(*sys.exc_info())
        seed += 1
        print(f"{given:,} inputs, {crashes} crashes", flush=True)


if __name__ == "__main__":
    main()
