"""Keeping a table in step with its people, who may be renamed, merged or erased while they sit at it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Protocol

from tui.people.person import NEUTRAL_NAME
from tui.tables.config import Seat, unused_name
from tui.tables.match import Match
from tui.tables.saved import Relabel
from tui.tables.view import Stage

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable
    from tui.tables.table import Table


class Roll(Protocol):
    """Who everyone is now."""

    def current(self, seat: Seat) -> Seat: ...

    def is_erased(self, seat: Seat) -> bool: ...


def follow_people(table: Table, roll: Roll) -> list[Seat]:
    """Returns those who were found to have been erased. A table that is up to date is left untouched."""
    everyone = _everyone_at(table)
    erased = {seat.player_id: seat for seat in everyone if roll.is_erased(seat)}
    # A game keeps the seat of someone who was erased, and a finished one keeps the names that it had.
    in_game = [seat for seat in table.seats if table.stage == Stage.PLAYING and not roll.is_erased(seat)]
    erased |= {seat.player_id: seat for seat in table.seats if roll.is_erased(seat) and not _is_neutral(seat)}
    if erased or any(roll.current(seat) != seat for seat in (*everyone, *in_game)):
        for player_id in erased:
            _unname(table, player_id)
        relabel_table(table, roll.current)
    _keep_the_erased_out_of_the_tally(table, roll)
    _clear_a_game_of_the_erased(table)
    for seat in erased.values():
        _forget(table, roll.current(seat).player_id)
    return list(erased.values())


def _is_neutral(seat: Seat) -> bool:
    return re.fullmatch(rf"{NEUTRAL_NAME}( \d+)?", seat.name) is not None


def _keep_the_erased_out_of_the_tally(table: Table, roll: Roll) -> None:
    if match := table.match:
        match.erased = {seat.player_id for seat in match.seats if roll.is_erased(seat)}


def _clear_a_game_of_the_erased(table: Table) -> None:
    """A game in which nobody else is left has gone from the store, and goes from a shared table too."""
    match = table.match
    if not (table.shared and match and match.erased):
        return
    if all(seat.bot or seat.player_id in match.erased for seat in match.seats):
        table.shared.clear_game()


def _everyone_at(table: Table) -> list[Seat]:
    everyone = [*table.config.seats, *(tally.seat for tally in table.evening.tonight.tallies)]
    if shared := table.shared:
        everyone += [*shared.guests, *(line.speaker for line in shared.chat.lines)]
    return everyone


def relabelled_seats(seats: tuple[Seat, ...], relabel: Relabel) -> tuple[Seat, ...]:
    """Of two who have become one person, the one who is unchanged keeps their seat; and so with a name."""
    own_ids = {seat.player_id for seat in seats if relabel(seat).player_id == seat.player_id}
    own_names = [seat.name for seat in seats if seat.bot]
    kept: dict[str, Seat] = {}
    for seat in seats:
        new = relabel(seat)
        if new.player_id in kept or (new.player_id in own_ids and new.player_id != seat.player_id):
            continue
        if not new.bot:
            new = new._replace(name=unused_name(new.name, own_names))
            own_names.append(new.name)
        kept[new.player_id] = new
    return tuple(kept.values())


def relabel_table(table: Table, relabel: Relabel) -> None:
    """It also saves the table, and shows it to those who are there."""
    seats = relabelled_seats(table.config.seats, relabel)
    if shared := table.shared:
        _relabel_shared(shared, relabel, seated={seat.player_id for seat in seats})
    table.config = table.config._replace(seats=seats)
    table.evening.tonight = table.evening.tonight.relabelled(relabel)
    if table.match and _relabel_match(table.match, relabel):
        table.rebuild_log()
    table.commit()


def _relabel_match(match: Match, relabel: Relabel) -> bool:
    """Returns whether a name has changed. Two who have become one person stay two in a game that both played in."""
    has_renamed = False
    for index, seat in enumerate(match.seats):
        new = relabel(seat)
        if new.player_id != seat.player_id and any(other.player_id == new.player_id for other in match.seats):
            continue
        match.change_seat(index, person=new.person, via=new.via)
        if not match.finished:
            has_renamed |= match.rename(new.player_id, new.name)
    return has_renamed


def _relabel_shared(shared: SharedTable, relabel: Relabel, *, seated: set[str]) -> None:
    new_ids = {seat.player_id: relabel(seat).player_id for seat in shared.guests}
    shared.opener = new_ids.get(shared.opener, shared.opener)
    shared.ready = {new_ids.get(player_id, player_id) for player_id in shared.ready}
    shared.moderation.relabel(relabel)
    # Being merged with someone who was removed takes no seat away.
    for player_id in seated:
        shared.moderation.removed.pop(player_id, None)
    shared.side_calls.relabel(relabel)
    for index, line in enumerate(list(shared.chat.lines)):
        shared.chat.lines[index] = line._replace(speaker=relabel(line.speaker))


def _unname(table: Table, player_id: str) -> None:
    """The log's own remarks have their name too, so it starts again from the game's events."""
    table.log.clear()
    if match := table.match:
        others = [seat.name for seat in match.seats if seat.player_id != player_id]
        match.rename(player_id, unused_name(NEUTRAL_NAME, others))
        table.rebuild_log()


def _forget(table: Table, player_id: str) -> None:
    table.evening.tonight = table.evening.tonight.without(player_id)
    if shared := table.shared:
        shared.moderation.forget(player_id)
        shared.side_calls.forget(player_id)
        shared.chat.forget(player_id)
    table.unseat(player_id)
