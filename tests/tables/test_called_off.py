"""Games that end early: what is kept of them, and who may end them."""

import pytest

from rules import Move
from rules.games import GAMES
from tests.party.test_table import party
from tests.rig import DUMP, GUESS, NAMES, at_keyboard, at_once, chair_at, config, new_store
from tests.tables.test_evening import gathered, play_until, restarted, tonight, walk_in
from tui.core.refusal import Refused
from tui.tables.chair import Stale
from tui.tables.evening import IDLE_SECONDS
from tui.tables.view import Permission, Stage


def miss(table, seat=0):
    """Play until this seat has more sips."""
    before = table.match.state.scores[seat]
    play_until(table, lambda state: state.scores[seat] > before)


def test_a_game_that_is_called_off_leaves_its_sips_and_its_latecomers_in_tonight():
    directory, table, ann, *_ = gathered(turns=20)
    walk_in(directory, "Dee")
    miss(table, seat=3)
    before = tonight(ann)
    ann.call_off(table.game_number)
    assert tonight(ann) == before == tonight(chair_at(restarted(directory)[1]))
    assert before["Dee"][:2] == (0, 0) and before["Dee"][2][GUESS] > 0
    assert directory.store.standings.of(GUESS, True) == []


def test_the_next_game_adds_to_the_sips_of_one_that_was_called_off():
    _, table, ann = gathered(names=["Ann"], turns=5)
    miss(table)
    first = table.match.state.scores[0]
    ann.call_off(table.game_number)
    table.begin("1")
    play_until(table)
    assert tonight(ann)["Ann"][2] == {GUESS: first + table.match.state.scores[0]}


def local_game(store, seed="1"):
    session = at_keyboard(store)
    chair = session.lobby.play(config(GUESS, ["Ann"], turns="endless"), seed)
    chair.arrive()
    miss(chair.table)
    return session, chair


def sips(store):
    """Ann's sips tonight, as a new run of the program shows them."""
    tallies = at_keyboard(store).lobby.evening().tallies
    return sum(score for tally in tallies for _, score in tally.scores)


def carry_on(session, key="1"):
    chair = at_once(session.lobby.open_entry(key))
    chair.arrive()
    return chair


@pytest.mark.parametrize("how", ["called off", "discarded"])
def test_a_local_game_counts_once_however_often_it_is_put_away_and_brought_back(how):
    store = new_store()
    session, chair = local_game(store)
    for _ in range(3):
        score = chair.table.match.state.scores[0]
        if how == "called off":
            chair.call_off(chair.view().game_number)
        else:
            session.lobby.give_up("1")
        chair.leave()
        assert sips(store) == score
        session.lobby.bring_back()
        assert sips(store) == score
        chair = carry_on(session)
        miss(chair.table)
    chair.stop(chair.view().game_number)
    assert sips(store) == chair.table.match.state.scores[0]


def test_a_game_that_the_store_has_not_taken_yet_counts_once():
    store = new_store()
    store.database._writable = False
    store.database._unusable_signature = ()
    session, chair = local_game(store)
    chair.call_off(chair.view().game_number)
    session.lobby.bring_back()
    store.database._writable = True
    store.database._unusable_signature = None
    store.clock.advance(5)
    chair = carry_on(session)
    chair.stop(chair.view().game_number)
    assert sips(store) == chair.table.match.state.scores[0] > 0


def test_the_sips_of_an_unfinished_game_stay_when_another_is_begun():
    store = new_store()
    _, first = local_game(store)
    session, second = local_game(store)
    total = first.table.match.state.scores[0] + second.table.match.state.scores[0]
    assert sips(store) == total
    chair = carry_on(session)
    chair.stop(chair.view().game_number)
    assert sips(store) == total


@pytest.mark.parametrize("played_tonight", [False, True])
def test_only_tonights_sips_of_an_old_game_count(played_tonight):
    store = new_store()
    session, chair = local_game(store)
    old = chair.table.match.state.scores[0]
    store.clock.advance(2 * IDLE_SECONDS)
    if played_tonight:
        session, _ = local_game(store, seed="2")
    before = sips(store)
    session.lobby.give_up("1")
    assert sips(store) == before
    session.lobby.bring_back()
    chair = carry_on(session)
    miss(chair.table)
    session.lobby.give_up("1")
    assert sips(store) == before + chair.table.match.state.scores[0] - old


def endless_party():
    table, screen, *phones = party(game=GUESS)
    screen.choose(GAMES[GUESS].setting("turns"), "endless")
    screen.start()
    miss(table)
    return table, screen, *phones


@pytest.mark.parametrize("state", ["playing", "paused", "held up"])
@pytest.mark.parametrize("who", ["screen", "phone"])
def test_the_shared_screen_or_any_player_stops_an_endless_game(who, state):
    table, screen, ann, bo = endless_party()
    if state == "paused":
        ann.pause(paused=True)
    elif state == "held up":
        for chair in (ann, bo):
            chair.hand_over(chair.player_id, stand_in=True)
    assert bool(screen.view().play.held_up) == (state != "playing")
    chair = screen if who == "screen" else bo
    with pytest.raises(Stale):
        chair.stop(table.game_number - 1)
    chair.stop(table.game_number)
    assert (chair.view().stage, chair.view().play.paused, table.match.moves[-1]) == (Stage.OVER, False, Move("stop"))
    assert tonight(screen)["Ann"][2] == {GUESS: table.match.state.scores[0]}


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_a_game_with_an_end_cannot_be_stopped(game):
    _, _, ann, *_ = gathered(game)
    assert Permission.STOP not in ann.view().permissions


def test_an_endless_game_is_stopped_for_a_change_of_game():
    table, screen, ann, _ = endless_party()
    with pytest.raises(Refused):
        ann.end_and_change_game(GAMES[DUMP], table.game_number)
    assert screen.view().next_is_rematch
    screen.end_and_change_game(GAMES[DUMP], table.game_number)
    view = screen.view()
    assert (view.stage, view.game.key, view.config.game.key, view.next_is_rematch) == (Stage.OVER, GUESS, DUMP, False)


def test_any_other_game_is_called_off_for_a_change_of_game():
    _, table, ann, *_ = gathered(DUMP)
    ann.end_and_change_game(GAMES[GUESS], table.game_number)
    assert (ann.view().stage, ann.view().game.key, ann.view().next_is_rematch) == (Stage.WAITING, GUESS, False)


@pytest.mark.parametrize("turns", ["2", "endless"])
def test_a_game_goes_on_if_the_change_would_be_refused(turns):
    _, table, ann, *_ = gathered(names=NAMES[:9], turns=turns)
    with pytest.raises(Refused, match="only 8 seats"):
        ann.end_and_change_game(GAMES[DUMP], table.game_number)
    assert (table.stage, table.config.game.key) == (Stage.PLAYING, GUESS)


def test_choosing_the_same_game_again_keeps_its_rules():
    _, table, ann, *_ = gathered(turns="endless")
    ann.end_and_change_game(GAMES[GUESS], table.game_number)
    assert table.config.settings == (("turns", "endless"),)
