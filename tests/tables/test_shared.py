import pytest

from rules import Move
from tests.rig import DUMP, GUESS, FakeClock, chair_at, config, new_hall
from tui.core.refusal import Refused
from tui.players.codes import seat_code
from tui.serve import limits
from tui.serve.hall import Hall
from tui.tables import shared
from tui.tables.config import CLOCK, LISTED, Seat
from tui.tables.view import Permission


def nobody():
    pass


def table_for_two(game=GUESS, **settings):
    hall = new_hall()
    table = hall.open_table(config(game, ["Ann"], **settings))
    hall.join(table.code.lower(), Seat("Bo"))
    for name in ("Ann", "Bo"):
        table.arrive(Seat(name), nobody)
    table.begin("1")
    return hall, table


def test_a_bot_stands_in_after_an_absence_until_the_player_is_back():
    hall, table = table_for_two(DUMP)
    table.depart("ann")
    hall.clock.advance(shared.ABSENCE_SECONDS - 1)
    assert table.match.moves == []
    hall.clock.advance(2)
    assert table.match.state.to_act == 1
    assert hall.store.games.load(1).stood_in(0)
    table.arrive(Seat("Ann"), nobody)
    assert not table.match.seats[0].stand_in


def test_the_turn_clock_is_shown_from_the_start_and_then_goes_on_without_the_player():
    hall, table = table_for_two(DUMP)
    chair, shown = chair_at(table, "Bo"), []
    for _ in range(6):
        shown.append(chair.view().seconds_left)
        hall.clock.advance(9.9 if shown[-1] == 10 else 10.01)
    assert (shown, chair.view().hurry, table.match.moves) == ([60, 50, 40, 30, 20, 10], True, [])
    hall.clock.advance(0.2)
    assert table.match.seats[0].stand_in and table.match.state.to_act == 1


def test_with_the_clock_off_anyone_kept_waiting_may_call_a_stand_in():
    hall, table = table_for_two()
    table.reconfigure(table.config.choosing(CLOCK, "off"))
    assert not table.people("bo")[0].may_hand_over
    hall.clock.advance(3600)
    assert table.match.moves == []
    assert table.people("bo")[0].may_hand_over and table.particulars("bo")["slow"]
    assert not table.people("a watcher")[0].may_hand_over


def test_a_table_with_nobody_at_it_rests():
    hall, table = table_for_two()
    table.arrive(Seat("a watcher"), nobody)
    for player_id in ("ann", "bo"):
        table.depart(player_id)
    assert hall.clock.pending == 0
    assert hall.listed()[0].state == "resting"


def test_the_table_passes_on_and_closes_with_its_last_player():
    hall, table = table_for_two()
    table.unseat("ann")
    table.depart("ann")
    assert (table.host, table.held_by("ann")) == ("bo", ())
    table.unseat("bo")
    assert hall.tables == {}


def test_a_removed_player_stays_out():
    hall, table = table_for_two()
    chair_at(table).remove("bo")
    with pytest.raises(Refused, match="removed you"):
        hall.join(table.code, Seat("BO"))


def test_every_table_is_there_after_a_restart():
    hall, table = table_for_two(DUMP)
    table.play(Move("draw"))
    waiting = hall.open_table(config(GUESS, ["Cy"]))
    waiting.reconfigure(waiting.config.choosing(LISTED, "off"))
    again = Hall(hall.store, FakeClock())
    again.restore()
    assert again.tables[table.code].match.state == table.match.state
    assert again.tables[waiting.code].match is None
    assert [listing.code for listing in again.listed()] == [table.code]


def test_a_player_has_a_limit_of_tables():
    hall = new_hall()
    for _ in range(limits.TABLES_A_PLAYER):
        hall.open_table(config())
    with pytest.raises(Refused, match="5 tables already"):
        hall.open_table(config())
    with pytest.raises(Refused, match="5 tables already"):
        hall.join(hall.open_table(config(names=["Bo"])).code, Seat("Ann"))


def test_chat_is_cleaned_and_limited():
    hall, table = table_for_two()
    chair = chair_at(table)
    with pytest.raises(Refused, match="at most 200"):
        chair.chat("x" * 201)
    for _ in range(5):
        chair.chat("\x1b[2J[b]hi\u202e\n")
    assert table.company.chat[-1] == ("[2J[b]hi", "Ann")
    with pytest.raises(Refused, match="too much chat"):
        chair.chat("more")
    hall.clock.advance(2)
    chair.chat("more")


def test_bots_alone_cannot_race_through_an_endless_game():
    hall = new_hall()
    table = hall.open_table(config(GUESS, ["Ann"], ["Otto"], dealer="stays", turns="endless"))
    table.arrive(Seat("Ann"), nobody)
    table.begin()
    hall.clock.advance(10)
    assert len(table.match.moves) == 40


def test_an_idle_host_cannot_hold_up_the_start():
    hall = new_hall()
    table = hall.open_table(config(names=["Ann", "Bo"]))
    table.arrive(Seat("Ann"), nobody)
    chair_at(table, "Bo").be_ready(True)
    assert Permission.START not in table.rights("bo")
    hall.clock.advance(shared.PATIENCE_SECONDS)
    assert Permission.START in table.rights("bo") - table.rights("a watcher")


@pytest.mark.parametrize(("typed", "code"), [(" k72bf6m8", "K72B-F6M8"), ("K72B F6M8", "K72B-F6M8"), ("Anna-Li2", "")])
def test_a_seat_code_is_known_however_it_is_typed(typed, code):
    assert seat_code(typed) == code


def test_at_the_limit_the_table_longest_unused_goes(monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 2)
    hall = new_hall()
    first, _ = [hall.open_table(config(names=[name])) for name in ("Ann", "Bo")]
    chair_at(first).leave()
    third = hall.open_table(config(names=["Cy"]))
    assert list(hall.tables.values()) == [first, third]
