"""A table that lasts the evening."""

import weakref
from random import Random

import pytest

from rules import Move, advise, read_record, write_record
from rules.games import GAMES
from tests.rig import (
    DUMP,
    GUESS,
    NAMES,
    add_person,
    at_keyboard,
    at_once,
    chair_at,
    config,
    guest_session,
    guests_config,
    new_directory,
    new_store,
)
from tui.core.refusal import Refused
from tui.tables import config as plans
from tui.tables.config import CLOCK, Seat
from tui.tables.evening import IDLE_SECONDS
from tui.tables.shared.turn_clock import ABSENCE_SECONDS
from tui.tables.view import Permission, Role, Stage
from tui.tables.waiting import held_up


def gathered(game=GUESS, names=("Ann", "Bo", "Cy"), bots=(), seed="1", clock="off", **settings):
    directory = new_directory()
    table = directory.open_shared(guests_config(directory, game, names, bots, **settings).choosing(CLOCK, clock))
    chairs = [chair_at(table, name) for name in names]
    table.begin(seed)
    return directory, table, *chairs


def walk_in(directory, name, watch=False):
    chair = at_once(guest_session(directory, name).lobby.open_entry("T000", watch=watch))
    chair.arrive()
    return chair


def play_until(table, done=lambda state: state.to_act is None):
    """People play as a normal bot would, and bots when their time comes."""
    for _ in range(5000):
        state = table.match.state
        if done(state):
            return
        if table.seats[state.to_act].played_by_bot or not table.is_here(table.seats[state.to_act]):
            table.clock.advance(1)
        else:
            table.play(advise(state.view(state.to_act), "normal", Random(1)).move)
    raise AssertionError(f"stuck: {held_up(table)}")


def restarted(directory):
    for table in directory.tables.values():
        # The server that has ended plays no more.
        table.closed = True
        table.announce()
    again = new_directory(directory.store)
    again.restore()
    return again, again.tables["T000"]


def tonight(chair):
    return {tally.seat.name: (tally.games, tally.wins, dict(tally.scores)) for tally in chair.view().tonight.tallies}


def test_the_host_changes_game_and_rules_and_everyone_stays_seated():
    directory, table, ann, bo, cy = gathered()
    play_until(table)
    sips = table.match.state.scores
    ann.change_game(config(DUMP).game)
    ann.choose(config(DUMP).game.setting("rounds"), "2")
    for chair in (bo, cy):
        chair.be_ready(ready=True)
        assert table.stage == Stage.OVER
    ann.be_ready(ready=True)
    assert table.match.setup[:2] == (DUMP, ("Bo", "Cy", "Ann")) and table.match.state.rules.rounds == 2
    play_until(table)
    cy.give_up()
    _, table = restarted(directory)
    tally = tonight(chair_at(table))
    assert [(games, scores[GUESS]) for games, _, scores in tally.values()] == [(2, each) for each in sorted(sips)]
    assert "Cy" in tally and sum(wins for _, wins, _ in tally.values()) >= 2


def test_the_tally_starts_afresh_on_request_or_after_six_idle_hours():
    for afresh in (
        lambda directory, ann: ann.new_evening(),
        lambda directory, ann: (directory.clock.advance(IDLE_SECONDS), ann.lock(locked=False)),
    ):
        directory, table, ann, *_ = gathered()
        play_until(table)
        directory.clock.advance(0)
        assert tonight(ann)
        afresh(directory, ann)
        assert not tonight(ann)


def test_in_black_or_red_people_come_and_go_at_once_and_nobody_guesses_for_the_absent():
    directory, table, ann, _, cy = gathered(bots=["Otto"], clock="120")
    dee = walk_in(directory, "Dee")
    assert dee.view().play.own_seats == (4,)
    ann.play(Move("black"), table.revision)
    ann.leave()
    cy.give_up()
    directory.clock.advance(ABSENCE_SECONDS)
    assert [str(move) for move in table.match.moves] == ["join Dee", "black", "leave Cy", "leave Ann"]
    play_until(table)
    state, stored = table.match.state, directory.store.games.load(1)
    assert state.scores[0] <= 1 and state.scores[2] == 0 and not {0, 2} & set(state.winners)
    assert read_record(write_record(stored.record())).final() == state and stored.seats == table.match.seats
    forms = {each.name: each.form for each in directory.store.standings.of(GUESS, True)}
    assert forms["Ann"] == "-" and "Cy" not in forms


