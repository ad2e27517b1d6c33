"""What must hold on every screen for someone who has only a finger."""

import json
import re
from random import Random

import pytest
from textual.geometry import Size

from tests.rig import DECK, make_app, match, new_store, played, playing
from tests.screens.scenes import SCENES, big_hand, guessing, with_history
from tests.screens.test_every_screen import faults
from tui.presenters.game_ui import GAME_UIS
from tui.screens.bindings import CURSOR
from tui.serve.guest_identity import GuestIdentity
from tui.serve.web.app import FromPage, PageApp
from tui.serve.web.messages import Answer, Swipe, Tap
from tui.serve.web.painting import patches
from tui.session.identity import Door
from tui.terminal.abilities import Abilities
from tui.widgets.glyphs import line_of
from tui.widgets.line import unstyled
from tui.widgets.look import Look
from tui.widgets.sizes import FINGER
from tui.words.wording import Reader

# What the page makes of 360×560, 360×640, 390×844 and 640×360.
PHONES = ((36, 25), (36, 28), (39, 38), (46, 20))
KEY_WORDS = re.compile(r"(?i)\b(press|enter|esc|ctrl|keyboard|space)\b|←|→|\[.*\|.*]")
GUESTS_SCENES = [name for name in SCENES if not name.startswith("party")]


def on_a_page(app):
    """With `sent`, which holds all that it has been told."""
    page = {}
    touched = PageApp(
        lambda text: page.update(json.loads(text)), app.session, Abilities(touch=True), None, app.navigator._opening
    )
    touched.sent = page
    return touched


def targets(hands):
    return [each for each in (*hands.app.sent["buttons"], *hands.app.sent["parts"]) if each and each[0]]


async def give(hands, given):
    hands.app.post_message(FromPage(given))
    await hands.settle()
    await hands.wait()


async def tap(hands, name):
    does, name, _ = next(each for each in targets(hands) if re.search(name, each[1]))
    await give(hands, Tap(does, name, hands.app.sent["step"]))


@pytest.mark.slow
@pytest.mark.parametrize("scene", GUESTS_SCENES)
async def test_all_fits_can_be_hit_and_speaks_of_no_key(scene, monkeypatch):
    make, keys = SCENES[scene]
    # The scenes' guests come by SSH. Here they are told what a browser's guest is.
    monkeypatch.setattr(GuestIdentity, "door", Door.BROWSER)
    async with playing(on_a_page(make()), PHONES[0]) as hands:
        await hands.press(*keys.split())
        for size in PHONES:
            await hands.resize(*size)
            assert not faults(hands), size
            assert not KEY_WORDS.search(hands.text), hands.text
            for does, name, (_, _, columns, rows) in hands.app.sent["parts"]:
                # Forty cards cannot each have a finger's room on a phone.
                small = columns < FINGER.width or (rows < FINGER.height and scene != "dump_forty_cards")
                assert name and not (does and small), (size, name)
        names = [each[1] for each in hands.app.sent["buttons"] if each]
        assert len(names) == len(set(names)), names
        keys = [each.binding for each in hands.app.screen.active_bindings.values() if each.enabled]
        named = {key.description for key in keys if key.id != CURSOR} - {""}
        assert named == {each[1] for each in hands.app.sent["buttons"] if each and each[0]}


