"""A party's table, with no screen involved."""

import pytest

from rules.game import Move
from rules.games import GAMES
from tests.rig import (
    DUMP,
    GUESS,
    add_person,
    at_keyboard,
    at_once,
    guest_session,
    new_directory,
    new_store,
    played,
    playing,
)
from tests.screens import scenes
from tui.core.refusal import Refused
from tui.party.table import PartyDirectory
from tui.tables.chair import Chair
from tui.tables.config import SHARED_SCREEN
from tui.tables.evening import IDLE_SECONDS
from tui.tables.view import Permission, Stage


def party(store=None, game=None, names=("Ann", "Bo"), codes=("KQ7P",)):
    directory = new_directory(store, codes, PartyDirectory)
    table = directory.tonights_party(game and GAMES[game], GAMES[GUESS])
    chairs = [
        Chair(table, SHARED_SCREEN),
        *(at_once(guest_session(directory, name).lobby.join(table.code)) for name in names),
    ]
    for chair in chairs:
        chair.arrive()
    return table, *chairs


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_the_game_waits_for_sleeping_phones_however_long_they_sleep(game):
    table, screen, ann, bo = party(game=game)
    screen.start()
    ann.leave()
    bo.leave()
    table.clock.advance(3600)
    assert (
        not table.match.moves
        and [(place.away, place.asleep) for place in screen.view().play.seats] == [(False, True)] * 2
    )
    screen.hand_over(table.config.seats[0].player_id, stand_in=True)
    table.clock.advance(60)
    assert table.match.state.to_act == 1


def test_the_screen_runs_the_table_and_a_phone_does_not():
    _, screen, ann, _ = party()
    runs = {Permission.START, Permission.CHANGE_RULES, Permission.SEAT_BOTS, Permission.MODERATE}
    assert (
        runs <= screen.view().permissions
        and not runs & ann.view().permissions
        and Permission.SIT_DOWN not in screen.view().permissions
    )
    assert [person.seat.name for person in ann.view().members] == ["Ann", "Bo"]


def test_someone_with_no_phone_sits_out_a_game_of_hidden_hands():
    table, screen, *_ = party()
    add_person(screen, "Cy")
    screen.change_game(GAMES[DUMP])
    with pytest.raises(Refused):
        add_person(screen, "Dee")
    screen.start()
    for _ in range(40):
        assert table.match.state.players == ("Ann", "Bo") and not any(screen.view().play.position.hands)
        table.play(Move("keep" if table.match.state.view(None).has_drawn else "draw"))


def test_with_no_phones_at_all_hidden_hands_are_not_dealt():
    _, screen = party(names=())
    for name in ("Cy", "Dee"):
        add_person(screen, name)
    screen.change_game(GAMES[DUMP])
    with pytest.raises(Refused, match="with a phone"):
        screen.start()


def test_one_waking_phone_does_not_start_the_next_game_and_readiness_outlasts_sleep():
    table, screen, ann, bo = party()
    screen.start()
    played(table.match)
    bo.leave()
    ann.be_ready(ready=True)
    ann.leave()
    assert table.stage == Stage.OVER
    bo.arrive()
    bo.be_ready(ready=True)
    assert table.stage == Stage.PLAYING and len(table.match.seats) == 2


@pytest.mark.parametrize(
    ("idle", "paused", "code"), [(60, False, "KQ7P"), (IDLE_SECONDS, False, "M3XD"), (2 * IDLE_SECONDS, True, "KQ7P")]
)
def test_a_later_run_carries_on_the_same_evening_or_a_paused_game(idle, paused, code):
    store = new_store()
    _, screen, *phones = party(store)
    screen.start()
    screen.pause(paused=paused)
    for chair in (screen, *phones):
        chair.leave()
    store.clock.advance(idle)
    table, *_ = party(store, DUMP, (), ["M3XD"])
    assert (table.code, table.config.game.key) == (code, GUESS if code == "KQ7P" else DUMP)
    server = new_directory(store)
    server.restore()
    assert not server.tables


def test_someone_who_fetches_a_phone_takes_the_place_of_their_seat_at_the_keyboard():
    table, screen, *_ = party()
    directory = table.directory
    screen.add_person(at_keyboard(directory.store).seat_called("Gran"))
    gran = guest_session(directory, "gran")
    at_once(gran.lobby.join(table.code))
    assert [(seat.person, seat.companion) for seat in table.config.seats[2:]] == [(gran.player.id, False)]


async def test_the_shared_screen_goes_on_to_the_scores_by_itself():
    async with playing(scenes.party(begun=True)) as hands:
        played(hands.table.match)
        hands.table.announce()
        await hands.wait()
        await hands.press("escape")
        assert hands.page == "GuessTable"
        await hands.wait(6)
        assert hands.page == "Result"


