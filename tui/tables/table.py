"""A table: one game after another, with its bots' timing and whoever is looking on."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, Protocol

from rules.bots import advise
from rules.game import Advice, Event, Game, IllegalMove, Move, Setting
from tui.core.clock import Clock, Timer
from tui.core.refusal import Refused, RefusedMove
from tui.players.preferences import PACES
from tui.tables import seating
from tui.tables.config import HINTS, Choices, Seat, TableConfig
from tui.tables.match import Archive, Match, MovedElsewhere
from tui.tables.tonight import Tonight
from tui.tables.view import LOG_LENGTH, Member, Permission, Place, Remark, Stage

STAND_IN_LEVEL = "normal"
# How many beats a finished round stays in view before a bot goes on.
_BEATS_BETWEEN_ROUNDS = 7
# In mid-game, the time of the latest move is stored with the evening this often.
_EVENING_SECONDS = 300

Wake = Callable[[], None]


class Alarm(NamedTuple):
    seconds: float
    call: Callable[[], None]


class Venue(Protocol):
    """Where a table stands."""

    def record(self, table: Any) -> None:
        """Store, and list, whatever has changed about it besides its game."""


class Table:
    """A table at one keyboard, where whoever sits down speaks for every seat.

    It trusts its callers: a `Chair` asks `rights` first. Everything runs on one event loop, so there are no locks.
    """

    open_hands = False
    served = False

    def __init__(self, config: TableConfig, archive: Archive | None, clock: Clock, venue: Venue | None = None) -> None:
        # Who is at the table, and the rules of its next game.
        self.config = config
        self.clock = clock
        self.match: Match | None = None
        self.tonight = Tonight()
        self._evening: tuple[object, Tonight] = None, self.tonight
        self.deal = self.step = 0
        self.log: deque[Event | Remark] = deque(maxlen=LOG_LENGTH)
        self.pace = "normal"
        self.paused = self.closed = False
        self.random = Random()
        self.present: dict[str, Wake] = {}
        # Those whose windows are too small to play in.
        self.cramped: set[str] = set()
        self._archive, self._venue = archive, venue
        self._timer: Timer | None = None
        self._waiting_since = clock.now()
        self._recorded_at = clock.now()
        # Where in the game each move by a person came.
        self._undoable: list[int] = []
        # What each game was last played by, for a change of game.
        self.settings_of: dict[str, Choices] = {}

    # Who is here, and what they may do.

    def arrive(self, person: Seat, wake: Wake) -> None:
        if self.resting:
            self._waiting_since = self.clock.now()
        self.present[person.player_id] = wake
        self.announce()

    def depart(self, player_id: str) -> None:
        del self.present[player_id]
        self.announce()

    @property
    def resting(self) -> bool:
        return not self.present

    @property
    def stage(self) -> Stage:
        return Stage.WAITING if self.match is None else Stage.OVER if self.match.finished else Stage.PLAYING

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those of the game on show."""
        return self.match.seats[: len(self.match.state.players)] if self.match else ()

    @property
    def options(self) -> tuple[Setting, ...]:
        return self.config.game.options

    def is_here(self, seat: Seat) -> bool:
        return True

    def held_by(self, player_id: str) -> tuple[int, ...]:
        """The seats whose cards this visitor may see and play."""
        out = self.match.game.absent(self.match.state) if self.match else ()
        return tuple(at for at, seat in enumerate(self.seats) if not (seat.played_by_bot or at in out))

    def rights(self, player_id: str) -> set[Permission]:
        always = {Permission.SEAT_PEOPLE, Permission.SEAT_BOTS, Permission.NEW_EVENING, Permission.CHANGE_OPTIONS}
        if self.stage == Stage.OVER:
            return always | {
                Permission.SEE_SCORES,
                Permission.STUDY,
                Permission.REMATCH,
                Permission.ARRANGE_SEATS,
                Permission.CHANGE_RULES,
            }
        undo = {Permission.UNDO} if self._undoable and not self.paused else set()
        return (
            always
            | {Permission.HAND_OVER, Permission.REMOVE, Permission.PAUSE, Permission.CALL_OFF}
            | self._playing_rights
            | undo
        )

    @property
    def _playing_rights(self) -> set[Permission]:
        return (
            set()
            if self.paused
            else {Permission.PLAY, Permission.HINT}
            if self.config.choice(HINTS) == "on"
            else {Permission.PLAY}
        )

    def places(self) -> tuple[Place, ...]:
        out = self.match.game.absent(self.match.state) if self.match else ()
        return tuple(
            Place(seat, not self.is_here(seat), at in out, seat.owner in self.cramped)
            for at, seat in enumerate(self.seats)
        )

    def _as_playing(self, seat: Seat) -> Seat:
        """With what the game under way knows of it."""
        playing = self.seats if self.stage == Stage.PLAYING else ()
        return seat._replace(stand_in=any(other.stand_in and other.player_id == seat.player_id for other in playing))

    def _in_game(self, seat: Seat) -> bool:
        return self.stage == Stage.PLAYING and any(other.player_id == seat.player_id for other in self.seats)

    def people(self, player_id: str) -> tuple[Member, ...]:
        several = len(self.config.seats) > 1
        return tuple(
            Member(
                self._as_playing(seat),
                own=not seat.bot,
                may_hand_over=not seat.bot and self._in_game(seat),
                may_remove=several,
                may_adjust=True,
            )
            for seat in self.config.seats
        )

    def farewell(self, player_id: str) -> str:
        """Why this visitor can no longer be here, if that is so."""
        return "The game was called off." if self.closed else ""

    def particulars(self, player_id: str) -> dict[str, Any]:
        """The fields of a `TableView` that only this kind of table has."""
        return {}

    def evening(self) -> Tonight:
        """With the scores of the game under way."""
        tonight, match = self.tonight.at(self.clock.date(), self.match), self.match
        if not match or match.finished:
            return tonight
        # Every seat asks after every move.
        if (known := (tonight, match.id, match.seats, match.state)) != self._evening[0]:
            self._evening = known, tonight.counting(match)
        return self._evening[1]

    # Games.

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        config = self.config._replace(seats=seats or self.config.seats)
        match = Match(config.setup(seed), config.seats, served=self.served)
        # A game that chance ends before anyone has moved is no game.
        while seed is None and match.finished:
            match = Match(config.setup(), config.seats, served=self.served)
        match.options = config.options
        self.resume(match)
        self._note_play()
        self._changed()

    def resume(self, match: Match) -> None:
        self.deal += self.match is None or self.match.setup != match.setup
        self.match, self.paused, self._undoable = match, False, []
        self._tell_the_match()
        if match.earlier and not self.tonight.tallies:
            self.tonight = Tonight(played_at=match.updated).continuing(match)
        self._reread_log()

    def _reread_log(self) -> None:
        assert self.match
        self.log = deque((event for played in self.match.played[-LOG_LENGTH:] for event in played.events), LOG_LENGTH)
        self._next_step()

    def rematch(self) -> None:
        """Another game, with the start moved one seat on. Those who are away join it when they are back."""
        config = self.config.seating(self.config.seats[1:] + self.config.seats[:1])
        while len(config.seats) < config.capacity[0]:
            config = config.adding_a_bot()
        here = tuple(filter(self.is_here, config.seats))
        self.config = config
        self.begin(seats=here if len(here) in config.capacity else None)

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        """Play a move for the seat to act, save it, and only then show it."""
        match = self.match
        assert match and match.state.to_act is not None
        self._note_play()
        try:
            self.log.extend(match.play(move, by_bot and not match.seats[match.state.to_act].bot))
        except IllegalMove as reason:
            raise RefusedMove(str(reason)) from None
        self._undoable += [] if by_bot else [len(match.moves) - 1]
        self._next_step()
        self._follow_company()
        self._save_game()
        if self._note_play() or self.clock.now() - self._recorded_at > _EVENING_SECONDS:
            self._record()
        self.announce()

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' answers to it."""
        assert self.match
        self.match.take_back(self._undoable.pop())
        self.match.note_aid("take-backs")
        self._reread_log()
        self.log.append(Remark("A move was taken back"))
        self._changed()

    def hint(self, seat: int) -> Advice:
        assert self.match
        self.match.note_aid("hints")
        return advise(self.match.state.view(seat), "hard", self.random)

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._next_step()
        self._changed()

    def call_off(self) -> None:
        assert self.match
        self.match.called_off = self.closed = True
        self._changed()

    def whole_game(self) -> Match:
        assert self.match
        return self.match

    def new_evening(self) -> None:
        self.tonight = Tonight.afresh(self.match, self.clock.date())
        self._changed()

    def _note_play(self) -> bool:
        """Keep the evening alive, and count the game if that has just ended it."""
        assert self.match
        now = self.clock.date()
        tonight = self.tonight.at(now, self.match)._replace(played_at=now)
        self.tonight = tonight.counting(self.match) if self.match.finished else tonight
        return self.match.finished

    def _next_step(self) -> None:
        self.step += 1
        self._waiting_since = self.clock.now()

    # Seats and choices.

    def reconfigure(self, config: TableConfig) -> None:
        self.config = config
        if self.match and not self.match.finished:
            self.match.options = config.options
        self._changed()

    def change_game(self, game: Game) -> None:
        config = self.config
        changed = TableConfig(game, (), self.settings_of.get(game.key, ()), config.options).seating(config.seats)
        self.settings_of[config.game.key] = config.settings
        self.reconfigure(changed)

    def sit(self, seat: Seat) -> None:
        for other in self.seats if self.stage == Stage.PLAYING and (seat.person is None or seat.companion) else ():
            if other.name_key == seat.name_key and other.player_id != seat.player_id:
                raise Refused(f"another {other.name} has played in this game: choose another name")
        self.config = self.config.adding(seat)
        self._set_stand_in(seat.player_id, False)
        self.log.append(Remark(f"{seat.name} sat down"))
        self._changed()

    def unseat(self, player_id: str, how: str = "left") -> None:
        """Give up a seat. Where the game cannot let them go at once, a bot plays for them until it can."""
        self.log.extend(Remark(f"{seat.name} {how}") for seat in self.config.seats if seat.player_id == player_id)
        self.config = self.config.without(player_id)
        self._set_stand_in(player_id, True)
        self._changed()

    def remove(self, person: Member) -> None:
        self.unseat(person.seat.player_id)

    def hand_over(self, player_id: str, stand_in: bool) -> None:
        """Let the game go on without a person, or have them back."""
        if seat := self._set_stand_in(player_id, stand_in):
            away = f"{seat.name} sits out" if self.config.game.passes_over else f"A bot stands in for {seat.name}"
            self.log.append(Remark(away if stand_in else f"{seat.name} is back"))
            self._changed()

    def _set_stand_in(self, player_id: str, stand_in: bool) -> Seat | None:
        """Gives the seat if that changed it."""
        for at, seat in enumerate(self.seats) if self.match and not self.match.finished else ():
            if seat.player_id == player_id and seat.stand_in != stand_in and not seat.bot:
                assert self.match
                self.match.change_seat(at, stand_in=stand_in)
                if at == self.match.state.to_act:
                    self._next_step()
                return seat
        return None

    def change_choices(self, player_id: str, **choices: Any) -> None:
        """A handicap is in a game's record, and so holds from the next one."""
        if "handicap" in choices:
            self.tonight = self.tonight.evened()
        self.config = self.config.changing(player_id, **choices)
        self._tell_the_match()
        self.reconfigure(self.config)

    def _tell_the_match(self) -> None:
        chosen = {seat.player_id: seat.choices for seat in self.config.seats}
        for at, seat in enumerate(self.seats):
            if self.match and seat.player_id in chosen:
                self.match.change_seat(at, **chosen[seat.player_id])

    def _follow_company(self) -> None:
        match = self.match
        if match and not match.finished:
            match.company = None if self.config.seats == match.seats else self.config.seats
            to_act = match.state.to_act
            settled = not (match.company or match.game.absent(match.state))
            if not settled and (events := seating.follow(match, self.config.seats, self.is_here)):
                self.log.extend(events)
                self._undoable.clear()
                # Someone else's coming or going leaves a player's turn as it was.
                if match.state.to_act != to_act:
                    self._next_step()

    # Saving.

    def _changed(self) -> None:
        """Anything but a move has changed."""
        if self.match and not self.match.finished:
            self._follow_company()
            self._save_game()
            if self.match.finished:
                self._note_play()
        elif self.match and not self.match.stored:
            self._save_game()
        self._record()
        self.announce()

    def _record(self) -> None:
        self._recorded_at = self.clock.now()
        if self._venue:
            self._venue.record(self)

    def _save_game(self) -> None:
        if not (self._archive and self.match):
            return
        try:
            self._archive.save(self.match)
        except MovedElsewhere:
            self._adopt_stored_game(self._archive, self.match)

    def _adopt_stored_game(self, archive: Archive, match: Match) -> None:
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
        self.log.append(Remark("Caught up with another window"))
        self.announce()
        raise Overtaken("another window moved first in this game: this is where it stands now")

    # Time.

    def announce(self) -> None:
        """Set the one timer for whatever happens next by itself, and wake everyone here."""
        if self._timer:
            self._timer.cancel()
        alarm = None if self.closed else self._next_alarm()
        self._timer = self.clock.call_later(*alarm) if alarm else None
        for wake in list(self.present.values()):
            wake()

    def _would_be_deserted(self, leaving: Seat | None = None) -> bool:
        """Whether most of the people in this game are away, or would be without this one."""
        assert self.match
        group = [seat for seat in self.seats if not seat.bot and self.config.has(seat)]
        away = sum(seat.stand_in or not self.is_here(seat) or seat == leaving for seat in group)
        if self.match.game.endless(self.match.state):
            return away == len(group) > 0
        # Someone alone may ask to watch a bot play their seat.
        return 2 * away > len(group) and (len(group) > 1 or leaving is not None)

    @property
    def held_up(self) -> str:
        """Why the game is not going on by itself, if it is not a present player's turn."""
        match = self.match
        if self.paused:
            return "The game is paused."
        if match is None or match.state.to_act is None:
            return ""
        seat = match.seats[match.state.to_act]
        if seat.stand_in and match.game.passes_over:
            return f"The game cannot go on without {seat.name}, until someone else sits down."
        if (seat.played_by_bot or not self.is_here(seat)) and self._would_be_deserted():
            return "Most of the players are away, so the game waits for them."
        return ""

    def _next_alarm(self) -> Alarm | None:
        match = self.match
        if self.resting or match is None or match.state.to_act is None:
            return None
        pause = self._bot_pause(match) if match.seats[match.state.to_act].played_by_bot and not self.held_up else None
        return None if pause is None else Alarm(self._waiting_since + pause - self.clock.now(), self._play_bot)

    def _bot_pause(self, match: Match) -> float | None:
        # A finished round stays in view until a person has seen it.
        if match.game.between_rounds(match.state) and self.held_by(""):
            return None
        return self._beats(match) * PACES[self.pace]

    @staticmethod
    def _beats(match: Match) -> float:
        if match.game.between_rounds(match.state):
            return _BEATS_BETWEEN_ROUNDS
        return next((match.game.beats.get(event.kind, 1) for event in match.played[-1].events[-1:]), 1)

    def _bot_move(self, match: Match, seat: int) -> Move:
        return advise(match.state.view(seat), match.seats[seat].bot or STAND_IN_LEVEL, self.random).move

    def _play_bot(self) -> None:
        assert self.match and self.match.state.to_act is not None
        # The log says so.
        with suppress(Overtaken):
            self.play(self._bot_move(self.match, self.match.state.to_act), by_bot=True)


class Overtaken(Refused):
    """Another window moved first."""


def carry_on(match: Match, archive: Archive | None, clock: Clock, venue: Venue | None = None) -> Table:
    config = match.config
    table = Table(
        config._replace(seats=tuple(seat._replace(stand_in=False) for seat in config.seats)), archive, clock, venue
    )
    table.resume(match)
    return table