def test_one_who_was_passed_over_is_back_in_on_returning():
    directory, table, ann, *_ = gathered(clock="120")
    ann.leave()
    directory.clock.advance(ABSENCE_SECONDS)
    ann.arrive()
    assert str(table.match.moves[-1]) == "join Ann" and not ann.view().play.seats[0].out


def test_in_dump_the_black_a_bot_finishes_a_leavers_round_and_a_latecomer_is_in_the_next():
    directory, table, _, bo, _ = gathered(DUMP, rounds=3)
    bo.give_up()
    walk_in(directory, "Dee")
    directory, table = restarted(directory)
    dee, *_ = [chair_at(table, name) for name in ("Dee", "Ann", "Cy")]
    assert dee.view().play.own_seats == ()
    play_until(table, lambda state: state.round.number == 2)
    assert [str(move) for move in table.match.moves[-3:]] == ["join Dee", "leave Bo", "deal"]
    assert any(played.stood_in for played in table.match.played)
    assert (len(dee.view().play.position.hand), dee.view().play.position.sizes[1]) == (5, 0)


def test_a_newcomer_with_a_leavers_name_does_not_get_their_score():
    directory, table, ann, *_ = gathered()
    ann.give_up()
    ann.leave()
    table.moderation.known.clear()
    guest_session(directory, "Ann").rename("Annie")
    chair = at_once(guest_session(directory, "Ann", "another key").lobby.open_entry("T000"))
    chair.arrive()
    assert table.match.state.players == ("Ann", "Bo", "Cy", "Ann 2") and chair.view().play.own_seats == (3,)


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_bots_do_not_finish_a_groups_game_after_a_restart(game):
    directory, *_ = gathered(game, NAMES[:5], clock="120")
    directory, table = restarted(directory)
    chair = chair_at(table, "Eve")
    directory.clock.advance(3600)
    assert table.match.moves == [] and "Most of the players are away" in str(chair.view().play.held_up)
    for name in ("Dee", "Cy"):
        chair_at(table, name)
    directory.clock.advance(ABSENCE_SECONDS)
    assert table.match.state.to_act == 2


def test_a_game_that_a_bot_mostly_played_is_not_on_the_record():
    directory, table, _, bo, _ = gathered(DUMP)
    bo.hand_over(bo.player_id, stand_in=True)
    play_until(table)
    assert sorted(each.name for each in directory.store.standings.of(DUMP, True)) == ["Ann", "Cy"]
    assert [tally.games for tally in table.evening.tonight.tallies if tally.seat.name == "Bo"] == [0]


def test_a_pause_stops_bots_and_clocks_and_lasts_over_a_restart():
    directory, table, ann, bo = gathered(names=["Ann", "Bo"])
    bo.pause(paused=True)
    with pytest.raises(Refused):
        ann.play(Move("red"), table.revision)
    directory, table = restarted(directory)
    bo = chair_at(table, "Bo")
    directory.clock.advance(86_400)
    assert table.paused and table.match.moves == []
    bo.pause(paused=False)
    directory.clock.advance(ABSENCE_SECONDS - 1)
    assert table.match.moves == []


def test_a_game_that_is_called_off_has_no_result():
    directory, table, ann, *_ = gathered()
    ann.play(Move("red"), table.revision)
    ann.call_off(table.game_number)
    assert (ann.view().stage, directory.store.games.every(pytest.fail)) == (Stage.WAITING, [])
    assert {(games, wins) for games, wins, _ in tonight(ann).values()} == {(0, 0)}
    assert len(restarted(directory)[1].players) == 3


def test_the_host_may_start_without_the_others_but_only_by_saying_so():
    _, table, ann, *_ = gathered()
    play_until(table)
    ann.be_ready(ready=True)
    assert table.stage == Stage.OVER
    ann.rematch()
    assert table.stage == Stage.PLAYING


def test_someone_who_gets_up_and_sits_down_again_has_no_curtain_to_lift():
    _, table, _, bo, _ = gathered(DUMP)
    bo.give_up()
    bo.sit_down()
    play_until(table, lambda state: bo.view().my_turn)
    assert not bo.view().play.curtain


def test_several_people_share_one_connection_behind_the_curtain():
    directory = new_directory()
    (ann := guest_session(directory, "Ann").lobby.open_table(config(DUMP))).arrive()
    add_person(ann, "Mia")
    bo = walk_in(directory, "Bo")
    ann.start()
    assert (ann.view().play.own_seats, ann.view().play.curtain, bo.view().play.own_seats) == ((0, 1), True, (2,))
    play_until(directory.tables["T000"])
    assert sorted(each.name for each in directory.store.standings.of(DUMP, True)) == ["Ann", "Bo"] and "Mia" in tonight(
        ann
    )
    ann.give_up()
    assert [seat.name for seat in bo.view().config.seats] == ["Bo"]


