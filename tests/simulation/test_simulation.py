"""An interruption changes nothing. For many more seeds: python -m tests.simulation SEEDS"""

import pytest

from tests.simulation.faults import plain_lines_lose_their_prompt
from tests.simulation.runs import Fault, check


@pytest.mark.parametrize("seed", range(16))
async def test_a_seed_ends_the_same_with_interruptions_and_without(seed):
    await check(seed)


async def test_a_failure_gives_its_seed_and_its_fewest_steps(monkeypatch):
    plain_lines_lose_their_prompt(monkeypatch)
    with pytest.raises(Fault, match=r"Seed \d+, .*\nSteps: \d+ \w+(, \d+ \w+)?\n"):
        for seed in range(40):
            await check(seed)
