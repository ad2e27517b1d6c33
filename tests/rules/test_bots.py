from random import Random

import pytest

from rules import Move, advise, new_setup, start
from rules.black_or_red.bots import count
from rules.bots import LEVELS, suggest
from rules.cards import DECK, in_hand_order, parse_cards
from rules.dump_the_black.coach import chances
from tests.rig import DUMP, GUESS, NAMES, match, played
from tui.cli.duel import Duel, interval, play_game


def holding(hand, top=""):
    """Ann's view: after her draw, or before it with `top` on the discards."""
    state = start(new_setup(DUMP, ["Ann", "Bo"], "1", {"decks": 2}))
    cards = in_hand_order(parse_cards(hand))
    state = state._replace(hands=(cards, state.hands[1]), discards=parse_cards(top), drawn=None if top else cards[0])
    return state.view(0)


@pytest.mark.parametrize(
    ("level", "hand", "top", "move"),
    [
        ("easy", "2S 3S 9C 5H 9H", "", "dump 2S 3S 5H"),
        ("easy", "9S 3S 4H 5H 9D 3D", "", "dump 3S 9S 9D 3D"),
        ("easy", "9S 4H", "5D", "take 9S 5D 4H"),
        ("normal", "9S 9H KH QH", "", "keep"),
        ("normal", "9S 9C 9H", "", "dump 9C 9S"),
        ("normal", "9S 4H 5D KH QH JH KD QD", "", "dump 9S 5D 4H"),
        ("normal", "9S 4H", "5D", "draw"),
        ("normal", "5S 4H", "5D", "take 5S 5D"),
        ("hard", "9S 9D KH QH JH KD QD", "", "dump 9S 9D"),
        ("hard", "5S 2H 3H 4H 6H 7H", "5D", "take 5S 5D"),
        ("hard", "9S 4H 5D KH", "", "keep"),
    ],
)
def test_a_bot_plays_by_its_rule(level, hand, top, move):
    assert str(advise(holding(hand, top), level, Random(0)).move) == move


def test_a_reason_names_the_cards():
    assert (
        advise(holding("9S 9H KH QH"), "normal", Random(0)).reason
        == "Keep: dumping the 9S would leave 2 reds, and you need 5"
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_advice_is_the_english_of_a_suggestion(game, level):
    state = start(new_setup(game, ["Ann", "Bo"], "1", {}))
    while state.to_act is not None:
        view = state.view(state.to_act)
        suggestion = suggest(view, level, Random(0))
        advice = advise(view, level, Random(0))
        assert advice == (suggestion.move, str(suggestion.reason))
        assert advice.reason == f"{suggestion.move.verb.title()}: {suggestion.why}"
        state, _ = state.apply(suggestion.move)


def test_the_hard_bot_moves_with_nearly_two_decks_in_hand():
    view = holding(" ".join(map(str, (DECK * 2)[:95])))
    assert advise(view, "hard", Random(0)).move.verb in ("dump", "keep")


def win_rate(levels, games):
    duel = Duel(DUMP, levels, "test", games)
    return sum(play_game(duel, number)[1] for number in range(games)) / games


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.slow
def test_a_better_bot_beats_the_easy_one(level):
    assert win_rate((level, "easy"), games=100) > 0.6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("levels", "games", "low", "high"),
    [(("normal", "easy"), 2000, 0.69, 0.74), (("hard", "normal"), 2000, 0.54, 1), (("hard", "easy"), 1000, 0.71, 1)],
)
def test_the_levels_rank_as_measured(levels, games, low, high):
    assert low < win_rate(levels, games) < high


def test_a_counter_gets_30_04_of_52_right():
    """The exact expectation, over every order of the deck."""
    view = match(GUESS).state.view(0)
    expected = {}
    for reds in range(27):
        for blacks in range(27):
            if left := reds + blacks:
                now = view._replace(reds_left=reds, blacks_left=blacks)
                later = reds * expected.get((reds - 1, blacks), 0) + blacks * expected.get((reds, blacks - 1), 0)
                expected[reds, blacks] = now.odds(count(now, Random(0)).move) + later / left
    assert round(expected[26, 26], 2) == 30.04


def test_the_hard_guesser_goes_on_only_when_certain():
    view = match(GUESS, moves="red;red;red", deck="2H 3H 4H").state.view(0)
    assert advise(view, "hard", Random(0)).move == Move("pass")
    assert advise(view._replace(reds_left=0), "hard", Random(0)).move == Move("black")
    assert advise(view._replace(reds_left=0), "normal", Random(0)).move == Move("pass")


def test_the_interval_is_wilsons():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_the_review_names_a_missed_win():
    moves = "draw;keep;draw;keep;draw;keep"
    *_, last = match(moves=moves, deck="9S 2C 9H 3C 5D 7H KH 8S QD 6C 2H JC 3H").verdicts()
    assert str(last.better.move) == "dump 9S 9H"
    assert "you win" in str(last.better.reason)


def test_the_review_gives_the_true_odds_of_a_guess():
    first, second = match(GUESS, moves="red;red", deck="2H 3H").verdicts()
    assert (first.odds, first.better) == (0.5, None)
    assert (second.odds, str(second.better.move)) == (25 / 51, "black")
    assert second.loss == pytest.approx(2 / 51)


def test_the_chances_add_up_and_favour_the_lower_goal():
    first, second = chances(start(new_setup(DUMP, ["Ann", "Bo"], "1", {"reds": "2,7"})))
    assert first + second == pytest.approx(1)
    assert first > 0.6


@pytest.mark.slow
def test_chances_are_calibrated():
    called, won = [], []
    for seed in range(500):
        game = played(match(DUMP, NAMES[: 2 + seed % 2], seed=seed))
        states = [state for state, _ in game.record().play() if not (state.drawn or state.round.result)]
        for state in states[seed % 6 :: 6]:
            for seat, chance in enumerate(chances(state)):
                if 0.6 <= chance <= 0.8:
                    called.append(chance)
                    won.append(seat in game.state.winners)
    assert len(called) > 300
    assert sum(won) / len(won) == pytest.approx(sum(called) / len(called), abs=0.07)