def test_a_seed_that_the_program_chose_never_ends_a_game_on_its_deal(monkeypatch):
    lucky = next(
        str(seed)
        for seed in range(1000)
        if config(DUMP, NAMES[:2]).game.start(config(DUMP, NAMES[:2]).setup(str(seed)))[0].to_act is None
    )
    monkeypatch.setattr(plans, "new_seed", iter([lucky, "1"]).__next__)
    assert gathered(DUMP, NAMES[:2], seed=None)[1].match.setup.seed == "1"
    assert gathered(DUMP, NAMES[:2], seed=lucky)[1].stage == Stage.OVER


def test_a_removal_is_undone_and_a_lock_keeps_new_names_out():
    directory, table, ann, bo, _ = gathered()
    ann.remove(bo.player_id)
    ann.lock(locked=True)
    directory, table = restarted(directory)
    for name, reason in (("Bo", "removed you"), ("Bo Again", "locked")):
        with pytest.raises(Refused, match=reason):
            walk_in(directory, name, watch=True)
    chair_at(table).readmit(bo.player_id)
    assert (
        walk_in(directory, "Bo").view().play.own_seats == (1,) and table.match.game.absent(table.match.state) == set()
    )


def test_watchers_are_listed_muted_and_seated_when_a_seat_is_free():
    directory, _, ann, bo, *_ = gathered(DUMP, NAMES[:8])
    wes = walk_in(directory, "Wes")
    wes.sit_down()
    ann.mute(wes.player_id, muted=True)
    assert [(each.seat.name, each.asking, each.muted) for each in bo.view().with_role(Role.WATCHER)] == [
        ("Wes", True, True)
    ]
    assert Permission.CHAT not in wes.view().permissions
    bo.give_up()
    assert wes.view().me.role == Role.PLAYER


def said(chair):
    return [(line.text, line.speaker.name) for line in chair.view().shared.chat]


def test_chat_survives_a_restart():
    directory, _, ann, *_ = gathered()
    ann.say("see you tomorrow")
    assert said(chair_at(restarted(directory)[1], "Bo")) == [("see you tomorrow", "Ann")]


def test_at_one_keyboard_a_move_is_taken_back_and_a_latecomer_outlasts_a_restart():
    store = new_store()
    session = at_keyboard(store, {"pace": "instant"})
    (chair := session.lobby.play(config(DUMP, ["Ann"], ["Otto"], rounds=2), "1")).arrive()
    for verb in ("draw", "keep"):
        chair.play(Move(verb), chair.view().revision)
    store.clock.advance(1)
    chair.undo()
    assert store.games.load(1).moves == [Move("draw")]
    chair.add_person(session.seat_called("Mia"))
    later = at_keyboard(store, {"pace": "instant"})
    (chair := at_once(later.lobby.open_entry("1"))).arrive()
    play_until(chair.table, lambda state: state.round.result)
    assert chair.view().play.position.players == ("Ann", "Otto", "Mia")
    assert [seat.name for seat in later.lobby.config(config(GUESS).game).seats] == ["Ann", "Otto", "Mia"]


def test_a_stranger_cannot_take_over_a_resting_groups_game():
    directory, table, *chairs = gathered(DUMP)
    for chair in chairs:
        chair.leave()
    zed = walk_in(directory, "Zed")
    zed.sit_down()
    assert zed.view().permissions == {Permission.CHAT, Permission.REACT, Permission.SIT_DOWN}
    chairs[1].arrive()
    assert table.host == chairs[1].player_id and zed.view().me.role == Role.PLAYER


def test_a_new_name_reaches_the_game_under_way_its_record_and_the_tally():
    directory, table, ann, bo, _ = gathered(bots=["Otto"])
    for away in (True, False):
        bo.hand_over(bo.player_id, stand_in=away)
    with pytest.raises(Refused, match="two players"):
        guest_session(directory, "Bo").rename("Otto")
    guest_session(directory, "Bo").rename("Robert")
    play_until(table)
    assert "Robert" in tonight(ann) and "Bo" not in write_record(directory.store.games.load(1).record())


