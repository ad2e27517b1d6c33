"""The hard bot's network, and the trainer's own copy of the rules and the features."""

from random import Random

import numpy as np
import pytest

from rules import advise, new_setup, start
from rules.bots import LEVELS
from rules.dump_the_black import network, weights
from rules.dump_the_black.features import HAND, TABLE, Features
from rules.dump_the_black.groups import values
from rules.dump_the_black.state import DRAW
from tests.train.features import outcomes, waiting
from tests.train.groups import GROUPS, MOST_REDS, SHED_TOTAL, SPENT
from tests.train.network import STRETCH
from tests.train.tables import EASY, NORMAL, Tables
from tests.train.trainer import Trainer

# The ids of the trainer's one table.
IDS = np.array([0])


def new_round(players, seed, **settings):
    settings = {"dealt-win": "redeal", **settings}
    return start(new_setup("dump-the-black", list("ABCDEFGH"[:players]), str(seed), settings))


def counts(cards):
    return np.bincount([10 * card.red + card.value - 1 for card in cards], minlength=20)


def group_of(move):
    """Its number in the trainer, if it has one."""
    return np.flatnonzero((counts(move.cards) == GROUPS).all(1))


def top_of(move):
    return move.cards[-1].value if move.cards and move.cards[-1].red else 0


def side_by_side(state, seed):
    """Each position of a round, with the trainer's table after the same moves."""
    random, rules, seats = Random(seed), state.rules, len(state.players)
    tables = Tables(1, np.random.default_rng(0))
    goals = np.array([rules.goals + (5,) * (8 - seats)])
    tables.clear(
        IDS, players=np.array([seats]), decks=np.array([rules.decks]), strict=np.array([rules.strict]), goals=goals
    )
    tables.hands[0, :seats] = [counts(hand) for hand in state.hands]
    tables.pile[0] = counts(state.pile)
    while not state.round.result:
        yield state, tables
        seat, move = state.to_act, advise(state.view(state.to_act), random.choice(LEVELS), random).move
        group = group_of(move)
        if not len(group):
            return
        state, _ = state.apply(move)
        if move == DRAW:
            stocked = tables.refill(IDS)[0]
            assert stocked == (not state.round.result or bool(state.round.result.cards))
            if state.drawn:
                tables.draw(IDS, counts([state.drawn]).argmax(keepdims=True))
        else:
            tables.end_turn(IDS, group=group, top=np.array([top_of(move)]), taking=move.verb == "take")
            assert tables.has_won(IDS, np.array([seat]), hands=tables.hands[IDS, seat])[0] == bool(state.round.result)
        assert state.round.result or (tables.pile[0] == counts(state.pile)).all()


@pytest.mark.parametrize("seeds", [(3,), pytest.param((0, 1, 2), marks=pytest.mark.slow)], ids=["quick", "more"])
@pytest.mark.parametrize(
    ("players", "settings", "reshuffles"),
    [
        (2, {}, 0),
        (2, {"reds": "3,7", "dumps": "strict"}, 0),
        (4, {"reds": "7,6,7,5"}, 1),
        (5, {"reds": "2,4,5,6,7"}, 0),
        (8, {"reds": "7", "decks": "1"}, 2),
    ],
)
def test_the_trainer_sees_what_the_bot_sees(players, settings, reshuffles, seeds):
    reached = 0
    for seed in seeds:
        for state, tables in side_by_side(new_round(players, seed, **settings), seed):
            view, reached = state.view(state.to_act), max(reached, state.round.reshuffles)
            features = Features(view)
            moves, columns, wins = outcomes(tables, IDS, taking=not view.has_drawn)
            found = {key: index for index, key in enumerate(zip(moves.group, moves.top, strict=True))}
            for move in network.choices(view):
                for group in group_of(move):
                    index, outcome = found[group, top_of(move)], network.outcome(view, features, move)
                    assert wins[index] == (outcome is None)
                    assert outcome is None or columns[:, index].tolist() == features.table + outcome
            if not view.has_drawn:
                other = state.view(view.others[seed % len(view.others)])
                features = Features(other)
                column = waiting(tables, IDS, seat=np.array([other.seat]))[:, 0]
                assert column.tolist() == features.table + network.waiting(other, features)
    assert reached >= reshuffles


@pytest.mark.parametrize(("level", "name"), [(EASY, "easy"), (NORMAL, "normal")])
def test_the_trainers_opponents_shed_and_spend_as_the_real_ones_do(level, name):
    for seed in range(10):
        for state, tables in side_by_side(new_round(2, seed, reds="4,5"), seed):
            tables.levels[:] = level
            (group,) = tables.simple_bot_moves(IDS, taking=not state.drawn).group
            blacks, reds = values(advise(state.view(state.to_act), name, Random(0)).move.cards)
            if len(reds) <= MOST_REDS:
                assert (SHED_TOTAL[group], SPENT[group]) == (sum(blacks), len(reds))


def test_training_repeats_and_its_weights_give_the_bot_the_same_scores(monkeypatch):
    first, second = Trainer(32, 1), Trainer(32, 1)
    for trainer in (first, second):
        list(trainer.train(10))
    assert first.network.text() == second.network.text()
    written = {}
    exec(first.network.text(), written)
    for name in ("SCALE", "FIRST", "SECOND", "OUTPUT"):
        monkeypatch.setattr(weights, name, written[name])
    loaded, features = network._Network(), Features(new_round(2, 1).view(0))
    monkeypatch.setattr(network, "_network", lambda: loaded)
    positions, _ = first.play(3)
    for position, score in zip(positions.tolist(), first.network.scores(positions.T), strict=True):
        features.table = position[: len(TABLE)]
        assert network.scores(features, [position[len(TABLE) :]]) == [pytest.approx(score, abs=0.02)]


def test_the_shipped_weights_fit_the_features_and_cannot_overflow():
    first, second = (np.loadtxt(text.splitlines()) for text in (weights.FIRST, weights.SECOND))
    assert all(feature.greatest % feature.step == 0 for feature in TABLE + HAND)
    assert len(first) == len(STRETCH) + 1
    most = np.append(STRETCH, 1) @ np.maximum(first, 0)
    for sign in (1, -1):
        assert (np.append(most, weights.SCALE) @ np.maximum(sign * second, 0)).max() < 2**31


def test_a_lower_goal_is_a_better_chance_and_the_next_seats_a_worse_one():
    def opening(reds):
        views = [new_round(2, seed, reds=reds).view(0) for seed in range(40)]
        return sum(network.chance(network.weigh(view, [DRAW])[0]) for view in views)

    assert opening("3,5") > opening("4,5") > opening("5,5") > opening("5,4") > opening("5,3")
