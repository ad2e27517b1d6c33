"""Side calls, the beat of suspense, reactions and the end of the night, with no screen involved."""

import pytest

from rules.game import Move
from rules.games import GAMES
from tests.party.test_table import party
from tests.rig import DUMP, GUESS, add_person, at_once, chair_at, guest_session, match, new_directory, new_store, played
from tui.core.refusal import Refused
from tui.party.table import PartyDirectory
from tui.screens.night.presenter import places, prizes
from tui.tables.chair import Chair, Stale
from tui.tables.config import Seat
from tui.tables.evening import IDLE_SECONDS, CallCount, Tally, Tonight
from tui.tables.shared.side_calls import GATHERING_SECONDS
from tui.tables.view import Permission
from tui.words.phrases import Mark


def begun(store=None, **options):
    table, screen, *guests = party(store, names=("Ann", "Bo", "Cy"), **options)
    table.begin("7")
    return table, screen, *guests


def next_colours(table):
    """The right call on the next card, and the wrong one."""
    return ("red", "black") if table.match.state.pile[0].red else ("black", "red")


def guess(chair, verb):
    chair.play(Move(verb), chair.view().revision)


def call(chair, verb):
    chair.call(verb, chair.view().revision)


def count_of(chair):
    return chair.view().tonight.of(chair.view().me.seat).calls


def shown(chair):
    return {each.caller.name: (each.verb, each.right) for each in chair.view().shared.side_calls}


def restarted(store):
    return new_directory(store, kind=PartyDirectory).tonights_party(None, GAMES[GUESS])


def test_a_call_can_be_changed_is_settled_by_the_card_and_changes_nothing_in_the_game():
    table, screen, ann, bo, cy = begun()
    right, wrong = next_colours(table)
    revision = ann.view().revision
    call(bo, wrong)
    call(bo, right)
    call(cy, wrong)
    table.clock.advance(GATHERING_SECONDS)
    assert shown(screen) == {"Bo": (right, None), "Cy": (wrong, None)}
    ann.play(Move(right), revision)
    assert shown(screen) == {"Bo": (right, True), "Cy": (wrong, False)}
    assert (count_of(bo), count_of(cy)) == (CallCount(1, 1, 1, 1), CallCount(1, 0, 0, 0))
    assert table.match.state.scores == (0, 0, 0) and table.match.moves == [Move(right)]

    guess(ann, next_colours(table)[0])
    assert shown(screen) == {} and count_of(bo) == CallCount(1, 1, 1, 1)
    call(bo, next_colours(table)[1])
    guess(ann, "red")
    assert count_of(bo) == CallCount(2, 1, 0, 1)


def test_a_caller_sees_their_call_at_once_and_the_others_see_several_together():
    table, screen, ann, bo, cy = begun()
    seen = []
    screen.arrive(lambda: seen.append(shown(screen)))
    seen.clear()
    call(bo, "red")
    assert shown(bo) == {"Bo": ("red", None)}
    call(cy, "black")
    table.clock.advance(GATHERING_SECONDS)
    assert seen == [{"Bo": ("red", None), "Cy": ("black", None)}]

    call(bo, "black")
    guess(ann, "red")
    table.clock.advance(GATHERING_SECONDS)
    assert len(seen) == 2 and seen[1]["Bo"][0] == "black"


def test_a_late_call_is_not_carried_to_the_next_card():
    _, screen, ann, bo, _ = begun()
    revision = bo.view().revision
    guess(ann, "red")
    with pytest.raises(Stale):
        bo.call("red", revision)
    assert shown(screen) == {}


def test_a_call_outlasts_a_pass_but_not_for_whoever_the_turn_reaches():
    table, screen, ann, bo, cy = begun()
    for _ in range(3):
        guess(ann, next_colours(table)[0])
    call(bo, "red")
    call(cy, "red")
    guess(ann, "pass")
    assert shown(screen) == {"Cy": ("red", None)} and len(table.match.moves) == 4
    guess(bo, "black")
    assert (count_of(bo).made, count_of(cy).made) == (0, 1)


def test_a_watcher_may_call_and_the_guesser_the_screen_and_a_shared_phone_may_not():
    table, screen, ann, bo, cy = begun()
    watcher = at_once(guest_session(table.directory, "Wes").lobby.join("KQ7P", watch=True))
    watcher.arrive()
    add_person(cy, "Mia")
    may = [Permission.CALL in chair.view().permissions for chair in (screen, ann, bo, cy, watcher)]
    assert may == [False, False, True, False, True]
    _, _, _, dumper, _ = begun(game=DUMP)
    assert Permission.CALL not in dumper.view().permissions


@pytest.mark.parametrize("killed_between_the_saves", [False, True])
def test_calls_survive_a_restart_and_count_once(killed_between_the_saves):
    table, _, ann, bo, cy = begun(store := new_store())
    right, wrong = next_colours(table)
    call(bo, right)
    call(cy, wrong)
    assert {each.verb for each in restarted(store).side_calls.on_show()} == {right, wrong}
    if killed_between_the_saves:
        table.save_table = lambda: None
    guess(ann, right)
    for _ in range(2):
        after = restarted(store)
        after.commit()
        assert after.evening.tonight.of(bo.view().me.seat).calls == CallCount(1, 1, 1, 1)
        assert all(each.right is not None for each in after.side_calls.on_show())


