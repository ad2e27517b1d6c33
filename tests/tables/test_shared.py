import pytest

from rules import Move
from tests.rig import DUMP, GUESS, FakeClock, chair_at, config, new_directory, open_shared, peopled, seat_at
from tui.core import limits
from tui.core.refusal import Refused
from tui.people.codes import seat_code
from tui.session.directory import TableDirectory, TableState
from tui.tables.config import CLOCK, LISTED, Seat
from tui.tables.shared import turn_clock
from tui.tables.view import Permission


def nobody():
    pass


def table_for_two(game=GUESS, **settings):
    directory = new_directory()
    table = open_shared(directory, config(game, ["Ann"], **settings))
    directory.join(table.code.lower(), *peopled(directory.store, [Seat("Bo")]))
    for name in ("Ann", "Bo"):
        table.arrive(seat_at(table, name), nobody)
    table.begin("1")
    return directory, table


def test_with_a_clock_a_bot_stands_in_after_an_absence_until_the_player_is_back():
    directory, table = table_for_two(DUMP)
    table.reconfigure(table.config.choosing(CLOCK, "120"))
    table.depart(seat_at(table, "Ann").player_id)
    directory.clock.advance(turn_clock.ABSENCE_SECONDS - 1)
    assert table.match.moves == []
    directory.clock.advance(2)
    assert table.match.state.to_act == 1
    assert directory.store.games.load(1).stood_in(0)
    table.arrive(seat_at(table, "Ann"), nobody)
    assert not table.match.seats[0].stand_in


def test_the_turn_clock_is_shown_from_the_start_and_then_goes_on_without_the_player():
    directory, table = table_for_two(DUMP)
    table.reconfigure(table.config.choosing(CLOCK, "60"))
    chair, shown = chair_at(table, "Bo"), []
    for _ in range(6):
        shown.append(chair.view().clock.seconds_left)
        directory.clock.advance(9.9 if shown[-1] == 10 else 10.01)
    assert (shown, chair.view().clock.hurry, table.match.moves) == ([60, 50, 40, 30, 20, 10], True, [])
    directory.clock.advance(0.2)
    assert table.match.seats[0].stand_in and table.match.state.to_act == 1


def test_someone_who_is_cut_off_late_in_their_turn_still_has_thirty_seconds():
    directory, table = table_for_two(DUMP)
    bo = chair_at(table, "Bo")
    directory.join(table.code, *peopled(directory.store, [Seat("Cy")]))
    cy = chair_at(table, "Cy")
    directory.clock.advance(60)
    table.depart(seat_at(table, "Ann").player_id)
    directory.clock.advance(turn_clock.ABSENCE_SECONDS - 1)
    assert bo.view().members[0].may_hand_over and not cy.view().members[0].may_hand_over
    directory.clock.advance(2)
    assert cy.view().members[0].may_hand_over


def test_with_the_clock_off_anyone_kept_waiting_may_call_a_stand_in():
    directory, table = table_for_two()
    table.reconfigure(table.config.choosing(CLOCK, "off"))
    assert not table.members(seat_at(table, "Bo").player_id)[0].may_hand_over
    directory.clock.advance(3600)
    assert table.match.moves == []
    assert table.members(seat_at(table, "Bo").player_id)[0].may_hand_over and table.turn_clock.view().slow
    assert not table.members("a watcher")[0].may_hand_over


def test_a_table_with_nobody_at_it_rests():
    directory, table = table_for_two()
    table.arrive(Seat("a watcher"), nobody)
    for player_id in (seat_at(table, "Ann").player_id, seat_at(table, "Bo").player_id):
        table.depart(player_id)
    assert directory.clock.pending == 0
    assert directory.listed()[0].state == TableState.RESTING


def test_the_table_passes_on_and_closes_with_its_last_player():
    directory, table = table_for_two()
    ann, bo = (seat.player_id for seat in table.config.seats)
    table.unseat(ann)
    table.depart(ann)
    assert (table.host, table.own_seats(ann)) == (bo, ())
    table.unseat(bo)
    assert directory.tables == {}


def test_a_removed_player_stays_out():
    directory, table = table_for_two()
    chair_at(table).remove((bo := seat_at(table, "Bo")).player_id)
    with pytest.raises(Refused, match="removed you"):
        directory.join(table.code, bo)


def test_every_table_is_there_after_a_restart():
    directory, table = table_for_two(DUMP)
    table.play(Move("draw"))
    waiting = open_shared(directory, config(GUESS, ["Cy"]))
    waiting.reconfigure(waiting.config.choosing(LISTED, "off"))
    again = TableDirectory(directory.store, FakeClock())
    again.restore()
    assert again.tables[table.code].match.state == table.match.state
    assert again.tables[waiting.code].match is None
    assert [listing.code for listing in again.listed()] == [table.code]


def test_a_player_has_a_limit_of_tables():
    directory = new_directory()
    for _ in range(limits.TABLES_A_PLAYER):
        open_shared(directory, config())
    with pytest.raises(Refused, match="5 tables already"):
        open_shared(directory, config())
    with pytest.raises(Refused, match="5 tables already"):
        directory.join(open_shared(directory, config(names=["Bo"])).code, peopled(directory.store, [Seat("Ann")])[0])


def test_chat_is_cleaned_and_limited():
    directory, table = table_for_two()
    chair = chair_at(table)
    with pytest.raises(Refused, match="at most 200"):
        chair.say("x" * 201)
    for _ in range(5):
        chair.say("\x1b[2J[b]hi\u202e\n")
    assert table.chat.lines[-1] == ("[2J[b]hi", seat_at(table, "Ann"))
    with pytest.raises(Refused, match="too much chat"):
        chair.say("more")
    directory.clock.advance(2)
    chair.say("more")


def test_bots_alone_cannot_race_through_an_endless_game():
    directory = new_directory()
    table = open_shared(directory, config(GUESS, ["Ann"], ["Otto"], dealer="stays", turns="endless"))
    table.arrive(seat_at(table, "Ann"), nobody)
    table.begin()
    directory.clock.advance(10)
    assert len(table.match.moves) == 40


def test_an_idle_host_cannot_hold_up_the_start():
    directory = new_directory()
    table = open_shared(directory, config(names=["Ann", "Bo"]))
    table.arrive(seat_at(table, "Ann"), nobody)
    chair_at(table, "Bo").be_ready(ready=True)
    assert Permission.START not in table.permissions(seat_at(table, "Bo").player_id)
    directory.clock.advance(turn_clock.PATIENCE_SECONDS)
    assert Permission.START in table.permissions(seat_at(table, "Bo").player_id) - table.permissions("a watcher")


@pytest.mark.parametrize(("typed", "code"), [(" k72bf6m8", "K72B-F6M8"), ("K72B F6M8", "K72B-F6M8"), ("Anna-Li2", "")])
def test_a_seat_code_is_known_however_it_is_typed(typed, code):
    assert seat_code(typed) == code


def test_at_the_limit_the_table_longest_unused_goes(monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 2)
    directory = new_directory()
    first, _ = [open_shared(directory, config(names=[name])) for name in ("Ann", "Bo")]
    chair_at(first).leave()
    third = open_shared(directory, config(names=["Cy"]))
    assert list(directory.tables.values()) == [first, third]
