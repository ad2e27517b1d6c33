"""What must hold at any table, whatever people do at it. Set TABLE_SEEDS for a longer run."""

import os
from contextlib import suppress

import pytest

from tests.tables.random_tables import LocalTable, PartyTable, SharedTable, commands_of, fresh_view
from tui.core.refusal import Refused
from tui.tables.shared.side_calls import GATHERING_SECONDS
from tui.tables.view import Permission, Stage

KINDS = [LocalTable, SharedTable, PartyTable]
SEEDS = range(int(os.environ.get("TABLE_SEEDS", "2")))
STEPS = 80
MOST_REFUSALS_IN_A_ROW = 8


def tables(kind):
    """Yield a table again and again, with something happening at it now and then."""
    for seed in SEEDS:
        table = kind(seed)
        for step in range(STEPS):
            if table.table.closed:
                table = kind(f"{seed} {step}")
            if table.random.random() < 0.3:
                table.something_happens()
            yield table


@pytest.mark.parametrize("kind", KINDS)
def test_a_refused_command_changes_nothing(kind):
    tried = set()
    for table in tables(kind):
        before = table.everything()
        for _ in range(MOST_REFUSALS_IN_A_ROW):
            name, command = table.random_command()
            tried.add(name)
            try:
                command()
            except Refused as refusal:
                assert table.everything() == before, f"{name}: {refusal}"
            else:
                break
    assert tried == set(commands_of(next(iter(table.chairs.values()))))


def without_times(view):
    """The rest of a view changes only when the table says that it has."""
    return view._replace(clock=None, tonight=view.tonight.tallies)


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_view_says_is_so(kind):
    for table in tables(kind):
        _, command = table.random_command()
        with suppress(Refused):
            command()
        table.store.clock.advance(GATHERING_SECONDS)
        for chair in table.chairs.values():
            view = chair.view()
            assert without_times(view) == without_times(fresh_view(chair))
            if view.stage == Stage.PLAYING:
                check_game_under_way(table, chair)


def check_game_under_way(table, chair):
    view = chair.view()
    play = view.play
    assert view.config.seats or play.held_up
    assert not (play.paused and play.may_hide_hand)
    assert Permission.STOP not in view.permissions or view.game.endless(play.position)
    in_game = {member.seat.player_id for member in play.seats if not member.out}
    assert not any(member.joins_next_game and member.seat.player_id in in_game for member in view.members)
    if play.can_go_on_without_someone and table.random.random() < 0.05:
        chair.hand_over(play.seats[play.position.to_act].seat.player_id, stand_in=True)
        assert chair.view().play.held_up is None
