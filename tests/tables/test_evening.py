"""A table that lasts the evening."""

from random import Random

import pytest

from rules import Move, advise, read_record, write_record
from tests.rig import DUMP, GUESS, NAMES, at_once, chair_at, config, guest_visit, guests_config, new_hall, new_store
from tui.core.refusal import Refused
from tui.home import HomeVisit
from tui.tables import config as plans
from tui.tables.config import CLOCK, Seat
from tui.tables.shared import ABSENCE_SECONDS
from tui.tables.tonight import IDLE_SECONDS
from tui.tables.view import Permission, Role, Stage


def gathered(game=GUESS, names=("Ann", "Bo", "Cy"), bots=(), seed="1", **settings):
    hall = new_hall()
    table = hall.open_table(guests_config(hall, game, names, bots, **settings).choosing(CLOCK, "off"))
    chairs = [chair_at(table, name) for name in names]
    table.begin(seed)
    return hall, table, *chairs


def walk_in(hall, name, watch=False):
    chair = at_once(guest_visit(hall, name).open_entry("T000", watch=watch))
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
    raise AssertionError(f"stuck: {table.held_up}")


def restarted(hall):
    again = new_hall(hall.store)
    again.restore()
    return again, again.tables["T000"]


def tonight(chair):
    return {tally.seat.name: (tally.games, tally.wins, dict(tally.scores)) for tally in chair.view().tonight.tallies}


def test_the_host_changes_game_and_rules_and_everyone_stays_seated():
    hall, table, ann, bo, cy = gathered()
    play_until(table)
    sips = table.match.state.scores
    ann.change_game(config(DUMP).game)
    ann.choose(config(DUMP).game.setting("rounds"), "2")
    for chair in (bo, cy):
        chair.be_ready(True)
        assert table.stage == Stage.OVER
    ann.be_ready(True)
    assert table.match.setup[:2] == (DUMP, ("Bo", "Cy", "Ann")) and table.match.state.rules.rounds == 2
    play_until(table)
    cy.give_up_seat()
    _, table = restarted(hall)
    tally = tonight(chair_at(table))
    assert [(games, scores[GUESS]) for games, _, scores in tally.values()] == [(2, each) for each in sorted(sips)]
    assert "Cy" in tally and sum(wins for _, wins, _ in tally.values()) >= 2


def test_the_tally_starts_afresh_on_request_or_after_six_idle_hours():
    for afresh in (
        lambda hall, ann: ann.new_evening(),
        lambda hall, ann: (hall.clock.advance(IDLE_SECONDS), ann.lock(False)),
    ):
        hall, table, ann, *_ = gathered()
        play_until(table)
        hall.clock.advance(0)
        assert tonight(ann)
        afresh(hall, ann)
        assert not tonight(ann)


def test_in_black_or_red_people_come_and_go_at_once_and_nobody_guesses_for_the_absent():
    hall, table, ann, _, cy = gathered(bots=["Otto"])
    dee = walk_in(hall, "Dee")
    assert dee.view().held == (4,)
    ann.play(Move("black"), table.step)
    ann.leave()
    cy.give_up_seat()
    hall.clock.advance(ABSENCE_SECONDS)
    assert [str(move) for move in table.match.moves] == ["join Dee", "black", "leave Cy", "leave Ann"]
    play_until(table)
    state, stored = table.match.state, hall.store.games.load(1)
    assert state.scores[0] <= 1 and state.scores[2] == 0 and not {0, 2} & set(state.winners)
    assert read_record(write_record(stored.record())).final() == state and stored.seats == table.match.seats
    forms = {each.name: each.form for each in hall.store.standings.of(GUESS, True)}
    assert forms["Ann"] == "-" and "Cy" not in forms


def test_one_who_was_passed_over_is_back_in_on_returning():
    hall, table, ann, *_ = gathered()
    ann.leave()
    hall.clock.advance(ABSENCE_SECONDS)
    ann.arrive()
    assert str(table.match.moves[-1]) == "join Ann" and not ann.view().places[0].out


