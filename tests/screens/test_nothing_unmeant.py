"""Nothing is lost, nothing happens that nobody meant, and the screen says what is so."""

import asyncio
import re
from contextvars import Context

import pytest
from textual import events

from tests.real import hosting, new_key
from tests.render.page.pages import NARROW, at_the_party, on_a_page, tap
from tests.rig import DECK, DUMP, GUESS, chair_at, guest_app, guests_config, make_app, match, new_directory, playing
from tests.screens.scenes import at_table, calling, directory_of_tables, doing_sums, finished, on_the_phone_of, party
from tui.sums.hands import MATCH, TO_FIVE

# Ann has drawn, and can dump 9 = 4 + 5. Bo holds the 2 and the 3 of clubs.
SHARING = {"moves": "draw", "deck": DECK}


def buttons(hands):
    groups = hands.app.sent.state["buttons"]
    return [button["name"] for group in ("large", "small", "more") for button in groups[group]]


@pytest.mark.parametrize("pause", [0, 0.5, 0.8])
async def test_a_repeated_press_never_lifts_the_curtain(pause):
    async with playing(make_app(match(**SHARING))) as hands:
        await hands.press("enter", "9", "4", "5", "enter")
        for _ in range(4):
            await hands.wait(pause)
            await hands.press("enter")
            assert "Pass the keyboard to Bo" in hands.text and "2♣" not in hands.text
        await hands.wait(2)
        await hands.press("enter")
        assert "2♣" in hands.text


async def test_nor_does_a_second_tap_wherever_it_lands():
    async with playing(on_a_page(make_app(match(**SHARING))), NARROW) as hands:
        await tap(hands, "Show my hand")
        await tap(hands, "Keep")
        await hands.wait(0.7)
        await tap(hands, "Show my hand")
        assert "2 of clubs" not in "".join(hands.app.heard)
        await hands.wait(2)
        await tap(hands, "Show my hand")
        assert "2 of clubs" in "".join(hands.app.heard)


async def test_another_key_may_lift_the_curtain_at_once():
    async with playing(make_app(match(**SHARING))) as hands:
        await hands.press("enter", "k", "enter")
        assert "2♣" in hands.text


async def test_taking_and_putting_back_have_different_buttons():
    game = match(moves="draw;dump 9S 4H 5D", deck=DECK, bots=["Ann"])
    async with playing(on_a_page(make_app(game)), NARROW) as hands:
        await hands.press("t", "2", "3")
        assert buttons(hands).count("Take") <= 1
        await tap(hands, "Put back")
        assert "taken" not in hands.app.sent.words and len(hands.moves) == 2


@pytest.mark.parametrize(("game", "deck"), [(DUMP, DECK), (GUESS, "2H")])
async def test_a_hint_gives_no_second_button_of_its_name(game, deck):
    async with playing(on_a_page(make_app(match(game, bots=["Bo"], deck=deck))), NARROW) as hands:
        await hands.press("h")
        assert len(buttons(hands)) == len(set(buttons(hands)))


def open_a_table(directory):
    table = directory.open_shared(guests_config(directory, GUESS, ["Bo"]))
    chair_at(table, "Bo")
    return table


async def test_enter_joins_the_table_that_someone_waiting_in_the_lobby_sees_open():
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        table = open_a_table(directory)
        await hands.wait(1)
        assert "Press enter to join table T000" in hands.text
        await hands.press("enter")
        assert hands.table is table and len(table.config.seats) == 2


async def test_someone_who_is_choosing_keeps_their_cursor_and_is_given_a_key():
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("right")
        table = open_a_table(directory)
        await hands.wait(1)
        assert re.search(r"(?s)play Black or Red against Otto.*Bo is at table T000\. Press f to join", hands.text)
        await hands.press("f")
        assert hands.table is table


async def test_a_click_chooses_the_only_table_while_a_game_is_highlighted():
    directory = new_directory()
    table = open_a_table(directory)
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("left")
        await hands.click_on("T000 Black")
        assert "Press enter to join" in hands.text
        await hands.click_on("T000 Black")
        assert hands.table is table


@pytest.mark.parametrize("keys", ["s x", "s w", "escape x"])
async def test_giving_up_a_seat_in_a_game_is_asked_about(keys):
    async with playing(at_table("Eve", "M3XD")) as hands:
        table = hands.table
        await hands.press(*keys.split())
        assert "Give up your seat" in hands.text
        await hands.press("n")
        assert len(table.config.seats) == 3
        await hands.press(keys[-1], "y")
        assert len(table.config.seats) == 2


async def in_its_own_connection(directory, keys):
    """The screen's text after these keys. The app then ends as it does when its connection drops."""

    async def connect():
        app = guest_app(directory, "Mia")
        async with playing(app) as hands:
            await hands.press(*keys.split())
            text = hands.text
        app.login.end()
        return text

    return await asyncio.create_task(connect(), context=Context())


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("a h enter h enter right", "Sums"),
        ("l d 7 7 enter", "one black is gone"),
        ("z enter h enter enter", "puzzle 2 of 5"),
        ("a escape", "With friends"),
        ("l d ctrl+c", "With friends"),
    ],
)
async def test_a_connection_that_drops_comes_back_to_the_same_activity(before, expected):
    directory = new_directory()
    last = await in_its_own_connection(directory, before)
    first = await in_its_own_connection(directory, "")
    assert expected in first
    if "ctrl+c" not in before:
        # Only the words are compared, as a card may still have been on its way.
        assert re.findall(r"[a-z]{3,}", first) == re.findall(r"[a-z]{3,}", last)


