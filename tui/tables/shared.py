"""A table that guests share: it has a code, a host, chat, and stand-ins for whoever is away."""

from functools import partial
from typing import Any, Protocol

from rules.game import Setting
from tui.bucket import Bucket
from tui.clock import Clock
from tui.players.preferences import PACES
from tui.refusal import Refused
from tui.tables.match import Archive, Match
from tui.tables.plan import CLOCK, SHARED_OPTIONS, Plan, Seat
from tui.tables.table import Alarm, Table, Wake
from tui.tables.view import CHAT_LENGTH, May, Place, Remark, Stage
from tui.text import clean

WARNING_SECONDS = 10
ABSENCE_SECONDS = 30
# After this long on one move, anyone seated may call a stand-in, even with the clock off.
PATIENCE_SECONDS = 120
# A table with no game under way is cleared once it has been empty this long.
EMPTY_SECONDS = 3600
# With only bots playing, an endless game at instant pace would take the whole server.
_LEAST_ENDLESS_PAUSE = 0.25


class Venue(Protocol):
    """Where shared tables stand."""

    def record(self, table: "SharedTable") -> None:
        """Store and list whatever has changed about it."""

    def check_allowance(self, who: str) -> None:
        """Raises Refused if this guest may not take one more seat."""


class SharedTable(Table):
    served = True

    def __init__(self, code: str, plan: Plan, archive: Archive, clock: Clock, venue: Venue) -> None:
        super().__init__(plan, archive, clock)
        self.code = code
        self.opener = plan.seats[0].who if plan.seats else ""
        # True while seats are being filled, before the first game or between two.
        self.gathering = True
        self.closed = False
        # Those whom the host removed. They stay out.
        self.barred: set[str] = set()
        self._venue = venue
        self._left_at: dict[str, float] = {}
        self._woke_at = clock.now()
        self._warned_step = -1

    # Who is here, and what they may do.

    @property
    def people(self) -> list[str]:
        """Those who have a seat."""
        return [seat.who for seat in self.plan.seats if not seat.bot]

    @property
    def host(self) -> str | None:
        """The opener while they are here, and otherwise the first player who is."""
        here = [who for who in self.people if who in self.present]
        return self.opener if self.opener in here else next(iter(here), None)

    @property
    def resting(self) -> bool:
        return self.host is None

    @property
    def stage(self) -> Stage:
        return Stage.WAITING if self.gathering else super().stage

    @property
    def options(self) -> tuple[Setting, ...]:
        return (*super().options, *SHARED_OPTIONS)

    @property
    def _kept_waiting(self) -> bool:
        return self.clock.now() - self._waiting_since >= PATIENCE_SECONDS

    def held_by(self, who: str) -> tuple[int, ...]:
        if who not in self.people:
            return ()
        return tuple(at for at, seat in enumerate(self.seats) if seat.who == who and not seat.bot)

    def rights(self, who: str) -> set[May]:
        seated, hosts, stage = who in self.people, who == self.host, self.stage
        waiting, playing, over = stage == Stage.WAITING, stage == Stage.PLAYING, stage == Stage.OVER
        rights = {
            May.CHAT: True,
            May.GIVE_UP_SEAT: seated,
            May.REMOVE: hosts,
            # An idle host cannot hold a table up for ever.
            May.START: waiting and (hosts or (seated and self._kept_waiting)),
            May.SIT_DOWN: waiting and not seated and self.plan.has_room,
            May.CHANGE_RULES: waiting and hosts,
            May.SEAT_BOTS: waiting and hosts,
            May.CHANGE_OPTIONS: hosts and not over,
            May.PLAY: playing and seated,
            May.HINT: playing and seated and bool(self._hint_right),
            May.HAND_OVER: playing and seated,
            May.SEE_SCORES: over,
            May.STUDY: over,
            May.REMATCH: over and seated,
            May.OPEN_SEATS: over and hosts,
        }
        return {right for right, given in rights.items() if given}

    def places(self, who: str) -> tuple[Place, ...]:
        people, host = self.people, self.host
        to_act = self.match.state.to_act if self.match else None
        stalling = to_act if who in people and self._kept_waiting else None

        def place(at: int, seat: Seat) -> Place:
            if seat.bot:
                return Place(seat, may_remove=who == host and self.gathering)
            own, seated = seat.who == who, seat.who in people
            may_hand_over = seated and (own or who == host or at == stalling)
            away, may_remove = seat.who not in self.present, who == host and seated and not own
            return Place(seat, own and seated, away, seat.who == host, may_hand_over, may_remove)

        return tuple(place(at, seat) for at, seat in enumerate(self.seats))

    def farewell(self, who: str) -> str:
        if self.closed:
            return f"Table {self.code} has closed."
        return "The host removed you from the table." if who in self.barred else ""

    def particulars(self, who: str) -> dict[str, Any]:
        return {
            "label": f"table {self.code}",
            "code": self.code,
            "watchers": len(self.present.keys() - set(self.people)),
            "resting": self.resting,
            "hurry": self._warned_step == self.step,
        }

    def arrive(self, who: str, wake: Wake) -> None:
        if self.resting:
            self._woke_at = self.clock.now()
        super().arrive(who, wake)
        for seat in self.held_by(who) if self.stage == Stage.PLAYING else ():
            self.hand_over(seat, False)
        self._venue.record(self)

    def depart(self, who: str) -> None:
        if who in self.people:
            self._left_at[who] = self.clock.now()
        super().depart(who)
        self._venue.record(self)

    # Seats.

    def sit(self, seat: Seat) -> None:
        if not seat.bot:
            self._venue.check_allowance(seat.who)
        # A bot gives up its name to a person.
        plan = self.plan.without(seat.who).adding(seat)
        self._waiting_since = self.clock.now()
        self.log.append(Remark(f"{seat.name} sat down"))
        self.replan(plan)

    def unseat(self, who: str, *, barred: bool = False) -> None:
        """Give up a seat for good. A bot plays out any game that is under way."""
        for seat in self.held_by(who) if self.stage == Stage.PLAYING else ():
            self.hand_over(seat, True)
        for gone in [seat for seat in self.plan.seats if seat.who == who]:
            self.log.append(Remark(f"{gone.name} {'was removed' if barred else 'left'}"))
            if barred and not gone.bot:
                self.barred.add(who)
        self.plan = self.plan.without(who)
        self.closed = not self.people
        if who == self.opener:
            self.opener = self.host or ""
        self._save_and_announce()

    def open_seats(self) -> None:
        self.gathering, self._waiting_since = True, self.clock.now()
        self._save_and_announce()

    def hand_over(self, seat: int, stand_in: bool) -> None:
        assert self.match
        if seat == self.match.state.to_act:
            self._warned_step = -1
        super().hand_over(seat, stand_in)

    def resume(self, match: Match) -> None:
        self.gathering = False
        super().resume(match)

    def chat(self, name: str, text: str, allowance: Bucket) -> None:
        text = clean(text).strip()
        if len(text) > CHAT_LENGTH:
            raise Refused(f"a chat line has at most {CHAT_LENGTH} characters")
        if text:
            if not allowance.take(self.clock.now()):
                raise Refused("that is too much chat at once: wait a moment")
            self.log.append(Remark(text, name))
            self.announce()

    def close(self) -> None:
        self.closed = True
        self._save_and_announce()

    # Saving.

    def _save_and_announce(self) -> None:
        self._venue.record(self)
        super()._save_and_announce()

    def _save(self) -> None:
        assert self.match
        known = self.match.id
        super()._save()
        if self.match.finished or not self.match.moves or self.match.id != known:
            self._venue.record(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "plan": self.plan.to_json(),
            "creator": self.opener,
            "gathering": self.gathering,
            "barred": sorted(self.barred),
            "pace": self.pace,
            "game_id": self.match and self.match.id,
        }

    def restore(self, data: dict[str, Any], match: Match | None) -> None:
        self.opener, self.barred, self.pace = data["creator"], set(data["barred"]), data["pace"]
        if match:
            match.options = self.plan.options
            self.resume(match)
        self.gathering = match is None or (data["gathering"] and match.finished)
        self.announce()

    # Time.

    def _next_alarm(self) -> Alarm | None:
        match, now = self.match, self.clock.now()
        if self.closed:
            return None
        if self.gathering and self.present and not self._kept_waiting:
            return Alarm(self._waiting_since + PATIENCE_SECONDS - now, self.announce)
        if self.stage != Stage.PLAYING:
            return None if self.present else Alarm(EMPTY_SECONDS, self.close)
        assert match and match.state.to_act is not None
        at = match.state.to_act
        seat = match.seats[at]
        if self.resting or (match.game.endless(match.state) and all(seat.played_by_bot for seat in match.seats)):
            return None
        if seat.played_by_bot:
            return super()._next_alarm()
        stand_in = partial(self.hand_over, at, True)
        if seat.who not in self.present:
            left = max(self._left_at.get(seat.who, self._woke_at), self._woke_at)
            return Alarm(left + ABSENCE_SECONDS - now, stand_in)
        if not (seconds := self.plan.choice(CLOCK)).isdigit():
            return None if self._kept_waiting else Alarm(self._waiting_since + PATIENCE_SECONDS - now, self.announce)
        remaining = self._waiting_since + int(seconds) - now
        warned = self._warned_step == self.step
        return Alarm(remaining, stand_in) if warned else Alarm(remaining - WARNING_SECONDS, self._warn)

    def _bot_pause(self, match: Match) -> float | None:
        return max(self._beats(match) * PACES[self.pace], _LEAST_ENDLESS_PAUSE * match.game.endless(match.state))

    def _warn(self) -> None:
        self._warned_step = self.step
        self.announce()