def test_in_dump_the_black_a_bot_finishes_a_leavers_round_and_a_latecomer_is_in_the_next():
    hall, table, _, bo, _ = gathered(DUMP, rounds=3)
    bo.give_up_seat()
    walk_in(hall, "Dee")
    hall, table = restarted(hall)
    dee, *_ = [chair_at(table, name) for name in ("Dee", "Ann", "Cy")]
    assert dee.view().held == ()
    play_until(table, lambda state: state.round.number == 2)
    assert [str(move) for move in table.match.moves[-3:]] == ["join Dee", "leave Bo", "deal"]
    assert any(played.stood_in for played in table.match.played)
    assert (len(dee.view().position.hand), dee.view().position.sizes[1]) == (5, 0)


def test_a_newcomer_with_a_leavers_name_does_not_get_their_score():
    hall, table, ann, *_ = gathered()
    ann.give_up_seat()
    ann.leave()
    table.company.known.clear()
    guest_visit(hall, "Ann").rename("Annie")
    chair = at_once(guest_visit(hall, "Ann", "another key").open_entry("T000"))
    chair.arrive()
    assert table.match.state.players == ("Ann", "Bo", "Cy", "Ann 2") and chair.view().held == (3,)


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_bots_do_not_finish_a_groups_game_after_a_restart(game):
    hall, *_ = gathered(game, NAMES[:5])
    hall, table = restarted(hall)
    chair = chair_at(table, "Eve")
    hall.clock.advance(3600)
    assert table.match.moves == [] and "Most of the players are away" in chair.view().held_up
    for name in ("Dee", "Cy"):
        chair_at(table, name)
    hall.clock.advance(ABSENCE_SECONDS)
    assert table.match.state.to_act == 2


def test_a_game_that_a_bot_mostly_played_is_not_on_the_record():
    hall, table, ann, bo, _ = gathered(DUMP)
    bo.hand_over(bo._player_id, True)
    play_until(table)
    assert sorted(each.name for each in hall.store.standings.of(DUMP, True)) == sorted(tonight(ann)) == ["Ann", "Cy"]


def test_a_pause_stops_bots_and_clocks_and_lasts_over_a_restart():
    hall, table, ann, bo = gathered(names=["Ann", "Bo"])
    bo.pause(True)
    with pytest.raises(Refused):
        ann.play(Move("red"), table.step)
    hall, table = restarted(hall)
    bo = chair_at(table, "Bo")
    hall.clock.advance(86_400)
    assert table.paused and table.match.moves == []
    bo.pause(False)
    hall.clock.advance(ABSENCE_SECONDS - 1)
    assert table.match.moves == []


def test_a_game_that_is_called_off_has_no_result():
    hall, table, ann, *_ = gathered()
    ann.play(Move("red"), table.step)
    ann.call_off(table.deal)
    assert (ann.view().stage, tonight(ann), hall.store.games.every(pytest.fail)) == (Stage.WAITING, {}, [])
    assert len(restarted(hall)[1].players) == 3


def test_the_host_may_start_without_the_others_but_only_by_saying_so():
    _, table, ann, *_ = gathered()
    play_until(table)
    ann.be_ready(True)
    assert table.stage == Stage.OVER
    ann.rematch()
    assert table.stage == Stage.PLAYING


def test_several_people_share_one_connection_behind_the_curtain():
    hall = new_hall()
    (ann := guest_visit(hall, "Ann").open_table(config(DUMP))).arrive()
    ann.add_person(Seat("Mia"))
    bo = walk_in(hall, "Bo")
    ann.start()
    assert (ann.view().held, ann.view().curtain, bo.view().held) == ((0, 1), True, (2,))
    play_until(hall.tables["T000"])
    assert sorted(each.name for each in hall.store.standings.of(DUMP, True)) == ["Ann", "Bo"] and "Mia" in tonight(ann)
    ann.give_up_seat()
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
    hall, table, ann, bo, _ = gathered()
    ann.remove(bo._player_id)
    ann.lock(True)
    hall, table = restarted(hall)
    for name, reason in (("Bo", "removed you"), ("Bo Again", "locked")):
        with pytest.raises(Refused, match=reason):
            walk_in(hall, name, watch=True)
    chair_at(table).readmit(bo._player_id)
    assert walk_in(hall, "Bo").view().held == (1,) and table.match.game.absent(table.match.state) == set()


