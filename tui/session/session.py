"""One person's time in the app, which may outlast a connection."""

from __future__ import annotations

import asyncio
import weakref
from collections.abc import Hashable
from datetime import datetime, timedelta, timezone
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, structs

from rules.messages import msg, plural
from rules.names import parse_name
from tui.core.limits import Bucket
from tui.core.refusal import Refused, checked_by_the_rules
from tui.people.person import KEYBOARD, Person, own_name
from tui.session.door import KEYBOARD_DOOR, Door
from tui.session.history import History
from tui.session.household import Household
from tui.session.lobby import Hosting, Lobby
from tui.session.local_lobby import LocalLobby
from tui.session.practice import Practice
from tui.session.preferences import Preferences
from tui.store import Store
from tui.tables.chair import Chair
from tui.tables.config import SHARED_SCREEN, Display, Seat
from tui.tables.relabelling import follow_people
from tui.tables.table import Table
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.session.login import Login
    from tui.session.venue import Venue

# How long after a connection has ended its place is kept. A phone may sleep through a meal.
KEPT_SECONDS = 3600
# The preference that holds a guest's place, for after a restart.
_PLACE = "place"


class Step(Struct, frozen=True, array_like=True):
    """An action that opened another screen, with the kind of screen that it was given on and that screen's cursor."""

    screen: str
    action: str
    cursor: int


class Bookmark(Struct, frozen=True, omit_defaults=True):
    """It starts at a shared table, in an activity such as Sums, or else in the lobby."""

    table: str = ""
    activity: str = ""
    steps: tuple[Step, ...] = ()
    # The kind of screen that the steps end at, and how far they had got there.
    screen: str = ""
    reached: tuple[int, ...] = ()
    # When its connection ended, if that was seen.
    left_at: float | None = None

    @property
    def start(self) -> tuple[str, str]:
        return self.table, self.activity


