"""The `join` and `leave` moves that keep a game's players in step with who is at its table."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Event, Events, IllegalMove, Seating
from rules.seating import Left
from tui.tables.config import Seat, TableConfig, unused_name
from tui.tables.match import Match

# In a game that is played in rounds, the key of the setting that says how many a player must win.
_ROUNDS_TO_WIN = "rounds"


class _Change(NamedTuple):
    move: Seating
    # The seat that it adds to the match, for someone who has not played in it before.
    newcomer: Seat | None = None


def join_and_leave(match: Match, at_table: tuple[Seat, ...], *, is_here: Callable[[Seat], bool]) -> list[Event]:
    """Make every move that is called for and that the rules allow now. The rest wait for a later call."""
    events: list[Event] = []
    while not match.finished:
        new_events = _make_first_legal(match, _wanted_changes(match, at_table, is_here))
        if not new_events:
            break
        events += new_events
    return events


def is_sitting_out(event: Event, match: Match, config: TableConfig) -> bool:
    """Whether it is the leaving of someone who keeps their seat, and so has not left as people mean it."""
    return isinstance(event, Left) and config.has(match.seats[event.seat])


def must_wait_for_next_game(match: Match, seat: Seat, *, can_be_dealt_in: bool) -> bool:
    """Whether someone who has a seat at the table is not in this game, and no later round of it can deal them in."""
    for index, player in enumerate(match.seats):
        if player.player_id == seat.player_id:
            # Someone who sits out may come back when they like.
            is_in_game = player.stand_in or index not in match.game.absent(match.state)
            return not is_in_game and not _can_still_join(match, player.name)
    return not can_be_dealt_in or not _can_still_join(match, unused_name(seat.name, match.state.players))


def _can_still_join(match: Match, name: str) -> bool:
    if match.finished:
        return False
    try:
        match.state.apply(Seating("join", name))
    except IllegalMove:
        return _may_have_another_round(match)
    return True


def _may_have_another_round(match: Match) -> bool:
    """Whether someone could win the round under way without winning the game."""
    for setting in match.game.settings:
        if setting.key == _ROUNDS_TO_WIN:
            rounds_to_win = int(dict(match.setup.settings).get(setting.key, setting.default))
            fewest_won = min(match.state.scores[index] for index in match.game.contenders(match.state))
            return fewest_won + 1 < rounds_to_win
    return False


def _wanted_changes(match: Match, at_table: tuple[Seat, ...], is_here: Callable[[Seat], bool]) -> list[_Change]:
    seated_ids = {seat.player_id for seat in at_table}
    out = match.game.absent(match.state)
    returning = []
    leaving = []
    for index, name in enumerate(match.state.players):
        seat = match.seats[index]
        sits_out = seat.stand_in and match.game.passes_over
        wanted = seat.player_id in seated_ids and not sits_out
        if wanted and index in out:
            returning.append(_Change(Seating("join", name)))
        elif not wanted and index not in out:
            leaving.append(_Change(Seating("leave", name)))

    known_ids = {seat.player_id for seat in match.seats}
    new = []
    for seat in at_table:
        if seat.player_id in known_ids or not is_here(seat):
            continue
        newcomer = seat._replace(name=unused_name(seat.name, match.state.players), stand_in=False)
        # A bot is known by its name alone. It cannot be given another, and waits for the next game.
        if newcomer.player_id in seated_ids:
            new.append(_Change(Seating("join", newcomer.name), newcomer))

    # Those who come are tried first, since they may be what lets another go.
    return returning + new + leaving


def _make_first_legal(match: Match, changes: list[_Change]) -> Events:
    for change in changes:
        try:
            events = match.play(change.move)
        except IllegalMove:
            continue
        if change.newcomer:
            match.seats += (change.newcomer,)
        return events
    return ()
