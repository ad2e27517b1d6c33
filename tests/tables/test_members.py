"""What each person is told that they may do to the others at a table."""

from rules import Move
from tests.rig import DUMP, GUESS, at_keyboard, chair_at, config, new_store
from tests.tables.test_evening import gathered, play_until, walk_in
from tui.tables.config import HANDS, Seat
from tui.tables.view import Permission, Stage


def those_who(chair, fact):
    return [member.seat.name for member in chair.view().members if getattr(member, fact)]


def at_one_keyboard(game, names, bots=()):
    store = new_store()
    chair = at_keyboard(store, {"pace": "instant"}).lobby.play(config(game, names, bots), "1")
    chair.arrive()
    return chair


def test_at_one_keyboard_people_are_ones_own_and_either_of_two_can_be_removed():
    chair = at_one_keyboard(DUMP, ["Ann"], ["Otto"])
    assert those_who(chair, "own") == those_who(chair, "may_hand_over") == ["Ann"]
    assert those_who(chair, "may_remove") == ["Ann", "Otto"]


def test_two_people_have_a_night_to_end_once_they_have_played_and_one_never_has():
    for names, has_a_night in ((["Ann", "Bo"], True), (["Ann"], False)):
        chair = at_one_keyboard(GUESS, names, ["Otto"])
        chair.play(Move("red"), chair.view().revision)
        assert (Permission.END_NIGHT in chair.view().permissions) == has_a_night


def test_a_game_that_is_called_off_at_one_keyboard_is_not_offered_again():
    chair = at_one_keyboard(GUESS, ["Ann", "Bo"])
    chair.play(Move("red"), chair.view().revision)
    game = chair.table.match
    chair.call_off(chair.view().game_number)
    assert game.called_off


def test_a_new_handicap_ends_a_run_of_losses(monkeypatch):
    chair = at_one_keyboard(DUMP, ["Ann", "Bo"])
    table, forgotten = chair.table, []
    while not table.match.finished:
        table.play(table.match.state.moves()[-1])
    monkeypatch.setattr(type(table.evening), "forget_losing_runs", lambda self: forgotten.append(True))
    chair.arrange((Seat("Bo"), Seat("Ann")))
    assert not forgotten
    chair.arrange((Seat("Bo", handicap="3"), Seat("Ann")))
    assert forgotten


def test_at_a_shared_table_only_the_host_may_mute_and_only_people_in_the_game_can_be_handed_over():
    directory, _, ann, bo, cy = gathered(DUMP, bots=["Otto"])
    walk_in(directory, "Wes", watch=True)
    assert those_who(ann, "may_mute") == ["Bo", "Cy", "Wes"] and not those_who(bo, "may_mute")
    assert those_who(ann, "may_hand_over") == ["Ann", "Bo", "Cy"]
    cy.leave()
    assert those_who(ann, "away") == ["Cy"]


def test_open_hands_close_when_another_connection_comes():
    directory, table, ann = gathered(DUMP, ["Ann"], ["Otto"])
    assert not ann.view().play.open_hands
    table.reconfigure(table.config.choosing(HANDS, "open"))
    assert ann.view().play.open_hands
    walk_in(directory, "Wes", watch=True)
    assert not ann.view().play.open_hands


def test_the_room_knows_its_hosts_language():
    _, table, ann, bo, _ = gathered()
    ann.set_language("fr")
    bo.set_language("de")
    assert chair_at(table, "Cy").view().shared.hosts_language == "fr"


def test_calling_off_a_paused_game_leaves_the_table_unpaused():
    _, table, ann, *_ = gathered()
    ann.pause(paused=True)
    ann.call_off(ann.view().game_number)
    assert ann.view().stage == Stage.WAITING and not table.paused


def test_someone_who_plays_their_own_turn_takes_their_seat_back_and_nobody_elses():
    _, table, ann, bo, _ = gathered(DUMP)
    table.pace = "normal"
    ann.hand_over(ann.player_id, stand_in=True)
    bo.come_back()
    assert table.seats[0].stand_in
    ann.play(Move("draw"), ann.view().revision)
    assert not table.seats[0].stand_in


def test_a_move_that_anyone_may_make_does_not_take_back_the_seat_of_someone_who_is_away():
    _, table, *chairs = gathered(DUMP, ("Ann", "Bo"), rounds=2)
    play_until(table, lambda state: state.round.result)
    table.pace = "normal"
    seat = table.match.state.to_act
    away, here = chairs[seat], chairs[1 - seat]
    away.hand_over(away.player_id, stand_in=True)
    here.play(Move("deal"), here.view().revision)
    assert table.seats[seat].stand_in
