from itertools import combinations
from random import Random

import pytest

from rules.cards import parse_cards
from rules.dump_the_black.groups import values
from tests.rig import new_store, person
from tests.store.test_store import sql
from tests.sums.learners import TODAY, do_hands, placed, weak_share
from tui.store.progress import SumsRow
from tui.sums.hands import LEVELS, TO_TEN, deal, facts_in, facts_up_to
from tui.sums.progress import Progress, names_of, progress_of

# Blacks, reds given, cards in the answer, and the most that they come to.
SHAPES = {1: (1, 0, 1, 10), 2: (1, 0, 2, 5), 3: (1, 0, 2, 10), 4: (1, 1, 1, 10), 5: (1, 0, 3, 10), 6: (2, 0, 1, 10)}


@pytest.mark.parametrize("level", LEVELS)
def test_every_hand_has_its_levels_shape_an_answer_and_decoys(level):
    for fact in facts_up_to(level) or [None]:
        for seed in range(5):
            hand = deal(level, fact, Random(seed))
            blacks, reds = values(hand.given)
            shape = SHAPES.get(level, (2, 0, 2, 20) if fact and sum(fact) > 10 else SHAPES[6])
            shape = SHAPES[3] if level == 5 and sum(fact) == 10 else shape
            assert (len(blacks), len(reds), len(hand.answer)) == shape[:3] and sum(blacks) <= shape[3]
            assert hand.is_right(hand.answer) and not hand.is_right(())
            assert len({*hand.given, *hand.choices}) == len(hand.given + hand.choices)
            assert sum(not hand.is_right(picks) for picks in combinations(hand.choices, len(hand.answer))) >= 1


@pytest.mark.parametrize(
    ("group", "facts"),
    [("9S 5D 4H", [(4, 5)]), ("7S 7H", []), ("4S 4C", []), ("2S 3C 5H", [(2, 3)]), ("7S 4H 2D AH", [(1, 2), (3, 4)])],
)
def test_the_facts_in_a_group(group, facts):
    assert facts_in(parse_cards(group)) == facts


@pytest.mark.parametrize("pinned", [True, False])
def test_after_three_runs_weak_facts_come_three_times_as_often_as_by_chance(pinned):
    met, by_chance = map(sum, zip(*(weak_share(seed, pinned) for seed in range(100)), strict=True))
    assert met >= 3 * by_chance


@pytest.mark.parametrize("able", LEVELS)
def test_the_first_run_finds_the_level(able):
    assert sum(abs(placed(seed, able) - able) <= 1 for seed in range(100)) >= 80


def test_a_missed_fact_returns_soon_and_on_a_later_day_and_a_known_one_is_rare():
    progress, random = Progress(level=TO_TEN, pinned=True), Random(1)
    known = facts_up_to(TO_TEN)[:12]
    progress.count(SumsRow(TODAY, "right", names_of(known * 2)))
    progress.count(SumsRow(TODAY, "missed", "4+5"))
    today = do_hands(progress, 10, lambda hand: 1, random)
    assert (4, 5) in today[:4] and progress.of((4, 5)).status == "learning"
    assert sum(fact in known for fact in today) <= 1
    assert (4, 5) in do_hands(progress, 2, lambda hand: 1, random, "2027-01-16")
    assert progress.of((4, 5)).status == "known"


def test_a_level_that_a_parent_set_stays():
    progress = Progress(level=2, pinned=True)
    do_hands(progress, 40, lambda hand: 1, Random(1))
    assert progress.level == 2


@pytest.mark.parametrize("damage", ["outcome = 'soon'", "level = 'x'", "run = 1.5"])
def test_a_garbled_row_is_left_out_and_the_rest_count(tmp_path, damage):
    store = new_store(tmp_path)
    for _ in range(3):
        store.sums.add(person(store, "Mia"), SumsRow(TODAY, "right", "4+5", ends_hand=True))
    store.close()
    sql(tmp_path, f"UPDATE sums SET {damage} WHERE id = 2")
    store = new_store(tmp_path)
    assert progress_of(store, person(store, "Mia")).hands == 2


def test_a_fact_that_is_missed_in_the_first_run_comes_back_in_it():
    for seed in range(20):
        progress = Progress()
        met = do_hands(progress, 10, lambda hand, own=progress: own.hands != 2, Random(seed))
        assert met[2] in met[3:] or met[2] not in facts_up_to(progress.level)
