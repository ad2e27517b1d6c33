"""Seats at a shared table, where watchers may ask for one and the host may take one away."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import Seat
from tui.tables.room.moderation import Place
from tui.tables.seating import Departure, Seating
from tui.tables.view import Member, Stage

if TYPE_CHECKING:
    from tui.tables.room.room import Room


class RoomSeating(Seating):
    def __init__(self, room: Room) -> None:
        super().__init__(room.table)
        self._room = room

    def _add(self, seat: Seat) -> None:
        table = self._table
        if seat.is_guest:
            self._room.hosting.check_allowance(seat.player_id)
        namesake = next((other for other in table.config.seats if other.name_key == seat.name_key), None)
        if namesake and self._gives_way(namesake, newcomer=seat):
            self._check_can_sit(seat, table.config.without(namesake.player_id))
            self._drop(namesake.player_id, Departure.LEFT if namesake.bot else Departure.GOT_A_PHONE)
        super()._add(seat)
        if table.stage != Stage.PLAYING:
            table.timing.restart_wait()
        self._room.moderation.stop_asking(seat.player_id)

    def _gives_way(self, other: Seat, *, newcomer: Seat) -> bool:
        """Whether a seat is given up to a newcomer of the same name. A bot gives up its name to a person."""
        return other.bot is not None and newcomer.bot is None

    def ask_for_a_seat(self, person: Seat) -> None:
        """A watcher gets one at once if it is free and the table is open. Otherwise the host sees that they ask."""
        room = self._room
        person = room.as_known(person)
        is_host = person.player_id == room.presence.host
        if room.open_to_newcomers or (is_host and self._table.config.has_room):
            self.sit(person)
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
        for seat in self._table.config.seats:
            if _goes_with(seat, player_id):
                self._room.moderation.note_choices(seat)
                self._drop(seat.player_id, why)
        self._table.commit()
        self.seat_those_who_ask()
        if self._room.presence.abandoned:
            self._room.close()

    def remove(self, member: Member) -> None:
        person = member.seat
        if person.is_guest:
            places = [
                Place(position, self.in_game().with_stand_in(seat))
                for position, seat in enumerate(self._table.config.seats)
                if _goes_with(seat, person.player_id)
            ]
            self._room.moderation.remove(person._replace(stand_in=False), places=places)
        self.unseat(person.player_id, Departure.REMOVED)

    def readmit(self, player_id: str) -> None:
        """Undo a removal, with as many of their seats as can still be had."""
        places = self._room.moderation.readmit(player_id)
        # The guest comes first, since their companions cannot sit without them.
        for place in sorted(places, key=lambda place: place.seat.companion):
            if place.seat.is_guest or player_id in self._room.players:
                with suppress(Refused):
                    self._add(place.seat._replace(stand_in=False))
                    self.set_stand_in(place.seat.player_id, stand_in=place.seat.stand_in)
        self._put_in_order(places)
        self._table.commit()

    def _put_in_order(self, places: list[Place]) -> None:
        positions = {place.seat.player_id: place.position for place in places}
        config = self._table.config
        seats = [seat for seat in config.seats if seat.player_id not in positions]
        returned = [seat for seat in config.seats if seat.player_id in positions]
        for seat in sorted(returned, key=lambda seat: positions[seat.player_id]):
            seats.insert(positions[seat.player_id], seat)
        self._table.config = config.seating(seats)


def _goes_with(seat: Seat, player_id: str) -> bool:
    """Whether it is this player's own seat, or that of someone who shares their connection."""
    return player_id in (seat.player_id, seat.owner)
