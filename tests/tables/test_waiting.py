"""A game among friends who are far apart can last a week."""

import pytest
from textual import events

from rules import Move
from tests.render.page.pages import paged
from tests.rig import DUMP, GUESS, chair_at, guest_app, guest_session, guests_config, new_directory, playing
from tests.screens.scenes import DAY
from tests.tables.test_evening import gathered, play_until
from tui.core import limits
from tui.people.codes import table_code_in
from tui.session.door import PAGE_DOOR
from tui.tables.directions import Directions, Reach


def after_a_restart(directory):
    again = new_directory(directory.store)
    again.restore()
    return again


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_three_friends_and_a_bot_finish_a_game_without_ever_being_there_together(game):
    directory, table, *chairs = gathered(game, bots=["Otto"])
    for chair in chairs:
        chair.leave()
    while not table.match.finished:
        directory = after_a_restart(directory)
        table = directory.tables["T000"]
        directory.clock.advance(3600)
        if seat := table.seat_to_act:
            entries = [guest_session(directory, name).lobby.entries()[0] for name in ("Ann", "Bo", "Cy")]
            assert [len(entry.waiting) for entry in entries] == [
                2 * (seat.name == name) for name in ("Ann", "Bo", "Cy")
            ]
            chair = guest_session(directory, seat.name).lobby.first_chair()
            chair.arrive()
            play_until(table, lambda state, chair=chair: not chair.view().my_turn)
            chair.leave()
            # This server has ended, and plays no more.
            table._timer and table._timer.cancel()
    assert not any(table.match.stood_in(number) for number in range(len(table.match.moves)))


@pytest.mark.parametrize("game", [DUMP, GUESS])
async def test_after_thirty_seconds_any_player_has_one_key_to_go_on(game):
    directory, table, ann, _, cy = gathered(game)
    ann.leave()
    cy.leave()
    chair_at(table, "Cy")
    async with playing(guest_app(directory, "Cy")) as hands:
        await hands.wait(29)
        assert "The game waits for them" in hands.text and "w" not in hands.app.top.keys
        await hands.wait(DAY)
        assert "Press w to go on without Ann" in hands.text and not table.match.moves
        await hands.press("w")
        await hands.wait(1)
        assert table.seat_to_act.name == "Bo"


async def test_someone_who_is_passed_over_is_never_said_to_have_left():
    directory, table, ann, bo, _ = gathered(GUESS)
    ann.leave()
    bo.hand_over(table.seats[0].player_id, stand_in=True)
    async with playing(guest_app(directory, "Cy")) as hands:
        assert "Ann sits out" in hands.text and "leaves" not in hands.text
    async with playing(guest_app(after_a_restart(directory), "Ann")) as hands:
        assert "Since you left: Ann sits out" in hands.text and "leaves" not in hands.text


def test_someone_who_is_banned_is_no_watcher_while_their_connection_ends():
    directory, table, ann, *_ = gathered(GUESS)
    directory.store.people.ban(directory.store.people.by_id(table.seats[1].person), True)
    directory.follow_people()
    assert [member.seat.name for member in ann.view().members] == ["Ann", "Cy"]


async def test_your_move_comes_first_says_with_whom_and_since_when_and_is_where_ssh_leads():
    directory, table, ann, bo = gathered(DUMP, ("Ann", "Bo"))
    bo.leave()
    ann.say("your turn soon")
    for verb in ("draw", "keep"):
        ann.play(Move(verb), table.revision)
    ann.leave()
    directory.open_shared(guests_config(directory, DUMP, ["Cy", "Bo"])).begin("7")
    directory = after_a_restart(directory)
    directory.clock.advance(3 * 3600 + 60)
    async with playing(guest_app(directory, "Bo")) as hands:
        assert hands.table.code == "T000"
        assert "Since you left: Ann kept" in hands.text and "your turn soon" in hands.text
        await hands.press("escape")
        assert "Your move with Ann, since 3 hours ago." in hands.text
        assert [entry.code for entry in hands.app.top.entries] == ["T000", "T001"]


