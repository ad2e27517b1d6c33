"""The lobby's rows, the menus behind them, and the way to a harder bot."""

import asyncio

import pytest

from rules.games import GAMES
from tests.rig import DUMP, GUESS, guest_app, keep, make_app, match, new_directory, new_store, person, played, playing
from tests.screens.scenes import SCENES, at_its_last_move, keyless_guest, wins_against_otto
from tui.app.game_ui import ui_of
from tui.session.lobby import Gathering


def seats(hands):
    return [(seat.name, seat.bot) for seat in hands.table.config.seats]


def rounds(hands):
    return hands.table.match.state.rules.rounds


def at_home_or_a_guest(where):
    if where == "home":
        store = new_store()
        return lambda: make_app(store=store)
    directory = new_directory()
    return lambda: guest_app(directory, "Ann")


@pytest.mark.parametrize("where", ["home", "guest"])
async def test_enter_plays_first_to_two_at_the_level_beside_it(where):
    async with playing(at_home_or_a_guest(where)()) as hands:
        assert "[normal bot]" in hands.text
        await hands.press("b")
        assert "[hard bot]" in hands.text
        await hands.press("enter")
        assert seats(hands) == [("Ann", None), ("Otto", "hard")] and rounds(hands) == 2


@pytest.mark.parametrize("where", ["home", "guest"])
async def test_a_level_and_a_single_round_are_remembered_once_chosen(where):
    make = at_home_or_a_guest(where)
    async with playing(make()) as hands:
        await hands.click_on("[normal bot]")
        await hands.press("b", "o", "left", "enter")
    async with playing(make()) as hands:
        await hands.press("enter")
        assert seats(hands)[1] == ("Otto", "easy") and rounds(hands) == 1


async def test_8_goes_to_the_long_game_and_back_to_the_usual_one():
    async with playing(make_app()) as hands:
        await hands.press("8")
        assert "first to 8" in hands.text
        await hands.press("8")
        assert "first to 2" in hands.text


async def test_friends_at_this_keyboard_play_one_round_and_a_bot_is_still_one_row_away():
    async with playing(make_app()) as hands:
        await hands.press("down", "enter", "enter")
        await hands.type("Bo")
        await hands.press("enter")
        assert seats(hands) == [("Ann", None), ("Bo", None)] and rounds(hands) == 1
        await hands.press("escape")
        await hands.click_on("Play a bot")
        assert seats(hands) == [("Ann", None), ("Otto", "normal")] and rounds(hands) == 2


@pytest.mark.parametrize(
    ("row", "gathering", "warning"),
    [("On their phones", Gathering.PARTY, "on your network"), ("On this network", Gathering.SERVER, "invitation")],
)
async def test_hosting_first_says_who_can_connect(row, gathering, warning):
    app = make_app()
    async with playing(app) as hands:
        await hands.press("right", "down", "enter")
        await hands.click_on(row)
        assert warning in hands.text
        await hands.press("n")
        assert app.session.hosting.wish is None and hands.page == "Friends"
        await hands.click_on(row)
        await hands.press("y")
    wished, game = app.session.hosting.wish
    assert (wished, game.key, app.return_code) == (gathering, "black-or-red", 0)


async def test_on_a_server_with_friends_opens_a_table_or_joins_one():
    directory = new_directory(codes=["KQ7P"])
    async with playing(guest_app(directory, "Ann")) as ann, playing(guest_app(directory, "Bo")) as bo:
        await bo.press("down", "enter", "down", "enter")
        await ann.press("down", "enter", "enter")
        await bo.type("kq7p")
        assert seats(ann) == [("Ann", None), ("Bo", None)] and "phones" not in bo.text


