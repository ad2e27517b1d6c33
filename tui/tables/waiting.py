"""Whom a game is waiting for, and when a bot moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rules.game import IllegalMove, Seating
from rules.messages import Message, msg
from tui.people.preferences import PACES
from tui.tables.config import Seat
from tui.tables.match import Match

if TYPE_CHECKING:
    from tui.tables.table import Table

# How many beats a finished round stays in view before a bot goes on.
_BEATS_BETWEEN_ROUNDS = 7


class Alarm(NamedTuple):
    seconds: float
    call: Callable[[], None]


def held_up(table: Table) -> Message | None:
    """Why the game is not going on by itself, if it is not a present player's turn."""
    if table.paused:
        return msg("The game is paused.")
    if table.evening.is_over:
        return msg("The night is over.")
    seat = table.seat_to_act
    if seat is None:
        return None
    if not table.config.seats:
        return msg("Everyone has left, so the game waits until someone sits down.")
    if seat.stand_in and table.current_match.game.passes_over:
        if not table.config.has(seat):
            return msg("Too few players are left, so the game waits until someone sits down.")
        return msg("The game cannot go on without {name}, until someone else sits down.", name=seat.name)
    if table.resting and not goes_on_unwatched(table):
        return msg("All the players are away, so the game waits for them.")
    if _waits_for_the_absent(table, seat):
        return msg("Most of the players are away, so the game waits for them.")
    return None


def goes_on_unwatched(table: Table) -> bool:
    """Friends who take turns over days each leave after their move, so the bots play on to the next person's."""
    people = people_in_game(table)
    has_company = sum(seat.is_guest for seat in people) > 1
    return table.waits_for_people and has_company and not all(seat.stand_in for seat in people)


def would_go_on_without(table: Table, index: int) -> bool:
    """Whether the game would go on if the seat to act, which has this index, were handed over."""
    match = table.current_match
    seat = match.seats[index]
    if table.paused or seat.played_by_bot:
        return False
    if not match.game.passes_over:
        return not is_deserted(table, without=seat)
    try:
        after, _ = match.state.apply(Seating("leave", match.state.players[index]))
    except IllegalMove:
        return False
    if after.to_act is None:
        return True
    following = match.seats[after.to_act]
    return not following.stand_in and not _waits_for_the_absent(table, following, without=seat)


def _waits_for_the_absent(table: Table, to_act: Seat, *, without: Seat | None = None) -> bool:
    needs_nobody_here = to_act.played_by_bot or not table.is_here(to_act)
    return needs_nobody_here and is_deserted(table, without=without)


def people_in_game(table: Table) -> list[Seat]:
    """The people in this game who still have a seat at the table."""
    return [seat for seat in table.seats if not seat.bot and table.config.has(seat)]


def is_deserted(table: Table, *, without: Seat | None = None) -> bool:
    """Whether most of the people in this game are away, or would be without this one."""
    match = table.current_match
    people = people_in_game(table)
    if table.waits_for_people and len(people) > 1:
        return all(seat.stand_in or seat == without for seat in people)
    away = [seat for seat in people if seat.stand_in or not table.is_here(seat) or seat == without]
    if match.game.endless(match.state):
        return bool(people) and len(away) == len(people)
    # Someone alone may ask to watch a bot play their seat.
    if len(people) == 1:
        return False
    return len(away) > len(people) / 2


def _paced_pause(table: Table, match: Match) -> float:
    """The seconds that people need to take in what last happened, at this table's pace."""
    beat = PACES[table.pace]
    if match.game.between_rounds(match.state):
        return _BEATS_BETWEEN_ROUNDS * beat
    events = match.played[-1].events
    if not events:
        return beat
    return match.game.beats.get(events[-1].kind, 1) * beat


def bot_alarm(table: Table, *, least_pause: float = 0) -> Alarm | None:
    """It is None unless a bot is to play, and may."""
    seat = table.seat_to_act
    if seat is None or not seat.played_by_bot or held_up(table) or not table.bots_may_move():
        return None
    pause = max(_paced_pause(table, table.current_match), least_pause)
    return Alarm(table.waiting_since + pause - table.clock.now(), table.play_bot)
