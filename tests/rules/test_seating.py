"""Coming and going."""

import copy
import pickle
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import IllegalMove, Move, Record, RecordError, advise, new_setup, read_record, start, write_record
from rules.cards import DECK
from rules.games import GAMES
from tests.rig import DUMP, GUESS, NAMES, record
from tests.rules.test_contract import every_card
from tui.cli.check import standing
from tui.tables.match import Match

REDS = "2H 3H 4H 5H 6H 7H 8H 9H"
DEALT_WIN = "2H 2C 3H 3C 4D 4C KH 5C AD 6C"


def guessed(moves, players=("Ann", "Bo", "Cy"), **settings):
    return standing(record(GUESS, players, moves, **{"deck": REDS, "streak": 1, "turns": 1} | settings))


def test_the_next_guesser_inherits_the_stack_of_one_who_leaves():
    found = guessed("red;leave ann")
    assert (found["to_act"], found["stack"], found["streak"], found["scores"]) == (
        "Bo",
        ["2H"],
        0,
        dict.fromkeys(NAMES[:3], 0),
    )


def test_a_latecomer_has_as_many_turns_as_the_others():
    found = guessed("red;pass;red;pass;join Mary Jo;red;pass;red;pass", ["Ann"], turns=3)
    assert (found["to_act"], list(found["scores"])) == ("Mary Jo", ["Ann", "Mary Jo"])


def test_nobody_wins_by_having_had_fewer_turns():
    found = guessed("black;red;pass;leave Bo;black;red;pass")
    assert (found["scores"], found["winners"]) == ({"Ann": 1, "Bo": 0, "Cy": 2}, ["Ann"])


def test_one_who_comes_back_has_their_seat_score_and_broken_turn():
    found = guessed("black;leave Ann;red;pass;join ANN;red;pass")
    assert (found["to_act"], found["scores"]) == ("Ann", {"Ann": 1, "Bo": 0, "Cy": 0})


@pytest.mark.parametrize(
    ("dealer", "moves", "deals"),
    [("stays", "leave Ann", None), ("stays", "leave Ann;join Ann", "Ann"), ("rotates", "leave Ann", "Cy")],
)
def test_a_dealer_may_leave(dealer, moves, deals):
    found = guessed(moves, dealer=dealer)
    assert (found["dealer"], found["to_act"]) == (deals, "Bo")


def test_a_newcomer_is_dealt_in_next_round_and_the_decks_follow():
    found = standing(
        record(DUMP, moves="join Cy;join Dee;join Eve;join Fay;leave Bo;Cy: deal", deck=DEALT_WIN, rounds=3)
    )
    assert {name: len(hand) for name, hand in found["hands"].items()} == dict.fromkeys(NAMES[:6], 5) | {"Bo": 0}
    assert found["draw_pile"] == 104 - 25


@pytest.mark.parametrize(
    ("game", "players", "moves", "settings", "reason"),
    [
        (GUESS, NAMES[:1], "leave Ann", {}, "at least 1"),
        (GUESS, NAMES[:2], "leave Ann", {"dealer": "stays"}, "at least 2"),
        (GUESS, NAMES, "join Max", {}, "at most 12"),
        (GUESS, NAMES[:2], "join bo", {}, "in the game already"),
        (GUESS, NAMES[:3], "leave Bo;leave Bo", {}, "not in the game"),
        (GUESS, NAMES[:2], "Ann: join Cy", {}, "no name before it"),
        (GUESS, NAMES[:2], "join", {}, "join NAME"),
        (GUESS, NAMES[:2], "join Cy, Dee", {}, "cannot hold ','"),
        (GUESS, NAMES[:2], "stop;join Cy", {"turns": "endless"}, "is over"),
        (GUESS, NAMES[:1], ";".join(f"join N{n};leave N{n}" for n in range(100)), {}, "at most 100 names"),
        (DUMP, NAMES[:2], "join Cy", {}, "between rounds"),
        (DUMP, NAMES[:2], "leave Bo", {"deck": DEALT_WIN, "rounds": 2}, "at least 2"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_what_cannot_be_done_is_refused_with_the_reason(game, players, moves, settings, reason):
    with pytest.raises(RecordError, match=reason):
        record(game, players, moves, **settings)


def test_a_players_move_still_has_two_members_and_a_seating_move_copies():
    verb, cards = Move.parse("draw")
    assert (verb, cards, str(copy.deepcopy(Move.parse("JOIN  D’Arcy")))) == ("draw", (), "join D'Arcy")


def test_a_seating_move_is_a_move_that_is_told_apart_by_its_name():
    move = Move.parse("join Cy")
    same = [Move.parse("JOIN Cy"), pickle.loads(pickle.dumps(move))]
    different = [Move.parse("join Di"), Move.parse("leave Cy"), Move("join")]
    assert isinstance(move, Move)
    assert (move.verb, move.cards, move.name) == ("join", (), "Cy")
    for other in same:
        assert (move == other, move != other, hash(move)) == (True, False, hash(other))
    for other in different:
        assert (move == other, other == move, move != other, other != move) == (False, False, True, True)
    with pytest.raises(AttributeError):
        move.name = "Di"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@given(seed=st.integers())
def test_whoever_comes_and_goes_the_game_holds_together(game, seed):
    random, rules = Random(seed), GAMES[game]
    settings = {each.key: random.choice(each.values[:4]) for each in rules.settings if random.random() < 0.7}
    setup = new_setup(game, NAMES[:3], str(seed), settings)
    state, moves = start(setup), []
    while (seat := state.to_act) is not None and len(moves) < 250:
        assert seat not in rules.absent(state) and not {"join", "leave"} & {move.verb for move in state.moves()}
        seating = Move.parse(f"{random.choice(['join', 'leave'])} {random.choice(NAMES[:7])}")
        move = seating if random.random() < (0.9 if rules.between_rounds(state) else 0.15) else None
        with suppress(IllegalMove):
            move = move or advise(state.view(seat), random.choice(["easy", "hard"]), random).move
            state, _ = state.apply(move)
            moves.append(move)
        assert len(set(Counter(every_card(state)).values())) == 1 and set(every_card(state)) == set(DECK)
    whole = Record(setup, tuple(moves))
    assert read_record(write_record(whole)) == whole and set(state.winners) <= set(rules.contenders(state))
    assert len(list(Match.of(Record(setup, tuple(moves[:40]))).verdicts())) == len(moves[:40])
