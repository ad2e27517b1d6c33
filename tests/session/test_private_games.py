"""A game is private unless someone has opened a table for others."""

import pytest

from rules.games import GAMES
from tests.rig import DUMP, GUESS, add_person, at_once, chair_at, guest_app, guest_session, new_directory, playing
from tests.tables.test_evening import gathered, play_until, restarted, tonight
from tui.core.refusal import Refused


def seen_by_a_newcomer(directory):
    return [entry.code for entry in guest_session(directory, "Eve").lobby.entries()]


async def test_a_game_against_a_bot_is_not_listed():
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("enter")
        assert hands.table.match and seen_by_a_newcomer(directory) == []


async def test_together_is_not_listed_and_its_code_lets_nobody_in():
    directory = new_directory()
    async with playing(guest_app(directory, "Ann")) as hands:
        await hands.press("down", "down", "enter")
        await hands.type("Mia")
        await hands.press("down", "enter")
        assert [seat.name for seat in hands.table.config.seats] == ["Ann", "Mia"]
        assert seen_by_a_newcomer(directory) == []
        with pytest.raises(Refused, match="locked"):
            at_once(guest_session(directory, "Eve").lobby.join("T000", watch=True))


def test_an_open_table_is_listed_only_while_it_has_no_learner():
    directory = new_directory()
    lobby = guest_session(directory, "Ann").lobby
    (ann := lobby.open_table(lobby.config(GAMES[DUMP]))).arrive()
    assert seen_by_a_newcomer(directory) == ["T000"]
    add_person(ann, "Mia", learner=True)
    assert seen_by_a_newcomer(directory) == []


def test_a_muted_guest_adds_and_renames_nobody():
    directory, table, ann, bo, _ = gathered(GUESS)
    ann.mute(bo.player_id, muted=True)
    with pytest.raises(Refused):
        add_person(bo, "you all stink")
    with pytest.raises(Refused, match="muted"):
        guest_session(directory, "Bo").rename("you all stink")
    assert [seat.name for seat in table.config.seats] == ["Ann", "Bo", "Cy"]


def test_what_a_host_chooses_for_a_guest_holds_at_that_table_only():
    directory = new_directory()
    ann, bo = guest_session(directory, "Ann").lobby, guest_session(directory, "Bo")
    table = ann.open_table(ann.config(GAMES[DUMP])).table
    at_once(bo.lobby.join("T000")).arrive()
    host = chair_at(table, "Ann")
    host.set_handicap(bo.seat.player_id, "3")
    host.mark_learner(bo.seat.player_id, learner=True)
    assert (table.config.seats[1].handicap, table.config.seats[1].learner) == ("3", True)
    own = bo.lobby.config(GAMES[DUMP]).seats[0]
    assert (own.handicap, own.learner) == (None, False)


def test_a_table_stays_unlisted_while_a_learner_who_has_left_is_still_named_there():
    directory, table, ann, bo, _ = gathered(GUESS)
    play_until(table, lambda state: state.to_act == 1)
    ann.mark_learner(bo.player_id, learner=True)
    ann.remove(bo.player_id)
    assert "Bo" in [seat.name for seat in table.seats] and seen_by_a_newcomer(directory) == []

    directory, table = restarted(directory)
    assert seen_by_a_newcomer(directory) == []

    table.call_off()
    assert "Bo" in tonight(chair_at(table)) and seen_by_a_newcomer(directory) == []


def test_a_table_is_listed_again_once_its_learner_is_one_no_longer():
    directory, table, ann, bo, _ = gathered(GUESS)
    ann.mark_learner(bo.player_id, learner=True)
    play_until(table)
    assert seen_by_a_newcomer(directory) == []
    ann.mark_learner(bo.player_id, learner=False)
    assert seen_by_a_newcomer(directory) == ["T000"]
