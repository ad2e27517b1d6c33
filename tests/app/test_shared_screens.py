"""What a developer can rely on: a new game, screen or key needs no change to shared code."""

import asyncio
import re
from pathlib import Path

import pytest

import rules
from rules.messages import msg
from tests import third_game
from tests.real import ROOT
from tests.rig import DECK, GUESS, chair_at, guest_app, keep, make_app, match, new_directory, new_store, played, playing
from tests.screens.scenes import at_table, guessing
from tui.app.commands import Command, bindings
from tui.app.screen import CardScreen
from tui.widgets.bars import KeyBar


@pytest.mark.parametrize("served", [False, True])
async def test_a_third_game_registers_and_plays_from_lobby_to_scoreboard(monkeypatch, served):
    third_game.register(monkeypatch.setitem)
    store = new_store()
    async with playing(guest_app(new_directory(store), "Ann") if served else make_app(store=store)) as hands:
        await hands.press("left")
        assert "play High Card against Otto" in hands.text
        await hands.press("enter", "?")
        assert re.search(r"(?s)The highest card wins.*t +turn your card", hands.text)
        await hands.press("escape", "t")
        assert re.search(r"(?s)Ann turned .*Otto turned ", hands.text)
        await hands.press("enter")
        assert re.search(r"wins \d+-\d+|share the win", hands.text)
        await hands.press("r", "right")
        assert "move 1 of 2" in hands.text
        await hands.press("escape", "tab", "tab")
        assert re.search(r"(?s)High Card.*Ann +1", hands.text)
    assert rules.read_record(rules.write_record(store.games.load(1).record())).final().to_act is None


def test_shared_code_names_no_game_and_never_asks_which_kind_of_table_it_has():
    # A migration reads what the games stored at the time, and `--help` has examples.
    own = re.compile(
        r"store/format_|cli/arguments|dump_the_black|black_or_red|games\.py|screen_table|tui/(sums|daily|puzzles)/|rules/__init__"
    )
    for path in (*ROOT.glob("rules/**/*.py"), *ROOT.glob("tui/**/*.py")):
        text = path.read_text("utf-8")
        assert not re.search(r"isinstance\([^)]*Table\b", text), path
        if not own.search(path.as_posix()):
            assert not re.search(r"(?i)dump.the.black|black.or.red|\bsips?\b", text), path
        if Path("tui/screens") in path.relative_to(ROOT).parents:
            assert not re.search(r"\.served\b|\._store\b|chair\.table\b", text), path


async def test_a_new_screen_gets_its_keys_the_key_bar_and_help():
    class Counter(CardScreen):
        BINDINGS = bindings(Command("u", "count", msg("Count"), help=msg("count up")))
        count = 0

        def compose(self):
            yield KeyBar()

        def present(self):
            return {}

        def check_action(self, action, parameters):
            return self.count < 2

        def action_count(self):
            self.count += 1

    async with playing(make_app()) as hands:
        await hands.app.push_screen(screen := Counter())
        await hands.press("U", "?")
        assert re.search("u +count up", hands.text)
        await hands.press("escape")
        await hands.click_on("u Count")
        await hands.press("u")
        assert screen.count == 2 and "Count" not in hands.text


async def test_text_is_edited_with_a_cursor():
    async with playing(make_app()) as hands:
        await hands.press("s", "a", *"Ma", "left", "i", "home", *"q?", "space", "ctrl+w", "end", "space", "J", "enter")
        assert re.search("Mia J +‹ +person", hands.text)


async def test_keys_typed_ahead_keep_their_order_across_screens_and_questions():
    async with playing(make_app()) as hands:
        hands.send("s", "a", *"Mix", "backspace", "a", "enter", "m", "m", "enter", "right", "enter")
        await hands.settle()
        assert hands.table.match.setup[:2] == (GUESS, ("Mia", "Ann", "Otto"))


async def test_a_question_shuts_out_the_screens_keys():
    async with playing(at_table("Bo", "KQ7P")) as hands:
        await hands.press("c", "b", "down", "tab", "x", "escape")
        assert hands.page == "Seats" and len(hands.table.config.seats) == 2


async def test_rows_and_tiles_are_clicked():
    async with playing(make_app()) as hands:
        await hands.click_on("Black or Red")
        await hands.press("o")
        for _ in range(2):
            await hands.click_on("Dealer")
        assert re.search("Dealer +‹ +stays", hands.text)


async def test_a_long_list_is_walked_to_its_end_and_back():
    store = new_store()
    for seed in range(200):
        keep(store, played(match(GUESS, turns=1, seed=seed)))
    async with playing(make_app(store=store)) as hands:
        await hands.press("c", *["end"] * 6)
        screen = hands.app.screen
        assert screen.cursor == 199
        for _ in range(15):
            before = screen.cursor
            await hands.press("pageup", "up")
            assert screen.cursor == before - 11
            assert re.search(rf"\b{200 - screen.cursor} +today", hands.text)


async def test_the_review_of_black_or_red_lists_only_the_calls_that_mattered():
    game = played(match(GUESS, turns="endless"), 400, "easy")
    game.play(rules.Move("stop"))
    async with playing(make_app(game)) as hands:
        await hands.press("enter", "v")
        assert "luck" in hands.text and hands.text.count("risked") == hands.app.screen.row_count == 5


@pytest.mark.parametrize(("pace", "moves"), [("normal", True), ("instant", False)])
async def test_motion_shows_and_is_off_at_instant_pace(pace, moves):
    async with playing(guessing(pace=pace)) as hands:
        await hands.press("r")
        first = hands.text
        for _ in range(12):
            await hands.wait(0.1)
        assert (hands.text != first) == moves


@pytest.mark.parametrize("keys", ["", "s", "c a"])
async def test_an_idle_app_is_never_woken(keys):
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("enter", *keys.split())
        async with asyncio.timeout(40):
            # Textual's timers run out their last period before they rest. Then only this time-out is left.
            while len(timers := [each for each in asyncio.get_running_loop()._scheduled if not each.cancelled()]) > 1:
                await asyncio.sleep(min(timers).when() - asyncio.get_running_loop().time())
        assert len(timers) == 1


async def test_a_new_theme_reaches_every_widget():
    async with playing(make_app(match(deck=DECK))) as hands:
        await hands.press("escape", "t", "right", "enter")
        strips = hands.app.screen._compositor.render_strips()
        backgrounds = {segment.style.bgcolor.number for strip in strips for segment in strip}
        assert 254 in backgrounds and 22 not in backgrounds


async def test_a_screen_that_is_covered_causes_no_painting(monkeypatch):
    async with playing(make_app()) as hands:
        await hands.press("?")
        painted = []
        monkeypatch.setattr(hands.app, "_display", lambda screen, update: painted.append(update))
        for below in hands.app.screen_stack[:-1]:
            below.refresh()
            await hands._processed(below.call_after_refresh)
        await hands.settle()
        assert not any(painted)


async def test_the_table_goes_on_under_a_question_and_the_question_outlasts_its_screen():
    async with playing(at_table("Cy", "KQ7P")) as hands:
        await hands.press("c", "h")
        assert hands.app.screen.is_modal and hands.page == "Seats"
        host = chair_at(hands.table, "Bo")
        host.add_bot()
        await hands.settle()
        assert "normal bot" in hands.text
        host.start()
        await hands.wait(6)
        await hands.type("i")
        assert hands.page == "GuessTable" and "Cy› hi" in hands.text
