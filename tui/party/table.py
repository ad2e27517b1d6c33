"""A table whose players are all in one room."""

from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import SHARED_SCREEN, Seat
from tui.tables.room.policy import RoomPolicy
from tui.tables.room.presence import RoomPresence
from tui.tables.room.room import Room
from tui.tables.view import Permission, RoomView
from tui.words.phrases import Text


class PartyPresence(RoomPresence):
    """A phone that has dropped off is asleep, and its owner is still here."""

    def is_here(self, seat: Seat) -> bool:
        return self.can_be_dealt_in(seat)

    def can_be_dealt_in(self, seat: Seat) -> bool:
        # Someone with no phone has nowhere to keep a hand.
        has_no_phone = seat.owner == SHARED_SCREEN.player_id
        return not (has_no_phone and self._table.config.game.hidden_hands)

    def is_asleep(self, seat: Seat) -> bool:
        return not seat.played_by_bot and seat.owner not in self.listeners

    @property
    def all_ready(self) -> bool:
        return self.ready.issuperset(self._room.players)

    @property
    def abandoned(self) -> bool:
        return False

    def depart(self, player_id: str) -> None:
        was_ready = player_id in self.ready
        super().depart(player_id)
        if was_ready:
            self.ready.add(player_id)
            self._table.announce()


class PartyPolicy(RoomPolicy):
    def permissions(self, player_id: str) -> set[Permission]:
        permissions = super().permissions(player_id)
        if player_id == SHARED_SCREEN.player_id:
            permissions -= {Permission.SIT_DOWN, Permission.CHAT, Permission.REACT, Permission.CALL}
            if not (self.table.config.game.hidden_hands or self.table.evening.is_over):
                permissions.add(Permission.SEAT_PEOPLE)
        return permissions

    def _has_a_night_to_end(self) -> bool:
        return self.table.evening.has_begun

    def _label(self, player_id: str) -> Text:
        if player_id == SHARED_SCREEN.player_id:
            return self.room.hosting.invitation(self.room.code).removeprefix("http://")
        return super()._label(player_id)

    def _room_view(self, player_id: str) -> RoomView:
        view = super()._room_view(player_id)
        return view._replace(
            must_stay=True, is_shared_screen=view.is_shared_screen or player_id == SHARED_SCREEN.player_id
        )

    def seats_to_deal(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        if not seats:
            raise Refused(msg("nobody is here yet"))
        here = tuple(seat for seat in seats if self.room.presence.can_be_dealt_in(seat))
        if not here:
            raise Refused(msg("nobody is here yet with a phone"))
        return here


class Party(Room):
    """The shared screen is its host."""

    policy_type = PartyPolicy
    presence_type = PartyPresence

    @property
    def has_shared_screen(self) -> bool:
        return True
