"""An interruption changes nothing. For many more seeds: python -m tests.simulation SEEDS"""

import pytest

import tui.daily.table
from tests.simulation.runs import LENGTHS, Fault, check, fault_in
from tests.simulation.world import steps_of
from tui.render.lines.teller import Narrator
from tui.session.session import Session
from tui.sums.screens import SumsScreen
from tui.tables.shared.table import SharedTable


@pytest.mark.parametrize("seed", range(16))
async def test_a_seed_ends_the_same_with_interruptions_and_without(seed):
    await check(seed)


def a_restart_forgets_sums(patch):
    patch.setattr(Session, "_stored_place", lambda session: None)


def plain_lines_lose_their_prompt(patch):
    news = Narrator.news
    patch.setattr(
        Narrator, "news", lambda self, values, *rest, **more: news(self, values | {"prompt": None}, *rest, **more)
    )


def a_childs_game_is_listed(patch):
    patch.setattr(SharedTable, "is_listed", True)


def todays_deal_gives_a_second_try(patch):
    patch.setattr(tui.daily.table, "tries_of", lambda store, person: {})


def a_card_has_who(patch):
    allows = SumsScreen.allows
    patch.setattr(SumsScreen, "allows", lambda self, action, rest: action == "children" or allows(self, action, rest))


# Each with a seed to start looking from, and what the simulation then says.
FAULTS = {
    a_restart_forgets_sums: (0, "Interruptions changed"),
    plain_lines_lose_their_prompt: (0, "is not told"),
    a_childs_game_is_listed: (0, "the name of the child"),
    todays_deal_gives_a_second_try: (0, "today's deal twice"),
    a_card_has_who: (0, "another child's Sums"),
}


@pytest.mark.slow
@pytest.mark.parametrize("put_back", FAULTS)
async def test_it_finds_a_fault_that_is_put_back(put_back, monkeypatch):
    first, complaint = FAULTS[put_back]
    put_back(monkeypatch)
    for seed in range(first, first + 300):
        _, fault = await fault_in(seed, steps_of(seed, LENGTHS[seed % len(LENGTHS)]))
        if complaint in fault:
            print(f"found with seed {seed}")
            return
    raise AssertionError("no seed finds it")


async def test_a_failure_gives_its_seed_and_its_fewest_steps(monkeypatch):
    plain_lines_lose_their_prompt(monkeypatch)
    with pytest.raises(Fault, match=r"Seed \d+, .*\nSteps: \d+ \w+(, \d+ \w+)?\n"):
        for seed in range(40):
            await check(seed)
