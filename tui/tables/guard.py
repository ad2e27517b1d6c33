"""The check that every command passes before it reaches a table."""

from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import Display, Seat
from tui.tables.presence import OnChange
from tui.tables.table import Table
from tui.tables.view import Member, Permission
from tui.words.phrases import Text

_REFUSALS = {
    Permission.PLAY: msg("you cannot play at this table just now"),
    Permission.HINT: msg("you cannot have a hint at this table just now"),
    Permission.HAND_OVER: msg("you cannot hand a seat to a bot just now"),
    Permission.START: msg("you cannot start the game just now"),
    Permission.REMATCH: msg("you cannot start a rematch just now"),
    Permission.BE_READY: msg("you cannot be ready for the next game just now"),
    Permission.PAUSE: msg("you cannot pause the game just now"),
    Permission.STOP: msg("you cannot stop the game just now"),
    Permission.CALL_OFF: msg("you cannot call the game off just now"),
    Permission.NEW_EVENING: msg("you cannot start the tally afresh just now"),
    Permission.END_NIGHT: msg("you cannot end the night just now"),
    Permission.PLAY_ON: msg("you cannot play on just now"),
    Permission.REACT: msg("you cannot react at this table just now"),
    Permission.CALL: msg("you cannot call the next card just now"),
    Permission.CHANGE_RULES: msg("you cannot change the rules just now"),
    Permission.CHANGE_OPTIONS: msg("you cannot change what the table shows just now"),
    Permission.ARRANGE_SEATS: msg("you cannot rearrange the seats just now"),
    Permission.SEAT_BOTS: msg("you cannot seat a bot just now"),
    Permission.SEAT_PEOPLE: msg("you cannot seat someone at this keyboard just now"),
    Permission.MODERATE: msg("you cannot decide who is at this table just now"),
    Permission.REMOVE: msg("you cannot remove a player just now"),
    Permission.SIT_DOWN: msg("you cannot take a seat just now"),
    Permission.GIVE_UP_SEAT: msg("you cannot give up a seat just now"),
    Permission.CHAT: msg("you cannot chat at this table just now"),
    Permission.SEE_SCORES: msg("you cannot see the scoreboard just now"),
    Permission.STUDY: msg("you cannot see the whole game just now"),
    Permission.UNDO: msg("you cannot take a move back just now"),
    Permission.HIDE_SUMS: msg("you cannot hide the working just now"),
    Permission.SEEK: msg("you cannot step through the game just now"),
    Permission.GO_ON: msg("you cannot go on just now"),
    Permission.FINISH: msg("you cannot finish just now"),
}


class Stale(Refused):
    """The command was meant for a position that has gone."""

    def __init__(self) -> None:
        super().__init__(msg("the table had just moved on, so that did nothing"))


class Guard:
    """It knows whether one chair's person is at the table, and what they may do there."""

    def __init__(self, table: Table, viewer: Seat | Display) -> None:
        self.table = table
        self.viewer = viewer
        self.player_id = viewer.player_id
        # What the chair gave the table on arriving. A later chair of the same person puts its own in that place.
        self.listener: OnChange | None = None

    @property
    def person(self) -> Seat:
        """For a command that no display is given the permission for."""
        assert isinstance(self.viewer, Seat)
        return self.viewer

    @property
    def is_here(self) -> bool:
        return self.listener is not None and self.table.presence.listeners.get(self.player_id) is self.listener

    def farewell(self) -> Text:
        """Why this chair is no longer at the table. It is empty while it is."""
        if farewell := self.table.policy.farewell(self.player_id):
            return farewell
        return "" if self.is_here else msg("You have left this table.")

    def require_presence(self) -> None:
        if farewell := self.farewell():
            raise Refused(farewell)

    def require_game(self, game_number: int) -> None:
        """`game_number` is that of the game which the person was asked about."""
        if game_number != self.table.game_number:
            raise Stale

    def require(self, permission: Permission, revision: int | None = None) -> None:
        """`revision` is that of the view which the person was looking at."""
        self.require_presence()
        if revision is not None and revision != self.table.revision:
            raise Stale
        if permission not in self.table.policy.permissions(self.player_id):
            raise Refused(_REFUSALS[permission])

    def own_seats(self) -> tuple[int, ...]:
        return self.table.policy.own_seats(self.player_id)

    def member(self, player_id: str) -> Member:
        """Find someone at the table, with what this person may do to them."""
        for member in self.table.policy.members(self.player_id):
            if member.seat.player_id == player_id:
                return member
        raise Refused(msg("that player has gone"))
