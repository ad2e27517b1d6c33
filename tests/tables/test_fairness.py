"""Nothing happens at a table that nobody meant, and what it says is so."""

import json
import shutil
from pathlib import Path

import pytest

from rules import Move
from rules.games import GAMES
from tests.party.test_table import party
from tests.rig import (
    DECK,
    DUMP,
    GUESS,
    FakeClock,
    add_person,
    at_keyboard,
    at_once,
    chair_at,
    config,
    guest_session,
    match,
    new_directory,
    new_store,
    open_shared,
)
from tests.tables.test_evening import gathered, play_until, restarted, said, tonight, walk_in
from tui.core.refusal import Refused
from tui.store import FILE_NAME
from tui.tables.config import CLOCK
from tui.tables.shared.turn_clock import PATIENCE_SECONDS
from tui.tables.table import carry_on
from tui.tables.view import Role, Stage

DATA = Path(__file__).parent.parent / "data"


def names(table):
    return [seat.name for seat in table.config.seats]


def log_of(chair):
    return [str(line) for line in chair.view().log]


# Refusals.


def test_a_person_who_is_refused_a_bots_name_leaves_the_bot_in_its_seat():
    _, table, _, bo, _ = gathered(bots=["Otto"])
    with pytest.raises(Refused, match="another Otto"):
        add_person(bo, "otto")
    assert names(table) == ["Ann", "Bo", "Cy", "Otto"]


def test_an_illegal_move_does_not_take_a_seat_back():
    _, table, ann, *_ = gathered(DUMP)
    ann.hand_over(ann.player_id, stand_in=True)
    with pytest.raises(Refused):
        ann.play(Move("keep"), table.revision)
    assert table.seats[0].stand_in


def test_a_next_game_that_is_refused_leaves_the_order_and_the_readiness():
    table, screen, ann = party(game=GUESS, names=["Ann"])
    add_person(screen, "Gran")
    screen.start()
    play_until(table)
    screen.change_game(GAMES[DUMP])
    for command in (screen.rematch, lambda: ann.be_ready(ready=True)):
        with pytest.raises(Refused, match="2 to 8"):
            command()
        assert (names(table), table.ready) == (["Ann", "Gran"], set())


def test_chat_is_counted_as_it_was_typed():
    _, _, ann, *_ = gathered()
    with pytest.raises(Refused, match="at most 200"):
        ann.say("x" * 150 + "\u202e" * 51)
    ann.say("x" * 200)
    assert said(ann) == [("x" * 200, "Ann")]


# Removals.


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_undoing_a_removal_restores_the_seats_under_todays_name(game, restart):
    directory, table, ann, bo, _ = gathered(game)
    add_person(bo, "Mia", learner=True)
    bo.count_points(bo.player_id, points=True)
    ann.add_bot()
    before = table.config
    ann.remove(bo.player_id)
    bo.leave()
    assert names(table) == ["Ann", "Cy", "Otto"]
    if restart:
        directory, table = restarted(directory)
        ann = chair_at(table)
    guest_session(directory, "Bo").rename("Robert")
    assert [member.seat.name for member in ann.view().with_role(Role.REMOVED)] == ["Robert"]
    ann.readmit(bo.player_id)
    assert table.config == before.changing(bo.player_id, name="Robert")
    assert table.match.state.players[1] == "Robert"
    assert not any(member.out or member.seat.stand_in for member in ann.view().play.seats)


def test_the_owners_renaming_reaches_someone_who_was_removed():
    directory, table, ann, bo, _ = gathered()
    people = directory.store.people
    person = people.by_id(table.config.seats[1].person)
    ann.remove(bo.player_id)
    people.give_name(person, "Robert")
    directory.follow_people()
    ann.readmit(bo.player_id)
    assert names(table) == ["Ann", "Robert", "Cy"]


def test_someone_who_sits_down_again_has_the_choices_that_they_made():
    _, table, _, bo, _ = gathered()
    bo.count_points(bo.player_id, points=True)
    bo.give_up()
    bo.sit_down()
    assert table.config.seats[-1].points


# The curtain.


def hands_on_show(chair):
    return [hand is not None for hand in chair.view().play.position.hands]


def shared_keyboard(**settings):
    chair = chair_at(carry_on(match(deck=DECK, **settings), FakeClock()))
    assert not chair.view().play.may_hide_hand
    chair.lift_curtain(chair.view().revision)
    assert chair.view().play.may_hide_hand and hands_on_show(chair) == [True, False]
    return chair


def test_a_hand_can_be_hidden_again():
    chair = shared_keyboard()
    chair.lower_curtain()
    assert chair.view().play.curtain and not chair.view().play.may_hide_hand and not any(hands_on_show(chair))


def test_a_pause_drops_the_curtain_and_it_stays_down():
    chair = shared_keyboard()
    for paused in (True, False):
        chair.pause(paused=paused)
        assert not any(hands_on_show(chair))
    assert chair.view().play.curtain


