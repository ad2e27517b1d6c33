"""A name that follows its person."""

import asyncio

import pytest

from rules.games import GAMES
from tests.real import run
from tests.rig import GUESS, at_once, guest_session, new_directory, new_store
from tests.serve.test_sharing_a_process import turns_of_the_loop
from tests.tables.test_evening import play_until
from tui.core.refusal import Refused
from tui.players.lookalikes import looks
from tui.serve.link_codes import LINK_SECONDS


def play_a_game(session):
    (chair := session.lobby.play(session.lobby.config(GAMES[GUESS]))).arrive()
    play_until(chair.table)
    chair.leave()
    session.end()


def games(session):
    return len(session.history.page(10, 0))


def test_a_renamed_person_keeps_their_record_and_their_login():
    directory = new_directory()
    play_a_game(guest_session(directory, "Ann", "hers"))
    guest_session(directory, "Ann", "hers").identity.rename("Annie")
    for login in ("Ann", "annie"):
        again = guest_session(directory, login, "hers")
        assert (again.identity.seat.name, games(again)) == ("Annie", 1)
    assert [each.name for each in directory.store.standings.of(GUESS, True) if not each.bot] == ["Annie"]
    assert games(guest_session(directory, "Ann", "another")) == 0
    assert guest_session(directory, "Ann", "hers").identity.seat.name == "Annie"


def test_one_key_may_still_serve_several_names():
    directory = new_directory()
    assert guest_session(directory, "Ann").identity.player.id != guest_session(directory, "Bo").identity.player.id


def test_a_seat_code_alone_is_enough_and_whoever_takes_a_freed_name_is_new():
    directory = new_directory()
    play_a_game(regular := guest_session(directory, "Bo", None))
    back = guest_session(directory, "anyone", None, regular.identity.seat_code)
    assert (back.identity.seat.name, games(back)) == ("Bo", 1)
    assert "in use" in str(guest_session(directory, "Bo", None).identity.name_refusal)
    back.end()
    newcomer = guest_session(directory, "Bo", "a newcomer's key")
    at_once(newcomer.identity.introduce("Bo"))
    assert games(newcomer) == 0
    back = guest_session(directory, "Bo", None, regular.identity.seat_code)
    assert "Someone else is called Bo" in str(back.identity.name_refusal)
    at_once(back.identity.introduce("Old Bo"))
    assert (back.identity.needs_name, back.identity.seat.name, games(back)) == (False, "Old Bo", 1)


def test_a_regular_who_forgot_to_bring_their_code_types_it_later():
    directory = new_directory()
    play_a_game(regular := guest_session(directory, "Bo", None))
    again = guest_session(directory, "Bo", None)
    at_once(again.identity.introduce(regular.identity.seat_code.lower()))
    assert (again.identity.seat.name, games(again), again.identity.seat_code) == ("Bo", 1, regular.identity.seat_code)


def test_a_keyless_name_is_held_while_it_has_a_seat():
    directory = new_directory()
    (bo := guest_session(directory, "Bo", None)).lobby.open_table(bo.lobby.config(bo.lobby.last_game))
    bo.end()
    assert "seat code" in str(guest_session(directory, "bo", "a key").identity.name_refusal)


@pytest.mark.parametrize("key", ["phone's key", None])
def test_a_link_code_makes_another_device_the_same_person(key):
    directory = new_directory()
    laptop = guest_session(directory, "Ann")
    phone = guest_session(directory, "mobile", key, laptop.identity.link_code()[0])
    assert (
        phone.identity.player.id
        == laptop.identity.player.id
        == guest_session(directory, "mobile", key, phone.identity.seat_code).identity.player.id
    )
    assert guest_session(directory, "Ann").identity.player.id == laptop.identity.player.id


async def test_a_link_code_works_once_and_not_for_long():
    directory = new_directory()
    used = guest_session(directory, "Ann").identity.link_code()[0]
    guest_session(directory, "x", "first", used)
    assert directory.names.by_link_code(used) is None
    old = guest_session(directory, "Ann").identity.link_code()[0]
    directory.clock.advance(LINK_SECONDS)
    assert directory.names.by_link_code(old) is None


async def test_wrong_codes_of_every_kind_queue_up_across_connections():
    directory = new_directory()
    ann, bo, cy = (guest_session(directory, name) for name in ("Ann", "Bo", "Cy"))
    tries = [
        asyncio.create_task(each)
        for each in (ann.identity.introduce("2222-2222"), bo.identity.introduce("222-222"), cy.lobby.join("ZZZZ"))
    ]
    answered = []
    for _ in range(4):
        await turns_of_the_loop()
        answered.append(sum(each.done() for each in tries))
        directory.clock.advance(1.5)
    assert answered == [0, 1, 2, 3] and all(isinstance(each.exception(), Refused) for each in tries)


@pytest.mark.parametrize("name", ["Аnn", "Ann\u3164", "ΑΝΝ", "Ａnn", "A\ufe00nn", "аnn"])
def test_a_name_that_looks_like_another_is_asked_again(name):
    directory = new_directory()
    guest_session(directory, "Ann")
    assert "looks just like Ann" in str(guest_session(directory, name, "another").identity.name_refusal)


@pytest.mark.parametrize("names", [("Ann", "Anna"), ("Zoë", "Zoe"), ("Bo", "Jo"), ("Анна", "Anna"), ("山田", "山本")])
def test_names_that_can_be_told_apart_are_not_confused(names):
    assert looks(names[0]).isdisjoint(looks(names[1]))


def test_a_name_that_shows_as_nothing_is_refused():
    assert "as nothing" in str(guest_session(new_directory(), "\u3164").identity.name_refusal)


def test_a_friends_seat_code_does_not_hand_over_your_key():
    directory = new_directory()
    cy = guest_session(directory, "Cy", None)
    guest_session(directory, "Bob", "his")
    assert guest_session(directory, "Bob", "his", cy.identity.seat_code).identity.seat.name == "Cy"
    assert guest_session(directory, "Bob", "his").identity.seat.name == "Bob"


def test_a_link_code_takes_the_name_back_from_ones_own_new_device():
    directory = new_directory()
    link = (dee := guest_session(directory, "Dee", None)).identity.link_code()[0]
    dee.end()
    at_once((twin := guest_session(directory, "Dee", "new key")).identity.introduce(link))
    assert (twin.identity.player.id, twin.identity.seat.name, twin.identity.needs_name) == (
        dee.identity.player.id,
        "Dee",
        False,
    )


def test_a_code_given_as_the_login_name_is_a_code():
    directory = new_directory()
    assert (
        guest_session(directory, guest_session(directory, "Hal", None).identity.seat_code, None).identity.seat.name
        == "Hal"
    )


def test_a_new_code_is_for_the_one_with_the_record_and_not_their_empty_namesake(tmp_path):
    directory = new_directory(new_store(tmp_path))
    play_a_game(guest_session(directory, "Fay", None))
    twin = guest_session(directory, "Fay", None)
    at_once(twin.identity.introduce("Fay"))
    twin.end()
    back = guest_session(directory, "x", None, run("players", "code", "fay", "--data", tmp_path).stdout.strip())
    assert (back.identity.seat.name, games(back)) == ("Fay", 1)
