"""Puts five faults back, one at a time, and says which seed finds each: python -m tests.simulation.faults"""

import asyncio

from pytest import MonkeyPatch

import tui.daily.table
from tests.simulation.runs import LENGTHS, fault_in
from tests.simulation.world import steps_of
from tui.render.lines.teller import Narrator
from tui.session.session import Session
from tui.sums.screens import SumsScreen
from tui.tables.shared.table import SharedTable

MOST_SEEDS = 300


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


# Each with what the simulation then says.
FAULTS = {
    a_restart_forgets_sums: "Interruptions changed",
    plain_lines_lose_their_prompt: "is not told",
    a_childs_game_is_listed: "the name of the child",
    todays_deal_gives_a_second_try: "today's deal twice",
    a_card_has_who: "another child's Sums",
}


async def first_seed_with(complaint):
    for seed in range(MOST_SEEDS):
        _, fault = await fault_in(seed, steps_of(seed, LENGTHS[seed % len(LENGTHS)]))
        if complaint in fault:
            return seed
    raise AssertionError(f"no seed says {complaint!r}")


if __name__ == "__main__":
    for put_back, complaint in FAULTS.items():
        with MonkeyPatch.context() as patch:
            put_back(patch)
            print(f"{put_back.__name__}: found by seed {asyncio.run(first_seed_with(complaint))}", flush=True)