def test_another_guests_pause_drops_only_a_shared_curtain():
    table, screen, ann, bo = party(game=DUMP)
    add_person(ann, "Mia")
    screen.start()
    ann.lift_curtain(table.revision)
    bo.pause(paused=True)
    assert (hands_on_show(ann), hands_on_show(bo)) == ([False] * 3, [False, True, False])
    assert not bo.view().play.may_hide_hand
    with pytest.raises(Refused, match="no hand to hide"):
        bo.lower_curtain()


def test_a_curtain_cannot_be_lifted_ahead_of_the_next_round():
    chair = shared_keyboard(rounds=3)
    play_until(chair.table, lambda state: state.round.result)
    chair.lift_curtain(chair.view().revision)
    chair.play(Move("deal"), chair.view().revision)
    assert chair.view().play.curtain and not any(hands_on_show(chair))


# The turn clock.


@pytest.mark.parametrize("game", [DUMP, GUESS])
@pytest.mark.parametrize("companion", [False, True])
def test_with_no_clock_set_nobody_takes_the_turn_of_a_learner_who_is_here(game, companion):
    directory = new_directory()
    ann = guest_session(directory, "Ann").lobby.open_table(config(game))
    ann.arrive()
    add_person(ann, "Mia")
    for name in ("Bo", "Cy", "Dee"):
        walk_in(directory, name)
    table = ann.table
    seat = 1 if companion else 0
    ann.mark_learner(table.config.seats[seat].player_id, learner=True)
    ann.start()
    play_until(table, lambda state: state.to_act == seat)
    moves = list(table.match.moves)
    directory.clock.advance(86_400)
    assert table.match.moves == moves and not table.seats[seat].stand_in
    assert ann.view().clock.seconds_left is None


@pytest.mark.parametrize("clock", CLOCK.values)
def test_a_table_keeps_its_clock_over_a_restart(clock):
    directory = new_directory()
    table = open_shared(directory, config().choosing(CLOCK, clock))
    again = restarted(directory)[1].config
    assert again == table.config and again.choice(CLOCK) == clock


@pytest.mark.parametrize("version", [1, 2])
def test_a_table_that_was_stored_with_the_old_default_keeps_its_clock(tmp_path, version):
    shutil.copy(DATA / f"store-v{version}.db", tmp_path / FILE_NAME)
    for _ in range(2):
        directory = new_directory(new_store(tmp_path))
        directory.restore()
        (room,) = directory.tables.values()
        assert room.config.choice(CLOCK) == "60"
        directory.save(room)
        assert '"clock": "60"' in json.dumps(directory.store.documents.every("table"))
        directory.store.close()


# What the view says.


@pytest.mark.parametrize(
    ("game", "settings", "waits"), [(DUMP, {}, True), (DUMP, {"rounds": 2}, False), (GUESS, {}, False)]
)
def test_a_latecomer_is_told_whether_they_wait_for_the_next_game(game, settings, waits):
    directory, _, ann, *_ = gathered(game, **settings)
    dee = walk_in(directory, "Dee")
    wes = walk_in(directory, "Wes", watch=True)
    assert [chair.view().play.joins_next_game for chair in (ann, dee, wes)] == [False, waits, False]
    assert [member.joins_next_game for member in ann.view().members] == [False, False, False, waits, False]


def test_a_latecomer_to_the_deciding_round_waits_for_the_next_game():
    directory, table, *_ = gathered(DUMP, ["Ann", "Bo"], rounds=2)
    state = table.match.state
    table.match.state = state._replace(round=state.round._replace(scores=(1, 1)))
    assert walk_in(directory, "Dee").view().play.joins_next_game


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_a_game_that_everyone_has_left_says_so_and_waits(game):
    table, screen, *phones = party(game=game)
    screen.start()
    for phone in phones:
        phone.give_up()
    moves = list(table.match.moves)
    table.clock.advance(3600)
    play = screen.view().play
    assert str(play.held_up) == "Everyone has left, so the game waits until someone sits down."
    assert not play.can_go_on_without_someone and table.match.moves == moves
    phones[0].sit_down()
    assert screen.view().play.held_up is None


def test_a_watcher_is_told_when_all_the_players_are_away():
    directory, _, ann = gathered(names=["Ann"])
    wes = walk_in(directory, "Wes", watch=True)
    ann.leave()
    assert "All the players are away" in str(wes.view().play.held_up)


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_going_on_without_someone_is_offered_only_to_those_who_can(game):
    directory, _, ann, bo, cy = gathered(game)
    ann.leave()
    assert [chair.view().play.can_go_on_without_someone for chair in (bo, cy)] == [True, False]
    bo.pause(paused=True)
    assert not bo.view().play.can_go_on_without_someone
    bo.pause(paused=False)
    ann.arrive()
    directory.clock.advance(PATIENCE_SECONDS + 1)
    assert cy.view().play.can_go_on_without_someone


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_going_on_without_someone_is_not_offered_if_the_game_would_still_wait(game):
    _, _, ann, bo, cy = gathered(game, clock="120")
    ann.leave()
    bo.leave()
    assert cy.view().play.held_up and not cy.view().play.can_go_on_without_someone


