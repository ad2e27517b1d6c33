"""A name that follows its person."""

import asyncio

import pytest

from rules.games import GAMES
from tests.real import run
from tests.rig import GUESS, at_once, guest_visit, new_hall, new_store
from tests.serve.test_sharing_a_process import turns_of_the_loop
from tests.tables.test_evening import play_until
from tui.core.refusal import Refused
from tui.players.lookalikes import looks
from tui.serve.names import LINK_SECONDS


def play_a_game(visit):
    (chair := visit.play(visit.config(GAMES[GUESS]))).arrive()
    play_until(chair._table)
    chair.leave()
    visit.end()


def games(visit):
    return len(visit.history(10, 0))


def test_a_renamed_person_keeps_their_record_and_their_login():
    hall = new_hall()
    play_a_game(guest_visit(hall, "Ann", "hers"))
    guest_visit(hall, "Ann", "hers").rename("Annie")
    for login in ("Ann", "annie"):
        again = guest_visit(hall, login, "hers")
        assert (again.seat.name, games(again)) == ("Annie", 1)
    assert [each.name for each in hall.store.standings.of(GUESS, True) if not each.bot] == ["Annie"]
    assert games(guest_visit(hall, "Ann", "another")) == 0
    assert guest_visit(hall, "Ann", "hers").seat.name == "Annie"


def test_one_key_may_still_serve_several_names():
    hall = new_hall()
    assert guest_visit(hall, "Ann").player.id != guest_visit(hall, "Bo").player.id


def test_a_seat_code_alone_is_enough_and_whoever_takes_a_freed_name_is_new():
    hall = new_hall()
    play_a_game(regular := guest_visit(hall, "Bo", None))
    back = guest_visit(hall, "anyone", None, regular.seat_code)
    assert (back.seat.name, games(back)) == ("Bo", 1)
    assert "in use" in guest_visit(hall, "Bo", None).name_refusal
    back.end()
    assert games(guest_visit(hall, "Bo", "a newcomer's key")) == 0
    back = guest_visit(hall, "Bo", None, regular.seat_code)
    assert "Someone else is called Bo" in back.name_refusal
    at_once(back.introduce("Old Bo"))
    assert (back.name_refusal, back.seat.name, games(back)) == (None, "Old Bo", 1)


def test_a_regular_who_forgot_to_bring_their_code_types_it_later():
    hall = new_hall()
    play_a_game(regular := guest_visit(hall, "Bo", None))
    again = guest_visit(hall, "Bo", None)
    at_once(again.introduce(regular.seat_code.lower()))
    assert (again.seat.name, games(again), again.seat_code) == ("Bo", 1, regular.seat_code)


def test_a_keyless_name_is_held_while_it_has_a_seat():
    hall = new_hall()
    (bo := guest_visit(hall, "Bo", None)).open_table(bo.config(bo.game))
    bo.end()
    assert "seat code" in guest_visit(hall, "bo", "a key").name_refusal


@pytest.mark.parametrize("key", ["phone's key", None])
def test_a_link_code_makes_another_device_the_same_person(key):
    hall = new_hall()
    laptop = guest_visit(hall, "Ann")
    phone = guest_visit(hall, "mobile", key, laptop.link_code()[0])
    assert phone.player.id == laptop.player.id == guest_visit(hall, "mobile", key, phone.seat_code).player.id
    assert guest_visit(hall, "Ann").player.id == laptop.player.id


async def test_a_link_code_works_once_and_not_for_long():
    hall = new_hall()
    used = guest_visit(hall, "Ann").link_code()[0]
    guest_visit(hall, "x", "first", used)
    assert hall.names.by_link_code(used) is None
    old = guest_visit(hall, "Ann").link_code()[0]
    hall.clock.advance(LINK_SECONDS)
    assert hall.names.by_link_code(old) is None


async def test_wrong_codes_of_every_kind_queue_up_across_connections():
    hall = new_hall()
    ann, bo, cy = (guest_visit(hall, name) for name in ("Ann", "Bo", "Cy"))
    tries = [
        asyncio.create_task(each) for each in (ann.introduce("2222-2222"), bo.introduce("222-222"), cy.join("ZZZZ"))
    ]
    answered = []
    for _ in range(4):
        await turns_of_the_loop()
        answered.append(sum(each.done() for each in tries))
        hall.clock.advance(1.5)
    assert answered == [0, 1, 2, 3] and all(isinstance(each.exception(), Refused) for each in tries)


@pytest.mark.parametrize("name", ["Аnn", "Ann\u3164", "ΑΝΝ", "Ａnn", "A\ufe00nn", "аnn"])
def test_a_name_that_looks_like_another_is_asked_again(name):
    hall = new_hall()
    guest_visit(hall, "Ann")
    assert "looks just like Ann" in guest_visit(hall, name, "another").name_refusal


@pytest.mark.parametrize("names", [("Ann", "Anna"), ("Zoë", "Zoe"), ("Bo", "Jo"), ("Анна", "Anna"), ("山田", "山本")])
def test_names_that_can_be_told_apart_are_not_confused(names):
    assert looks(names[0]).isdisjoint(looks(names[1]))


def test_a_name_that_shows_as_nothing_is_refused():
    assert "as nothing" in guest_visit(new_hall(), "\u3164").name_refusal


def test_a_friends_seat_code_does_not_hand_over_your_key():
    hall = new_hall()
    cy = guest_visit(hall, "Cy", None)
    guest_visit(hall, "Bob", "his")
    assert guest_visit(hall, "Bob", "his", cy.seat_code).seat.name == "Cy"
    assert guest_visit(hall, "Bob", "his").seat.name == "Bob"


def test_a_link_code_takes_the_name_back_from_ones_own_new_device():
    hall = new_hall()
    link = (dee := guest_visit(hall, "Dee", None)).link_code()[0]
    dee.end()
    at_once((twin := guest_visit(hall, "Dee", "new key")).introduce(link))
    assert (twin.player.id, twin.seat.name, twin.name_refusal) == (dee.player.id, "Dee", None)


def test_a_code_given_as_the_login_name_is_a_code():
    hall = new_hall()
    assert guest_visit(hall, guest_visit(hall, "Hal", None).seat_code, None).seat.name == "Hal"


def test_a_new_code_is_for_the_one_with_the_record_and_not_their_empty_namesake(tmp_path):
    hall = new_hall(new_store(tmp_path))
    play_a_game(guest_visit(hall, "Fay", None))
    twin = guest_visit(hall, "Fay", None)
    assert "Played here before" in twin.greeting
    twin.end()
    back = guest_visit(hall, "x", None, run("players", "code", "fay", "--data", tmp_path).stdout.strip())
    assert (back.seat.name, games(back)) == ("Fay", 1)
