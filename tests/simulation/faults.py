"""Puts faults back, one at a time, and says which seed finds each: python -m tests.simulation.faults"""

import asyncio

from pytest import MonkeyPatch

import tui.daily.table
import tui.tables.relabelling
from tests.simulation.runs import LENGTHS, fault_in
from tests.simulation.world import steps_of
from tui.app.follower import Follower
from tui.games.dump_the_black.screens import DumpTable
from tui.render.lines.teller import Narrator
from tui.screens.seats.screen import SeatsScreen
from tui.screens.table.seated import SeatedScreen
from tui.session.login import Login
from tui.session.session import Session
from tui.sums.screens import SumsScreen
from tui.tables.shared.moderation import Moderation
from tui.tables.shared.table import SharedTable
from tui.tables.shared.turn_clock import TurnClock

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
    patch.setattr(tui.daily.table, "tries_of", lambda store, person, until: {})


def a_card_has_who(patch):
    allows = SumsScreen.allows
    patch.setattr(SumsScreen, "allows", lambda self, action, rest: action == "children" or allows(self, action, rest))


def a_card_is_told_of_tables(patch):
    patch.setattr(Login, "may_hear_of_tables", property(lambda login: login.admission.is_admitted))


def the_laptop_makes_a_second_person(patch):
    patch.setattr(SeatsScreen, "_guest_called", lambda screen, name: None)


def thinking_uses_up_the_time_to_come_back(patch):
    patch.setattr(TurnClock, "_left_after", lambda clock, seat: 0)


def what_was_missed_comes_after_the_prompt(patch):
    tell = SeatedScreen.tell_what_was_missed

    async def tell_late(screen):
        await screen.app.update_view()
        await tell(screen)

    patch.setattr(SeatedScreen, "tell_what_was_missed", tell_late)


def someone_who_is_banned_watches(patch):
    patch.setattr(Moderation, "ban", lambda moderation, player_id: None)


def a_sum_that_is_taken_back_counts_again(patch):
    undo = DumpTable.action_undo
    patch.setattr(DumpTable, "action_undo", lambda screen: (undo(screen), screen._counted.clear()))


def no_seat_code_is_shown(patch):
    patch.setattr(Follower, "_mention_seat_code", lambda follower, view: None)


def someone_who_is_erased_is_tallied(patch):
    patch.setattr(tui.tables.relabelling, "_keep_the_erased_out_of_the_tally", lambda table, roll: None)


# Each with what the simulation then says.
FAULTS = {
    a_restart_forgets_sums: "Interruptions changed",
    plain_lines_lose_their_prompt: "is not told",
    a_childs_game_is_listed: "the name of the child",
    todays_deal_gives_a_second_try: "today's deal twice",
    a_card_has_who: "another child's Sums",
    a_card_is_told_of_tables: "a card has not opened Sums",
    the_laptop_makes_a_second_person: "the laptop has made a second",
    thinking_uses_up_the_time_to_come_back: "no time to come back",
    what_was_missed_comes_after_the_prompt: "only then told what they missed",
    someone_who_is_banned_watches: "is banned, and at a table",
    a_sum_that_is_taken_back_counts_again: "has counted twice",
    no_seat_code_is_shown: "has not been shown their code",
    someone_who_is_erased_is_tallied: "erased is in a tally",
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