@pytest.mark.parametrize("idle", [False, True])
def test_a_tally_that_starts_in_mid_game_counts_from_there(idle):
    directory, table, ann = gathered(names=["Ann"], turns="endless")
    play_until(table, lambda state: state.scores[0] > 5)
    before = table.match.state.scores[0]
    directory.clock.advance(IDLE_SECONDS) if idle else ann.new_evening()
    play_until(table, lambda state: state.scores[0] > before)
    assert tonight(ann)["Ann"][2] == {GUESS: table.match.state.scores[0] - before}


def test_at_one_keyboard_the_lobby_follows_the_game_under_way():
    store = new_store()
    session = at_keyboard(store)
    (chair := session.lobby.play(config(GUESS, ["Ann", "Bo"], ["Otto"], turns="endless"), "1")).arrive()
    play_until(chair.table, lambda state: state.scores[0] > 0)
    chair.remove("bot/otto")
    with pytest.raises(Refused, match="another Otto"):
        chair.add_person(session.seat_called("Otto"))
    chair.leave()
    session.rename("Anna")
    (entry,) = session.lobby.entries()
    assert entry.suggested and entry.config.seats[0].name == "Anna"
    assert [tally.seat.name for tally in session.lobby.evening().tallies if tally.scores[0][1]] == ["Anna"]


@pytest.mark.parametrize(
    "change",
    [
        lambda chair, seat: chair.add_person(seat("Mia")),
        lambda chair, seat: chair.remove(seat("Cy").player_id),
    ],
)
def test_a_move_from_before_someone_came_or_went_cannot_be_taken_back(change):
    store = new_store()
    chair = at_keyboard(store).lobby.play(config(GUESS, ["Ann", "Bo", "Cy"]), "1")
    chair.arrive()
    chair.play(Move("red"), chair.view().revision)
    assert Permission.UNDO in chair.view().permissions
    change(chair, at_keyboard(store).seat_called)
    assert chair.table.match.moves[-1].verb in ("join", "leave")
    with pytest.raises(Refused, match="take a move back"):
        chair.undo()


def test_the_lobbys_seats_are_edited_at_a_table_that_never_starts():
    store = new_store()
    session = at_keyboard(store)
    game = config(DUMP).game
    chair = session.lobby.edit_seats(game)
    chair.arrive()
    chair.add_person(mia := session.seat_called("Mia"))
    chair.set_handicap(mia.player_id, "3")
    chair.remove("bot/otto")
    with pytest.raises(Refused):
        chair.start()
    assert chair.view().stage == Stage.WAITING and not session.lobby.entries()
    later = at_keyboard(store)
    assert later.lobby.config(game).seats[1:] == (mia._replace(handicap="3"),)
    assert later.as_known(Seat("Mia")).handicap == "3"


def test_a_guests_session_and_own_table_are_freed_without_a_collection():
    session = guest_session(new_directory(), "Ann")
    chair = session.practice.practise(config(DUMP, ["Ann"], ["Otto"]))
    chair.arrive()
    chair.leave()
    references = [weakref.ref(thing) for thing in (session, session.login, chair.table)]
    session.login.end()
    del session, chair
    assert [reference() for reference in references] == [None] * 3


def test_someone_who_sits_out_still_does_after_a_cut_and_a_restart():
    directory, table, _, bo, _ = gathered()
    bo.hand_over(bo.player_id, stand_in=True)
    bo.leave()
    chair_at(table, "Bo")
    again = new_directory(directory.store)
    again.restore()
    chair_at(again.tables["T000"], "Bo")
    for each in (table, again.tables["T000"]):
        assert [seat.stand_in for seat in each.in_game().stood_in_for and each.seats] == [False, True, False]


def test_the_rules_of_the_other_game_and_who_is_ready_outlast_a_restart():
    directory = new_directory()
    table = directory.open_shared(guests_config(directory, GUESS, ("Ann", "Bo")).with_preset("gentle"))
    gentle = table.config.settings
    table.change_game(GAMES[DUMP])
    bo = chair_at(table, "Bo")
    table.be_ready(bo.player_id, ready=True)
    bo.leave()
    again = new_directory(directory.store)
    again.restore()
    table = again.tables["T000"]
    assert table.ready == {bo.player_id}
    table.change_game(GAMES[GUESS])
    assert table.config.settings == gentle != ()


def test_a_friends_link_seats_someone_once_the_friend_is_back():
    directory, table, ann = gathered(names=("Ann",), bots=("Otto",))
    ann.leave()
    dee = walk_in(directory, "Dee")
    assert dee.view().me.asking
    chair_at(table, "Ann")
    assert dee.player_id in table.players