def a_party_under_way(add):
    directory = new_directory(codes=["KQ7P"], kind=PartyDirectory)
    table = directory.tonights_party(None, GAMES[GUESS])
    (screen := Chair(table, SHARED_SCREEN)).arrive()
    (ann := at_once(guest_session(directory, "Ann").lobby.join("KQ7P"))).arrive()
    add(screen, ann)
    table.begin("3")
    while not table.match.state.scores[1]:
        table.play(Move("pass") if Move("pass") in table.match.state.moves() else Move("red"))
    return directory, table, screen, ann


def test_someone_who_played_at_the_laptop_has_that_seat_and_its_sips_on_their_phone():
    directory, table, *_ = a_party_under_way(lambda screen, ann: add_person(screen, "Finn"))
    sips = table.match.state.scores
    (finn := at_once(guest_session(directory, "finn").lobby.join("KQ7P"))).arrive()
    assert (table.match.state.players, table.match.state.scores) == (("Ann", "finn"), sips)
    assert finn.view().play.own_seats == (1,) and len(table.config.seats) == 2


@pytest.mark.parametrize("who_agrees", ["Ann", "the host"])
def test_someone_who_was_added_on_a_phone_gets_that_seat_once_it_is_agreed(who_agrees):
    directory, table, screen, ann = a_party_under_way(lambda screen, ann: add_person(ann, "Kit"))
    (kit := at_once(guest_session(directory, "Kit").lobby.join("KQ7P"))).arrive()
    assert kit.view().play.own_seats == () and ann.view().play.own_seats == (0, 1)
    (ann if who_agrees == "Ann" else screen).let_in(table.config.seats[1].player_id)
    assert kit.view().play.own_seats == (1,) and ann.view().play.own_seats == (0,)


@pytest.mark.parametrize("has_left", [False, True])
def test_a_guest_whose_phone_has_gone_plays_on_at_the_laptop_as_the_same_person_and_gets_the_seat_back(has_left):
    table, screen, _, bo, _ = party(names=("Ann", "Bo", "Cy"))
    table.begin("3")
    his = table.config.seats[1]
    if has_left:
        table.unseat(his.player_id)
    bo.leave()
    add_person(screen, "bo")
    assert screen.view().play.own_seats == (1,) and len(table.match.seats) == len(table.config.seats) == 3
    assert table.match.seats[1].person == his.person and not table.match.game.absent(table.match.state)
    with pytest.raises(Refused):
        add_person(screen, "Ann")
    (back := at_once(guest_session(table.directory, "Bo").lobby.join(table.code))).arrive()
    assert (back.view().play.own_seats, screen.view().play.own_seats) == ((1,), ())


def test_a_stack_is_still_from_whoever_passed_it_when_the_next_player_is_passed_over():
    table, screen, *_ = party(names=("Ann", "Bo", "Cy"))
    table.begin("3")
    while table.match.state.to_act == 0:
        table.play(Move("pass") if Move("pass") in table.match.state.moves() else Move("red"))
    screen.hand_over(table.config.seats[1].player_id, stand_in=True)
    table.clock.advance(60)
    assert (table.match.state.to_act, table.match.state.turn.giver) == (2, 0)


@pytest.mark.parametrize("has_left", [False, True])
def test_a_guest_who_left_or_moved_to_the_laptop_is_offered_their_name_on_a_new_phone(has_left):
    table, screen, _, bo = party()
    table.begin("3")
    if has_left:
        bo.give_up()
    bo.leave()
    if not has_left:
        add_person(screen, "Bo")
    login = guest_session(table.directory, "Bo", key="another phone").login
    assert "tap it below" in str(login.refusal) and [seat.name for seat in login.may_be] == ["Bo"]


async def test_a_guests_name_at_the_laptop_makes_no_second_person():
    async with playing(scenes.party(begun=True)) as hands:
        asleep, awake = (seat.name for seat in hands.table.config.seats[:2])
        await hands.press("s", "a", *awake, "enter")
        assert f"{awake} has a seat here already" in hands.text
        await hands.press("escape", "a", *asleep, "enter")
        assert hands.table.config.seats[0].companion
        assert [len(hands.app.session.store.people.called(name)) for name in (asleep, awake)] == [1, 1]


async def test_the_laptop_says_why_nobody_can_play_a_hand_on_it():
    async with playing(scenes.party(game=DUMP, begun=True)) as hands:
        await hands.press("s", "a")
        assert "needs a phone" in hands.text