def test_every_lobby_learns_that_a_table_is_open_again():
    directory, _, ann, *_ = gathered()
    lobbies = [guest_session(directory, name).lobby for name in ("Dee", "Eve", "Fay")]
    shown = {}
    for lobby in lobbies:
        lobby.watch_entries(lambda lobby=lobby: shown.update({lobby: str(lobby.entries()[0].state)}), watching=True)
    for locked in (True, False):
        ann.lock(locked=locked)
        directory.clock.advance(1)
        assert ["locked" in state for state in shown.values()] == [locked] * 3
    assert log_of(ann) == ["The host locked the table", "The host opened the table"]


def test_a_lobby_learns_that_its_guest_may_watch_again():
    directory, _, ann, *_ = gathered()
    wes = walk_in(directory, "Wes", watch=True)
    ann.remove(wes.player_id)
    lobby = guest_session(directory, "Wes").lobby
    shown = []
    lobby.watch_entries(lambda: shown.extend(lobby.entries()), watching=True)
    ann.readmit(wes.player_id)
    directory.clock.advance(1)
    assert [entry.code for entry in shown] == ["T000"]


def test_a_muted_guest_is_told():
    _, _, ann, bo, _ = gathered()
    ann.mute(bo.player_id, muted=True)
    assert (ann.view().shared.muted, bo.view().shared.muted) == (False, True)
    with pytest.raises(Refused, match="the host has muted you"):
        bo.say("hello")
    ann.mute(bo.player_id, muted=False)
    assert log_of(bo) == ["The host muted Bo", "The host unmuted Bo"] and not bo.view().shared.muted


def test_giving_up_a_table_or_a_game_that_has_gone_does_nothing():
    directory, *_ = gathered()
    directory.tables["T000"].close()
    guest_session(directory, "Bo").lobby.give_up("T000")
    lobby = at_keyboard(directory.store).lobby
    for key in ("7", "unsaved 1"):
        lobby.give_up(key)
    assert lobby.entries() == []


# Standings.


@pytest.mark.parametrize("aid", ["hint", "take-back"])
def test_a_take_back_keeps_a_game_out_of_the_standings_and_a_hint_does_not(aid):
    store = new_store()
    lobby = at_keyboard(store).lobby
    chair = lobby.play(config(GUESS, ["Ann", "Bo"]), "1")
    chair.arrive()
    if aid == "hint":
        chair.hint(chair.view().revision)
    chair.play(Move("red"), chair.view().revision)
    if aid == "take-back":
        chair.undo()
    chair.leave()
    chair = at_once(lobby.open_entry("1"))
    chair.arrive()
    play_until(chair.table)
    stored = store.games.load(1)
    counts = aid == "hint"
    assert (stored.had_take_backs, stored.counts_for_standings) == (not counts, counts)
    assert bool(store.standings.of(GUESS, False)) == bool(store.database.read("SELECT * FROM rivals")) == counts
    assert stored.state.winners and tonight(chair)["Ann"][0] == 1


@pytest.mark.parametrize("leavers", [1, 2])
@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_a_walkover_is_no_win(game, leavers):
    for seed in range(30):
        directory, table, *chairs = gathered(game, seed=str(seed))
        play_until(table, lambda state: state.to_act in (1, None))
        if table.stage == Stage.PLAYING:
            for chair in chairs[1 : 1 + leavers]:
                chair.give_up()
            play_until(table)
            if table.match.state.winners == (0,):
                break
    stored = directory.store.games.load(1)
    wins = 0 if leavers == 2 else 1
    assert stored.record().final().winners == (0,)
    assert stored.is_walkover == table.match.is_walkover == (leavers == 2)
    assert sum(standing.won for standing in directory.store.standings.of(game, True)) == wins
    assert tonight(chairs[0])["Ann"][:2] == (1, wins)
    assert chairs[0].view().play.winners == (0,) * wins
    assert json.loads(directory.store.database.read("SELECT winners FROM games")[0][0]) == [0] * wins


def test_a_win_alone_or_over_someone_who_had_all_their_turns_is_no_walkover():
    _, table, _ = gathered(names=["Ann"])
    play_until(table)
    assert not table.match.is_walkover
    _, table, ann, _ = gathered(names=["Ann", "Bo"], turns=1)
    play_until(table, lambda state: state.to_act == 1)
    ann.give_up()
    play_until(table)
    assert not table.match.is_walkover and "W" in table.match.results().values()