class Session:
    """Its parts refer back to it weakly: a server seldom collects cycles, and one would outlast the guest."""

    def __init__(
        self,
        store: Store,
        person: Person | None,
        *,
        door: Door,
        flags: dict[str, str] | None = None,
        venue: Venue | None = None,
    ) -> None:
        """`person` is None for a display, and for someone who has yet to log in. `venue` is the server or the party."""
        self.store = store
        self.clock = store.clock
        self.person = person
        self.door = door
        self.venue = venue
        # The connection that is attached, on a server.
        self.login: Login | None = None
        # Only someone at this machine's own keyboard can start a party or a server.
        self.hosting = None if venue else Hosting()
        self.preferences = Preferences(self, flags)
        self.lobby: Lobby = venue.lobby_for(weakref.proxy(self)) if venue else LocalLobby(weakref.proxy(self))
        # None when they have meant to leave, or have been gone for long.
        self.place = self._stored_place()
        # Their chair at a table that is not shared, such as a lesson.
        self.own_chair: Chair | None = None
        # What activities keep for as long as the session lasts, such as each child's run of Sums.
        self.kept: dict[Hashable, Any] = {}
        self._speaker: Person | None = None
        self._generation = store.generation

    @staticmethod
    def at_keyboard(store: Store, flags: dict[str, str] | None = None) -> Session:
        return Session(store, store.people.keyboard, door=KEYBOARD_DOOR, flags=flags)

    @property
    def served(self) -> bool:
        return self.venue is not None

    @property
    def history(self) -> History:
        return History(self)

    @property
    def practice(self) -> Practice:
        return Practice(self)

    @property
    def zone(self) -> timezone | None:
        """Their own, where their browser has said. None is this machine's."""
        minutes = self.login.caller.utc_offset if self.login else None
        return None if minutes is None else timezone(timedelta(minutes=minutes))

    @property
    def now(self) -> datetime:
        return datetime.fromtimestamp(self.clock.timestamp(), self.zone)

    @property
    def today(self) -> str:
        """In ISO form."""
        return self.now.date().isoformat()

    # Who is here.

    @property
    def _is_the_keyboards(self) -> bool:
        return self.person is not None and self.person.id == KEYBOARD

    @property
    def household(self) -> Household:
        return Household(self.store, self.store.people.keyboard if self.door.has_keyboards_people else self.player)

    @property
    def players(self) -> list[Person]:
        """Those who have preferences of their own here: at the keyboard, the people in the lobby's seats."""
        if not self._is_the_keyboards:
            return [self.person] if self.person else []
        seats = self.lobby.config(self.lobby.last_game).seats
        return list(filter(None, (self.store.people.by_id(seat.person) for seat in seats)))

    @property
    def player(self) -> Person:
        """Whose preferences and progress are in force."""
        assert self.person, "a display is nobody"
        if not self._is_the_keyboards:
            return self.person
        speaker = self.store.people.by_id(self._speaker.id) if self._speaker else None
        return speaker or next(iter(self.players), None) or self.household.called(own_name())

    def speak_for(self, person: Person | None) -> None:
        """At the keyboard, make them the player; or with None, the first in the lobby's seats."""
        self._speaker = person

    @property
    def pupil(self) -> Person:
        """Who does a game's exercises: the child who was last chosen, or else a learner in the lobby's seats."""
        if self.door.only_sums:
            return self.player
        learners = (person for person in self.players if person.prefs.get("learner"))
        return self.household.chosen or next(learners, self.player)

    def choose_child(self, child: Person) -> None:
        self.household.choose(child)
        if self.login and self.door.only_sums:
            self.login.become_child(child)

    @property
    def with_a_learner(self) -> bool:
        return any(person.prefs.get("learner") for person in self.players)

    def person_in(self, seat: Seat) -> Person | None:
        """Whose seat it is, if they are this session's person or share their keyboard."""
        person = None if seat.bot else self.store.people.by_id(seat.person)
        has_a_household = self.person or self.door.has_keyboards_people
        return person if person and has_a_household and self.household.has(person) else None

    def speaks_for(self, seat: Seat) -> bool:
        """The keyboard speaks for everyone, even in a record from elsewhere."""
        return not seat.bot and (self._is_the_keyboards or self.person_in(seat) is not None)

    # Seats.

    @property
    def seat(self) -> Seat:
        return self.seat_of(self.player)

    def seat_of(self, person: Person) -> Seat:
        """With what they chose before."""
        shares_a_connection = self.served and self.person and person is not self.person
        via = self.player.id if shares_a_connection else None
        return Seat(person.name, person=person.id, via=via).as_in(person.prefs)

    def seat_called(self, typed: str) -> Seat:
        """Raises Refused."""
        return self.seat_of(self.household.called(typed))

    def as_known(self, seat: Seat) -> Seat:
        """The seat with what its person chose before. One that has only a name is given the person of that name."""
        if not seat.bot and seat.person is None:
            seat = seat._replace(person=self.household.called(seat.name).id)
        person = self.person_in(seat)
        return seat.as_in(person.prefs) if person else seat

    def remember_choices(self, seat: Seat, choices: dict[str, Any]) -> None:
        if person := self.person_in(seat):
            for key, value in choices.items():
                if (person.prefs.get(key) or None) != (value or None):
                    self.store.people.remember(person, key, value)

    def chair_at(self, table: Table, display: Display | None = None, *, chat: Bucket | None = None) -> Chair:
        viewer = display or (self.seat if self.person else SHARED_SCREEN)
        return Chair(table, viewer, chat=chat, remember=partial(Session.remember_choices, weakref.proxy(self)))

    # Changing people.

    def rename(self, text: str) -> None:
        """Their history and preferences follow."""
        if self.login:
            self.login.rename(text)
            return
        with checked_by_the_rules():
            name = parse_name(text)
        player = self.player
        if self.household.find(name) not in (None, player):
            raise Refused(
                msg("someone called {name} has played here already: seat them with s in the lobby", name=name)
            )
        # This refuses a name that a bot in the lobby's seats has.
        self.lobby.config(self.lobby.last_game).changing(player.player_id, name=name)
        self.store.people.rename(player, name)
        if self.own_chair and self.own_chair.table.archive:
            follow_people(self.own_chair.table, self.store.people)

    async def erase(self, people: list[Person]) -> None:
        """Raises Refused."""
        self.store.erase(people)
        try:
            await asyncio.to_thread(self.store.scrub)
        except Refused:
            raise Refused(msg("they are erased, but traces stay in the store until it is next opened")) from None
        finally:
            self.follow_store()

    def follow_store(self) -> None:
        """Take in what has been done to people elsewhere, as by the owner's commands."""
        if self.venue:
            self.venue.follow_store()
        generation = self.store.look_for_changes()
        if generation != self._generation:
            self._generation = generation
            table = self.own_chair.table if self.own_chair else None
            if table and table.archive:
                for seat in follow_people(table, self.store.people):
                    self.store.erase_again(seat)

    # Coming back.

    def _stored_place(self) -> Bookmark | None:
        try:
            return msgspec.convert(self.person.prefs.get(_PLACE) if self.person else None, Bookmark | None)
        except msgspec.ValidationError:
            return None

    def keep_place(self, place: Bookmark | None) -> None:
        """The keyboard always starts in the lobby, so it stores none."""
        before, self.place = self.place, place
        # A cursor's every move is not worth a write. The last is stored as the connection ends.
        if before and place:
            before = structs.replace(before, reached=place.reached)
        if self.served and place != before:
            self.preferences.remember(_PLACE, msgspec.to_builtins(place))

    def forget_steps(self) -> None:
        """They come back to their table or activity, and not to a screen that was open over it."""
        self.keep_place(self.place and structs.replace(self.place, steps=()))

    def forget_place(self) -> None:
        self.keep_place(None)
        self.own_chair = None
        self.kept.clear()

    def attach(self, login: Login) -> None:
        self.login = login
        self.door = login.door
        self.preferences.flags = dict(login.flags)
        if self.has_lapsed:
            self.forget_place()

    def detach(self) -> None:
        self.login = None
        if self.place:
            self.keep_place(structs.replace(self.place, left_at=self.clock.timestamp()))

    @property
    def has_lapsed(self) -> bool:
        """Whether there is nothing left to come back to."""
        place = self.place
        return place is None or (place.left_at is not None and self.clock.timestamp() - place.left_at >= KEPT_SECONDS)

    # What the app tells them.

    @property
    def trouble(self) -> Text:
        """Why nothing is being saved. It is empty while all is well. A guest is not told where things are kept."""
        if not self.store.trouble:
            return ""
        return self.store.trouble if self.door.is_local else msg("the host's store has a fault")

    @property
    def quit_warning(self) -> Text:
        """What to ask before quitting. It is empty if there is no need."""
        if not (self.venue and self.door.is_local):
            return ""
        if party := self.venue.directory.party:
            is_going_on = party.config.seats and not party.evening.is_over
            return msg("Close the party? Run it again, and it carries on.") if is_going_on else ""
        guests = sum(login is not self.login for login in self.venue.connected.values())
        if not guests:
            return ""
        return plural("Close the server on {count} guest?", "Close the server on {count} guests?", guests)
