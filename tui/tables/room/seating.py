"""Seats at a shared table, where watchers may ask for one and the host may take one away."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import AT_THE_SCREEN, Seat
from tui.tables.relabelling import relabel_table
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
        # A bot gives up its name to a person.
        if namesake and namesake.bot and not seat.bot:
            self._check_can_sit(seat, table.config.without(namesake.player_id))
            self._drop(namesake.player_id, Departure.LEFT)
        super()._add(seat)
        if table.stage != Stage.PLAYING:
            table.timing.restart_wait()
        self._room.moderation.stop_asking(seat.player_id)

    def claim_seat(self, guest: Seat) -> bool:
        """Returns whether a seat was set for them at another's keyboard, which they now have or have asked for.

        One at the shared screen is theirs at once, since the whole room sees it. One on a phone must be agreed to.
        """
        for seat in self._table.config.seats:
            if seat.companion and (seat.name_key == guest.name_key or seat.person == guest.person):
                if seat.via == AT_THE_SCREEN:
                    self._pass_on(seat, guest, agreed=True)
                else:
                    self._room.knocks.add(guest.player_id, seat, partial(self._pass_on, seat, guest))
                return True
        return False

    def _pass_on(self, seat: Seat, guest: Seat, agreed: bool) -> None:
        """The guest gets the seat, with its place in the game and its tally."""

        def passed_on(other: Seat) -> Seat:
            return other._replace(person=guest.person, via=None) if other.player_id == seat.player_id else other

        if agreed and self._table.config.has(seat):
            self._table.log.append(msg("{name} has a phone now", name=seat.name))
            relabel_table(self._table, passed_on)

    def ask_for_a_seat(self, person: Seat) -> None:
        """A watcher gets one at once if it is free and the table is open. Otherwise the host sees that they ask."""
        room = self._room
        person = room.as_known(person)
        is_host = person.player_id == room.presence.host
        if self.claim_seat(person):
            return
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
            places = tuple(
                Place(position, self.in_game().with_stand_in(seat))
                for position, seat in enumerate(self._table.config.seats)
                if _goes_with(seat, person.player_id)
            )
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

    def _put_in_order(self, places: tuple[Place, ...]) -> None:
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
