"""Every scene on the real page, in Chromium."""

import sys
from pathlib import Path

import pytest

from tests.screens.scenes import SCENES
from tests.web.conftest import missing
from tests.web.gallery import Gallery

pytestmark = pytest.mark.slow

# These hold more cards than a small phone has room for.
MAY_SCROLL = ("dump_forty_cards", "replay_eight_players")
THEMES = [("felt", (360, 640)), ("light", (1280, 720)), ("contrast", (640, 360))]
AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
  return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)} ${each.nodes[0].failureSummary}`);
}"""


@pytest.mark.parametrize("size", [(320, 568), (390, 750), (640, 360), (1280, 720)], ids=str)
def test_nothing_is_cut_off_overlaps_or_is_too_small(room, size):
    gallery = Gallery(room, room.server().url, size, reduced_motion="reduce")
    found = {}
    for scene in SCENES:
        gallery.show(scene)
        found[scene] = [fault for fault in gallery.faults() if not (scene in MAY_SCROLL and "scrolling" in fault)]
    assert not {scene: faults for scene, faults in found.items() if faults}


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
    gallery.page.evaluate(AXE.read_text())
    # axe cannot judge text on a gradient. Its middle has the least contrast, so that is painted all over.
    gallery.page.evaluate("document.body.style.background = 'var(--glow)'")
    found = {"connecting": gallery.page.evaluate(RUN_AXE)}
    for scene in SCENES:
        gallery.show(scene, theme=theme)
        found[scene] = gallery.page.evaluate(RUN_AXE)
    gallery.show("dump_the_black", theme=theme)
    gallery.phone.tap("More")
    found["menu"] = gallery.page.evaluate(RUN_AXE)
    assert not {scene: faults for scene, faults in found.items() if faults}
