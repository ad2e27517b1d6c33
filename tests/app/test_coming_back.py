"""A reload, a cut or a restart takes nobody's place or progress. The simulation tries far more such cases."""

from tests.render.page.pages import paged
from tests.rig import (
    at_keyboard,
    guest_session,
    hang_up,
    make_app,
    new_directory,
    new_store,
    playing,
)
from tests.screens.scenes import DAY, finish_todays_deal, night_over, with_children
from tui.daily.table import todays_chair
from tui.daily.tries import tries_of
from tui.session.door import PAGE_DOOR


def page_of(directory):
    return paged(None, guest_session(directory, "Ann", door=PAGE_DOOR), None)


async def visit(directory, *keys):
    """Ann comes, presses these keys, and is cut off. Returns her screen, how far she was on it, and any moves."""
    async with playing(page_of(directory)) as hands:
        for key in keys:
            await hands.press(key)
            await hands.wait(30)
        left_at = hands.page, hands.app.top.reached, hands.app.navigator.chair and hands.moves
    hang_up(hands.app.session)
    return left_at


async def test_todays_deal_keeps_every_move_across_a_reload_and_a_visit_to_the_lobby():
    directory = new_directory()
    await visit(directory, "d", "d", "k")
    _, _, moves = await visit(directory, "d", "k", "d", "k")
    assert (await visit(directory, "escape", "d"))[2] == moves and len(moves) > 6


async def test_sums_that_were_opened_from_with_a_child_are_there_after_a_reload_and_a_restart():
    directory = new_directory()
    assert (await visit(directory, "down", "down", "enter", *"Mia", "enter"))[0] == "Child"
    assert (await visit(directory, "a"))[0] == "Sums"
    assert (await visit(directory))[0] == "Sums"
    assert (await visit(new_directory(directory.store)))[0] == "Sums"


async def test_a_reload_keeps_the_position_in_a_replay_and_the_game_under_standings():
    directory = new_directory()
    finish_todays_deal(session := guest_session(directory, "Ann"))
    hang_up(session)
    before = await visit(directory, "c", "r", "down", "right")
    assert before[:2] == ("DumpTable", (11,)) and await visit(directory) == before
    before = await visit(directory, "escape", "tab", "right")
    assert before[0] == "Standings" and await visit(directory) == before


async def test_a_reload_keeps_the_tab_of_scores_that_was_reached_from_puzzles():
    directory = new_directory()
    before = await visit(directory, "z", *["h", "enter", "enter"] * 5, "shift+tab")
    assert before[0] == "Standings" and await visit(directory) == before


async def test_siblings_who_take_turns_keep_their_stars():
    async with playing(with_children()) as hands:
        await hands.press("a", "h", "enter", "h", "enter")
        first = hands.app.top.run.pupil
        await hands.press("n", "home", "enter", "h", "enter")
        assert hands.app.top.run.pupil is not first and hands.app.top.run.stars == 1
        await hands.press("n", "end", "up", "enter")
        assert (hands.app.top.run.pupil, hands.app.top.run.stars) == (first, 2)


async def test_a_deal_that_is_left_before_midnight_is_there_after_it():
    store = new_store()
    async with playing(make_app(store=store)) as hands:
        await hands.press("d", "d", "k")
        moves, day = hands.moves, store.today
    store.clock.moment += DAY
    session = at_keyboard(store)
    assert [str(move) for move in todays_chair(session).table.match.moves] == moves
    finish_todays_deal(session)
    assert tries_of(store, session.player)[day].scores and todays_chair(session).table.match.daily.run == 2


async def test_a_lobby_that_is_open_past_midnight_offers_the_new_deal():
    store = new_store()
    finish_todays_deal(at_keyboard(store))
    async with playing(make_app(store=store)) as hands:
        assert "done" in hands.text
        await hands.wait(DAY)
        assert "done" not in hands.text


async def test_a_page_keeps_the_nights_recap_while_another_screen_is_open():
    directory = night_over().session.venue.directory
    app = paged(None, guest_session(directory, "Cy"), lambda session: session.lobby.join("KQ7P"))
    async with playing(app) as hands:
        assert app.sent.state["keepsake"]
        await hands.press("?")
        assert app.sent.state["keeps"] and not app.sent.state["keepsake"]
