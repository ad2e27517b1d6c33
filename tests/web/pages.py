"""Apps that talk to a page, with no socket and no browser."""

import json

from pytest import MonkeyPatch

from tests.real import Page
from tests.rig import playing
from tests.screens.scenes import SCENES
from tests.seeded import seed
from tui.party.app import SharedScreen
from tui.serve.guest_identity import GuestIdentity
from tui.serve.web.app import FromPage, PageApp
from tui.serve.web.messages import Tap
from tui.serve.web.trail import Trail
from tui.session.identity import Door
from tui.terminal.abilities import Abilities

NARROW, WIDE = (40, 40), (80, 40)


class SharedPage(PageApp, SharedScreen):
    pass


def on_a_page(app, *, touch=True, trail=Trail()):  # noqa: B008
    """The same app for a page. Its `sent` is what that page holds, and `heard` has every message."""
    page, heard = Page(), []

    def send(text):
        heard.append(text)
        page.take(text)

    kind = SharedPage if isinstance(app, SharedScreen) else PageApp
    paged = kind(send, trail, app.session, Abilities(touch=touch), None, app.navigator._opening)
    paged.sent, paged.heard = page, heard
    return paged


async def give(hands, given):
    hands.app.post_message(FromPage(given))
    await hands.settle()
    await hands.wait()


async def tap(hands, name):
    """A button by its name, or anything else by its action."""
    page = hands.app.sent
    await give(hands, Tap(page.buttons.get(name, name), page.state["view"]))


def tappable(app):
    """Every action that the page offers."""
    return sorted(app._shown.latest.targets())


async def whole_message(scene, *, narrow, touch):
    """One message that puts the whole of a scene on a page."""
    make, keys = SCENES[scene]
    # The scenes' guests come by SSH. Here they are told what a browser's guest is.
    with MonkeyPatch.context() as patch:
        seed(patch.setattr)
        patch.setattr(GuestIdentity, "door", Door.BROWSER)
        patch.setattr(GuestIdentity, "code_to_note", "")
        async with playing(on_a_page(make(), touch=touch), NARROW if narrow else WIDE) as hands:
            await hands.press(*keys.split())
            page = hands.app.sent
            return json.loads(json.dumps(page.state | {"values": page.values, "seat": None}))