@pytest.mark.parametrize("where", ["home", "guest"])
async def test_a_fair_game_asks_once_for_the_childs_name(where):
    async with playing(at_home_or_a_guest(where)()) as hands:
        await hands.click_on("With a child")
        await hands.type("Mia")
        await hands.press("down", "enter")
        for _ in range(2):
            _, child = hands.table.config.seats
            assert (child.name, child.learner) == ("Mia", True) and hands.table.match.state.rules.goals == (5, 3)
            await hands.press("escape")
            await hands.click_on("With a child")
            await hands.click_on("Together")


async def test_sums_with_a_child_count_for_the_child():
    async with playing(make_app()) as hands:
        await hands.press("down", "down", "enter")
        await hands.type("Mia")
        await hands.press("enter", "h", "enter")
        store = hands.app.session.store
        assert [len(store.sums.of(person(store, name))) for name in ("Mia", "Ann")] == [1, 0]


@pytest.mark.parametrize("where", ["home", "guest"])
@pytest.mark.parametrize(
    ("row", "label"), [("Lesson", "lesson"), ("Practice", "practice"), ("Puzzles", "puzzle 1 of 5")]
)
async def test_learn_has_the_lesson_practice_and_puzzles(where, row, label):
    async with playing(at_home_or_a_guest(where)()) as hands:
        await hands.press("down", "down", "down", "enter")
        await hands.click_on(row)
        assert label in hands.rows[0]


async def test_two_wins_in_a_row_offer_the_next_level():
    make, keys = SCENES["scoreboard_next_level"]
    async with playing(make()) as hands:
        await hands.press(keys)
        assert "Press n to play the hard bot" in hands.text
        await hands.press("n")
        assert dict(seats(hands))["Otto"] == "hard" and not hands.table.match.finished
        await hands.press("escape")
        assert "[hard bot]" in hands.text


@pytest.mark.parametrize("before", ["nothing", "a loss", "a take-back", "an easier bot"])
async def test_one_fair_win_offers_nothing(before):
    first, second = wins_against_otto(2)
    store = new_store()
    if before == "a loss":
        keep(store, first)
        games = (played(match(DUMP, ["Ann", "Otto"], bots=["Otto"], seed=seed)) for seed in range(1, 99))
        first = next(game for game in games if game.state.winners == (1,))
    elif before == "a take-back":
        first.aids = {"take-backs": 1}
    elif before == "an easier bot":
        first.change_seat(1, bot="easy")
    if before != "nothing":
        keep(store, first)
    async with playing(at_its_last_move(second, store)) as hands:
        await hands.press("enter", "n")
        assert hands.page == "Result" and "in a row" not in hands.text


async def test_a_seat_code_is_shown_until_the_first_key_at_a_table_and_then_in_seats():
    async with playing(keyless_guest()) as hands:
        assert "J8Q3-6B2B" in hands.text
        await hands.press("d")
        assert "J8Q3-6B2B" not in hands.text
        await hands.press("s")
        assert "J8Q3-6B2B" in hands.text


async def test_the_rules_form_says_what_the_chosen_value_does():
    async with playing(make_app(), (40, 24)) as hands:
        await hands.press("right", "o", *["down"] * 4)
        assert "Whoever misses guesses again" in hands.text
        await hands.press("right")
        assert "A miss ends your turn" in hands.text


async def test_someone_may_leave_at_any_moment_while_a_lobby_with_a_list_opens():
    store = new_store()
    keep(store, played(match(DUMP), 3))
    for steps in range(1000):
        app = make_app(store=store)
        running = asyncio.create_task(app.run_async(headless=True))
        for _ in range(steps):
            await asyncio.sleep(0)
        is_open = any("list" in getattr(screen, "slots", ()) for screen in app.screen_stack)
        app.leave()
        await running
        assert app.return_code == 0, steps
        if is_open:
            break
    assert is_open


async def test_the_chosen_games_tile_is_marked_whichever_game_was_loaded_first(monkeypatch):
    monkeypatch.setattr("tui.app.game_ui.GAME_UIS", {GUESS: ui_of(GAMES[GUESS])})
    async with playing(make_app()) as hands:
        assert hands.app.page.values["games"].current == 0
