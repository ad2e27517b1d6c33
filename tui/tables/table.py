"""A table: one game after another."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random

from rules.game import Event, Game, IllegalMove, Move
from rules.messages import Message, msg
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.tables.config import Choices, Seat, TableConfig
from tui.tables.evening import Evening
from tui.tables.joining import join_and_leave
from tui.tables.match import TAKE_BACK, Archive, Match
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

    @property
    def stop_move(self) -> Move | None:
        """The move that ends the game under way, if it is an endless one."""
        match = self.match
        if match is None or not match.game.endless(match.state):
            return None
        for move in match.state.moves():
            if move.verb in match.game.anyones_verbs:
                after, _ = match.state.apply(move)
                if after.to_act is None:
                    return move
        return None

    def begin(self, seed: str | None = None) -> None:
        """Deal a new game."""
        self._deal(self.config, self.config.seats, seed=seed)

    def _deal(self, config: TableConfig, seats: tuple[Seat, ...], *, seed: str | None = None) -> None:
        """Deal to these seats. `config` becomes the table's only once the deal can no longer be refused."""
        dealt = config._replace(seats=self.policy.seats_to_deal(seats))
        match = Match(dealt.setup(seed), dealt.seats, served=self.policy.served)
        # A game that chance ends before anyone has moved is no game.
        while seed is None and match.finished:
            match = Match(dealt.setup(), dealt.seats, served=self.policy.served)
        match.options = config.options
        self.config = config
        self.policy.prepare_game()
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
        self.rebuild_log()

    def rematch(self) -> None:
        """Deal again, with the start moved one seat on. Those who are away join the game when they are back."""
        config = self.config.seating(self.config.seats[1:] + self.config.seats[:1])
        while len(config.seats) < config.capacity[0]:
            config = config.adding_a_bot()
        here = tuple(seat for seat in config.seats if self.presence.is_here(seat))
        self._deal(config, here if len(here) in config.capacity else config.seats)

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        """Play a move for the seat to act, save it, and only then show it."""
        match = self.current_match
        seat = self.seat_to_act
        assert seat
        # A new evening counts from the scores before this move.
        tonight = self.evening.tonight.with_play_at(self.clock.date(), match)
        try:
            self.log.extend(match.play(move, stood_in=by_bot and not seat.bot))
        except IllegalMove as error:
            raise Refused(error.message) from None
        begins_evening = tonight.began_at != self.evening.tonight.began_at
        self.evening.tonight = tonight
        if not by_bot:
            self._undoable.append(len(match.moves) - 1)
        self.next_revision()
        self._follow_seating()
        self.saving.save_game()
        self.evening.note_play()
        has_more_to_save = self.policy.note_move()
        if self.stage == Stage.OVER or begins_evening or has_more_to_save or self.saving.table_is_due:
            self.saving.save_table()
        self.announce()

    def stop(self) -> None:
        """End an endless game, even one that is paused."""
        move = self.stop_move
        assert move
        self.paused = False
        self.play(move)

    def play_bot(self) -> None:
        to_act = self.current_match.state.to_act
        assert to_act is not None
        # There is nobody to refuse, and the log says what happened.
        with suppress(Overtaken):
            self.policy.play_for_a_bot(self.policy.bot_move(to_act))

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' answers to it."""
        self.current_match.take_back(self._undoable.pop())
        self.current_match.note_aid(TAKE_BACK)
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

    def set_rules_of(self, game: Game, settings: Choices) -> None:
        """For whenever that game is next played here."""
        if game is self.config.game:
            self.reconfigure(self.config._replace(settings=settings))
        else:
            self.settings_of[game.key] = settings

    def check_can_change_to(self, game: Game) -> None:
        """Raises Refused if the game has too few seats."""
        self._config_for(game)

    def _config_for(self, game: Game) -> TableConfig:
        if game is self.config.game:
            return self.config
        settings = self.settings_of.get(game.key, ())
        return TableConfig(game, seats=(), settings=settings, options=self.config.options).seating(self.config.seats)

    def change_game(self, game: Game) -> None:
        config = self._config_for(game)
        self.settings_of[self.config.game.key] = self.config.settings
        self.policy.prepare_change_of_game()
        self.reconfigure(config)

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
