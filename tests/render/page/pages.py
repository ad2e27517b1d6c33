"""Apps that talk to a page, with no socket and no browser."""

import json
from random import Random

from pytest import MonkeyPatch

from tests.real import Page
from tests.rig import DUMP, NAMES, guest_session, make_app, match, playing, remember
from tests.screens.scenes import SCENES, a_party_of, calling, doing_sums, in_suspense, night_over, party
from tests.seeded import seed
from tui.app.abilities import Abilities
from tui.app.card_table import CardTable
from tui.party.guest import PartyGuest
from tui.render.page.messages import Tap
from tui.render.page.renderer import PageRenderer
from tui.screens.unattended import Television
from tui.session.door import PAGE_DOOR
from tui.sums.hands import deal
from tui.sums.run import Run
from tui.tables.relabelling import relabel_table
from tui.tables.view import Permission

NARROW, WIDE = (40, 40), (80, 40)


def on_a_page(app, *, touch=True):
    """The same app for a page. Its `sent` is what that page holds, and `heard` has every message."""
    if isinstance(app.renderer, PageRenderer):
        return app
    return paged(app.home, app.session, app.navigator._opening, touch=touch)


def paged(home, session, opening, *, touch=True):
    page, heard = Page(), []

    def send(text):
        heard.append(text)
        page.take(text)

    app = CardTable(session, PageRenderer(Abilities(touch=touch), None, send=send), home, opening=opening)
    app.sent, app.heard = page, heard
    return app


def at_the_party(screen, name):
    """The page of a guest who has just scanned the code."""
    directory = screen.session.venue.directory
    return paged(PartyGuest(directory.party), guest_session(directory, name), lambda it: it.lobby.join("KQ7P"))


def television(screen):
    session = guest_session(screen.session.venue.directory, "", None, door=PAGE_DOOR, is_television=True)
    return paged(Television(), session, lambda it: it.lobby.join("KQ7P"), touch=False)


def locked_out():
    screen = party()
    screen.session.venue.directory.party.lock(locked=True)
    return at_the_party(screen, "Lu")


def open_hands_of_ten():
    game = match(DUMP, ["Mia", "Ann"], "draw;keep;" * 10, seed="big")
    game.options = (("hands", "open"),)
    app = make_app(game)
    remember(app.session, "Mia", learner=True)
    return app


def at_the_widest_sum():
    app = doing_sums(7)
    run = Run(app.session.store, app.session.pupil, Random(1))
    run.hand = deal(7, (8, 10), Random(1))
    app.session.kept[Run] = {run.pupil: run}
    return app


def twelve_long_names():
    screen = calling(12)
    table = screen.session.venue.directory.party
    names = {"Ann": "Christopher", "Bo": "Christina", "Cy": "Alexandra", "Dee": "Alexander", "Eve": "Maximilian"}
    relabel_table(table, lambda seat: seat._replace(name=names.get(seat.name, f"{seat.name}annah")))
    for seat in table.config.seats:
        if Permission.CALL in table.permissions(seat.player_id):
            table.side_calls.make(seat, "red")
    return screen


# Only a page has these. `wait` lets a finished game give way to its scoreboard.
PAGE_SCENES = SCENES | {"locked_out": (locked_out, "")}
PAGE_SCENES |= {
    "lesson_last_step": (make_app, "l" + " h enter" * 9 + " enter" + " h enter" * 7),
    "sums_level_7": (at_the_widest_sum, "a"),
    "open_hands_of_ten": (open_hands_of_ten, ""),
}
# A page is asked at the gate before it has an app.
del PAGE_SCENES["tablet"], PAGE_SCENES["guest_gate"]
TELEVISION_SCENES = {
    "tv_waiting": (lambda: television(party(NAMES)), ""),
    "tv_calling": (lambda: television(calling()), ""),
    "tv_calling_twelve": (lambda: television(calling(12)), ""),
    "tv_twelve_long_names": (lambda: television(twelve_long_names()), "wait"),
    "tv_suspense": (lambda: television(in_suspense()), ""),
    "tv_dump_the_black": (lambda: television(calling(8, DUMP)), ""),
    "tv_result": (lambda: television(a_party_of(12, games=1, cards=0)[0]), "wait"),
    "tv_night": (lambda: television(night_over()), ""),
}


def as_a_browsers(app):
    """The scenes' guests come by SSH. This has them told what a browser's guest is."""
    if app.login:
        app.login.door = app.session.door = PAGE_DOOR
    return app


async def give(hands, given):
    hands.app.renderer.give(given)
    await hands.settle()
    await hands.wait()


async def tap(hands, name):
    """A button by its name, or anything else by its action."""
    page = hands.app.sent
    await give(hands, Tap(page.buttons.get(name, name), page.state["view"]))


def tappable(app):
    """Every action that the page offers."""
    return sorted(app.renderer._shown.latest.targets)


async def whole_message(scene, *, narrow, touch, language):
    """One message that puts the whole of a scene on a page."""
    make, keys = (PAGE_SCENES | TELEVISION_SCENES)[scene]
    with MonkeyPatch.context() as patch:
        seed(patch.setattr)
        app = as_a_browsers(on_a_page(make(), touch=touch))
        app.session.preferences.flags["language"] = language
        async with playing(app, NARROW if narrow else WIDE) as hands:
            await (hands.wait(10) if keys == "wait" else hands.press(*keys.split()))
            page = hands.app.sent
            return json.loads(json.dumps(page.state | {"values": page.values, "seat": None}))
