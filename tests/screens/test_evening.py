"""The evening and its people, by keys."""

import re

from rules import Move
from tests.rig import (
    DUMP,
    GUESS,
    app_of,
    chair_at,
    guest_session,
    keep,
    make_app,
    match,
    new_directory,
    new_store,
    played,
    playing,
)
from tests.screens.scenes import at_table, busy_table
from tests.tables.test_evening import gathered, play_until
from tui.session.door import OWNERS_DOOR


async def test_a_party_at_one_keyboard_gains_and_loses_people_and_keeps_its_tally():
    store = new_store()
    async with playing(make_app(match(GUESS, turns=1), store=store)) as hands:
        await hands.press("r", "u", "s", "a")
        await hands.type("Cy")
        await hands.press("home", "down", "x", "enter")
        assert hands.moves == ["join Cy", "leave Bo"]
        await hands.follow_hints()
        await hands.press("g", "enter")
        assert hands.table.match.setup[:2] == (DUMP, ("Cy", "Ann"))
        await hands.press("s", "e", "y")
        assert "called off" in hands.text and "Ann · Cy" in hands.text
    async with playing(make_app(store=store)) as hands:
        await hands.press("c", "shift+tab")
        assert re.search(r"Cy +\d +1 +\d+ sip", hands.text) and re.search(
            r"Bo +0 +0", hands.text
        )  # Bo left before his turn.
        await hands.press("n", "y")
        assert "Nothing yet tonight" in hands.text


async def test_enter_never_opens_a_stale_game_when_a_new_one_was_just_set_up():
    store = new_store()
    keep(store, played(match(), 3))
    async with playing(make_app(store=store)) as hands:
        assert "enter Carry on" in hands.text
        await hands.press("s", "b", "enter")
        assert "enter Play" in hands.text
    async with playing(make_app(store=store)) as hands:
        await hands.press("enter")
        assert hands.table.match.id == 2
        await hands.press("escape")
        assert "enter Carry on" in hands.text


async def test_each_name_at_one_keyboard_has_its_own_preferences_and_can_be_changed():
    store = new_store()
    keep(store, played(match(GUESS, ["Ann", "Bo"])))
    async with playing(make_app(store=store)) as hands:
        await hands.press("right", "s", "down", "x", "a")
        await hands.type("Bo")
        await hands.press("enter", "enter", "escape", "t", "tab", "right", "enter")
        assert hands.app.look.theme == "felt"
        await hands.press("enter", "s", "space", "enter")
        assert hands.app.look.theme == "light"
        await hands.press("escape", "m", "n")
        await hands.type("Bo")
        assert "has played here already" in hands.text
        await hands.press("ctrl+u")
        await hands.type("Annie")
        await hands.press("escape", "c", "tab")
        assert re.search("Annie +1", hands.text)


async def test_a_guest_with_no_code_is_offered_the_table_where_people_are():
    directory, *_ = gathered()
    async with playing(app_of(guest_session(directory, "Dee"))) as hands:
        assert "enter to join table T000" in hands.text
        await hands.press("enter")
        assert hands.moves == ["join Dee"]


async def test_the_waiting_room_has_the_whole_line_to_paste():
    async with playing(at_table("Cy", "KQ7P")) as hands:
        assert "ssh -t -p 2222 NAME@cards.example.org KQ7P" in hands.text


async def test_removal_asks_first_and_is_undone():
    async with playing(at_table("Bo", "KQ7P")) as hands:
        for keys, seated in (("down x escape", 2), ("x y", 1), ("u", 2)):
            await hands.press(*keys.split())
            assert len(hands.table.players) == seated


async def test_chat_scrolls_and_cannot_bury_the_moves():
    async with playing(busy_table()) as hands:
        await hands.press("d", "c")
        await hands.type("word " * 38)
        assert "Dee drew a card" in hands.text
        await hands.press("l")
        assert "line 30 " in hands.text and "line 1 " not in hands.text
        await hands.press("home")
        assert "line 1 " in hands.text


async def test_the_next_game_does_not_pull_a_guest_out_of_a_review():
    directory, table, ann, *_ = gathered()
    play_until(table)
    async with playing(
        app_of(guest_session(directory, "Bo"), opening=lambda session: session.lobby.open_entry("T000"))
    ) as hands:
        await hands.press("enter", "v")
        ann.be_ready(ready=True)
        ann.rematch()
        await hands.wait()
        assert "Review" in hands.text and "next game has begun" in hands.text
        await hands.press("escape", "r")
        assert table.match.moves == [Move("red")]


async def test_the_owner_is_asked_before_closing_on_guests_and_cannot_be_removed():
    directory = new_directory()
    async with playing(app_of(owner := guest_session(directory, "Mum", door=OWNERS_DOOR))) as hands:
        bo = guest_session(directory, "Bo")
        table = bo.lobby.open_table(bo.lobby.config(bo.lobby.last_game)).table
        table.sit(owner.seat)
        assert not any(person.may_remove for person in chair_at(table, "Bo").view().members)
        await hands.press("q")
        assert "Close the server on 1 guest?" in hands.text
        await hands.press("n")
        bo.login.end()
        assert hands.app.return_code is None
        await hands.press("q")
        assert hands.app.return_code == 0
