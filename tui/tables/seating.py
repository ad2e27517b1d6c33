"""Who sits at a table: sitting down, leaving, stand-ins, and each seat's own choices."""

from __future__ import annotations

import weakref
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.messages import Message, msg
from tui.core.refusal import Refused
from tui.tables.config import Seat, TableConfig
from tui.tables.view import Member, Stage

if TYPE_CHECKING:
    from tui.tables.table import Table


class Departure(Enum):
    """Why a seat is given up."""

    LEFT = auto()
    REMOVED = auto()

    def remark(self, name: str) -> Message:
        match self:
            case Departure.LEFT:
                return msg("{name} left", name=name)
            case Departure.REMOVED:
                return msg("{name} was removed", name=name)


class InGame(NamedTuple):
    """Who is in the game under way, by player id."""

    players: set[str]
    stood_in_for: set[str]

    def with_stand_in(self, seat: Seat) -> Seat:
        """The seat, saying whether the game is going on without its person."""
        stand_in = seat.player_id in self.stood_in_for
        return seat if stand_in == seat.stand_in else seat._replace(stand_in=stand_in)


class Seating:
    def __init__(self, table: Table) -> None:
        self._table: Table = weakref.proxy(table)

    @property
    def _seats_in_play(self) -> tuple[Seat, ...]:
        return self._table.seats if self._table.stage == Stage.PLAYING else ()

    def in_game(self) -> InGame:
        seats = self._seats_in_play
        return InGame(
            players={seat.player_id for seat in seats}, stood_in_for={seat.player_id for seat in seats if seat.stand_in}
        )

    def sit(self, seat: Seat) -> None:
        """Raises Refused, having changed nothing, if they cannot have a seat."""
        self._add(seat)
        self._table.commit()

    def _add(self, seat: Seat) -> None:
        """The caller commits the change."""
        table = self._table
        self._check_can_sit(seat, table.config)
        table.config = table.config.adding(seat)
        self.set_stand_in(seat.player_id, stand_in=False)
        table.log.append(msg("{name} sat down", name=table.config.seats[-1].name))

    def _check_can_sit(self, seat: Seat, config: TableConfig) -> None:
        if seat.companion or seat.bot or self._table.policy.room is None:
            self._check_name_is_new_to_game(seat)
        config.check_can_seat(seat)
        if config.has(seat):
            raise Refused(msg("{name} has a seat here already", name=seat.name))

    def _check_name_is_new_to_game(self, seat: Seat) -> None:
        """Whoever typed the name can choose another, where a guest's would get a number in the record."""
        for other in self._seats_in_play:
            if other.name_key == seat.name_key and other.player_id != seat.player_id:
                raise Refused(msg("another {name} has played in this game: choose another name", name=other.name))

    def unseat(self, player_id: str, why: Departure = Departure.LEFT) -> None:
        """Give up a seat. Where the game cannot let them go at once, a bot plays for them until it can."""
        self._drop(player_id, why)
        self._table.commit()

    def _drop(self, player_id: str, why: Departure) -> None:
        """The caller commits the change."""
        table = self._table
        for seat in table.config.seats:
            if seat.player_id == player_id:
                table.log.append(why.remark(seat.name))
        table.config = table.config.without(player_id)
        self.set_stand_in(player_id, stand_in=True)

    def remove(self, member: Member) -> None:
        self.unseat(member.seat.player_id)

    def hand_over(self, player_id: str, *, stand_in: bool) -> None:
        """Let the game go on without a person, or have them back."""
        table = self._table
        seat = self.set_stand_in(player_id, stand_in=stand_in)
        if seat is None:
            return
        if not stand_in:
            table.log.append(msg("{name} is back", name=seat.name))
        elif table.config.game.passes_over:
            table.log.append(msg("{name} sits out", name=seat.name))
        else:
            table.log.append(msg("A bot stands in for {name}", name=seat.name))
        table.commit()

    def set_stand_in(self, player_id: str, *, stand_in: bool) -> Seat | None:
        """Returns the seat if that changed it. The caller commits the change."""
        for index, seat in enumerate(self._seats_in_play):
            if seat.player_id == player_id and seat.stand_in != stand_in and not seat.bot:
                match = self._table.current_match
                match.change_seat(index, stand_in=stand_in)
                if index == match.state.to_act:
                    self._table.next_revision()
                return seat
        return None

    def change_choices(self, player_id: str, **choices: Any) -> None:
        """A handicap is in a game's record, and so holds from the next game. The others hold at once."""
        table = self._table
        if "handicap" in choices:
            table.evening.forget_losing_runs()
        table.config = table.config.changing(player_id, **choices)
        self.copy_choices_to_match()
        table.reconfigure(table.config)

    def copy_choices_to_match(self) -> None:
        table = self._table
        choices = {seat.player_id: seat.choices for seat in table.config.seats}
        for index, seat in enumerate(table.seats):
            if seat.player_id in choices:
                table.current_match.change_seat(index, **choices[seat.player_id])
