"""A table: one game after another, with its bots' timing and whoever is looking on."""

from collections import deque
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from rules.bots import advise
from rules.game import Advice, Event, IllegalMove, Move, Setting
from tui.clock import Clock, Timer
from tui.players.preferences import PACES
from tui.refusal import Refused, RefusedMove
from tui.tables.match import Archive, Match, MovedElsewhere
from tui.tables.plan import HINTS, Plan, Seat
from tui.tables.view import LOG_LENGTH, May, Place, Remark, Stage

STAND_IN_LEVEL = "normal"
# How many beats a finished round stays in view before a bot goes on.
_BEATS_BETWEEN_ROUNDS = 7

Wake = Callable[[], None]


class Alarm(NamedTuple):
    seconds: float
    call: Callable[[], None]


class Table:
    """A table at one keyboard, where whoever sits down speaks for every seat.

    It trusts its callers: a `Chair` asks `rights` first. Everything runs on one event loop, so there are no locks.
    """

    open_hands = False
    served = False

    def __init__(self, plan: Plan, archive: Archive | None, clock: Clock) -> None:
        self.plan = plan
        self.clock = clock
        self.match: Match | None = None
        self.deal = self.step = 0
        self.log: deque[Event | Remark] = deque(maxlen=LOG_LENGTH)
        self.pace = "normal"
        self.random = Random()
        self.present: dict[str, Wake] = {}
        self._archive = archive
        self._timer: Timer | None = None
        self._waiting_since = clock.now()

    # Who is here, and what they may do.

    def arrive(self, who: str, wake: Wake) -> None:
        if self.resting:
            self._waiting_since = self.clock.now()
        self.present[who] = wake
        self.announce()

    def depart(self, who: str) -> None:
        del self.present[who]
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
        return self.match.seats if self.match and self.stage != Stage.WAITING else self.plan.seats

    @property
    def options(self) -> tuple[Setting, ...]:
        return self.plan.game.options

    def held_by(self, who: str) -> tuple[int, ...]:
        """The seats whose cards this visitor may see and play."""
        return tuple(at for at, seat in enumerate(self.seats) if not seat.played_by_bot)

    def rights(self, who: str) -> set[May]:
        if self.stage == Stage.OVER:
            return {May.SEE_SCORES, May.STUDY, May.REMATCH, May.ARRANGE_SEATS}
        return {May.PLAY, May.HAND_OVER, May.CHANGE_OPTIONS} | self._hint_right

    @property
    def _hint_right(self) -> set[May]:
        return {May.HINT} if self.plan.choice(HINTS) == "on" else set()

    def places(self, who: str) -> tuple[Place, ...]:
        return tuple(Place(seat, own=True, may_hand_over=not seat.bot) for seat in self.seats)

    def farewell(self, who: str) -> str:
        """Why this visitor can no longer be here, if that is so."""
        return ""

    def particulars(self, who: str) -> dict[str, Any]:
        """The fields of a `TableView` that only this kind of table has."""
        return {}

    # Games.

    def begin(self, seed: str | None = None) -> None:
        match = Match(self.plan.setup(seed), self.plan.seats, served=self.served)
        match.options, match.earlier = self.plan.options, self.match.totals() if self.match else {}
        self.resume(match)
        self._save()
        self.announce()

    def resume(self, match: Match) -> None:
        self.deal += self.match is None or self.match.setup != match.setup
        self.match = match
        self.plan = self.plan._replace(options=match.options)
        chat = [entry for entry in self.log if isinstance(entry, Remark) and entry.speaker]
        recent = [event for played in match.played[-LOG_LENGTH:] for event in played.events]
        self.log = deque([*chat, *recent], LOG_LENGTH)
        self._next_step()

    def rematch(self) -> None:
        """The same again, with the start moved one seat on."""
        before = self.plan.seats
        self.plan = self.plan.seating(seat._replace(stand_in=False) for seat in before[1:] + before[:1])
        while len(self.plan.seats) < self.plan.capacity[0]:
            self.plan = self.plan.adding_a_bot()
        self.begin()

    def play(self, move: Move, *, by_bot: bool = False) -> None:
        """Play a move for the seat to act, save it, and only then show it."""
        match = self.match
        assert match and match.state.to_act is not None
        try:
            self.log.extend(match.play(move, by_bot and not match.seats[match.state.to_act].bot))
        except IllegalMove as reason:
            raise RefusedMove(str(reason)) from None
        self._next_step()
        try:
            self._save()
        except MovedElsewhere:
            self._adopt_stored_game(match)
        finally:
            self.announce()

    def hint(self, seat: int) -> Advice:
        assert self.match
        return advise(self.match.state.view(seat), "hard", self.random)

    def whole_game(self) -> Match:
        assert self.match
        return self.match

    def _next_step(self) -> None:
        self.step += 1
        self._waiting_since = self.clock.now()

    def _save(self) -> None:
        if self._archive and self.match:
            self._archive.save(self.match)

    def _adopt_stored_game(self, match: Match) -> None:
        assert self._archive and match.id
        try:
            self.resume(self._archive.load(match.id))
        except Refused:
            # The stored game is gone or spoilt, so this one carries on as a new one.
            match.id, match.saved = None, 0
            self._save()
            return
        self.log.append(Remark("Caught up with another window"))
        raise Refused("another window moved first in this game: this is where it stands now")

    # Seats and choices.

    def replan(self, plan: Plan) -> None:
        self.plan = plan
        if self.match:
            self.match.options = plan.options
        self._save_and_announce()

    def hand_over(self, seat: int, stand_in: bool) -> None:
        """Let a bot play a person's seat, or give it back."""
        assert self.match
        old = self.match.seats[seat]
        if old.stand_in != stand_in and not old.bot:
            self.match.seats = self.match.plan.changing(old.who, stand_in=stand_in).seats
            self.log.append(Remark(f"A bot stands in for {old.name}" if stand_in else f"{old.name} is back"))
            if seat == self.match.state.to_act:
                self._waiting_since = self.clock.now()
            self._save_and_announce()

    def count_points(self, who: str, points: bool) -> None:
        if self.match:
            self.match.seats = self.match.plan.changing(who, points=points).seats
        self.replan(self.plan.changing(who, points=points))

    def _save_and_announce(self) -> None:
        if self._archive and self.match:
            self._archive.save_seats(self.match)
        self.announce()

    # Time.

    def announce(self) -> None:
        """Set the one timer for whatever happens next by itself, and wake everyone here."""
        if self._timer:
            self._timer.cancel()
        alarm = self._next_alarm()
        self._timer = self.clock.later(*alarm) if alarm else None
        for wake in list(self.present.values()):
            wake()

    def _next_alarm(self) -> Alarm | None:
        match = self.match
        if self.resting or match is None or match.state.to_act is None:
            return None
        pause = self._bot_pause(match) if match.seats[match.state.to_act].played_by_bot else None
        return None if pause is None else Alarm(self._waiting_since + pause - self.clock.now(), self._play_bot)

    def _bot_pause(self, match: Match) -> float | None:
        # A finished round stays in view until a person has seen it.
        if match.game.between_rounds(match.state) and not all(seat.played_by_bot for seat in match.seats):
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
        try:
            self.play(self._bot_move(self.match, self.match.state.to_act), by_bot=True)
        except RefusedMove:
            raise
        except Refused:
            # Another window moved first, and the log now says so.
            return


def carry_on(match: Match, archive: Archive | None, clock: Clock) -> Table:
    table = Table(match.plan, archive, clock)
    table.resume(match)
    return table
