"""What must hold on every screen for someone who has only a finger. No browser is needed."""

import json
import re
from random import Random

import pytest

from rules import advise
from rules.cards import DECK as ALL_CARDS
from rules.games import GAMES
from tests.render.page.pages import NARROW, as_a_browsers, give, on_a_page, tap, tappable
from tests.rig import (
    DECK,
    DUMP,
    GUESS,
    NAMES,
    guest_app,
    guests_config,
    keep,
    make_app,
    match,
    new_directory,
    new_store,
    played,
    playing,
)
from tests.screens.scenes import SCENES, guessing
from tui.app.commands import Place
from tui.app.game_ui import every_ui
from tui.render.page.messages import Tap
from tui.widgets.glyphs import line_of
from tui.widgets.line import unstyled
from tui.widgets.look import Look
from tui.words.wording import Reader

KEY_WORDS = re.compile(r"(?i)\b(press|enter|esc|ctrl|keyboard|space)\b|←|→")
GUESTS_SCENES = [name for name in SCENES if not name.startswith(("party", "tablet", "guest_gate"))]


def words_about_keys(page):
    # Whoever plays at one keyboard never has a page.
    return KEY_WORDS.findall(re.sub("this keyboard|Pass the keyboard|Press u to bring", "", page.words))


@pytest.mark.parametrize("scene", GUESTS_SCENES)
async def test_every_key_can_be_tapped_and_no_words_are_about_keys(scene):
    make, keys = SCENES[scene]
    async with playing(as_a_browsers(on_a_page(make())), NARROW) as hands:
        await hands.press(*keys.split())
        page = hands.app.sent
        assert not words_about_keys(page)
        assert not hands.app.page.query("*")
        if page.state["question"]:
            return
        for _, binding, enabled, command in hands.app.top.keys.values():
            # The reactions make way for the player's own buttons.
            is_put_away = command.place == Place.REACTIONS and not hands.app.top.shows_reactions
            if enabled and binding.description and command.place != Place.NONE and not is_put_away:
                assert binding.action in tappable(hands.app) or f'"{binding.description}"' in page.text, binding


@pytest.mark.parametrize("ui", every_ui(), ids=GAMES)
def test_lessons_speak_of_taps(ui):
    for chapter in ui.lesson("Otto"):
        for words in (chapter.closing, *(words for _, words in chapter.steps)):
            assert not KEY_WORDS.search(unstyled(line_of(words, Look(reader=Reader(touch=True)))))
            assert not re.search(r"(?i)\btap\b", str(words))


async def test_a_tap_counts_only_for_the_position_that_the_page_showed():
    async with playing(on_a_page(guessing("")), NARROW) as hands:
        page = hands.app.sent
        black = Tap(page.buttons["Black"], page.state["view"])
        await give(hands, black)
        await give(hands, black)
        assert hands.moves == ["black"] and "moved on" in page.words


async def test_only_what_is_on_the_screen_can_be_tapped():
    async with playing(on_a_page(guessing("")), NARROW) as hands:
        for action in ("app.quit", "play('pass')", "screenshot", "", "play('red') "):
            await give(hands, Tap(action, hands.app.sent.state["view"]))
        assert hands.moves == [] and hands.app.return_code is None


async def test_buttons_keep_their_places_and_cards_have_names():
    async with playing(on_a_page(make_app(match(bots=["Bo"], deck=DECK))), NARROW) as hands:
        page = hands.app.sent
        await tap(hands, "Draw")
        for name in ("9 of spades", "4 of hearts", "5 of diamonds"):
            assert [button["name"] for button in page.state["buttons"]["large"]][1] == "Keep"
            names = [card["name"] for card in page.values["hand"]["cards"]]
            await tap(hands, f"pick({names.index(name)})")
        assert "9S = 4H + 5D" in page.words
        await tap(hands, "Dump")
        assert hands.moves[:2] == ["draw", "dump 9S 4H 5D"]


async def test_show_more_reaches_the_end_of_a_long_list_and_a_second_tap_opens_a_row():
    store = new_store()
    for seed in range(100):
        keep(store, played(match(seed=seed)))
    async with playing(on_a_page(make_app(store=store)), NARROW) as hands:
        await tap(hands, "Scores")
        seen = set()
        for _ in range(10):
            rows = [action for action in tappable(hands.app) if re.fullmatch(r"(?!reach_)\w*row\(\d+\)", action)]
            seen.update(rows)
            reaches = [
                int(found[1]) for action in tappable(hands.app) if (found := re.match(r"reach_row\((\d+)", action))
            ]
            if reaches and len(seen) < 100:
                await tap(hands, f"reach_row({max(reaches)})")
        assert len(seen) == 100
        await tap(hands, rows[0])
        await tap(hands, rows[0])
        assert "move 0 of" in hands.app.sent.words


@pytest.mark.parametrize("game", [DUMP, GUESS])
@pytest.mark.parametrize("name", ["Ann", "Watcher"])
async def test_through_a_whole_round_no_message_holds_a_card_that_its_reader_has_not_seen(game, name):
    directory = new_directory(codes=["KQ7P"])
    table = directory.open_shared(guests_config(directory, game, NAMES[:3]))
    table.begin("a secret seed")
    seat = 0 if name == "Ann" else None
    async with playing(on_a_page(guest_app(directory, name, table="KQ7P")), NARROW) as hands:
        seen, named = set(), set()
        while True:
            # A view is all that the rules let that seat know.
            seen |= {card for card in ALL_CARDS if repr(card) in repr(table.match.state.view(seat))}
            heard = "".join(hands.app.heard)
            named = {card for card in ALL_CARDS if json.dumps(str(card)) in heard}
            assert named <= seen and "secret" not in heard
            if len(table.match.moves) == 30 or table.match.finished:
                break
            table.play(advise(table.match.state.view(table.match.state.to_act), "normal", Random(1)).move)
            await hands.wait()
        assert 0 < len(named) < 45


async def test_everyone_at_a_table_has_a_colour_of_their_own():
    async with playing(on_a_page(make_app(match(GUESS, NAMES))), NARROW) as hands:
        players = hands.app.sent.values["players"]["players"]
        assert len({player.get("colour", 0) for player in players}) == 12
