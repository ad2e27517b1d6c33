"""Every scene on the real page, in Chromium."""

import io
import sys
from pathlib import Path

import numpy
import pytest
import zxingcpp
from PIL import Image

from tests.real import missing
from tests.render.page.gallery import Gallery
from tests.render.page.pages import PAGE_SCENES, TELEVISION_SCENES
from tests.rig import NAMES

pytestmark = pytest.mark.slow

# These hold more cards than a small phone has room for.
MAY_SCROLL = ("dump_forty_cards", "replay_eight_players", "learner_twenty_cards", "open_hands_of_ten")
THEMES = [("felt", (360, 640)), ("light", (1280, 720)), ("contrast", (640, 360))]
AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"
LETTERS = """() => {
  const texts = [...document.querySelectorAll("header *, .zones *")]
    .filter((each) => each.checkVisibility() && !each.closest("svg, .unseen"))
    .filter((each) => [...each.childNodes].some((child) => child.data?.trim()));
  return {
    smallest: Math.min(...texts.map((each) => parseFloat(getComputedStyle(each).fontSize))),
    lowest: Math.max(...texts.map((each) => each.getBoundingClientRect().bottom)),
  };
}"""
RUN_AXE = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
  return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)} ${each.nodes[0].failureSummary}`);
}"""


@pytest.mark.parametrize(
    ("size", "language"),
    [((320, 568), "en"), ((320, 568), "de"), ((390, 750), "fr"), ((640, 360), "en"), ((1280, 720), "es")],
    ids=str,
)
def test_nothing_is_cut_off_overlaps_or_is_too_small(room, size, language):
    gallery = Gallery(room, room.server().url, size, language=language, reduced_motion="reduce")
    found = {}
    for scene in PAGE_SCENES:
        gallery.show(scene)
        found[scene] = [fault for fault in gallery.faults() if not (scene in MAY_SCROLL and "scrolling" in fault)]
    assert not {scene: faults for scene, faults in found.items() if faults}


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
def test_a_television_shows_all_at_once_in_large_letters_with_the_code_and_no_button(room, size):
    gallery = Gallery(room, room.server().url + "/t/KQ7P/screen", size, reduced_motion="reduce")
    for scene in TELEVISION_SCENES:
        gallery.show(scene)
        assert not gallery.faults(), scene
        letters = gallery.page.evaluate(LETTERS)
        assert letters["smallest"] >= size[1] * 0.03 and letters["lowest"] <= size[1], scene
        assert not gallery.page.locator("button:enabled:visible").count(), scene
        picture = numpy.array(Image.open(io.BytesIO(gallery.page.screenshot())).convert("L"))
        assert [code.text for code in zxingcpp.read_barcodes(picture)] == ["http://192.168.1.23:8080/t/KQ7P"], scene


def test_open_hands_of_ten_leave_ones_own_hand_whole_on_a_small_phone(room):
    gallery = Gallery(room, room.server().url, (320, 568), reduced_motion="reduce")
    gallery.show("open_hands_of_ten")
    card = gallery.page.locator(".held .card").last.bounding_box()
    assert card["y"] + card["height"] <= gallery.page.locator("#actions").bounding_box()["y"]


def test_a_small_phone_shows_all_twelve_names_in_the_waiting_room(room):
    gallery = Gallery(room, room.server().url, (320, 568))
    gallery.show("guest_twelve")
    floor = gallery.page.locator(".zone-prompt").bounding_box()["y"]
    boxes = [gallery.page.locator(".roster").get_by_text(name, exact=True).bounding_box() for name in NAMES]
    assert max(box["y"] + box["height"] for box in boxes) < floor


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".zone-prompt { white-space: nowrap; font-size: 40px }", "is cut off"),
        (".zone-prompt { transform: translateY(60px) }", "overlaps"),
        (".small .button { min-height: 0 }", " by "),
        (".log { font-size: 9px }", "too small to read"),
        (".fit { min-height: 600px }", "scrolling"),
    ],
)
def test_the_check_finds_each_kind_of_fault(room, style, fault):
    gallery = Gallery(room, room.server().url, (360, 640), reduced_motion="reduce")
    gallery.show("dump_the_black")
    gallery.page.evaluate("(rule) => [...document.styleSheets].at(-1).insertRule(rule)", style)
    assert fault in " ".join(gallery.faults())


@pytest.mark.parametrize(("theme", "size"), THEMES, ids=str)
def test_axe_finds_no_violation_of_wcag_2_2_aa(room, theme, size):
    if not AXE.exists():
        missing("axe-core")
    gallery = Gallery(room, room.server().url, size, reduced_motion="reduce")
    gallery.page.evaluate(AXE.read_text("utf-8"))
    # axe cannot judge text on a gradient. Its middle has the least contrast, so that is painted all over.
    gallery.page.evaluate("document.body.style.background = 'var(--glow)'")
    found = {"connecting": gallery.page.evaluate(RUN_AXE)}
    for scene in PAGE_SCENES:
        gallery.show(scene, theme=theme)
        found[scene] = gallery.page.evaluate(RUN_AXE)
    gallery.show("dump_the_black", theme=theme)
    gallery.phone.tap("More")
    found["menu"] = gallery.page.evaluate(RUN_AXE)
    assert not {scene: faults for scene, faults in found.items() if faults}
