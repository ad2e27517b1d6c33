"""A table at one keyboard: one game after another, and who sits at it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.bots import advise, suggest
from rules.game import Event, Game, IllegalMove, Move, Setting
from rules.messages import Message, msg
from tui.core.clock import Clock, Timer
from tui.core.refusal import Refused
from tui.tables.config import HANDS, HINTS, Chosen, Display, Seat, TableConfig
from tui.tables.evening import Evening
from tui.tables.joining import is_sitting_out, join_and_leave
from tui.tables.match import HINT, TAKE_BACK, Archive, Match, MovedElsewhere
from tui.tables.view import LOG_LENGTH, Hint, Member, Permission, Stage, TableView
from tui.tables.waiting import Alarm, bot_alarm
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.tables.shared.table import SharedTable

STAND_IN_LEVEL = "normal"
# A bot that is left alone in an endless game has a turn with no end.
_MOST_HURRIED = 60
_HINT_LEVEL = "hard"
# In mid-game, the time of the latest move is stored with the evening this often.
_TABLE_SAVE_SECONDS = 300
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

OnChange = Callable[[], None]


class Overtaken(Refused):
    """Another window moved first."""


class Departure(Enum):
    """Why a seat is given up."""

    LEFT = auto()
    REMOVED = auto()

    def remark(self, name: str) -> Message:
        match self:
            case Departure.LEFT:
                return msg("{name} left", name=name)
            case Departure.REMOVED:
                return msg("{name} was removed", name=name)


class InGame(NamedTuple):
    """Who is in the game under way, by player id."""

    players: set[str]
    stood_in_for: set[str]

    def with_stand_in(self, seat: Seat) -> Seat:
        """The seat, saying whether the game is going on without its person."""
        stand_in = seat.player_id in self.stood_in_for
        return seat if stand_in == seat.stand_in else seat._replace(stand_in=stand_in)


class Table:
    """Whoever sits down speaks for every seat. Each other kind of table is a subclass.

    It trusts its callers: a `Chair` checks permissions first. Everything runs on one event loop, so there are no locks.
    """

    served = False

    def __init__(
        self,
        config: TableConfig,
        clock: Clock,
        *,
        archive: Archive | None = None,
        on_change: Callable[[Table], None] | None = None,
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
        self.settings_of: dict[str, Chosen] = {}
        # Where in the game each move by a person came.
        self._undoable: list[int] = []

        # How to tell each person who is here of a change, by their player id.
        self.listeners: dict[str, OnChange] = {}
        # Those whose windows are too small to play in.
        self.small_windows: set[str] = set()
        # What those who do not read English read.
        self.languages: dict[str, str] = {}
        self.evening = Evening(self)
        self.archive = archive
        self._on_change = on_change
        self._table_saved_at = clock.now()
        # When the present position began to wait for its move.
        self.waiting_since = clock.now()
        self._timer: Timer | None = None

    @property
    def shared(self) -> SharedTable | None:
        """The table itself, if it is one that people join from elsewhere."""
        return None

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

    # What each person may do, and sees.

    @property
    def open_hands(self) -> bool:
        return self.config.choice(HANDS) == "open"

    def permissions(self, player_id: str) -> set[Permission]:
        if self.evening.is_over:
            return {Permission.PLAY_ON}
        always = _ALWAYS | {Permission.END_NIGHT} if self.has_a_night_to_end() else _ALWAYS
        if self.stage == Stage.OVER:
            return always | _AFTER_A_GAME
        permissions = always | _IN_A_GAME | self.playing_permissions()
        if self.can_undo and not self.paused:
            permissions.add(Permission.UNDO)
        if self.stop_move:
            permissions.add(Permission.STOP)
        return permissions | self.hurrying

    @property
    def hurrying(self) -> set[Permission]:
        """A bot can be hurried while it takes its time, unless someone at another screen is watching it play."""
        is_slow = self.pace != "instant" and len(self.listeners) == 1 and self.stage == Stage.PLAYING
        is_between = is_slow and self.current_match.game.between_rounds(self.current_match.state)
        return {Permission.HURRY} if is_slow and not is_between and bot_alarm(self) else set()

    def hurry(self) -> None:
        """Play the rest of this bot's turn at once."""
        seat = self.seat_to_act
        for _ in range(_MOST_HURRIED):
            if self.seat_to_act == seat and self.hurrying:
                self.play_bot()

    def has_a_night_to_end(self) -> bool:
        people = [seat for seat in self.config.seats if not seat.bot]
        return len(people) > 1 and self.evening.has_begun

    def playing_permissions(self) -> set[Permission]:
        if self.paused:
            return set()
        if self.config.choice(HINTS) == "on":
            return {Permission.PLAY, Permission.HINT}
        return {Permission.PLAY}

    def own_seats(self, player_id: str) -> tuple[int, ...]:
        """The seats whose cards this person may see and play."""
        match = self.match
        if match is None:
            return ()
        out = match.game.absent(match.state)
        return tuple(index for index, seat in enumerate(self.seats) if not (seat.played_by_bot or index in out))

    def members(self, player_id: str) -> tuple[Member, ...]:
        in_game = self.in_game()
        seats = self.config.seats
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
        game = self.config.game
        return (*game.options, HANDS) if game.hidden_hands else game.options

    def farewell(self, player_id: str) -> Text:
        """Why this person can no longer be here. It is empty while they can."""
        return msg("The game was called off.") if self.closed else ""

    def described(self, view: TableView, player_id: str) -> TableView:
        """The view, with what only this kind of table has."""
        return view

    # Dealing and playing.

    def begin(self, seed: str | None = None) -> None:
        """Deal a new game."""
        self._deal(self.config, self.config.seats, seed=seed)

    def _deal(self, config: TableConfig, seats: tuple[Seat, ...], *, seed: str | None = None) -> None:
        """Deal to these seats. `config` becomes the table's only once the deal can no longer be refused."""
        dealt = config._replace(seats=self.seats_to_deal(seats))
        match = Match(dealt.setup(seed), dealt.seats, served=self.served)
        # A game that chance ends before anyone has moved is no game.
        while seed is None and match.finished:
            match = Match(dealt.setup(), dealt.seats, served=self.served)
        match.options = config.options
        self.config = config
        self.prepare_game()
        self.resume(match)
        self.evening.note_play()
        self.commit()

    def seats_to_deal(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """Those of the seats that a new game is dealt to. It may raise Refused, and changes nothing."""
        return seats

    def prepare_game(self) -> None:
        """Called before each new game, once it is sure to begin."""

    def resume(self, match: Match) -> None:
        if self.match is None or self.match.setup != match.setup:
            self.game_number += 1
        self.match = match
        self.paused = False
        self._undoable = []
        self.copy_choices_to_match()
        self.rebuild_log()

    def rematch(self) -> None:
        """Deal again, with the start moved one seat on. Those who are away join the game when they are back."""
        config = self.config.seating(self.config.seats[1:] + self.config.seats[:1])
        while len(config.seats) < config.capacity[0]:
            config = config.adding_a_bot()
        here = tuple(seat for seat in config.seats if self.is_here(seat))
        self._deal(config, here if len(here) in config.capacity else config.seats)

    def submit(self, move: Move, *, by_bot: bool = False) -> None:
        """Take a move that has been chosen. Some kinds of table judge it first, or hold it back."""
        self.play(move, by_bot=by_bot)

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        """Play a move for the seat to act, save it, and only then show it."""
        match = self.current_match
        seat = self.seat_to_act
        assert seat
        # A new evening counts from the scores before this move.
        tonight = self.evening.tonight.with_play_at(self.clock.timestamp(), match)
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
        self.save_game()
        self.evening.note_play()
        has_more_to_save = self.note_move()
        if self.stage == Stage.OVER or begins_evening or has_more_to_save or self.table_is_due:
            self.save_table()
        self.announce()

    def note_move(self) -> bool:
        """Called after each move, before it is shown. Returns whether the table now has more to save."""
        return False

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
            self.submit(self.bot_move(to_act), by_bot=True)

    def bots_may_move(self) -> bool:
        return True

    def bot_move(self, seat: int) -> Move:
        match = self.current_match
        level = match.seats[seat].bot or STAND_IN_LEVEL
        return advise(match.state.view(seat), level, self.random).move

    def hint(self, seat: int) -> Hint:
        match = self.current_match
        match.note_aid(HINT)
        suggestion = suggest(match.state.view(seat), _HINT_LEVEL, self.random)
        return Hint(suggestion.move, suggestion.reason)

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' answers to it."""
        self.current_match.take_back(self._undoable.pop())
        self.current_match.note_aid(TAKE_BACK)
        self.rebuild_log()
        self.log.append(msg("A move was taken back"))
        self.commit()

    def pause(self, *, paused: bool) -> None:
        self.paused = paused
        self.restart_absences()
        self.next_revision()
        self.commit()

    def call_off(self) -> None:
        self.evening.keep_scores()
        self.current_match.called_off = True
        self.closed = True
        self.commit()

    def whole_game(self) -> Match:
        return self.current_match

    def seek(self, move_number: int) -> None:
        """A table that gives the permission SEEK overrides this."""
        raise NotImplementedError

    def go_on(self) -> None:
        """A table that gives the permission GO_ON overrides this."""
        raise NotImplementedError

    # The rules.

    def reconfigure(self, config: TableConfig) -> None:
        self.config = config
        if self.stage == Stage.PLAYING:
            self.current_match.options = config.options
        self.commit()

    def choose(self, setting: Setting, value: str) -> None:
        self.reconfigure(self.config.choosing(setting, value))

    def set_rules_of(self, game: Game, settings: Chosen) -> None:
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
        self.reconfigure(config)

    # Who is here. At one keyboard, every seat counts as here.

    @property
    def resting(self) -> bool:
        """Whether the table has nobody to play for, so that its bots and clocks stop."""
        return not self.listeners

    @property
    def waits_for_people(self) -> bool:
        """Whether those who are away are expected back, however long that takes."""
        return False

    def is_here(self, seat: Seat) -> bool:
        return True

    def can_be_dealt_in(self, seat: Seat) -> bool:
        return True

    def is_asleep(self, seat: Seat) -> bool:
        return False

    def arrive(self, viewer: Seat | Display, on_change: OnChange) -> None:
        if self.resting:
            self.restart_wait()
        self.listeners[viewer.player_id] = on_change
        self.announce()

    def depart(self, player_id: str) -> None:
        del self.listeners[player_id]
        self.announce()

    def notify(self, player_id: str) -> None:
        self.listeners[player_id]()

    def notify_all(self) -> None:
        for on_change in list(self.listeners.values()):
            on_change()

    # Seats.

    @property
    def _seats_in_play(self) -> tuple[Seat, ...]:
        return self.seats if self.stage == Stage.PLAYING else ()

    def in_game(self) -> InGame:
        seats = self._seats_in_play
        return InGame(
            players={seat.player_id for seat in seats}, stood_in_for={seat.player_id for seat in seats if seat.stand_in}
        )

    def sit(self, seat: Seat) -> None:
        """Raises Refused, having changed nothing, if they cannot have a seat."""
        self._add_seat(seat)
        self.commit()

    def _add_seat(self, seat: Seat) -> None:
        """The caller commits the change."""
        self._check_can_sit(seat, self.config)
        self.config = self.config.adding(seat)
        self.set_stand_in(seat.player_id, stand_in=False)
        self.log.append(msg("{name} sat down", name=self.config.seats[-1].name))

    def _check_can_sit(self, seat: Seat, config: TableConfig) -> None:
        if seat.companion or seat.bot or self.shared is None:
            self._check_name_is_new_to_game(seat)
        config.check_can_seat(seat)
        if config.has(seat):
            raise Refused(msg("{name} has a seat here already", name=seat.name))

    def _check_name_is_new_to_game(self, seat: Seat) -> None:
        """Whoever typed the name can choose another, where a guest's would get a number in the record."""
        for other in self._seats_in_play:
            if other.name_key == seat.name_key and other.player_id != seat.player_id:
                raise Refused(msg("another {name} has played in this game: choose another name", name=other.name))

    def unseat(self, player_id: str, why: Departure = Departure.LEFT) -> None:
        """Give up a seat. Where the game cannot let them go at once, a bot plays for them until it can."""
        self._drop_seat(player_id, why)
        self.commit()

    def _drop_seat(self, player_id: str, why: Departure) -> None:
        """The caller commits the change."""
        for seat in self.config.seats:
            if seat.player_id == player_id:
                self.log.append(why.remark(seat.name))
        self.config = self.config.without(player_id)
        self.set_stand_in(player_id, stand_in=True)

    def remove(self, member: Member) -> None:
        self.unseat(member.seat.player_id)

    def hand_over(self, player_id: str, *, stand_in: bool, by_choice: bool = False) -> None:
        """Let the game go on without a person, or have them back. `by_choice` says that they asked for it."""
        seat = self.set_stand_in(player_id, stand_in=stand_in)
        if seat is None:
            return
        if not stand_in:
            self.log.append(msg("{name} is back", name=seat.name))
        elif self.config.game.passes_over:
            self.log.append(msg("{name} sits out", name=seat.name))
        else:
            self.log.append(msg("A bot stands in for {name}", name=seat.name))
        self.commit()

    def set_stand_in(self, player_id: str, *, stand_in: bool) -> Seat | None:
        """Returns the seat if that changed it. The caller commits the change."""
        for index, seat in enumerate(self._seats_in_play):
            if seat.player_id == player_id and seat.stand_in != stand_in and not seat.bot:
                match = self.current_match
                match.change_seat(index, stand_in=stand_in)
                if index == match.state.to_act:
                    self.next_revision()
                return seat
        return None

    def change_choices(self, player_id: str, **choices: Any) -> None:
        """A handicap is in a game's record, and so holds from the next game. The others hold at once."""
        if "handicap" in choices:
            self.evening.forget_losing_runs()
        self.config = self.config.changing(player_id, **choices)
        self.copy_choices_to_match()
        self.evening.tonight = self.evening.tonight.relabelled(
            lambda seat: seat._replace(**choices) if seat.player_id == player_id else seat
        )
        self.reconfigure(self.config)

    def copy_choices_to_match(self) -> None:
        choices = {seat.player_id: seat.choices for seat in self.config.seats}
        for index, seat in enumerate(self.seats):
            if seat.player_id in choices:
                self.current_match.change_seat(index, **choices[seat.player_id])

    def _follow_seating(self) -> None:
        """Bring the game's players into line with who is at the table, as far as the rules allow now."""
        match = self.match
        if match is None or match.finished:
            return
        match.company = None if self.config.seats == match.seats else self.config.seats
        if not match.company and not match.game.absent(match.state):
            return
        to_act = match.state.to_act
        events = join_and_leave(match, self.config.seats, is_here=self.is_here)
        if not events:
            return
        self.log.extend(event for event in events if not is_sitting_out(event, match, self.config))
        # Taking back an earlier move would take back their coming or going too.
        self._undoable.clear()
        # Someone else's coming or going leaves a player's turn as it was.
        if match.state.to_act != to_act:
            self.next_revision()

    # Saving and showing.

    def rebuild_log(self) -> None:
        match = self.current_match
        events = (event for played in match.played[-LOG_LENGTH:] for event in played.events)
        self.log = deque((event for event in events if not is_sitting_out(event, match, self.config)), LOG_LENGTH)
        self.next_revision()

    def next_revision(self) -> None:
        """Note a new position. Commands that were meant for the old one are then refused."""
        self.revision += 1
        self.restart_wait()

    def commit(self) -> None:
        """Save and show a change that is not a move."""
        if self.stage == Stage.PLAYING:
            self._follow_seating()
            self.save_game()
            if self.current_match.finished:
                self.evening.note_play()
        elif self.match and not self.match.stored:
            self.save_game()
        self.save_table()
        self.announce()

    def announce(self) -> None:
        """Set the timer for whatever happens next by itself, and tell everyone here to look again."""
        if self._timer:
            self._timer.cancel()
        alarm = None if self.closed else self.next_alarm()
        self._timer = alarm and self.clock.call_later(alarm.seconds, alarm.call)
        self.notify_all()

    def next_alarm(self) -> Alarm | None:
        """At one keyboard, only a bot ever moves by itself."""
        match = self.match
        # A finished round stays in view until a person has seen it.
        if match and match.game.between_rounds(match.state) and self.own_seats(""):
            return None
        return bot_alarm(self)

    def restart_wait(self) -> None:
        self.waiting_since = self.clock.now()

    def restart_absences(self) -> None:
        """Give those who are away their full time to come back. At one keyboard, nobody is away."""

    @property
    def table_is_due(self) -> bool:
        return self.clock.now() - self._table_saved_at > _TABLE_SAVE_SECONDS

    def save_table(self) -> None:
        """Have the table's owner store whatever has changed besides the game."""
        self._table_saved_at = self.clock.now()
        if self._on_change:
            self._on_change(self)

    def save_game(self) -> None:
        """Raises Overtaken, once the table has caught up."""
        match = self.match
        if self.archive is None or match is None:
            return
        try:
            self.archive.save(match)
        except MovedElsewhere:
            self._catch_up(self.archive, match)

    def _catch_up(self, archive: Archive, match: Match) -> None:
        try:
            stored = archive.load(match.id or 0)
        except Refused:
            stored = None
        if stored is None or stored.setup != match.setup:
            # The stored game is gone or spoilt, so this one carries on as a new one.
            match.stored = None
            archive.save(match)
            return
        self.config = stored.config.seating(seat._replace(stand_in=False) for seat in stored.config.seats)
        self.resume(stored)
        self.log.append(msg("Caught up with another window"))
        self.announce()
        raise Overtaken(msg("another window moved first in this game: this is where it stands now"))


def carry_on(
    match: Match, clock: Clock, *, archive: Archive | None = None, on_change: Callable[[Table], None] | None = None
) -> Table:
    """Make a table at one keyboard for a game that was begun earlier."""
    config = match.config
    seats = tuple(seat._replace(stand_in=False) for seat in config.seats)
    table = Table(config._replace(seats=seats), clock, archive=archive, on_change=on_change)
    table.resume(match)
    return table