@pytest.mark.slow
@pytest.mark.parametrize("scene", GUESTS_SCENES[::3])
async def test_no_run_of_taps_raises_anything_or_leads_to_words_about_keys(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tui.serve.limits.WRONG_GUESS_SECONDS", 0)
    random = Random(scene)
    async with playing(on_a_page(SCENES[scene][0]()), random.choice(PHONES)) as hands:
        for _ in range(60):
            if question := hands.app.sent["question"]:
                await give(hands, Answer(question["asks"], random.choice(["Zoë", "", "[/b]"])))
            await give(hands, Swipe(18, random.randrange(20), random.randint(-9, 9)))
            if choices := [each for each in targets(hands) if each[1] not in ("Quit", "Export")]:
                await give(hands, Tap(*random.choice(choices)[:2], hands.app.sent["step"]))
            # Whoever plays at one keyboard never has a page.
            assert not KEY_WORDS.search(hands.text.replace("this keyboard", "").replace("Press u to bring", ""))
        assert hands.app.return_code is None


@pytest.mark.parametrize("ui", GAME_UIS.values(), ids=GAME_UIS)
def test_lessons_speak_of_taps(ui):
    for chapter in ui.lesson("Otto"):
        for words in (chapter.closing, *(words for _, words in chapter.steps)):
            assert not KEY_WORDS.search(unstyled(line_of(words, Look(reader=Reader(touch=True)))))
            assert not re.search(r"(?i)\btap\b", str(words))


async def test_a_tap_counts_only_for_the_position_that_the_page_showed():
    async with playing(on_a_page(guessing("")), PHONES[1]) as hands:
        step = hands.app.sent["step"]
        for _ in range(2):
            await give(hands, Tap("play('black')", "Black", step))
        assert hands.moves == ["black"] and "moved on" in hands.text


async def test_only_what_is_on_the_screen_can_be_tapped():
    async with playing(on_a_page(guessing("")), PHONES[1]) as hands:
        for does, name in (("app.quit", "Black"), ("play('red')", "Black"), ("screenshot", ""), ("", "Pass")):
            await give(hands, Tap(does, name, hands.app.sent["step"]))
        assert hands.moves == [] and hands.app.return_code is None


async def test_buttons_keep_their_places_and_cards_have_names():
    async with playing(on_a_page(make_app(match(bots=["Bo"], deck=DECK))), PHONES[1]) as hands:
        page = hands.app.sent
        for name in ("draw pile", "9 of spades", "4 of hearts", "5 of diamonds"):
            await tap(hands, name)
            assert [each[1] for each in page["buttons"][:4]] == ["Draw", "Take", "Keep", "Hint"]
        assert {"9 of spades, picked", "2 of hearts, new", "queen of diamonds"} < {each[1] for each in page["parts"]}
        assert "9 of spades = 4 of hearts + 5 of diamonds" in page["prompt"] and page["news"] == "Ann drew a card"
        await tap(hands, "^Dump$")
        assert hands.moves[:2] == ["draw", "dump 9S 4H 5D"]


@pytest.mark.parametrize("cards", [7, 10, 14, 18])
async def test_every_card_of_a_large_hand_has_room_for_a_finger(cards):
    async with playing(on_a_page(make_app(big_hand(cards))), PHONES[1]) as hands:
        sizes = [Size(*region[2:]) for does, _, region in hands.app.sent["parts"] if does.startswith("pick")]
        assert len(sizes) == cards and all(
            size.width >= FINGER.width and size.height >= FINGER.height for size in sizes
        )


async def test_swipes_reach_the_end_of_a_long_list():
    store = new_store()
    for seed in range(100):
        store.games.save(played(match(seed=seed)))
    async with playing(on_a_page(make_app(store=store)), PHONES[1]) as hands:
        await tap(hands, "Scores")
        seen = set()
        for _ in range(40):
            seen |= {int(found[1]) for each in targets(hands) if (found := re.match(r"id (\d+)", each[1]))}
            await give(hands, Swipe(18, 10, 10))
        assert seen == set(range(1, 101))


async def test_a_row_is_chosen_by_one_tap_and_opened_by_another():
    async with playing(on_a_page(make_app(store=with_history())), PHONES[1]) as hands:
        await tap(hands, "Scores")
        await tap(hands, "id 12")
        assert hands.page == "History"
        await tap(hands, "id 12")
        assert "move 0 of" in hands.text


def test_the_reset_that_ends_a_row_is_not_sent_as_text():
    ((row, column, runs),) = patches("\x1b[2;3H\x1b[1mAnn\x1b[0m")
    assert (row, column, [text for text, _ in runs]) == (1, 2, ["Ann"])
