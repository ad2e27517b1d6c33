"""A name that follows its person."""

import asyncio

import pytest

from rules.games import GAMES
from tests.real import run
from tests.rig import GUESS, answered, guest_session, hang_up, new_directory, new_store
from tests.serve.test_sharing_a_process import turns_of_the_loop
from tests.tables.test_evening import play_until
from tui.core.refusal import Refused
from tui.people.lookalikes import looks
from tui.session.names import LINK_SECONDS


def play_a_game(session):
    (chair := session.lobby.play(session.lobby.config(GAMES[GUESS]))).arrive()
    play_until(chair.table)
    chair.leave()
    return hang_up(session)


def games(session):
    return len(session.history.page(10, 0))


def test_a_renamed_person_keeps_their_record_and_their_login():
    directory = new_directory()
    play_a_game(guest_session(directory, "Ann", "hers"))
    guest_session(directory, "Ann", "hers").rename("Annie")
    for login in ("Ann", "annie"):
        again = guest_session(directory, login, "hers")
        assert (again.seat.name, games(again)) == ("Annie", 1)
    assert [each.name for each in directory.store.standings.of(GUESS, True) if not each.bot] == ["Annie"]
    assert games(guest_session(directory, "Ann", "another")) == 0
    assert guest_session(directory, "Ann", "hers").seat.name == "Annie"


def test_one_key_may_still_serve_several_names():
    directory = new_directory()
    assert guest_session(directory, "Ann").player.id != guest_session(directory, "Bo").player.id


def test_a_seat_code_alone_is_enough_and_whoever_takes_a_freed_name_is_new():
    directory = new_directory()
    code = play_a_game(guest_session(directory, "Bo", None))
    back = guest_session(directory, "anyone", None, code)
    assert (back.seat.name, games(back)) == ("Bo", 1)
    assert "in use" in str(guest_session(directory, "Bo", None).login.refusal)
    back.login.end()
    newcomer = answered(guest_session(directory, "Bo", "a newcomer's key"), "Bo")
    assert games(newcomer) == 0
    back = guest_session(directory, "Bo", None, code)
    assert "Someone else is called Bo" in str(back.login.refusal)
    back = answered(back, "Old Bo")
    assert (back.seat.name, games(back)) == ("Old Bo", 1)


def test_a_regular_who_forgot_to_bring_their_code_types_it_later():
    directory = new_directory()
    code = play_a_game(guest_session(directory, "Bo", None))
    again = answered(guest_session(directory, "Bo", None), code.lower())
    assert (again.seat.name, games(again), again.login.seat_code) == ("Bo", 1, code)


def test_a_keyless_name_is_held_while_it_has_a_seat():
    directory = new_directory()
    (bo := guest_session(directory, "Bo", None)).lobby.open_table(bo.lobby.config(bo.lobby.last_game))
    bo.login.end()
    assert "seat code" in str(guest_session(directory, "bo", "a key").login.refusal)


@pytest.mark.parametrize("key", ["phone's key", None])
def test_a_link_code_makes_another_device_the_same_person(key):
    directory = new_directory()
    laptop = guest_session(directory, "Ann")
    phone = guest_session(directory, "mobile", key, laptop.login.link_code()[0])
    assert (
        phone.player.id == laptop.player.id == guest_session(directory, "mobile", key, phone.login.seat_code).player.id
    )
    assert guest_session(directory, "Ann").player.id == laptop.player.id


async def test_a_link_code_works_once_and_not_for_long():
    directory = new_directory()
    used = guest_session(directory, "Ann").login.link_code()[0]
    guest_session(directory, "x", "first", used)
    assert directory.venue.names.by_code(used) is None
    old = guest_session(directory, "Ann").login.link_code()[0]
    directory.clock.advance(LINK_SECONDS)
    assert directory.venue.names.by_code(old) is None


async def test_wrong_codes_of_every_kind_queue_up_across_connections():
    directory = new_directory()
    ann, bo, cy = (guest_session(directory, name) for name in ("Ann", "Bo", "Cy"))
    tries = [
        asyncio.create_task(each)
        for each in (ann.login.answer("2222-2222"), bo.login.answer("222-222"), cy.lobby.join("ZZZZ"))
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
    assert "looks just like Ann" in str(guest_session(directory, name, "another").login.refusal)


@pytest.mark.parametrize("names", [("Ann", "Anna"), ("Zoë", "Zoe"), ("Bo", "Jo"), ("Анна", "Anna"), ("山田", "山本")])
def test_names_that_can_be_told_apart_are_not_confused(names):
    assert looks(names[0]).isdisjoint(looks(names[1]))


def test_a_name_that_shows_as_nothing_is_refused():
    assert "as nothing" in str(guest_session(new_directory(), "\u3164").login.refusal)


def test_a_friends_seat_code_does_not_hand_over_your_key():
    directory = new_directory()
    cy = guest_session(directory, "Cy", None)
    guest_session(directory, "Bob", "his")
    assert guest_session(directory, "Bob", "his", cy.login.seat_code).seat.name == "Cy"
    assert guest_session(directory, "Bob", "his").seat.name == "Bob"


def test_a_link_code_takes_the_name_back_from_ones_own_new_device():
    directory = new_directory()
    link = (dee := guest_session(directory, "Dee", None)).login.link_code()[0]
    dee.login.end()
    twin = answered(guest_session(directory, "Dee", "new key"), link)
    assert (twin.player.id, twin.seat.name) == (dee.player.id, "Dee")


def test_a_code_given_as_the_login_name_is_a_code():
    directory = new_directory()
    assert guest_session(directory, guest_session(directory, "Hal", None).login.seat_code, None).seat.name == "Hal"


def test_a_new_code_is_for_the_one_with_the_record_and_not_their_empty_namesake(tmp_path):
    directory = new_directory(new_store(tmp_path))
    play_a_game(guest_session(directory, "Fay", None))
    hang_up(answered(guest_session(directory, "Fay", None), "Fay"))
    back = guest_session(directory, "x", None, run("players", "code", "fay", "--data", tmp_path).stdout.strip())
    assert (back.seat.name, games(back)) == ("Fay", 1)
