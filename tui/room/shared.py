"""A table that guests share: it has a code, a host, chat, and stand-ins for whoever is away."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.names import name_key
from tui.room import limits
from tui.room.clock import Clock
from tui.room.match import Match
from tui.room.plan import Plan, Refused, Seat
from tui.room.prefs import CLOCK
from tui.room.store import Store
from tui.room.table import Alarm, Remark, Table, Wake
from tui.text import clean

WARNING_SECONDS = 10
# With only bots guessing, an endless game at instant pace would take the whole server.
_LEAST_ENDLESS_PAUSE = 0.25


class SharedTable(Table):
    def __init__(
        self, code: str, plan: Plan, store: Store, clock: Clock, report: Callable[["SharedTable"], None]
    ) -> None:
        super().__init__(plan, store, clock)
        self.code = code
        self.creator = plan.seats[0].key if plan.seats else ""
        # True while seats are being filled, before the first game or between two.
        self.gathering = True
        self.closed = False
        # Those whom the host removed. They stay out.
        self.barred: set[str] = set()
        self._left_at: dict[str, float] = {}
        self._woke_at = clock.now()
        self._warned_step = -1
        self._report = report

    @property
    def served(self) -> bool:
        return True

    @property
    def people(self) -> list[str]:
        """The name keys of the people who have a seat."""
        return [seat.key for seat in self.plan.seats if not seat.bot]

    @property
    def host(self) -> str | None:
        """The creator while they are here, and otherwise the first player who is."""
        here = [key for key in self.people if key in self._present]
        return self.creator if self.creator in here else next(iter(here), None)

    @property
    def resting(self) -> bool:
        return self.host is None

    @property
    def playing(self) -> bool:
        return self.match is not None and not self.match.finished

    @property
    def watchers(self) -> int:
        return len(self._present.keys() - set(self.people))

    @property
    def hurry(self) -> bool:
        """Whether the turn clock is about to run out."""
        return self._warned_step == self.step

    def is_here(self, who: str) -> bool:
        return who in self._present

    def runs(self, who: str) -> bool:
        return who == self.host

    def may_start(self, who: str) -> bool:
        """An idle host cannot hold a table up for ever."""
        return self.runs(who) or (who in self.people and self._kept_waiting)

    @property
    def _kept_waiting(self) -> bool:
        return self.clock.now() - self._waiting_since >= limits.PATIENCE_SECONDS

    def held_by(self, who: str) -> list[int]:
        if self.match is None or who not in self.people:
            return []
        return [at for at, seat in enumerate(self.match.seats) if seat.key == who and not seat.bot]

    def may_hand_over(self, who: str, seat: int) -> bool:
        assert self.match
        held = self.held_by(who)
        return seat in held or self.runs(who) or (bool(held) and seat == self.match.state.to_act and self._kept_waiting)

    def arrive(self, who: str, wake: Wake) -> None:
        if self.resting:
            self._woke_at = self.clock.now()
        super().arrive(who, wake)
        for seat in self.held_by(who) if self.playing else ():
            self.hand_over(seat, False)
        self._report(self)

    def depart(self, who: str, wake: Wake) -> None:
        if who in self.people:
            self._left_at[who] = self.clock.now()
        super().depart(who, wake)
        self._report(self)

    def sit(self, seat: Seat) -> None:
        if not self.gathering:
            raise Refused("this game has started")
        self.plan.add(seat)
        self._waiting_since = self.clock.now()
        self.log.append(Remark(f"{seat.name} sat down"))
        self.amended()

    def unseat(self, key: str, *, barred: bool = False) -> None:
        """Give up a seat for good. A bot plays out any game that is under way."""
        for seat in self.held_by(key) if self.playing else ():
            self.hand_over(seat, True)
        for gone in [seat for seat in self.plan.seats if seat.key == key]:
            self.plan.seats.remove(gone)
            self.log.append(Remark(f"{gone.name} {'was removed' if barred else 'left'}"))
            if barred and not gone.bot:
                self.barred.add(key)
        self.closed = not self.people
        if key == self.creator:
            self.creator = self.host or ""
        self.amended()

    def gather(self) -> None:
        """Open the seats again after a game."""
        self.gathering, self._waiting_since = not self.playing, self.clock.now()
        self.amended()

    def begin(self, seed: str | None = None) -> None:
        super().begin(seed)
        self.gathering = False
        self.amended()

    def say(self, name: str, text: str, allowance: limits.Bucket) -> None:
        text = clean(text).strip()
        if not self.is_here(name_key(name)):
            raise Refused("you are no longer at that table")
        if len(text) > limits.CHAT_LENGTH:
            raise Refused(f"a chat line has at most {limits.CHAT_LENGTH} characters")
        if text:
            if not allowance.take(self.clock.now()):
                raise Refused("that is too much chat at once: wait a moment")
            self.log.append(Remark(text, name))
            self.changed()

    def amended(self) -> None:
        self._report(self)
        super().amended()

    def _save(self) -> None:
        assert self.match
        known = self.match.id
        super()._save()
        if self.match.finished or self.match.id != known:
            self._report(self)

    def _next_alarm(self) -> Alarm | None:
        match, now = self.match, self.clock.now()
        if self.closed:
            return None
        if self.gathering and self._present and not self._kept_waiting:
            return self._waiting_since + limits.PATIENCE_SECONDS - now, self.changed
        if not self.playing:
            return None if self._present else (limits.EMPTY_SECONDS, self.close)
        assert match and match.state.to_act is not None
        at = match.state.to_act
        seat = match.seats[at]
        if self.resting or (match.endless and all(seat.bot or seat.stand_in for seat in match.seats)):
            return None
        if seat.bot or seat.stand_in:
            return super()._next_alarm()
        stand_in = partial(self.hand_over, at, True)
        if not self.is_here(seat.key):
            left = max(self._left_at.get(seat.key, self._woke_at), self._woke_at)
            return left + limits.ABSENCE_SECONDS - now, stand_in
        if not (seconds := self.plan.option(CLOCK)).isdigit():
            return None
        remaining = self._waiting_since + int(seconds) - now
        return (remaining, stand_in) if self.hurry else (remaining - WARNING_SECONDS, self._warn)

    def _bot_pause(self, match: Match) -> float | None:
        return max(super()._bot_pause(match) or 0, _LEAST_ENDLESS_PAUSE * match.endless)

    def _warn(self) -> None:
        self._warned_step = self.step
        self.changed()

    def hand_over(self, seat: int, stand_in: bool) -> None:
        assert self.match
        player = self.match.seats[seat]
        if player.stand_in and not stand_in and player.key not in self.people:
            raise Refused(f"{player.name} has left the table")
        if seat == self.match.state.to_act:
            self._warned_step = -1
        super().hand_over(seat, stand_in)

    def close(self) -> None:
        self.closed = True
        self.amended()

    def to_json(self) -> dict[str, Any]:
        return {
            "plan": self.plan.to_json(),
            "creator": self.creator,
            "gathering": self.gathering,
            "barred": sorted(self.barred),
            "pace": self.pace,
            "game_id": self.match and self.match.id,
        }

    def restore(self, data: dict[str, Any], match: Match | None) -> None:
        self.creator, self.barred, self.pace = data["creator"], set(data["barred"]), data["pace"]
        self.gathering = match is None or (data["gathering"] and match.finished)
        if match:
            match.options = self.plan.options
            self.resume(match)
        self.changed()
