"""What must hold on every screen."""

import re
from itertools import combinations
from random import Random

import pytest
from rich.cells import cell_len
from rich.color import Color
from textual.geometry import Size

from rules.cards import parse_cards
from tests.rig import DUMP, GUESS, make_app, match, playing
from tests.screens.scenes import SCENES
from tui.app.abilities import abilities
from tui.tables.chair import Chair
from tui.values import Cards
from tui.widgets.canvas import Canvas
from tui.widgets.hand import Hand
from tui.widgets.line import cells, fit, styled, width, wrap
from tui.widgets.listing import Listing
from tui.widgets.look import PALETTES, Look
from tui.widgets.panel import Panel

KEYS = [
    *"abcdefghjklmnoprstuvx0123456789?",
    *["enter", "h", "escape", "space", "tab", "left", "right", "up", "down"] * 3,
]


SIZES = (
    (36, 24),
    (40, 20),
    (36, 25),
    (40, 31),
    (45, 30),
    (50, 51),
    (64, 22),
    (80, 24),
    (100, 32),
    (120, 36),
    (200, 50),
)


def clip(widget):
    return widget.screen.find_widget(widget).visible_region


def without_scrollbars(row):
    """Textual moves those in its own time."""
    return re.sub("[▁-▇]", " ", "".join(row))


def patches(frame):
    """The row, the column and the cells of each piece that a frame paints."""
    unstyled = re.sub(r"\x1b\[[\d;]*m|\n", "", frame)
    for row, column, text in re.findall(r"\x1b\[(\d+);(\d+)H([^\x1b]*)", unstyled):
        yield int(row) - 1, int(column) - 1, cells(text)


def faults(hands):
    """Whatever on this screen overlaps, or is cut off."""
    screen, found = hands.app.page, []
    shown = [each for each in screen.query("Panel, Listing, Pages") if all(a.display for a in each.ancestors_with_self)]
    laid = [each for each in shown if each.layer != "overlay" and each.region and each.visible]
    for widget in shown:
        if not screen.region.contains_region(widget.region) or (widget.region and clip(widget) != widget.region):
            found.append(f"{widget} is cut off")
        if isinstance(widget, Panel) and widget.region and widget.visible and widget.picture.clipped:
            found.append(f"{widget} draws past its edge")
        if isinstance(widget, Panel) and widget.value and widget.visible and not widget.region:
            found.append(f"{widget} has no room")
        if (
            isinstance(widget, Listing)
            and widget.region
            and widget.shape.width + 2 > widget.scrollable_content_region.width
        ):
            found.append(f"{widget} is too wide")
    return found + [f"{a} overlaps {b}" for a, b in combinations(laid, 2) if a.region.overlaps(b.region)]


async def faults_at(hands, size):
    await hands.resize(*size)
    assert [cell_len(row) for row in hands.rows] == [size[0]] * size[1]
    return [f"{size}: {fault}" for fault in faults(hands)]


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
async def test_a_scene_fits_every_window_and_is_not_harmed_by_one_that_is_too_small(scene):
    make, keys = SCENES[scene]
    async with playing(make()) as hands:
        await hands.press(*keys.split())
        page = hands.page
        for size in ((1, 1), (9, 40), (200, 2), (30, 8)):
            await hands.resize(*size)
        assert "Too small" in hands.text
        found = []
        for size in SIZES:
            found += await faults_at(hands, size)
            assert hands.page == page and "Too small" not in hands.text
        assert not found, str(found)


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
async def test_a_scene_fits_in_ascii_and_for_a_family_never_mentions_drink(scene):
    make, keys = SCENES[scene]
    app = make()
    app.session.preferences.flags.update({"symbols": "ascii", "family": "on"})
    async with playing(app) as hands:
        await hands.press(*keys.split())
        for size in (SIZES[0], *SIZES[-2:]):
            assert not await faults_at(hands, size)
            assert not re.search(r"(?i)\bsips?\b|drink|beer|alcohol", hands.text)
            assert all(each.isascii() or each.isalpha() or cell_len(each) == 0 for each in hands.text)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize("game, rules", [(DUMP, {"rounds": 3}), (GUESS, {"turns": 8})])
async def test_every_hint_of_a_game_fits_the_smallest_windows(game, rules, size):
    names, hints = ["Wilhelmina-Rosie", "Mia", "Otto"], 0
    async with playing(make_app(match(game, names, bots=names[1:], **rules)), size) as hands:
        while hands.page != "Result":
            await hands.press("h")
            hints += hands.app.screen.hint is not None
            assert not faults(hands), hands.text
            await hands.press("enter")
    assert hints > 8


