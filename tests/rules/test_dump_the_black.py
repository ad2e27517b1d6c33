"""Positions in Dump the Black that random play seldom reaches."""

import pickle

import pytest

from rules import Card, IllegalMove, Move, new_setup, start
from rules.cards import parse_cards


def with_empty_pile(discards):
    state = start(new_setup("dump-the-black", ["Ann", "Bo"], "1"))
    return state._replace(pile=(), discards=parse_cards(discards))


@pytest.mark.parametrize("discards", ["", "5H"])
def test_the_round_has_no_winner_when_nothing_lies_under_the_top_discard(discards):
    state, events = with_empty_pile(discards).apply(Move("draw"))
    assert [event.kind for event in events] == ["no-winner"]
    assert state.scores == (0, 0)


def test_one_card_under_the_top_discard_is_enough_to_reshuffle():
    state, events = with_empty_pile("5S 5H").apply(Move("draw"))
    assert [event.kind for event in events] == ["reshuffle", "draw"]
    assert (state.drawn, state.discards) == (Card.parse("5S"), parse_cards("5H"))


def test_a_refusal_holds_its_card_as_a_part_and_survives_pickling():
    with pytest.raises(IllegalMove) as raised:
        with_empty_pile("5S").apply(Move.parse("take 5S"))
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == "only a red can be taken, and 5S lies on top"
    assert error.message.parts == (("top", Card.parse("5S")),)
