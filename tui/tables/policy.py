"""What sets one kind of table apart from another: what people may do at it, and what they are shown."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, NamedTuple

from rules.bots import advise, suggest
from rules.game import Move, Setting
from rules.messages import msg
from tui.tables.config import HANDS, HINTS, Seat
from tui.tables.match import HINT, Match
from tui.tables.view import ClockView, Hint, Member, Permission, ReplayView, RoomView, Stage
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.tables.room.room import Room
    from tui.tables.table import Table

STAND_IN_LEVEL = "normal"
_HINT_LEVEL = "hard"

_ALWAYS = {Permission.SEAT_PEOPLE, Permission.SEAT_BOTS, Permission.NEW_EVENING, Permission.CHANGE_OPTIONS}
_IN_A_GAME = {Permission.HAND_OVER, Permission.REMOVE, Permission.PAUSE, Permission.CALL_OFF}
_AFTER_A_GAME = {
    Permission.SEE_SCORES,
    Permission.STUDY,
    Permission.REMATCH,
    Permission.ARRANGE_SEATS,
    Permission.CHANGE_RULES,
    Permission.REMOVE,
}


class ViewParts(NamedTuple):
    """The fields of a `TableView` that only some kinds of table fill in."""

    label: Text = ""
    occasion: str = ""
    teaching: bool = False
    guide: Text = ""
    lesson_move: Move | None = None
    room: RoomView | None = None
    clock: ClockView | None = None
    replay: ReplayView | None = None


class Policy:
    """The policy of a local table, where whoever sits down speaks for every seat. Other kinds override parts of it."""

    served = False
    # Only a shared table has one.
    room: Room | None = None

    def __init__(self, table: Table) -> None:
        self.table: Table = weakref.proxy(table)

    # What each person may do, and sees.

    @property
    def open_hands(self) -> bool:
        return self.table.config.choice(HANDS) == "open"

    def permissions(self, player_id: str) -> set[Permission]:
        if self.table.evening.is_over:
            return {Permission.PLAY_ON}
        always = _ALWAYS | {Permission.END_NIGHT} if self._has_a_night_to_end() else _ALWAYS
        if self.table.stage == Stage.OVER:
            return always | _AFTER_A_GAME
        permissions = always | _IN_A_GAME | self._playing_permissions()
        if self.table.can_undo and not self.table.paused:
            permissions.add(Permission.UNDO)
        if self.table.stop_move:
            permissions.add(Permission.STOP)
        return permissions

    def _has_a_night_to_end(self) -> bool:
        people = [seat for seat in self.table.config.seats if not seat.bot]
        return len(people) > 1 and self.table.evening.has_begun

    def _playing_permissions(self) -> set[Permission]:
        if self.table.paused:
            return set()
        if self.table.config.choice(HINTS) == "on":
            return {Permission.PLAY, Permission.HINT}
        return {Permission.PLAY}

    def own_seats(self, player_id: str) -> tuple[int, ...]:
        """The seats whose cards this person may see and play."""
        match = self.table.match
        if match is None:
            return ()
        out = match.game.absent(match.state)
        return tuple(index for index, seat in enumerate(self.table.seats) if not (seat.played_by_bot or index in out))

    def members(self, player_id: str) -> tuple[Member, ...]:
        in_game = self.table.seating.in_game()
        seats = self.table.config.seats
        return tuple(
            Member(
                in_game.with_stand_in(seat),
                own=not seat.bot,
                may_hand_over=not seat.bot and seat.player_id in in_game.players,
                may_remove=len(seats) > 1,
                may_adjust=True,
            )
            for seat in seats
        )

    def options(self) -> tuple[Setting, ...]:
        return self.table.config.game.options

    def farewell(self, player_id: str) -> Text:
        """Why this person can no longer be here. It is empty while they can."""
        return msg("The game was called off.") if self.table.closed else ""

    def view_parts(self, player_id: str) -> ViewParts:
        return ViewParts()

    # Bots.

    def bots_may_move(self) -> bool:
        return True

    def bot_move(self, seat: int) -> Move:
        match = self.table.current_match
        level = match.seats[seat].bot or STAND_IN_LEVEL
        return advise(match.state.view(seat), level, self.table.random).move

    # Commands that some kinds of table carry out in their own way.

    def seats_to_deal(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """Those of the seats that a new game is dealt to. It may raise Refused, and changes nothing."""
        return seats

    def prepare_game(self) -> None:
        """Called before each new game, once it is sure to begin."""

    def prepare_change_of_game(self) -> None:
        """Called before the table changes to another game, once it is sure to."""

    def play(self, move: Move) -> None:
        self.table.play(move)

    def play_for_a_bot(self, move: Move) -> None:
        self.table.play(move, by_bot=True)

    def note_move(self) -> bool:
        """Called after each move, before it is shown. Returns whether the table now has more to save."""
        return False

    def hint(self, seat: int) -> Hint:
        match = self.table.current_match
        match.note_aid(HINT)
        suggestion = suggest(match.state.view(seat), _HINT_LEVEL, self.table.random)
        return Hint(suggestion.move, suggestion.reason)

    def undo(self) -> None:
        self.table.undo()

    def call_off(self) -> None:
        self.table.evening.keep_scores()
        self.table.current_match.called_off = True
        self.table.closed = True
        self.table.commit()

    def whole_game(self) -> Match:
        return self.table.current_match

    def seek(self, move_number: int) -> None:
        """A policy that gives the permission SEEK overrides this."""
        raise NotImplementedError

    def go_on(self) -> None:
        """A policy that gives the permission GO_ON overrides this."""
        raise NotImplementedError
