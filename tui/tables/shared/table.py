"""A table that people join from elsewhere."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Protocol

from rules.game import Game, Move, Setting
from rules.messages import Message, msg
from tui.core.clock import Clock
from tui.core.limits import Bucket
from tui.core.refusal import Refused
from tui.tables.config import AT_THE_SCREEN, CLOCK, LISTED, SHARED_OPTIONS, Display, Seat, TableConfig
from tui.tables.directions import Directions
from tui.tables.match import Archive
from tui.tables.relabelling import relabel_table
from tui.tables.shared.absences import Absences, Word
from tui.tables.shared.knocks import Knocks
from tui.tables.shared.moderation import FormerSeat, Moderation
from tui.tables.shared.rights import members_at, permissions_at
from tui.tables.shared.side_calls import SideCalls
from tui.tables.shared.suspense import Suspense
from tui.tables.shared.talk import Chat, Reactions
from tui.tables.shared.turn_clock import TurnClock
from tui.tables.table import Departure, OnChange, Table
from tui.tables.view import Member, Missed, Permission, SharedView, Stage, TableView
from tui.tables.waiting import Alarm, people_in_game
from tui.words.languages import ENGLISH
from tui.words.phrases import Text

_TELEVISION_NUMBERS = count(1)


class Directory(Protocol):
    """What a table needs to know of its server."""

    clock: Clock
    # The player id of the server's owner, if they are playing.
    owner: str
    # Gives the way to the table with a code.
    directions: Callable[[str], Directions]

    def check_allowance(self, player_id: str) -> None:
        """Raises Refused if this guest may not take one more seat."""

    def save(self, table: SharedTable) -> None: ...

    def leave_word(self, seat: Seat, word: Word, code: str) -> None: ...


class SharedTable(Table):
    """It has a code, a host and watchers, and waits for people who are not always there."""

    served = True

    def __init__(self, code: str, config: TableConfig, *, archive: Archive, directory: Directory) -> None:
        super().__init__(config, directory.clock, archive=archive, on_change=lambda _: directory.save(self))
        self.code = code
        self.directory = directory
        self.opener = config.seats[0].player_id if config.seats else ""
        self.used_at = directory.clock.timestamp()
        # The port that its phones know, where that is not the server's to choose.
        self.port = 0
        # Those who are ready for the next game.
        self.ready: set[str] = set()
        # Those of the listeners that are nobody, and only show the table.
        self.televisions: set[str] = set()
        # Those who have asked the game to go on without them. A connection that comes back does not undo that.
        self.sitting_out: set[str] = set()
        self.moderation = Moderation()
        self.chat = Chat()
        self.reactions = Reactions(self)
        self.side_calls = SideCalls(self)
        self.suspense = Suspense(self)
        self.turn_clock = TurnClock(self)
        self.knocks = Knocks(self)
        self.absences = Absences(self)

    @property
    def shared(self) -> SharedTable:
        return self

    # What each person may do, and sees.

    def permissions(self, player_id: str) -> set[Permission]:
        return permissions_at(self, player_id)

    def members(self, player_id: str) -> tuple[Member, ...]:
        return members_at(self, player_id)

    @property
    def open_hands(self) -> bool:
        """Only while everyone at the table, in the game or watching, shares one connection."""
        if not super().open_hands:
            return False
        owners = {seat.owner for seat in self.seats if not seat.bot}
        return len(owners | self.listeners.keys()) == 1

    def own_seats(self, player_id: str) -> tuple[int, ...]:
        return tuple(
            index
            for index, seat in enumerate(self.seats)
            if seat.owner == player_id and not seat.bot and self.config.has(seat)
        )

    def options(self) -> tuple[Setting, ...]:
        return (*super().options(), *SHARED_OPTIONS)

    def farewell(self, player_id: str) -> Text:
        if self.closed:
            return msg("Table {code} has closed.", code=self.code)
        if player_id in self.moderation.removed:
            return msg("The host removed you from the table.")
        return ""

    def described(self, view: TableView, player_id: str) -> TableView:
        label = msg("table {code}", code=self.code)
        return view._replace(label=label, shared=self._shared_view(player_id), clock=self.turn_clock.view())

    def _shared_view(self, player_id: str) -> SharedView:
        host = self.host
        knock = self.knocks.first_for(player_id)
        return SharedView(
            code=self.code,
            directions=self.directory.directions(self.code),
            locked=self.moderation.locked,
            chat=tuple(self.chat.lines),
            fresh_chat=self.chat.fresh(self.revision),
            muted=player_id in self.moderation.muted,
            is_shared_screen=player_id in self.televisions,
            side_calls=self.side_calls.on_show(),
            guess=self.suspense.guess,
            hosts_language=self.languages.get(host, ENGLISH) if host else "",
            knock=knock.seat if knock else None,
            is_knocking=self.knocks.has(player_id),
            missed=self.absences.missed.get(player_id, Missed()),
        )

    # Who is here.

    @property
    def players(self) -> list[str]:
        """The player ids of the guests who have a seat."""
        return [seat.player_id for seat in self.config.seats if seat.is_guest]

    @property
    def guests(self) -> list[Seat]:
        """Every guest whom the table knows of, seated or not. Some come more than once."""
        seated = [seat for seat in self.config.seats if seat.is_guest]
        return [*seated, *self.moderation.known.values(), *self.moderation.removed.values()]

    def knows(self, player_id: str) -> bool:
        """Whether this person has a seat at the table, has been at it, or is in its tally."""
        tallied = [tally.seat for tally in self.evening.tonight.tallies]
        return any(seat.player_id == player_id for seat in (*self.guests, *tallied))

    def as_known(self, person: Seat) -> Seat:
        """They may have changed their name since they took their chair."""
        return self.moderation.known.get(person.player_id, person)

    @property
    def has_shared_screen(self) -> bool:
        return bool(self.televisions)

    def new_television(self) -> Display:
        """Who a television is at this table. A locked table lets in no more."""
        television = Display(f"television/{next(_TELEVISION_NUMBERS)}")
        self.check_entry(television.player_id)
        return television

    @property
    def open_to_newcomers(self) -> bool:
        if self.moderation.locked or not self.config.has_room:
            return False
        # Whoever sat down at a resting table would be its host, and could end the evening of those who left it.
        in_use = self.stage == Stage.PLAYING or bool(self.evening.tonight.tallies)
        return not (in_use and self.resting)

    @property
    def is_listed(self) -> bool:
        """A table is never listed, whatever its rules say, while it would show a stranger a learner's name."""
        in_the_tally = (tally.seat for tally in self.evening.tonight.tallies)
        has_learner = any(seat.learner for seat in (*self.config.seats, *self.seats, *in_the_tally))
        return self.config.choice(LISTED) == "on" and not has_learner

    def check_entry(self, player_id: str) -> None:
        if player_id in self.moderation.removed:
            reason = msg("the host of table {code} removed you", code=self.code)
            raise Refused(reason, holds=lambda: player_id in self.moderation.removed)
        welcome = (*self.moderation.known, *self.players, self.opener, self.directory.owner)
        if self.moderation.locked and player_id not in welcome:
            reason = msg("table {code} is locked: ask its host to open it", code=self.code)
            raise Refused(reason, holds=lambda: self.moderation.locked)

    @property
    def host(self) -> str | None:
        """The opener while they are here, and otherwise the first player who is."""
        for player_id in (self.opener, *self.players):
            if player_id in self.listeners:
                return player_id
        return None

    @property
    def resting(self) -> bool:
        return self.host is None

    @property
    def abandoned(self) -> bool:
        return not self.players and self.host is None

    @property
    def all_ready(self) -> bool:
        return all(player_id in self.ready for player_id in self.players if player_id in self.listeners)

    @property
    def waits_for_people(self) -> bool:
        return self.config.choice(CLOCK) == "off"

    def waiting_for(self, player_id: str) -> list[Seat]:
        """The other guests in the game, if it waits for this one's move."""
        seat = self.seat_to_act
        if seat is None or seat.bot or seat.owner != player_id or self.paused or self.evening.is_over:
            return []
        return [other for other in people_in_game(self) if other.is_guest and other.player_id != player_id]

    def is_here(self, seat: Seat) -> bool:
        return bool(seat.bot) or seat.owner in self.listeners

    def arrive(self, viewer: Seat | Display, on_change: OnChange) -> None:
        self.check_entry(viewer.player_id)
        if isinstance(viewer, Display) and viewer.is_television:
            self.televisions.add(viewer.player_id)
            self.listeners[viewer.player_id] = on_change
            self.announce()
            return
        if self.resting:
            self.restart_wait()
            self.turn_clock.restart_absences()
        if isinstance(viewer, Seat):
            self.moderation.meet(viewer)
            self.absences.note_arrival(viewer.player_id)
        self.listeners[viewer.player_id] = on_change
        self.used_at = self.clock.timestamp()
        for seat in self.config.seats:
            if seat.owner != viewer.player_id or seat.player_id in self.sitting_out:
                continue
            was_away = self.set_stand_in(seat.player_id, stand_in=False)
            if was_away:
                self.log.append(msg("{name} is back", name=seat.name))
        self.commit()
        self.seat_those_who_ask()

    def depart(self, player_id: str) -> None:
        del self.listeners[player_id]
        self.televisions.discard(player_id)
        self.turn_clock.note_departure(player_id)
        self.absences.note_departure(player_id)
        self.used_at = self.clock.timestamp()
        self.knocks.withdraw(player_id)
        self.save_table()
        self.announce()
        self.free_if_finished()

    # Seats.

    def _add_seat(self, seat: Seat) -> None:
        if seat.is_guest:
            self.directory.check_allowance(seat.player_id)
        namesake = next((other for other in self.config.seats if other.name_key == seat.name_key), None)
        # A bot gives up its name to a person.
        if namesake and namesake.bot and not seat.bot:
            self._check_can_sit(seat, self.config.without(namesake.player_id))
            self._drop_seat(namesake.player_id, Departure.LEFT)
        super()._add_seat(seat)
        if self.stage != Stage.PLAYING:
            self.restart_wait()
        self.moderation.stop_asking(seat.player_id)

    def hand_over(self, player_id: str, *, stand_in: bool, by_choice: bool = False) -> None:
        if stand_in and by_choice:
            self.sitting_out.add(player_id)
        elif not stand_in:
            self.sitting_out.discard(player_id)
        super().hand_over(player_id, stand_in=stand_in)

    def claim_seat(self, guest: Seat) -> bool:
        """Returns whether a seat was set for them at another's keyboard, which they now have or have asked for.

        One at the shared screen is theirs at once, since the whole room sees it. One on a phone must be agreed to.
        """
        for seat in self.config.seats:
            if seat.companion and (seat.name_key == guest.name_key or seat.person == guest.person):
                if seat.via == AT_THE_SCREEN:
                    self._pass_on(seat, guest, agreed=True)
                else:
                    self.knocks.add(guest.player_id, seat, partial(self._pass_on, seat, guest))
                return True
        return False

    def _pass_on(self, seat: Seat, guest: Seat, agreed: bool) -> None:
        """The guest gets the seat, with its place in the game and its tally."""

        def passed_on(other: Seat) -> Seat:
            is_theirs = other.player_id == seat.player_id
            return other._replace(name=guest.name, person=guest.person, via=None) if is_theirs else other

        if agreed and self.config.has(seat):
            self.log.append(msg("{name} has a phone now", name=seat.name))
            relabel_table(self, passed_on)

    def ask_for_a_seat(self, person: Seat) -> None:
        """A watcher gets one at once if it is free and the table is open. Otherwise the host sees that they ask."""
        person = self.as_known(person)
        is_host = person.player_id == self.host
        if self.claim_seat(person):
            return
        if self.open_to_newcomers or (is_host and self.config.has_room):
            self.sit(person)
        elif person.player_id not in self.moderation.asking:
            self.moderation.asking.append(person.player_id)
            self.log.append(msg("{name} asks for a seat", name=person.name))
            self.commit()

    def seat_those_who_ask(self) -> None:
        moderation = self.moderation
        for player_id in list(moderation.asking):
            if self.open_to_newcomers and player_id in self.listeners:
                with suppress(Refused):
                    self.sit(moderation.known[player_id])

    def unseat(self, player_id: str, why: Departure = Departure.LEFT) -> None:
        """Those who share their connection go with them."""
        self.ready.discard(player_id)
        for seat in self.config.seats:
            if _goes_with(seat, player_id):
                self.moderation.note_choices(seat)
                self._drop_seat(seat.player_id, why)
        self.commit()
        self.seat_those_who_ask()
        if self.abandoned:
            self.close()

    def remove(self, member: Member) -> None:
        person = member.seat
        if person.is_guest:
            self.absences.leave_word(Word.REMOVED, only_for=person.player_id)
            places = tuple(
                FormerSeat(position, self.in_game().with_stand_in(seat))
                for position, seat in enumerate(self.config.seats)
                if _goes_with(seat, person.player_id)
            )
            self.moderation.remove(person._replace(stand_in=False), places=places)
        self.unseat(person.player_id, Departure.REMOVED)

    def readmit(self, player_id: str) -> None:
        """Undo a removal, with as many of their seats as can still be had."""
        places = self.moderation.readmit(player_id)
        # The guest comes first, since their companions cannot sit without them.
        for place in sorted(places, key=lambda place: place.seat.companion):
            if place.seat.is_guest or player_id in self.players:
                with suppress(Refused):
                    self._add_seat(place.seat._replace(stand_in=False))
                    self.set_stand_in(place.seat.player_id, stand_in=place.seat.stand_in)
        self._put_in_order(places)
        self.commit()

    def _put_in_order(self, places: tuple[FormerSeat, ...]) -> None:
        positions = {place.seat.player_id: place.position for place in places}
        config = self.config
        seats = [seat for seat in config.seats if seat.player_id not in positions]
        returned = [seat for seat in config.seats if seat.player_id in positions]
        for seat in sorted(returned, key=lambda seat: positions[seat.player_id]):
            seats.insert(positions[seat.player_id], seat)
        self.config = config.seating(seats)

    # Games.

    def submit(self, move: Move, *, by_bot: bool = False) -> None:
        if self.suspense.guess:
            raise Refused(msg("the card is turning"))
        self.suspense.play(move, by_bot=by_bot)

    def note_move(self) -> bool:
        # The lobby of someone who is away says that it is their move, and since when.
        is_for_someone_away = self.seat_to_act is not None and not self.is_here(self.seat_to_act)
        return self.side_calls.settle() or is_for_someone_away

    def prepare_game(self) -> None:
        self.side_calls.clear()
        self.ready.clear()
        self.sitting_out.clear()
        self.turn_clock.restart_absences()

    def change_game(self, game: Game) -> None:
        self.check_can_change_to(game)
        self.ready.clear()
        self.log.append(msg("The next game is {game}", game=Message(game.title)))
        super().change_game(game)

    def call_off(self) -> None:
        """The table stays open, and waits for its next game."""
        self.absences.leave_word(Word.CALLED_OFF)
        self.evening.keep_scores()
        self.current_match.called_off = True
        self.save_game()
        self.clear_game()
        self.log.append(msg("The game was called off"))
        self.commit()

    def clear_game(self) -> None:
        """The caller commits the change."""
        self.match = None
        self.side_calls.clear()
        self.paused = False
        self.log.clear()
        self.next_revision()

    def be_ready(self, player_id: str, *, ready: bool) -> None:
        ready_before = set(self.ready)
        if ready:
            self.ready.add(player_id)
        else:
            self.ready.discard(player_id)
        if ready and self.all_ready and self.stage == Stage.OVER:
            try:
                self.rematch()
            except Refused:
                self.ready = ready_before
                raise
        else:
            self.save_table()
            self.announce()

    def next_alarm(self) -> Alarm | None:
        return self.suspense.alarm() or self.turn_clock.alarm()

    def restart_absences(self) -> None:
        self.turn_clock.restart_absences()

    # What is said, and what the host decides.

    def say(self, person: Seat, text: str, *, allowance: Bucket) -> None:
        self.chat.add(self.as_known(person), text, allowance=allowance, now=self.clock.now(), revision=self.revision)
        self.save_table()
        self.announce()

    def mute(self, person: Seat, *, muted: bool) -> None:
        if muted == (person.player_id in self.moderation.muted):
            return
        if muted:
            self.moderation.muted.add(person.player_id)
            self.reactions.remove(person.player_id)
            self.log.append(msg("The host muted {name}", name=person.name))
        else:
            self.moderation.muted.discard(person.player_id)
            self.log.append(msg("The host unmuted {name}", name=person.name))
        self.commit()

    def lock(self, *, locked: bool) -> None:
        if locked == self.moderation.locked:
            return
        self.moderation.locked = locked
        # A line stays in the log, so it tells what happened and not how things are.
        self.log.append(msg("The host locked the table") if locked else msg("The host opened the table"))
        self.seat_those_who_ask()
        self.commit()

    def close(self) -> None:
        self.absences.leave_word(Word.CLEARED if self.stage == Stage.PLAYING else Word.ENDED)
        self.closed = True
        self.save_table()
        self.announce()
        self.free_if_finished()

    def free_if_finished(self) -> None:
        """The table and its parts form a cycle, which a server seldom collects. So a dead one drops what is large."""
        if self.closed and not self.listeners:
            self.match = None
            self.log.clear()
            self.chat.lines.clear()
            self.moderation.known.clear()


def _goes_with(seat: Seat, player_id: str) -> bool:
    """Whether it is this player's own seat, or that of someone who shares their connection."""
    return player_id in (seat.player_id, seat.owner)
