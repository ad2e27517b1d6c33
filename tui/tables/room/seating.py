"""Seats at a shared table, where watchers may ask for one and the host may take one away."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import Seat
from tui.tables.seating import Departure, Seating
from tui.tables.view import Member, Role, Stage

if TYPE_CHECKING:
    from tui.tables.room.room import Room


class RoomSeating(Seating):
    def __init__(self, room: Room) -> None:
        super().__init__(room.table)
        self._room = room

    def sit(self, seat: Seat) -> None:
        table = self._table
        if seat.is_guest:
            self._room.hosting.check_allowance(seat.player_id)
        config = table.config
        # A bot gives up its name to a person.
        for other in table.config.seats:
            if other.bot and other.name_key == seat.name_key:
                config = config.without(other.player_id)
        config.check_can_seat(seat)
        table.config = config
        if table.stage != Stage.PLAYING:
            table.timing.restart_wait()
        self._room.moderation.stop_asking(seat.player_id)
        super().sit(seat)

    def ask_for_a_seat(self, person: Seat) -> None:
        """A watcher gets one at once if it is free and the table is open. Otherwise the host sees that they ask."""
        room = self._room
        is_host = person.player_id == room.presence.host
        if room.open_to_newcomers or (is_host and self._table.config.has_room):
            self.sit(room.moderation.known.get(person.player_id, person))
        elif person.player_id not in room.moderation.asking:
            room.moderation.asking.append(person.player_id)
            self._table.log.append(msg("{name} asks for a seat", name=person.name))
            self._table.announce()

    def seat_those_who_ask(self) -> None:
        moderation = self._room.moderation
        for player_id in list(moderation.asking):
            if self._room.open_to_newcomers:
                with suppress(Refused):
                    self.sit(moderation.known[player_id])

    def unseat(self, player_id: str, why: Departure = Departure.LEFT) -> None:
        """Those who share their connection go with them."""
        self._room.presence.ready.discard(player_id)
        leaving = [seat for seat in self._table.config.seats if player_id in (seat.player_id, seat.owner)]
        for seat in leaving:
            super().unseat(seat.player_id, why)
        self.seat_those_who_ask()
        if self._room.presence.abandoned:
            self._room.close()

    def remove(self, member: Member) -> None:
        seat = member.seat
        if seat.is_guest:
            self._room.moderation.remove(seat._replace(stand_in=False), had_seat=member.role == Role.PLAYER)
        self.unseat(seat.player_id, Departure.REMOVED)
        self._table.commit()

    def readmit(self, player_id: str) -> None:
        moderation = self._room.moderation
        seat = moderation.removed.pop(player_id)
        moderation.meet(seat)
        if player_id in moderation.had_seats:
            with suppress(Refused):
                self.sit(seat)
        self._table.commit()
