"""A shared table, with all that it has besides its game."""

from collections.abc import Callable
from itertools import count
from typing import ClassVar, Protocol

from rules.messages import msg
from tui.core.bucket import Bucket
from tui.core.clock import Clock
from tui.core.refusal import Refused
from tui.tables.config import LISTED, Display, Seat, TableConfig
from tui.tables.match import Archive
from tui.tables.room.chat import Chat
from tui.tables.room.knocks import Knocks
from tui.tables.room.moderation import Moderation
from tui.tables.room.policy import RoomPolicy
from tui.tables.room.presence import RoomPresence
from tui.tables.room.reactions import Reactions
from tui.tables.room.seating import RoomSeating
from tui.tables.room.side_calls import SideCalls
from tui.tables.room.suspense import Suspense
from tui.tables.room.turn_clock import TurnClock
from tui.tables.table import Table
from tui.tables.view import Stage

_TELEVISION_NUMBERS = count(1)


class Hosting(Protocol):
    """What a room needs to know of its server."""

    clock: Clock
    # The player id of the server's owner, if they are playing.
    owner: str
    # Gives what a friend types to reach the table with this code.
    invitation: Callable[[str], str]

    def check_allowance(self, player_id: str) -> None:
        """Raises Refused if this guest may not take one more seat."""


class Room:
    # Another kind of room has its own kinds of these parts.
    policy_type: ClassVar[type[RoomPolicy]] = RoomPolicy
    presence_type: ClassVar[type[RoomPresence]] = RoomPresence

    def __init__(
        self,
        code: str,
        config: TableConfig,
        *,
        archive: Archive,
        hosting: Hosting,
        on_change: "Callable[[Room], None]",
    ) -> None:
        self.code = code
        self.hosting = hosting
        self.opener = config.seats[0].player_id if config.seats else ""
        self.used_at = hosting.clock.date()
        # The port that its phones know, where that is not the server's to choose.
        self.port = 0
        self.table = Table(config, hosting.clock, archive=archive, on_change=lambda table: on_change(self))
        self.moderation = Moderation()
        self.chat = Chat()
        self.reactions = Reactions(self)
        self.side_calls = SideCalls(self)
        self.suspense = Suspense(self)
        self.presence = self.presence_type(self)
        self.seating = RoomSeating(self)
        self.turn_clock = TurnClock(self)
        self.knocks = Knocks(self)

        self.table.policy = self.policy_type(self)
        self.table.presence = self.presence
        self.table.seating = self.seating
        self.table.timing = self.turn_clock

    @property
    def players(self) -> list[str]:
        """The player ids of the guests who have a seat."""
        return [seat.player_id for seat in self.table.config.seats if seat.is_guest]

    @property
    def has_shared_screen(self) -> bool:
        return bool(self.presence.televisions)

    def new_television(self) -> Display:
        """Who a television is at this table. A locked table lets in no more."""
        television = Display(f"television/{next(_TELEVISION_NUMBERS)}")
        self.check_entry(television.player_id)
        return television

    def as_known(self, person: Seat) -> Seat:
        """They may have changed their name since they took their chair."""
        return self.moderation.known.get(person.player_id, person)

    @property
    def open_to_newcomers(self) -> bool:
        table = self.table
        if self.moderation.locked or not table.config.has_room:
            return False
        # Whoever sat down at a resting table would be its host, and could end the evening of those who left it.
        in_use = table.stage == Stage.PLAYING or bool(table.evening.tonight.tallies)
        return not (in_use and self.presence.resting)

    @property
    def is_listed(self) -> bool:
        """A table with a learner at it is never listed, whatever its rules say."""
        table = self.table
        has_learner = any(seat.learner for seat in (*table.config.seats, *table.seats))
        return table.config.choice(LISTED) == "on" and not has_learner

    def knows(self, player_id: str) -> bool:
        """Whether this person has a seat at the table, has been at it, or is in its tally."""
        tallied = [tally.seat for tally in self.table.evening.tonight.tallies]
        return any(seat.player_id == player_id for seat in (*self.guests, *tallied))

    def check_entry(self, player_id: str) -> None:
        if player_id in self.moderation.removed:
            reason = msg("the host of table {code} removed you", code=self.code)
            raise Refused(reason, holds=lambda: player_id in self.moderation.removed)
        welcome = (*self.moderation.known, *self.players, self.opener, self.hosting.owner)
        if self.moderation.locked and player_id not in welcome:
            reason = msg("table {code} is locked: ask its host to open it", code=self.code)
            raise Refused(reason, holds=lambda: self.moderation.locked)

    def be_ready(self, player_id: str, *, ready: bool) -> None:
        ready_before = set(self.presence.ready)
        if ready:
            self.presence.ready.add(player_id)
        else:
            self.presence.ready.discard(player_id)
        if ready and self.presence.all_ready and self.table.stage == Stage.OVER:
            try:
                self.table.rematch()
            except Refused:
                self.presence.ready = ready_before
                raise
        else:
            self.table.announce()

    def say(self, person: Seat, text: str, *, allowance: Bucket) -> None:
        self.chat.add(self.as_known(person), text, allowance=allowance, now=self.table.clock.now())
        self.table.saving.save_table()
        self.table.announce()

    def mute(self, person: Seat, *, muted: bool) -> None:
        if muted == (person.player_id in self.moderation.muted):
            return
        if muted:
            self.moderation.muted.add(person.player_id)
            self.reactions.remove(person.player_id)
            self.table.log.append(msg("The host muted {name}", name=person.name))
        else:
            self.moderation.muted.discard(person.player_id)
            self.table.log.append(msg("The host unmuted {name}", name=person.name))
        self.table.commit()

    def lock(self, *, locked: bool) -> None:
        if locked == self.moderation.locked:
            return
        self.moderation.locked = locked
        # A line stays in the log, so it tells what happened and not how things are.
        self.table.log.append(msg("The host locked the table") if locked else msg("The host opened the table"))
        self.seating.seat_those_who_ask()
        self.table.commit()

    @property
    def guests(self) -> list[Seat]:
        """Every guest whom the table knows of, seated or not. Some come more than once."""
        seated = [seat for seat in self.table.config.seats if seat.is_guest]
        return [*seated, *self.moderation.known.values(), *self.moderation.removed.values()]

    def close(self) -> None:
        self.table.closed = True
        self.table.saving.save_table()
        self.table.announce()
        self.free_if_finished()

    def free_if_finished(self) -> None:
        """A room and its parts form a cycle, which a server seldom collects. So a dead one drops what is large."""
        if self.table.closed and not self.presence.listeners:
            self.table.match = None
            self.table.log.clear()
            self.chat.lines.clear()
            self.moderation.known.clear()