def test_the_card_waits_longer_as_the_stack_grows_and_no_view_has_it_meanwhile():
    table, screen, ann, bo, _ = begun()
    table.pace, waits = "normal", []
    for stack in range(4):
        right, _ = next_colours(table)
        card, began = table.match.state.pile[0], table.clock.now()
        guess(ann, right)
        assert screen.view().shared.guess == right and repr(card) not in repr((ann.view(), bo.view()))
        with pytest.raises(Refused, match="turning"):
            guess(ann, "red")
        call(bo, right)
        while len(table.match.moves) == stack:
            table.clock.advance(0.01)
        waits.append(table.clock.now() - began)
    assert waits == sorted(set(waits)) and 0.5 < waits[0] < waits[-1] < 1.2 and count_of(bo).right == 4


def test_a_pause_drops_a_guess_whose_card_has_not_turned():
    table, screen, ann, _, _ = begun()
    table.pace = "normal"
    guess(ann, "red")
    screen.pause(paused=True)
    table.clock.advance(10)
    assert not table.match.moves and not screen.view().shared.guess


def test_a_servers_table_has_the_beat_only_while_a_television_shows_it():
    directory = new_directory()
    room = directory.open_shared(party(names=())[0].config.seating([guest_session(directory, "Ann").seat]))
    ann, table = chair_at(room), room
    table.pace = "normal"
    table.begin("7")
    guess(ann, "red")
    television = Chair(table, room.new_television())
    television.arrive()
    guess(ann, "red")
    assert len(table.match.moves) == 1 and not television.view().permissions
    assert [member.seat.name for member in ann.view().members] == ["Ann"]
    room.lock(locked=True)
    with pytest.raises(Refused, match="locked"):
        room.new_television()


def test_a_reaction_shows_for_a_moment_and_obeys_the_limit_and_muting():
    table, screen, ann, bo, _ = begun(game=DUMP)

    def reactions():
        return [seat.reaction for seat in screen.view().play.seats]

    for _ in range(4):
        ann.react(Mark.LAUGH)
    with pytest.raises(Refused, match="too many"):
        ann.react(Mark.CRY)
    bo.react(Mark.GASP)
    assert reactions() == [Mark.LAUGH, Mark.GASP, None]
    screen.mute(bo.view().me.seat.player_id, muted=True)
    with pytest.raises(Refused):
        bo.react(Mark.GASP)
    assert reactions() == [Mark.LAUGH, None, None]
    table.clock.advance(3)
    assert reactions() == [None] * 3


def test_only_the_host_ends_the_night_which_stops_the_game_survives_a_restart_and_can_be_undone():
    table, screen, ann, _, _ = begun(store := new_store())
    assert Permission.END_NIGHT not in screen.view().permissions
    for _ in range(3):
        guess(ann, next_colours(table)[0])
    with pytest.raises(Refused):
        ann.end_night()
    screen.end_night()
    assert ann.view().night_is_over and not ann.view().permissions
    after = restarted(store).evening
    assert after.is_over and [str(prize.detail) for prize in prizes(after.so_far().tallies)] == ["3 in a row"]
    screen.play_on()
    guess(ann, "red")
    screen.end_night()
    table.clock.advance(IDLE_SECONDS)
    assert not restarted(store).evening.is_over


def test_the_podium_goes_by_wins_and_then_by_those_beaten():
    tonight = Tonight()
    for moves in ("black;red;pass;black;black;red;pass;red;pass",) * 2:
        game = match("black-or-red", ["Ann", "Bo", "Cy"], moves, turns=1, streak=1, deck="2H 3H 4H 5H 6H 7H")
        tonight = tonight.counting(game)
    assert [(place, tally.seat.name) for place, tally in places(tonight.tallies)] == [(1, "Cy"), (2, "Ann"), (3, "Bo")]
    assert places(Tonight().counting(played(match(), 3)).tallies) == []


def test_awards_are_true_and_spread_and_none_is_for_a_bot_or_for_drinking():
    tallies = [
        Tally(Seat("Ann"), highlights=(("streak", 9), ("nerve", 8), ("gift", 9), ("escape", 4), ("sum", 20))),
        Tally(Seat("Bo"), highlights=(("streak", 9), ("nerve", 7))),
        Tally(Seat("Cy"), scores=(("black-or-red", 99),)),
        Tally(Seat("Otto", "hard"), highlights=(("streak", 30),)),
    ]
    given = {str(prize.title): prize.winner.name for prize in prizes(tallies)}
    assert given == {"Longest streak": "Bo", "Most nerve": "Ann", "Biggest sum": "Ann"}


def test_a_guess_that_everyone_saw_is_played_after_a_kill():
    table, _, ann, _, _ = begun(store := new_store())
    table.pace = "normal"
    guess(ann, "red")
    assert table.suspense.guess and not table.match.moves
    again = restarted(store)
    table.close = table.save_game = table.save_table = lambda: None
    table._timer.cancel()
    chair_at(again, "Ann")
    store.clock.advance(10)
    assert [str(move) for move in again.match.moves] == ["red"]