async def test_much_that_was_missed_gets_a_screen_of_its_own():
    directory, table, _, bo, cy = gathered(GUESS)
    cy.leave()
    play_until(table, lambda state: state.to_act == 2)
    bo.say("over to you")
    async with playing(guest_app(after_a_restart(directory), "Cy")) as hands:
        assert hands.page == "Missed" and "over to you" in hands.text and "It is your turn" in hands.text
        await hands.press("enter")
        assert hands.page == "GuessTable"


def call_off(directory, table, ann):
    ann.call_off(table.game_number)


def fill_the_server(directory, table, ann):
    ann.leave()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "TABLES", 1)
        directory.open_shared(guests_config(directory, DUMP, ["Cy"]))


def finish_without_them(directory, table, ann):
    ann.hand_over(table.seats[1].player_id, stand_in=True)
    play_until(table)
    ann.leave()
    directory.clock.advance(DAY)


def remove_them(directory, table, ann):
    ann.remove(table.seats[1].player_id)


@pytest.mark.parametrize(
    ("end", "word"),
    [
        (call_off, "called off"),
        (fill_the_server, "was cleared"),
        (finish_without_them, "has ended"),
        (remove_them, "removed you"),
    ],
)
async def test_someone_who_is_away_is_told_once_what_became_of_their_game(end, word):
    directory, table, ann, bo = gathered(DUMP, ("Ann", "Bo"))
    bo.leave()
    end(directory, table, ann)
    directory = after_a_restart(directory)
    for is_told in (True, False):
        async with playing(guest_app(directory, "Bo")) as hands:
            assert (word in hands.text and "T000" in hands.text) == is_told


LINK = "https://cards.example.org/cards/t/KQ7P#B7KQ2MXD9P"
LINE = "ssh -t -p 2222 NAME@cards.example.org B7KQ2MXD9P KQ7P"


@pytest.mark.parametrize(
    "text", ["KQ7P", LINK, LINE, f"Come and play. Type this, in place of NAME: {LINE}", "ssh -p2222 host KQ7P"]
)
def test_join_finds_the_code_in_whatever_is_pasted(text):
    assert table_code_in(text) == "KQ7P"


async def test_the_invitation_is_one_message_that_one_key_copies_and_that_join_takes_whole():
    directory = new_directory(codes=["KQ7P"])
    directory.directions = lambda code: Directions(
        LINE, "http://192.168.1.23:8080/t/KQ7P", "cards.example.org", Reach.ANYWHERE
    )
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("n", "i", "y")
        message = hands.app.clipboard
        assert LINE in message.splitlines() and "http://192.168.1.23:8080/t/KQ7P" in message.splitlines()
        assert (
            "link: This works only on the server's own network" in hands.text
            and "ssh: This works from anywhere" in hands.text
        )
        async with playing(guest_app(directory, "Bo")) as friend:
            await friend.press("j")
            friend.app.post_message(events.Paste(message))
            await friend.press("enter")
            assert friend.table.code == "KQ7P"


@pytest.mark.parametrize(
    ("origin", "link"),
    [("https://cards.example.org", LINK), ("http://10.0.0.2:80", "http://10.0.0.2:80/t/KQ7P#B7KQ2MXD9P")],
)
async def test_a_browser_can_share_a_link_and_a_qr_code_with_the_address_that_it_is_using(origin, link):
    directory = new_directory(codes=["KQ7P"])
    directory.directions = lambda code: Directions(LINE, LINK)
    async with playing(paged(None, guest_session(directory, "Ann", door=PAGE_DOOR, origin=origin), None)) as hands:
        await hands.press("n", "i")
        page = hands.app.sent
        assert (
            page.values["link"]["url"] == link
            and link in page.state["to_copy"]
            and {"Share", "Copy"} <= set(page.buttons)
        )


async def test_an_invitation_that_is_pasted_as_it_came_asks_for_a_name():
    async with playing(guest_app(new_directory(), "NAME")) as hands:
        assert hands.page == "Welcome"
