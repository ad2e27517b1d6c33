"""What the presets come to, and the moments that awards are made from."""

from random import Random
from statistics import mean

import pytest

from rules import Move, start
from rules.black_or_red import GAME
from rules.black_or_red.forecast import forecast
from rules.games import make_setup
from tests.rig import DECK, DUMP, GUESS, NAMES, match


def at_random(settings, players, games):
    """The mean guesses in a game, and the mean cost for a guesser."""
    random, guesses, costs = Random(1), [], []
    for seed in range(games):
        state, count = start(make_setup(GUESS, NAMES[:players], str(seed), settings)), 0
        while state.to_act is not None:
            may_pass = Move("pass") in state.moves()
            state, _ = state.apply(Move("pass" if may_pass else random.choice(["black", "red"])))
            count += not may_pass
        guesses.append(count)
        costs += [state.scores[seat] for seat in state.rules.guessers]
    return mean(guesses), mean(costs)


@pytest.mark.parametrize(("preset", "figures"), [("classic", (112, 27)), ("quick", (24, 5.3)), ("gentle", (21, 4.5))])
def test_the_presets_come_to_the_figures_in_the_docs(preset, figures):
    assert forecast(GAME.presets[preset], 4) == pytest.approx(figures, rel=0.02)


@pytest.mark.parametrize(
    ("settings", "players"),
    [*((preset, 4) for preset in GAME.presets.values()), ({"streak": "1", "dealer": "stays", "cap": "4"}, 7)],
)
def test_the_forecast_agrees_with_games_that_are_played(settings, players):
    assert forecast(settings, players) == pytest.approx(at_random(settings, players, 1000), rel=0.04)


def test_an_endless_game_and_an_empty_table_have_no_forecast():
    assert forecast({"turns": "endless"}, 4) is None and forecast({"dealer": "stays"}, 1) is None


def best(game):
    marks = {}
    for seat, kind, mark in game.game.highlights(game.state, game.played):
        marks[seat, kind] = max(mark, marks.get((seat, kind), 0))
    return marks


def test_highlights_of_black_or_red():
    moves = "red;red;red;pass;red;red;red;red;red;pass;red;red;black"
    game = match(GUESS, NAMES[:3], moves, streak=2, deck="2H 3H 4H 5H 6H 7H 8H 9H 2D 3D 4D")
    assert best(game) == {
        (0, "streak"): 3,
        (0, "nerve"): 2,
        (0, "gift"): 3,
        (1, "streak"): 5,
        (1, "nerve"): 7,
        (1, "gift"): 8,
        (1, "escape"): 3,
        (2, "streak"): 2,
        (2, "nerve"): 10,
    }


def test_highlights_of_dump_the_black_leave_out_what_a_stand_in_did():
    assert best(match(DUMP, moves="draw;dump 9S 4H 5D", deck=DECK)) == {(0, "sum"): 9, (0, "sweep"): 3}
    game = match(DUMP, moves="draw", deck=DECK)
    game.play(Move.parse("dump 9S 4H 5D"), stood_in=True)
    assert best(game) == {}


def test_the_next_guesser_is_neither_the_dealer_nor_someone_who_has_left_or_finished():
    def after(moves="", **settings):
        return match(GUESS, NAMES[:3], moves, deck="2H 3H 4H", streak=1, **settings).state.view(None).next_to_act

    assert after() == 1
    assert after("leave Bo") == 2
    assert after("red;pass", dealer="stays") == 1
    assert after("red;pass;red;pass", turns=1) is None
