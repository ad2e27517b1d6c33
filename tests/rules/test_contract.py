"""What must hold for every game."""

import copy
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import IllegalMove, Move, Record, advise, new_setup, read_record, start, write_record
from rules.bots import LEVELS
from rules.cards import DECK, in_hand_order
from rules.dump_the_black.groups import fault, group, shapes, values
from rules.games import GAMES
from tests.rig import NAMES

pytestmark = pytest.mark.parametrize("game", GAMES)


def random_game(game, seed):
    random, rules = Random(seed), GAMES[game]
    settings = {each.key: random.choice(each.values) for each in rules.settings if random.random() < 0.5}
    setup = new_setup(game, NAMES[: random.choice(rules.seats(settings))], str(seed), settings)
    states, moves = [start(setup)], []
    while states[-1].to_act is not None and len(moves) < 200:
        legal = states[-1].moves()
        moves.append(random.choice([move for move in legal if move.verb != "stop" or random.random() < 0.02]))
        states.append(states[-1].apply(moves[-1])[0])
    return Record(setup, tuple(moves)), states


def every_card(state):
    if hasattr(state, "hands"):
        return [*state.pile, *state.discards, *(card for hand in state.hands for card in hand)]
    return [*state.pile, *state.stack, *state.turn.removed]


def with_unseen_cards_moved(state, seat, random):
    others = [at for at in range(len(state.players)) if at != seat] if hasattr(state, "hands") else []
    unseen = [*state.pile, *(card for at in others for card in state.hands[at])]
    random.shuffle(unseen)
    if others:
        hands = [
            in_hand_order(unseen.pop() for _ in hand) if at in others else hand for at, hand in enumerate(state.hands)
        ]
        drawn = hands[state.to_act][0] if state.drawn and state.to_act != seat else state.drawn
        state = state._replace(hands=tuple(hands), drawn=drawn)
    return state._replace(pile=tuple(unseen), seed="another")


@given(seed=st.integers())
def test_no_card_is_lost_or_doubled(game, seed):
    record, states = random_game(game, seed)
    decks = GAMES[game].decks(dict(record.setup.settings), len(record.setup.players))
    for state in states:
        assert Counter(every_card(state)) == Counter(DECK * decks)


@given(seed=st.integers())
def test_every_listed_move_applies_and_leaves_the_old_state_alone(game, seed):
    for state in random_game(game, seed)[1][::7]:
        before = copy.deepcopy(state)
        for move in state.moves():
            assert Move.parse(str(move)) == move
            assert state.apply(move)[0] != before
        assert state == before
        assert hash(state) == hash(before)


@given(seed=st.integers())
def test_a_plain_move_that_is_not_listed_is_refused(game, seed):
    for state in random_game(game, seed)[1][::5]:
        for move in {Move(verb) for verb in (*GAMES[game].verbs, "fold")} - set(state.moves()):
            with pytest.raises(IllegalMove):
                state.apply(move)


@given(seed=st.integers())
def test_a_record_round_trips(game, seed):
    record, states = random_game(game, seed)
    assert read_record(write_record(record)) == record
    assert record.final() == states[-1]


@given(seed=st.integers())
def test_views_and_bots_do_not_depend_on_hidden_cards(game, seed):
    random = Random(seed)
    for state in random_game(game, seed)[1][::11]:
        if state.to_act is None or getattr(getattr(state, "round", None), "result", None):
            continue
        for seat in {None, 0, state.to_act}:
            assert with_unseen_cards_moved(state, seat, random).view(seat) == state.view(seat)
        other = with_unseen_cards_moved(state, state.to_act, random)
        for level in LEVELS:
            advice = advise(state.view(state.to_act), level, Random(1))
            assert advise(other.view(state.to_act), level, Random(1)) == advice
            assert advice.reason.lower().startswith(advice.move.verb)
            state.apply(advice.move)


@given(seed=st.integers(), strict=st.booleans())
def test_the_groups_listed_are_those_that_the_judge_accepts(game, seed, strict):
    hand = in_hand_order(Random(f"{game}{seed}").sample(DECK * 2, 9))
    subsets = (cards for size in range(1, 10) for cards in combinations(hand, size))
    accepted = {values(cards) for cards in subsets if fault(cards, strict) is None}
    listed = [values(in_hand_order(group(hand, shape))) for shape in shapes(hand, strict)]
    assert sorted(listed) == sorted(accepted)


@given(seed=st.integers())
def test_every_event_has_the_public_members(game, seed):
    record, _ = random_game(game, seed)
    for _, events in record.play():
        for event in events:
            assert isinstance(event.kind, str) and event.seat in range(len(record.setup.players))
            assert set(event.cards) <= set(DECK)