async def test_over_ssh_a_run_of_sums_outlasts_a_cut_link(tmp_path):
    with hosting(tmp_path) as host:
        guest = await host.guest("Mia", key := new_key())
        await guest.wait("Quit")
        await guest.press("a", "Which")
        await guest.press("h", "plays it")
        await guest.press("\r", "Next: Which")
        guest.connection.abort()
        await (await host.guest("Mia", key)).wait("Next: Which")


@pytest.mark.parametrize(("seconds", "expected"), [(3590, "Sums"), (3600, "With friends")])
async def test_a_place_is_forgotten_after_an_hour(seconds, expected):
    directory = new_directory()
    await in_its_own_connection(directory, "a h enter")
    directory.clock.advance(seconds)
    assert expected in await in_its_own_connection(directory, "")


async def test_a_chat_line_and_help_sent_together_harm_nothing():
    async with playing(at_table("Bo", "KQ7P")) as hands:
        hands.send("c", "h", "enter", "?")
        await hands.wait(6)
        await hands.press("escape")
        assert "Bo› h" in hands.text


@pytest.mark.parametrize("keys", ["", "s a"])
async def test_a_capital_whose_small_letter_is_two_characters_is_a_key_like_any_other(keys):
    async with playing(make_app()) as hands:
        await hands.press(*keys.split(), "İ")
        assert ("Name:  İ" if keys else "Latin letters") in re.sub(r":\s+", ":  ", hands.text)


async def test_the_partys_code_gives_way_to_the_game_by_itself():
    async with playing(party(begun=True)) as hands:
        await hands.press("i")
        await hands.wait(19)
        assert hands.page == "Invite"
        await hands.wait(2)
        assert hands.page == "GuessTable"
        hands.table.pause(paused=True)
        await hands.press("i")
        assert "goes on meanwhile" not in hands.text
        hands.app.navigator.chair.call_off(hands.table.game_number)
        await hands.settle()
        assert hands.page == "PartyRoom"


async def test_the_top_red_is_offered_only_if_it_can_be_taken():
    # With the second deck, Bo holds nothing but tens.
    for deck, offered in ((DECK, True), ("9S KC 4H QD 5D JH KH 10D QH 10H 2H", False)):
        async with playing(make_app(match(moves="draw;dump 9S 4H 5D", deck=deck, bots=["Ann"]))) as hands:
            assert ("or take the" in hands.text, "t Take" in hands.text) == (offered, offered)
            await hands.press("t")
            assert ("makes no group with your cards" in hands.text) != offered


async def test_someone_with_no_black_is_not_asked_to_dump_and_has_no_more_than_enough_reds():
    game = match(moves="draw;dump 9S 4H 5D;draw;keep;draw", deck=f"{DECK} 3H", bots=["Bo"])
    async with playing(make_app(game)) as hands:
        assert "no black to dump" in hands.text and "Pick cards" not in hands.text
    async with playing(make_app(match(moves="draw", deck=DECK, bots=["Bo"], reds="3, 5"))) as hands:
        assert "5 reds" in hands.text and "5 of 3" not in hands.text


async def test_in_sums_enter_is_named_for_what_it_does():
    async with playing(doing_sums(3)) as hands:
        await hands.press("a")
        assert "space Pick" in hands.text and "enter Check" not in hands.text
        await hands.press("h")
        assert "enter Check" in hands.text


@pytest.mark.parametrize("level", [MATCH, TO_FIVE])
async def test_next_names_only_facts_that_this_level_deals(level):
    async with playing(doing_sums(level)) as hands:
        await hands.press("a", "p")
        (row,) = [row for row in hands.rows if "Next:" in row]
        totals = [int(low) + int(high) for low, high in re.findall(r"(\d+)\+(\d+)", row)]
        assert all(total <= 5 for total in totals) and ("matching numbers" in row) == (level == MATCH)


async def test_a_review_says_what_each_of_its_chances_rests_on():
    async with playing(finished(DUMP, ["Ann", "Mia"], "easy")) as hands:
        await hands.press("enter", "v")
        assert "with every hand known" in hands.text and "Seeing only their own hand" in hands.text


async def test_chat_that_is_too_long_is_refused_whole_and_kept():
    async with playing(at_table("Bo", "KQ7P")) as hands:
        await hands.press("c")
        hands.app.post_message(events.Paste("la " * 81 + "!\r"))
        await hands.settle()
        assert "That is 244 characters, and this takes at most 200" in hands.text
        assert (
            len(hands.app.questions.being_typed.question.text) == 244
            and not hands.app.screen_stack[-2].view.shared.chat
        )
        hands.send(*["backspace"] * 44, "enter")
        await hands.settle()
        assert [len(line.text) for line in hands.app.page.view.shared.chat] == [200]