def test_watchers_are_listed_muted_and_seated_when_a_seat_is_free():
    hall, _, ann, bo, *_ = gathered(DUMP, NAMES[:8])
    wes = walk_in(hall, "Wes")
    wes.sit_down()
    ann.mute(wes._player_id, True)
    assert [(each.seat.name, each.asking, each.muted) for each in bo.view().those(Role.WATCHER)] == [
        ("Wes", True, True)
    ]
    assert Permission.CHAT not in wes.view().may
    bo.give_up_seat()
    assert wes.view().me.role == Role.PLAYER


def test_chat_survives_a_restart():
    hall, _, ann, *_ = gathered()
    ann.chat("see you tomorrow")
    assert chair_at(restarted(hall)[1], "Bo").view().chat == (("see you tomorrow", "Ann"),)


def test_at_one_keyboard_a_move_is_taken_back_and_a_latecomer_outlasts_a_restart():
    store = new_store()
    (
        chair := HomeVisit(store, store.clock, {"pace": "instant"}).play(config(DUMP, ["Ann"], ["Otto"], rounds=2), "1")
    ).arrive()
    for verb in ("draw", "keep"):
        chair.play(Move(verb), chair.view().step)
    store.clock.advance(1)
    chair.undo()
    assert store.games.load(1).moves == [Move("draw")]
    chair.add_person(Seat("Mia"))
    later = HomeVisit(store, store.clock, {"pace": "instant"})
    (chair := at_once(later.open_entry("1"))).arrive()
    play_until(chair._table, lambda state: state.round.result)
    assert chair.view().position.players == ("Ann", "Otto", "Mia")
    assert [seat.name for seat in later.config(config(GUESS).game).seats] == ["Ann", "Otto", "Mia"]


def test_a_stranger_cannot_take_over_a_resting_groups_game():
    hall, table, *chairs = gathered(DUMP)
    for chair in chairs:
        chair.leave()
    zed = walk_in(hall, "Zed")
    zed.sit_down()
    assert zed.view().may == {Permission.CHAT, Permission.SIT_DOWN}
    chairs[1].arrive()
    assert table.host == chairs[1]._player_id and zed.view().me.role == Role.PLAYER


def test_a_new_name_reaches_the_game_under_way_its_record_and_the_tally():
    hall, table, ann, bo, _ = gathered(bots=["Otto"])
    for away in (True, False):
        bo.hand_over(bo._player_id, away)
    with pytest.raises(Refused, match="two players"):
        guest_visit(hall, "Bo").rename("Otto")
    guest_visit(hall, "Bo").rename("Robert")
    play_until(table)
    assert "Robert" in tonight(ann) and "Bo" not in write_record(hall.store.games.load(1).record())


@pytest.mark.parametrize("idle", [False, True])
def test_a_tally_that_starts_in_mid_game_counts_from_there(idle):
    hall, table, ann = gathered(names=["Ann"], turns="endless")
    play_until(table, lambda state: state.scores[0] > 5)
    before = table.match.state.scores[0]
    hall.clock.advance(IDLE_SECONDS) if idle else ann.new_evening()
    play_until(table, lambda state: state.scores[0] > before)
    assert tonight(ann)["Ann"][2] == {GUESS: table.match.state.scores[0] - before}


def test_at_one_keyboard_the_lobby_follows_the_game_under_way():
    store = new_store()
    visit = HomeVisit(store, store.clock)
    (chair := visit.play(config(GUESS, ["Ann", "Bo"], ["Otto"], turns="endless"), "1")).arrive()
    play_until(chair._table, lambda state: state.scores[0] > 0)
    chair.remove("bot/otto")
    with pytest.raises(Refused, match="another Otto"):
        chair.add_person(Seat("Otto"))
    chair.leave()
    visit.rename("Anna")
    (entry,) = visit.entries()
    assert entry.suggested and entry.config.seats[0].name == "Anna"
    assert [tally.seat.name for tally in visit.evening().tallies if tally.scores[0][1]] == ["Anna"]
