"""A table that guests share: it has a code, a host, watchers and chat, and goes on without whoever is away."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any, Protocol

from rules.game import Game, Setting
from tui.core.bucket import Bucket
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.players.preferences import PACES
from tui.tables.company import Company
from tui.tables.config import CLOCK, SHARED_OPTIONS, Seat, TableConfig
from tui.tables.match import Archive, Match
from tui.tables.table import Alarm, Table, Venue, Wake
from tui.tables.tonight import IDLE_SECONDS, Tonight
from tui.tables.view import Member, Permission, Remark, Role, Stage

# The turn clock is shown in steps of this, and the last of them is a warning.
TICK_SECONDS = 10
ABSENCE_SECONDS = 30
# After this long, any player may go on without whoever keeps them waiting.
PATIENCE_SECONDS = 120
# With only bots playing, an endless game at instant pace would take the whole server.
_LEAST_ENDLESS_PAUSE = 0.25


class Hosting(Venue, Protocol):
    # The server's owner, if they are playing.
    owner: str
    invitation: Callable[[str], str]

    def check_allowance(self, player_id: str) -> None:
        """Raises Refused if this guest may not take one more seat."""


class SharedTable(Table):
    served = True

    def __init__(self, code: str, config: TableConfig, archive: Archive, clock: Clock, hosting: Hosting) -> None:
        super().__init__(config, archive, clock, hosting)
        self.code = code
        self.opener = config.seats[0].player_id if config.seats else ""
        self.company = Company()
        self.ready: set[str] = set()
        self.used_at = clock.date()
        self._hosting = hosting
        self._left_at: dict[str, float] = {}
        self._woke_at = clock.now()

    # Who is here, and what they may do.

    @property
    def players(self) -> list[str]:
        """The guests who have a seat."""
        return [seat.player_id for seat in self.config.seats if not (seat.bot or seat.companion)]

    @property
    def host(self) -> str | None:
        """The opener while they are here, and otherwise the first player who is."""
        return next((player_id for player_id in (self.opener, *self.players) if player_id in self.present), None)

    @property
    def resting(self) -> bool:
        return self.host is None

    @property
    def _abandoned(self) -> bool:
        return not (self.players or self.host)

    @property
    def options(self) -> tuple[Setting, ...]:
        return (*super().options, *SHARED_OPTIONS)

    @property
    def _waited(self) -> float:
        # A timer may ring a hair early.
        return self.clock.now() - self._waiting_since + 0.01

    @property
    def _all_ready(self) -> bool:
        return all(player_id in self.ready for player_id in self.players if player_id in self.present)

    def is_here(self, seat: Seat) -> bool:
        return bool(seat.bot) or seat.owner in self.present

    def held_by(self, player_id: str) -> tuple[int, ...]:
        return tuple(
            at
            for at, seat in enumerate(self.seats)
            if seat.owner == player_id and not seat.bot and self.config.has(seat)
        )

    @property
    def open_to_newcomers(self) -> bool:
        """Whoever sat down at a resting table would be its host, and could end the evening of those who left it."""
        in_use = self.stage == Stage.PLAYING or bool(self.tonight.tallies)
        return self.config.has_room and not self.company.locked and not (self.resting and in_use)

    def check_entry(self, player_id: str) -> None:
        if player_id in self.company.removed:
            raise Refused(f"the host of table {self.code} removed you")
        if self.company.locked and player_id not in (
            *self.company.known,
            *self.players,
            self.opener,
            self._hosting.owner,
        ):
            raise Refused(f"table {self.code} is locked: ask its host to open it")

    def rights(self, player_id: str) -> set[Permission]:
        seated, hosts, stage = player_id in self.players, player_id == self.host, self.stage
        waiting, playing, over = stage == Stage.WAITING, stage == Stage.PLAYING, stage == Stage.OVER
        # An idle host cannot hold a table up for ever.
        may_start = hosts or (player_id in self.ready and (self._all_ready or self._waited >= PATIENCE_SECONDS))
        rights = {
            Permission.CHAT: player_id not in self.company.muted,
            Permission.SIT_DOWN: not seated,
            Permission.GIVE_UP_SEAT: seated,
            Permission.SEAT_PEOPLE: seated,
            Permission.REMOVE: hosts or seated,
            Permission.SEAT_BOTS: hosts,
            Permission.MODERATE: hosts and player_id not in self.company.muted,
            Permission.NEW_EVENING: hosts,
            Permission.CHANGE_OPTIONS: hosts,
            Permission.CHANGE_RULES: hosts and not playing,
            Permission.BE_READY: seated and not playing and not (waiting and hosts),
            Permission.START: waiting and may_start,
            Permission.REMATCH: over and may_start and (player_id in self.ready or not seated),
            Permission.HAND_OVER: playing and (seated or hosts),
            Permission.PAUSE: playing and (seated or hosts),
            Permission.CALL_OFF: playing and hosts,
            Permission.SEE_SCORES: over,
            Permission.STUDY: over,
        }
        given = {right for right, given in rights.items() if given}
        return given | self._playing_rights if playing and self.held_by(player_id) else given

    def people(self, player_id: str) -> tuple[Member, ...]:
        company, host, players, match = self.company, self.host, self.players, self.match
        hosts, safe = player_id == host, (player_id, self.opener, self._hosting.owner)
        to_act = match.seats[match.state.to_act].player_id if match and match.state.to_act is not None else None
        stalling = to_act if player_id in players and self._waited >= PATIENCE_SECONDS else None

        def person(seat: Seat, role: Role) -> Member:
            own, guest = seat.owner == player_id and not seat.bot, not (seat.bot or seat.companion)
            playing = role == Role.PLAYER and not seat.bot and self._in_game(seat)
            return Member(
                self._as_playing(seat),
                role,
                own=own,
                away=not self.is_here(seat),
                hosts=seat.player_id == host,
                ready=seat.owner in self.ready,
                asking=seat.player_id in company.asking,
                muted=seat.player_id in company.muted,
                may_hand_over=playing and (own or hosts or seat.player_id == stalling),
                may_remove=role != Role.REMOVED
                and ((hosts and seat.player_id not in safe) or (own and seat.companion)),
                may_mute=hosts and guest and role != Role.REMOVED and seat.player_id not in safe,
                may_adjust=role == Role.PLAYER and (own or hosts),
            )

        watching = [company.known[each] for each in self.present if each not in players and each in company.known]
        return (
            *(person(seat, Role.PLAYER) for seat in self.config.seats),
            *(person(seat, Role.WATCHER) for seat in watching if seat.player_id not in company.removed),
            *(person(seat, Role.REMOVED) for seat in (company.removed.values() if hosts else ())),
        )

    def farewell(self, player_id: str) -> str:
        if self.closed:
            return f"Table {self.code} has closed."
        return "The host removed you from the table." if player_id in self.company.removed else ""

    def particulars(self, player_id: str) -> dict[str, Any]:
        left, timed = self._seconds_left, self.config.choice(CLOCK) != "off"
        return {
            "label": f"table {self.code}",
            "code": self.code,
            "invitation": self._hosting.invitation(self.code),
            "locked": self.company.locked,
            "chat": tuple(self.company.chat),
            "seconds_left": None if left is None else ceil(left / TICK_SECONDS) * TICK_SECONDS,
            "slow": not timed and self.stage == Stage.PLAYING and self._waited >= ABSENCE_SECONDS,
        }

    def arrive(self, person: Seat, wake: Wake) -> None:
        self.check_entry(person.player_id)
        if self.resting:
            self._woke_at = self._waiting_since = self.clock.now()
        self.company.meet(person)
        self.present[person.player_id], self.used_at = wake, self.clock.date()
        for seat in self.config.seats:
            if seat.owner == person.player_id and self._set_stand_in(seat.player_id, False):
                self.log.append(Remark(f"{seat.name} is back"))
        self._changed()
        self._seat_those_who_ask()

    def depart(self, player_id: str) -> None:
        del self.present[player_id]
        self._left_at = {each: at for each, at in self._left_at.items() if each in self.players} | {
            player_id: self.clock.now()
        }
        self.used_at = self.clock.date()
        self.ready.discard(player_id)
        self.company.stop_asking(player_id)
        self.closed |= self._abandoned
        self._record()
        self.announce()

    # Seats.

    def sit(self, seat: Seat) -> None:
        if not (seat.bot or seat.companion):
            self._hosting.check_allowance(seat.player_id)
        config = self.config
        # A bot gives up its name to a person.
        namesake = next((bot for bot in config.seats if bot.bot and bot.name_key == seat.name_key), None)
        (config.without(namesake.player_id) if namesake else config).adding(seat)
        if namesake:
            self.config = config.without(namesake.player_id)
        if self.stage != Stage.PLAYING:
            self._waiting_since = self.clock.now()
        self.company.stop_asking(seat.player_id)
        super().sit(seat)

    def ask_for_a_seat(self, person: Seat) -> None:
        """A watcher gets one at once if it is free and the table is open. Otherwise the host sees that they ask."""
        if self.open_to_newcomers or (self.config.has_room and person.player_id == self.host):
            self.sit(self.company.known.get(person.player_id, person))
        elif person.player_id not in self.company.asking:
            self.company.asking.append(person.player_id)
            self.log.append(Remark(f"{person.name} asks for a seat"))
            self.announce()

    def _seat_those_who_ask(self) -> None:
        for player_id in list(self.company.asking):
            if self.open_to_newcomers:
                with suppress(Refused):
                    self.sit(self.company.known[player_id])

    def unseat(self, player_id: str, how: str = "left") -> None:
        """Those who share their connection go with them."""
        self.ready.discard(player_id)
        for seat in [seat for seat in self.config.seats if player_id in (seat.player_id, seat.owner)]:
            super().unseat(seat.player_id, how)
        self._seat_those_who_ask()
        if self._abandoned:
            self.close()

    def remove(self, person: Member) -> None:
        seat = person.seat
        if not (seat.bot or seat.companion):
            self.company.remove(seat._replace(stand_in=False), person.role == Role.PLAYER)
        self.unseat(seat.player_id, "was removed")
        self._changed()

    def readmit(self, player_id: str) -> None:
        seat = self.company.removed.pop(player_id)
        self.company.meet(seat)
        if player_id in self.company.had_seats:
            with suppress(Refused):
                self.sit(seat)
        self._changed()

    def mute(self, player_id: str, muted: bool) -> None:
        self.company.muted = self.company.muted | {player_id} if muted else self.company.muted - {player_id}
        self._changed()

    def lock(self, locked: bool) -> None:
        self.company.locked = locked
        self.log.append(Remark("The table is locked" if locked else "The table is open"))
        self._seat_those_who_ask()
        self._changed()

    def rename(self, player_id: str, name: str) -> None:
        if known := self.company.known.get(player_id):
            self.company.known[player_id] = known._replace(name=name)
        with suppress(Refused):
            self.config = self.config.changing(player_id, name=name)
        if self.match and not self.match.finished and self.match.rename(player_id, name):
            self._reread_log()
        self.tonight = self.tonight.renaming(player_id, name)
        self._changed()

    def chat(self, person: Seat, text: str, allowance: Bucket) -> None:
        self.company.say(person, text, allowance, self.clock.now())
        self._record()
        self.announce()

    # Games.

    def be_ready(self, player_id: str, ready: bool) -> None:
        self.ready = self.ready | {player_id} if ready else self.ready - {player_id}
        if ready and self._all_ready and self.stage == Stage.OVER:
            self.rematch()
        else:
            self.announce()

    def begin(self, seed: str | None = None, seats: tuple[Seat, ...] | None = None) -> None:
        self.ready, self._woke_at = set(), self.clock.now()
        super().begin(seed, seats)

    def change_game(self, game: Game) -> None:
        self.ready = set()
        super().change_game(game)

    def pause(self, paused: bool) -> None:
        self._woke_at = self.clock.now()
        super().pause(paused)

    def call_off(self) -> None:
        assert self.match
        self.match.called_off = True
        self._save_game()
        self.match, self.paused = None, False
        self.log.clear()
        self.log.append(Remark("The game was called off"))
        self._next_step()
        self._changed()

    def close(self) -> None:
        self.closed = True
        self._record()
        self.announce()

    # Saving.

    def to_json(self) -> dict[str, Any]:
        return {
            "plan": self.config.to_json(),
            "opener": self.opener,
            "pace": self.pace,
            "paused": self.paused,
            "used_at": self.used_at,
            "game_id": self.match and self.match.id,
            "counted": self.stage == Stage.OVER,
            "tonight": self.tonight.to_json(),
            **self.company.to_json(),
        }

    def restore(self, data: dict[str, Any], match: Match | None) -> None:
        self.opener, self.pace = data["opener"], data["pace"] if data["pace"] in PACES else self.pace
        self.used_at, self.tonight = float(data.get("used_at", 0)), Tonight.from_json(data.get("tonight"))
        self.company.restore(data)
        if match and not match.called_off:
            self.resume(match)
            # A kill may have come between saving its last move and saving the table.
            if match.finished and not data.get("counted"):
                self.tonight = self.tonight._replace(played_at=match.updated).counting(match)
        self.paused = bool(data.get("paused")) and self.stage == Stage.PLAYING
        self.announce()

    # Time.

    @property
    def _seconds_left(self) -> float | None:
        """On the turn clock, if it is running."""
        match, seconds = self.match, self.config.choice(CLOCK)
        if match is None or match.state.to_act is None or self.paused or not seconds.isdigit():
            return None
        seat = match.seats[match.state.to_act]
        running = not seat.played_by_bot and self.is_here(seat) and not self._would_be_deserted(seat)
        return max(0.0, int(seconds) - self._waited) if running else None

    def _announce_after(self, *marks: float) -> Alarm | None:
        """People's rights, and what they are told, change with how long they have waited."""
        return next((Alarm(mark - self._waited + 0.01, self.announce) for mark in marks if mark > self._waited), None)

    def _next_alarm(self) -> Alarm | None:
        match = self.match
        if match is None or match.state.to_act is None:
            return self._announce_after(PATIENCE_SECONDS) if self.present else Alarm(IDLE_SECONDS, self.close)
        seat = match.seats[match.state.to_act]
        if self.resting or self.held_up or seat.played_by_bot:
            return super()._next_alarm()
        go_on_without = partial(self.hand_over, seat.player_id, True)
        if not self.is_here(seat):
            left = max(self._left_at.get(seat.owner, self._woke_at), self._woke_at)
            return Alarm(left + ABSENCE_SECONDS - self.clock.now(), go_on_without)
        if (seconds := self._seconds_left) is None:
            return self._announce_after(ABSENCE_SECONDS, PATIENCE_SECONDS)
        if seconds <= TICK_SECONDS:
            return Alarm(seconds, go_on_without)
        return Alarm((seconds % TICK_SECONDS or TICK_SECONDS) + 0.01, self.announce)

    def _bot_pause(self, match: Match) -> float | None:
        return max(self._beats(match) * PACES[self.pace], _LEAST_ENDLESS_PAUSE * match.game.endless(match.state))