async def test_a_hand_can_be_hidden_again_and_a_pause_hides_it():
    async with playing(make_app(match(**SHARING))) as hands:
        for hide in (["x"], ["z", "z"]):
            await hands.press("enter")
            assert "9♠" in hands.text
            await hands.press(*hide)
            assert "9♠" not in hands.text and "Show my hand" in hands.text


async def test_the_shared_screen_stops_an_endless_game_or_changes_it_for_another():
    for keys, game in (("x y", GUESS), ("g y", DUMP)):
        async with playing(party()) as hands:
            await hands.press("o", "left", "left", "enter", "enter")
            assert "endless" in hands.text and "x Stop" in hands.text
            played = hands.table.match
            await hands.press(*keys.split())
            assert played.finished and hands.table.config.game.key == game


async def test_a_latecomer_to_a_game_of_one_round_is_told_of_the_next_game():
    async with playing(at_table("Ann", "M3XD")) as hands:
        assert "dealt in next game" in hands.text
        await hands.press("s")
        assert "in next game" in hands.text and "next round" not in hands.text


async def test_the_scoreboards_key_says_rematch_only_for_the_same_game():
    async with playing(finished(DUMP, ["Ann", "Mia"])) as hands:
        await hands.press("enter", "g")
        assert "enter Play next" in hands.text and "Rematch" not in hands.text
        await hands.press("g")
        assert "enter Rematch" in hands.text
        await hands.press("g", "enter")
        assert hands.page == "GuessTable"


async def test_a_guest_who_was_shut_out_reads_locked_no_longer_than_it_is_so():
    directory = new_directory()
    host = chair_at(open_a_table(directory), "Bo")
    host.lock(locked=True)
    async with playing(guest_app(directory, "Ann", table="T000")) as hands:
        assert "is locked" in hands.text
        host.lock(locked=False)
        await hands.wait(1)
        assert "locked" not in hands.text


async def test_a_guest_is_told_that_they_are_muted():
    async with playing(at_table("Eve", "M3XD")) as hands:
        host, eve = chair_at(hands.table, "Dee"), hands.app.session.seat.player_id
        host.mute(eve, muted=True)
        await hands.settle()
        assert "The host has muted you." in hands.text
        await hands.press("right", "c")
        assert "The host has muted you" in hands.text and hands.app.questions.being_typed is None
        host.mute(eve, muted=False)
        await hands.settle()
        assert "may chat again" in hands.text and "c Chat" in hands.text


async def test_a_browser_is_not_told_of_ctrl_c():
    async with playing(make_app(), (80, 50)) as hands:
        await hands.press("?")
        assert "ctrl+c" in hands.text
    async with playing(on_a_page(make_app(), touch=False)) as hands:
        await hands.press("?")
        assert '"esc"' in hands.app.sent.text and "ctrl+c" not in hands.app.sent.text


async def test_a_game_with_a_take_back_is_marked_wherever_it_is_shown():
    async with playing(make_app(match(GUESS, bots=["Bo"], turns=1))) as hands:
        await hands.press("r", "u")
        await hands.follow_hints()
        assert "stays out of the standings" in hands.text
        await hands.press("v")
        assert "Moves were taken back" in hands.text and "by luck" not in hands.text
        await hands.press("escape", "tab")
        assert "Black or Red (undo)" in hands.text
        await hands.press("tab")
        assert "No finished games" in hands.text


async def test_the_curtain_names_a_key_that_works_at_once():
    async with playing(make_app(match(deck=DECK))) as hands:
        await hands.press("enter", "d", "9", "4", "5", "enter", "enter")
        assert "press space" in hands.text and hands.app.top.view.play.curtain
        await hands.press("space")
        assert not hands.app.top.view.play.curtain


async def test_a_pages_button_for_the_curtain_is_apart_from_all_the_others():
    async with playing(on_a_page(make_app(match(deck=DECK)))) as hands:
        buttons = hands.app.sent.state["buttons"]
        assert buttons["apart"]["name"] == "Show my hand"
        assert not any(button["action"] for button in buttons["large"])


async def test_escape_closes_the_list_of_reactions_and_leaves_no_table():
    async with playing(on_the_phone_of("Cy", calling(4, DUMP))) as hands:
        await hands.press("e", "escape")
        assert hands.page == "DumpTable" and not hands.app.notice.text


async def test_the_link_of_a_dead_table_offers_no_other_table_as_the_main_button():
    async with playing(guest_app(directory_of_tables(), "Ann", table="DEAD")) as hands:
        assert "no table DEAD" in hands.text and hands.app.top.keys["enter"].binding.action == "play_row"


async def test_a_phone_whose_removal_is_undone_comes_back_by_itself():
    screen = party(begun=True)
    table = screen.session.venue.directory.party
    async with playing(at_the_party(screen, "Cy")) as hands:
        (member,) = (each for each in table.members("") if each.seat.name == "Cy")
        table.remove(member)
        await hands.wait(1)
        assert hands.page == "Outside"
        table.readmit(member.seat.player_id)
        await hands.wait(1)
        assert hands.page == "GuessTable"
