"""A table: one game after another."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random

from rules.game import Event, Game, IllegalMove, Move
from rules.messages import Message, msg
from tui.core.clock import Clock
from tui.core.refusal import RefusedMove
from tui.tables.config import Choices, Seat, TableConfig
from tui.tables.evening import Evening
from tui.tables.joining import join_and_leave
from tui.tables.match import Archive, Match
from tui.tables.policy import Policy
from tui.tables.presence import Presence
from tui.tables.saving import Overtaken, Saving
from tui.tables.seating import Seating
from tui.tables.timing import Timing
from tui.tables.view import LOG_LENGTH, Stage


class Table:
    """The game in progress. It starts as a table at one keyboard, and other kinds replace its policy or its parts.

    It trusts its callers: a `Chair` checks permissions first. Everything runs on one event loop, so there are no locks.
    """

    def __init__(
        self,
        config: TableConfig,
        clock: Clock,
        *,
        archive: Archive | None = None,
        on_change: "Callable[[Table], None] | None" = None,
    ) -> None:
        """Games are saved in `archive`. `on_change` is called when anything else that is worth storing changes."""
        # Who is at the table, and the rules of its next game.
        self.config = config
        self.clock = clock
        self.match: Match | None = None
        self.game_number = 0
        self.revision = 0
        self.log: deque[Event | Message] = deque(maxlen=LOG_LENGTH)
        self.pace = "normal"
        self.paused = False
        self.closed = False
        self.random = Random()
        # The settings that each game was last played by, for a change of game.
        self.settings_of: dict[str, Choices] = {}
        # Where in the game each move by a person came.
        self._undoable: list[int] = []

        # The parts refer to the table weakly. A server seldom collects cycles, and a game can be large.
        self.policy = Policy(self)
        self.presence = Presence(self)
        self.seating = Seating(self)
        self.timing = Timing(self)
        self.evening = Evening(self)
        self.saving = Saving(self, archive=archive, on_change=on_change)

    @property
    def stage(self) -> Stage:
        if self.match is None:
            return Stage.WAITING
        return Stage.OVER if self.match.finished else Stage.PLAYING

    @property
    def current_match(self) -> Match:
        """The match, for callers that know that there is one."""
        assert self.match
        return self.match

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats of the game on show."""
        if self.match is None:
            return ()
        return self.match.seats[: len(self.match.state.players)]

    @property
    def seat_to_act(self) -> Seat | None:
        if self.match is None or self.match.state.to_act is None:
            return None
        return self.match.seats[self.match.state.to_act]

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        """Deal a new game, to these seats or else to everyone."""
        config = self.config._replace(seats=self.policy.prepare_game(seats or self.config.seats))
        match = Match(config.setup(seed), config.seats, served=self.policy.served)
        # A game that chance ends before anyone has moved is no game.
        while seed is None and match.finished:
            match = Match(config.setup(), config.seats, served=self.policy.served)
        match.options = config.options
        self.resume(match)
        self.evening.note_play()
        self.commit()

    def resume(self, match: Match) -> None:
        if self.match is None or self.match.setup != match.setup:
            self.game_number += 1
        self.match = match
        self.paused = False
        self._undoable = []
        self.seating.copy_choices_to_match()
        self.evening.include_earlier_games(match)
        self.rebuild_log()

    def rematch(self) -> None:
        """Deal again, with the start moved one seat on. Those who are away join the game when they are back."""
        config = self.config.seating(self.config.seats[1:] + self.config.seats[:1])
        while len(config.seats) < config.capacity[0]:
            config = config.adding_a_bot()
        here = tuple(seat for seat in config.seats if self.presence.is_here(seat))
        self.config = config
        self.begin(seats=here if len(here) in config.capacity else None)

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        """Play a move for the seat to act, save it, and only then show it."""
        match = self.current_match
        seat = self.seat_to_act
        assert seat
        self.evening.note_play()
        try:
            self.log.extend(match.play(move, stood_in=by_bot and not seat.bot))
        except IllegalMove as error:
            raise RefusedMove(error.message) from None
        if not by_bot:
            self._undoable.append(len(match.moves) - 1)
        self.next_revision()
        self._follow_seating()
        self.saving.save_game()
        self.evening.note_play()
        if self.stage == Stage.OVER or self.saving.table_is_due:
            self.saving.save_table()
        self.announce()

    def play_bot(self) -> None:
        to_act = self.current_match.state.to_act
        assert to_act is not None
        # There is nobody to refuse, and the log says what happened.
        with suppress(Overtaken):
            self.play(self.policy.bot_move(to_act), by_bot=True)

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' answers to it."""
        self.current_match.take_back(self._undoable.pop())
        self.current_match.note_aid("take-backs")
        self.rebuild_log()
        self.log.append(msg("A move was taken back"))
        self.commit()

    def pause(self, *, paused: bool) -> None:
        self.paused = paused
        self.timing.restart_absences()
        self.next_revision()
        self.commit()

    def reconfigure(self, config: TableConfig) -> None:
        self.config = config
        if self.stage == Stage.PLAYING:
            self.current_match.options = config.options
        self.commit()

    def change_game(self, game: Game) -> None:
        old = self.config
        new = TableConfig(game, seats=(), settings=self.settings_of.get(game.key, ()), options=old.options)
        new = new.seating(old.seats)
        self.settings_of[old.game.key] = old.settings
        self.reconfigure(new)

    def rebuild_log(self) -> None:
        recent = self.current_match.played[-LOG_LENGTH:]
        self.log = deque((event for played in recent for event in played.events), maxlen=LOG_LENGTH)
        self.next_revision()

    def next_revision(self) -> None:
        """Note a new position. Commands that were meant for the old one are then refused."""
        self.revision += 1
        self.timing.restart_wait()

    def commit(self) -> None:
        """Save and show a change that is not a move."""
        if self.stage == Stage.PLAYING:
            self._follow_seating()
            self.saving.save_game()
            if self.current_match.finished:
                self.evening.note_play()
        elif self.match and not self.match.stored:
            self.saving.save_game()
        self.saving.save_table()
        self.announce()

    def announce(self) -> None:
        """Set the timer for whatever happens next by itself, and tell everyone here to look again."""
        self.timing.set_timer()
        self.presence.notify_all()

    def _follow_seating(self) -> None:
        """Bring the game's players into line with who is at the table, as far as the rules allow now."""
        match = self.match
        if match is None or match.finished:
            return
        match.company = None if self.config.seats == match.seats else self.config.seats
        if not match.company and not match.game.absent(match.state):
            return
        to_act = match.state.to_act
        events = join_and_leave(match, self.config.seats, is_here=self.presence.is_here)
        if not events:
            return
        self.log.extend(events)
        # Taking back an earlier move would take back their coming or going too.
        self._undoable.clear()
        # Someone else's coming or going leaves a player's turn as it was.
        if match.state.to_act != to_act:
            self.next_revision()


def carry_on(
    match: Match, clock: Clock, *, archive: Archive | None = None, on_change: Callable[[Table], None] | None = None
) -> Table:
    """Make a table at one keyboard for a game that was begun earlier."""
    config = match.config
    seats = tuple(seat._replace(stand_in=False) for seat in config.seats)
    table = Table(config._replace(seats=seats), clock, archive=archive, on_change=on_change)
    table.resume(match)
    return table
