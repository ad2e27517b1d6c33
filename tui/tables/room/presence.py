"""Who is at a shared table just now, who hosts it, and who is ready."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.messages import msg
from tui.tables.config import Display, Seat
from tui.tables.presence import OnChange, Presence

if TYPE_CHECKING:
    from tui.tables.room.room import Room


class RoomPresence(Presence):
    def __init__(self, room: Room) -> None:
        super().__init__(room.table)
        self._room = room
        # Those who are ready for the next game.
        self.ready: set[str] = set()
        # Those of the listeners that are nobody, and only show the table.
        self.televisions: set[str] = set()

    @property
    def host(self) -> str | None:
        """The opener while they are here, and otherwise the first player who is."""
        for player_id in (self._room.opener, *self._room.players):
            if player_id in self.listeners:
                return player_id
        return None

    @property
    def resting(self) -> bool:
        return self.host is None

    @property
    def abandoned(self) -> bool:
        return not self._room.players and self.host is None

    @property
    def all_ready(self) -> bool:
        return all(player_id in self.ready for player_id in self._room.players if player_id in self.listeners)

    def is_here(self, seat: Seat) -> bool:
        return bool(seat.bot) or seat.owner in self.listeners

    def arrive(self, viewer: Seat | Display, on_change: OnChange) -> None:
        room = self._room
        table = self._table
        room.check_entry(viewer.player_id)
        if isinstance(viewer, Display) and viewer.is_television:
            self.televisions.add(viewer.player_id)
            self.listeners[viewer.player_id] = on_change
            table.announce()
            return
        if self.resting:
            room.turn_clock.restart_wait()
            room.turn_clock.restart_absences()
        if isinstance(viewer, Seat):
            room.moderation.meet(viewer)
        self.listeners[viewer.player_id] = on_change
        room.used_at = table.clock.date()
        for seat in table.config.seats:
            if seat.owner != viewer.player_id:
                continue
            was_away = room.seating.set_stand_in(seat.player_id, stand_in=False)
            if was_away:
                table.log.append(msg("{name} is back", name=seat.name))
        table.commit()
        room.seating.seat_those_who_ask()

    def depart(self, player_id: str) -> None:
        room = self._room
        table = self._table
        del self.listeners[player_id]
        self.televisions.discard(player_id)
        room.turn_clock.note_departure(player_id)
        room.used_at = table.clock.date()
        self.ready.discard(player_id)
        room.moderation.stop_asking(player_id)
        room.knocks.withdraw(player_id)
        if self.abandoned:
            table.closed = True
        table.saving.save_table()
        table.announce()
        room.free_if_finished()
