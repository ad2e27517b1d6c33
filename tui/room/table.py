"""A table: one game after another, with its bots' timing and whoever is looking on."""

from collections import deque
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rules.bots import advise
from rules.bots.advice import Advice
from rules.game import Event, IllegalMove, Move
from tui.room.clock import Clock, Timer
from tui.room.match import LOG_LENGTH, Match
from tui.room.plan import Plan, Refused, bot_seat
from tui.room.prefs import HINTS, PACES
from tui.room.store import Store
from tui.room.store.games import MovedElsewhere

DEAL, STOP = Move("deal"), Move("stop")
STAND_IN_LEVEL = "normal"

Wake = Callable[[], None]
# Seconds from now, and what to do then.
Alarm = tuple[float, Callable[[], None]]


class Remark(NamedTuple):
    """A line of the log that is no move: chat if it has a speaker."""

    text: str
    speaker: str | None = None


class Table:
    """A table at one keyboard. `who` is the name key of the visitor who asks; here they hold every seat.

    People, bots and time-outs all move through `submit`, on one event loop, so there are no locks.
    """

    open_hands = False

    def __init__(self, plan: Plan, store: Store | None, clock: Clock) -> None:
        self.plan = plan
        self.store = store
        self.clock = clock
        self.match: Match | None = None
        # Grows with every change of position, so that a move meant for an older one is dropped.
        self.step = 0
        self.log: deque[Event | Remark] = deque(maxlen=LOG_LENGTH)
        self.pace = "normal"
        self.random = Random()
        self._present: dict[str, Wake] = {}
        self._timer: Timer | None = None
        self._waiting_since = clock.now()

    def arrive(self, who: str, wake: Wake) -> None:
        if self.resting:
            self._waiting_since = self.clock.now()
        self._present[who] = wake
        self.changed()

    def depart(self, who: str, wake: Wake) -> None:
        if self._present.get(who) == wake:
            del self._present[who]
            self.changed()

    @property
    def resting(self) -> bool:
        return not self._present

    def held_by(self, who: str) -> list[int]:
        """The seats whose cards this visitor may see and play."""
        seats = self.match.seats if self.match else []
        return [at for at, seat in enumerate(seats) if not (seat.bot or seat.stand_in)]

    def runs(self, who: str) -> bool:
        """Whether this visitor may change the seats and the rules."""
        return True

    def may_hand_over(self, who: str, seat: int) -> bool:
        return True

    def begin(self, seed: str | None = None) -> None:
        """Start a game by the plan. Raises ValueError, with the reason, if it cannot be played."""
        match = Match(self.plan.setup(seed), self.plan.seats, served=self.served)
        match.options, match.earlier = self.plan.options, self.match.totals() if self.match else {}
        self.resume(match)
        self._save()
        self.changed()

    @property
    def served(self) -> bool:
        return False

    def resume(self, match: Match) -> None:
        self.match = match
        self.plan.options = match.options
        chat = [entry for entry in self.log if isinstance(entry, Remark) and entry.speaker]
        self.log = deque([*chat, *match.recent], LOG_LENGTH)
        self._advance()

    def rematch(self) -> None:
        """The same again, with the start moved one seat on."""
        if self.match and not self.match.finished:
            return
        plan, before = self.plan, self.plan.seats
        plan.seats = [seat._replace(stand_in=False) for seat in before[1:] + before[:1]]
        while len(plan.seats) < plan.capacity[0]:
            plan.add(bot_seat("normal", plan.seats))
        self.begin()

    def submit(self, seat: int, move: Move, step: int, *, by_bot: bool = False) -> None:
        """Play a move, save it, and only then show it. Raises IllegalMove or Refused."""
        match = self.match
        if match is None or step != self.step or (to_act := match.state.to_act) is None:
            return
        # Anyone seated may deal for the next starter, or stop an endless game.
        if seat != to_act and move not in (DEAL, STOP):
            raise IllegalMove(f"it is {match.seats[to_act].name}'s turn")
        self.log.extend(match.play(move, by_bot and not match.seats[seat].bot))
        self._advance()
        try:
            self._save()
        except MovedElsewhere:
            self._catch_up(match)
        finally:
            self.changed()

    def _advance(self) -> None:
        self.step += 1
        self._waiting_since = self.clock.now()

    def _save(self) -> None:
        if self.store and self.match:
            self.store.games.save(self.match)

    def _catch_up(self, match: Match) -> None:
        assert self.store and match.id
        try:
            self.resume(self.store.games.load(match.id))
        except ValueError:
            # The stored game is gone or spoilt, so this one carries on as a new one.
            match.id, match.saved = None, 0
            self._save()
            return
        self.log.append(Remark("Caught up with another window"))
        raise Refused("another window moved first in this game: this is where it stands now")

    def hint(self, seat: int) -> Advice:
        assert self.match
        if self.plan.option(HINTS) == "off":
            raise Refused("hints are off at this table")
        return advise(self.match.state.view(seat), "hard", self.random)

    def hand_over(self, seat: int, stand_in: bool) -> None:
        """Let a bot play a person's seat, or give it back."""
        assert self.match
        old = self.match.seats[seat]
        if old.stand_in != stand_in and not old.bot:
            self.match.seats[seat] = old._replace(stand_in=stand_in)
            self.log.append(Remark(f"A bot stands in for {old.name}" if stand_in else f"{old.name} is back"))
            if seat == self.match.state.to_act:
                self._waiting_since = self.clock.now()
            self.amended()

    def count_points(self, key: str, points: bool) -> None:
        for seats in (self.plan.seats, self.match.seats if self.match else []):
            seats[:] = [seat._replace(points=points) if seat.key == key else seat for seat in seats]
        self.amended()

    def amended(self) -> None:
        """The seats or the options have changed."""
        if self.store and self.match:
            self.store.games.save_seats(self.match)
        self.changed()

    def changed(self) -> None:
        if self._timer:
            self._timer.cancel()
        alarm = self._next_alarm()
        self._timer = self.clock.later(*alarm) if alarm else None
        for wake in list(self._present.values()):
            wake()

    def _next_alarm(self) -> Alarm | None:
        match = self.match
        if self.resting or match is None or match.state.to_act is None:
            return None
        seat = match.seats[match.state.to_act]
        if not (seat.bot or seat.stand_in):
            return None
        pause = self._bot_pause(match)
        return None if pause is None else (self._waiting_since + pause - self.clock.now(), self._play_bot)

    def _bot_pause(self, match: Match) -> float | None:
        pause, last = PACES[self.pace], match.recent[-1].kind if match.recent else ""
        if last in ("win", "dealt-win", "no-winner"):
            # A finished round stays in view until a person has seen it.
            return None if not self.served and self.held_by("") else pause * 7
        return pause * {"miss": 2, "deal": 1.5, "draw": 0.8}.get(last, 1)

    def _bot_move(self, match: Match, seat: int) -> Move:
        return advise(match.state.view(seat), match.seats[seat].bot or STAND_IN_LEVEL, self.random).move

    def _play_bot(self) -> None:
        assert self.match and self.match.state.to_act is not None
        seat = self.match.state.to_act
        try:
            self.submit(seat, self._bot_move(self.match, seat), self.step, by_bot=True)
        except Refused:
            # Another window moved first, and the log now says so.
            return


def carry_on(match: Match, store: Store | None, clock: Clock) -> Table:
    table = Table(Plan(match.game, list(match.seats), dict(match.setup.settings)), store, clock)
    table.resume(match)
    return table