@pytest.mark.slow
# The tablet's host has one key, which quits.
@pytest.mark.parametrize("scene", [scene for scene in SCENES if scene != "tablet"])
async def test_no_run_of_keys_clicks_and_waits_raises_anything_but_a_refusal(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A wrong code would wait for the clock, which moves here only between keys.
    monkeypatch.setattr("tui.core.limits.WRONG_GUESS_SECONDS", 0)
    (make, keys), random = SCENES[scene], Random(scene)
    app, size = make(), random.choice([(80, 24), (36, 24), (150, 45)])
    painted = [["?"] * size[0] for _ in range(size[1])]

    def paint(screen, update):
        for y, x, row in patches(update.render_segments(app.console) if update else ""):
            painted[y][x : x + len(row)] = row
        app.post_display_hook()

    monkeypatch.setattr(app, "_display", paint)
    async with playing(app, size) as hands:
        await hands.press(*keys.split())
        for _ in range(60):
            if random.random() < 0.15:
                await hands.click(random.randrange(hands.app.size.width), random.randrange(hands.app.size.height - 2))
            await hands.press(random.choice(KEYS))
            if app.session.hosting and app.session.hosting.wish:
                # It has closed, for a party or a server to take its place.
                return
            await hands.wait(random.choice([0, 0, 0, 40]))
            # Repainting only the rows that changed leaves the terminal as a whole repaint would.
            assert list(map(without_scrollbars, painted)) == [without_scrollbars(cells(row)) for row in hands.rows]
        assert hands.app.is_running and hands.app.return_code is None


async def test_a_value_error_is_a_bug_and_not_a_refusal(monkeypatch):
    monkeypatch.setattr(Chair, "hint", lambda self, step: int("bug"))
    with pytest.raises(ValueError, match="bug"):
        async with playing(SCENES["black_or_red"][0]()) as hands:
            await hands.press("h")


def test_wide_and_combining_text_is_cut_and_wrapped_by_cells():
    assert fit(styled("山田太郎"), 6) == (("山田", "text"), ("…", "text"))
    assert width(styled("q̣̃x")) == 2
    assert [width(row) for row in wrap(styled("山田太郎 ab"), 5)] == [4, 4, 2]


def luminance(colour):
    channels = [part / 255 for part in colour.get_truecolor()]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", sorted({theme for theme, _ in PALETTES}))
def test_every_ink_has_a_contrast_of_4_5_to_1(theme):
    for name, style in Look(theme).styles.items():
        dark, light = sorted((luminance(style.color), luminance(style.bgcolor)))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, name
        # The first 16 are the user's to redefine.
        assert min(style.color.number, style.bgcolor.number) >= 16


@pytest.mark.parametrize("colours", [256, 16, 0])
def test_a_red_cards_name_differs_from_a_black_ones_by_more_than_hue(colours):
    styles = Look(colours=colours).styles
    assert styles["red-name"].underline and not styles["black-name"].underline


@pytest.mark.parametrize("colours", ["256", "16", "none"])
async def test_a_question_leaves_the_screen_below_it_on_show(colours):
    async with playing(make_app(colours=colours)) as hands:
        await hands.press("s", "a")
        assert "Name:" in hands.text
        assert "2 of 8 seats" in hands.text


# The first eight colours of some common terminals.
TERMINAL_PALETTES = {
    "Solarized": "073642 dc322f 859900 b58900 268bd2 d33682 2aa198 eee8d5",
    "xterm": "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5",
    "Linux console": "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa",
    "Tango": "2e3436 cc0000 4e9a06 c4a000 3465a4 75507b 06989a d3d7cf",
}


@pytest.mark.parametrize("palette", TERMINAL_PALETTES)
@pytest.mark.parametrize("theme", sorted({theme for theme, _ in PALETTES}))
def test_sixteen_colours_can_be_read_on_common_palettes(theme, palette):
    colours = [Color.parse(f"#{code}") for code in TERMINAL_PALETTES[palette].split()]
    for name, style in Look(theme, 16).styles.items():
        dark, light = sorted(luminance(colours[each.number]) for each in (style.color, style.bgcolor))
        assert (light + 0.05) / (dark + 0.05) >= 3 and not style.bold, name


def test_the_linux_console_gets_no_underline():
    assert not any(style.underline for style in make_app(abilities=abilities({"TERM": "linux"})).look.styles.values())


@pytest.mark.parametrize("size", [Size(36, 8), Size(44, 10), Size(60, 12)])
def test_overlapping_hides_none_of_the_pips_that_a_child_counts(size):
    Hand.draw(canvas := Canvas(size, Look()), Cards("hand", parse_cards("10S 9S 8S 7S 6S 5S"), countable=True))
    inside = [text for line in canvas.lines() if "━" not in (text := "".join(part for part, _ in line))]
    assert "".join(inside).count("♠") == 45
