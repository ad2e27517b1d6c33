"""Playing, starting and stopping games."""

from rules.game import Move
from rules.messages import msg
from tui.core.refusal import Refused
from tui.tables.config import Seat
from tui.tables.curtain import Curtain
from tui.tables.guard import Guard
from tui.tables.match import Match
from tui.tables.view import Hint, Permission
from tui.tables.viewer import Viewer


class GameCommands:
    """A `revision` is that of the view which the person was looking at, and a `game_number` that of its game."""

    def __init__(self, guard: Guard, *, curtain: Curtain, viewer: Viewer) -> None:
        self._guard = guard
        self._table = guard.table
        self._curtain = curtain
        self._viewer = viewer

    def play(self, move: Move, revision: int) -> None:
        self._guard.require(Permission.PLAY, revision)
        game = self._table.config.game
        if move.verb not in game.verbs:
            raise Refused(msg("that is no player's move"))
        if move.verb not in game.anyones_verbs:
            self._require_own_turn()
        if self._own_seat_with_stand_in():
            # A move that the rules refuse must not take the seat back.
            self._table.current_match.check_legal(move)
            self._take_back_seat_to_act()
        self._table.policy.play(move)

    def hint(self, revision: int) -> Hint:
        self._guard.require(Permission.HINT, revision)
        seat = self._require_own_turn()
        self._take_back_seat_to_act()
        return self._table.policy.hint(seat)

    def _require_own_turn(self) -> int:
        """Returns the seat to act."""
        to_act = self._table.current_match.state.to_act
        assert to_act is not None
        if to_act not in self._guard.own_seats():
            raise Refused(msg("it is {name}'s turn", name=self._table.seats[to_act].name))
        if self._curtain.hides_seat_to_act:
            raise Refused(msg("show your hand first"))
        return to_act

    def _take_back_seat_to_act(self) -> None:
        """Whoever acts on their own turn is back, and needs no stand-in."""
        if seat := self._own_seat_with_stand_in():
            self._table.seating.hand_over(seat.player_id, stand_in=False)

    def _own_seat_with_stand_in(self) -> Seat | None:
        """The seat to act, if it is this person's and the game is going on without them."""
        seat = self._table.seat_to_act
        if seat and seat.stand_in and self._table.current_match.state.to_act in self._guard.own_seats():
            return seat
        return None

    def lift_curtain(self, revision: int) -> None:
        self._guard.require(Permission.PLAY, revision)
        if self._table.current_match.state.to_act not in self._guard.own_seats():
            raise Refused(msg("it is not your turn"))
        self._curtain.lift()
        self._viewer.invalidate()

    def lower_curtain(self) -> None:
        self._guard.require_presence()
        if not self._curtain.can_be_lowered:
            raise Refused(msg("there is no hand to hide just now"))
        self._curtain.lower()
        self._viewer.invalidate()

    def come_back(self) -> None:
        self._guard.require(Permission.PLAY)
        seats = [self._table.seats[index] for index in self._guard.own_seats()]
        for seat in seats:
            self._table.seating.hand_over(seat.player_id, stand_in=False)

    def start(self) -> None:
        self._guard.require(Permission.START)
        self._table.begin()

    def rematch(self) -> None:
        self._guard.require(Permission.REMATCH)
        self._table.rematch()

    def whole_game(self) -> Match:
        """The game with its seed, once that can spoil nothing."""
        self._guard.require(Permission.STUDY)
        return self._table.policy.whole_game()

    def undo(self) -> None:
        self._guard.require(Permission.UNDO)
        self._table.policy.undo()

    def seek(self, move_number: int) -> None:
        """Show a replay after this many moves, or as near to that as it goes."""
        self._guard.require(Permission.SEEK)
        self._table.policy.seek(move_number)

    def go_on(self) -> None:
        self._guard.require(Permission.GO_ON)
        self._table.policy.go_on()

    def pause(self, *, paused: bool) -> None:
        self._guard.require(Permission.PAUSE)
        self._table.pause(paused=paused)

    def stop(self, game_number: int) -> None:
        """End an endless game, with its totals and no winner."""
        self._guard.require(Permission.STOP)
        self._guard.require_game(game_number)
        self._table.stop()

    def call_off(self, game_number: int) -> None:
        self._guard.require(Permission.CALL_OFF)
        self._guard.require_game(game_number)
        self._table.policy.call_off()

    def be_ready(self, *, ready: bool) -> None:
        self._guard.require(Permission.BE_READY)
        room = self._table.policy.room
        assert room
        room.be_ready(self._guard.player_id, ready=ready)

    def new_evening(self) -> None:
        self._guard.require(Permission.NEW_EVENING)
        self._table.evening.start_afresh()

    def end_night(self) -> None:
        self._guard.require(Permission.END_NIGHT)
        self._table.evening.end()

    def play_on(self) -> None:
        self._guard.require(Permission.PLAY_ON)
        self._table.evening.play_on()
