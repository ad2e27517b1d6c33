"""A server, a party or a tablet's host, apart from its doors: its tables, its gate, and each person's one session."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from tui.core import limits
from tui.core.refusal import Refused
from tui.people.person import Person, PersonId
from tui.session.directory import TableDirectory
from tui.session.door import KEYBOARD_DOOR
from tui.session.gate import Gate
from tui.session.guest_lobby import GuestLobby
from tui.session.names import Names
from tui.session.session import Session
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.session.login import Login

# How often to look for what the owner has changed with `cardtable players` and `cardtable invite`.
_POLL_SECONDS = 1.0
_MOST_WAITING_SESSIONS = 500
_ID_BYTES = 6


class Venue:
    def __init__(self, directory: TableDirectory, gate: Gate, flags: dict[str, str] | None = None) -> None:
        """`flags` are the preferences that hold for every guest."""
        self.directory = directory
        self.store = directory.store
        self.clock = directory.clock
        self.gate = gate
        self.flags = flags or {}
        # Browsers keep what they hold for this store apart from what they hold for another at the same address.
        self.id = self.store.documents.settle_on("server-id", draft=secrets.token_hex(_ID_BYTES))
        # Every connection, and those of them that are somebody.
        self.logins: set[Login] = set()
        self.connected: dict[PersonId, Login] = {}
        self.names = Names(directory, self.connected)
        # All guests' animations come out of one allowance.
        self.motions = limits.motion_bucket()
        # Gives the line that the owner passes on to friends.
        self.invitation_line: Callable[[], Text] = lambda: ""
        # Takes the address that the owner wants in that line, where they may choose. It raises Refused.
        self.change_address: Callable[[str], None] | None = None
        # The sessions whose connections have ended, the earliest first.
        self._waiting: dict[PersonId, Session] = {}
        self._generation = self.store.generation
        self._invitation = gate.invitation(is_overheard=True)

    # Sessions.

    def lobby_for(self, session: Session) -> GuestLobby:
        return GuestLobby(session, self)

    def shared_screen(self, flags: dict[str, str]) -> Session:
        """The session of a party's own screen."""
        return Session(self.store, None, door=KEYBOARD_DOOR, flags=flags, venue=self)

    def attach(self, person: Person, login: Login) -> Session:
        """Gives the person's one session to this connection. Any other connection of theirs ends."""
        if older := self.connected.get(person.id):
            session: Session = older.session
            older.give_way()
            self._waiting.pop(person.id, None)
        else:
            waiting = self._waiting.pop(person.id, None)
            session = waiting or Session(self.store, person, door=login.door, venue=self)
        self.connected[person.id] = login
        session.attach(login)
        return session

    def detach(self, session: Session) -> None:
        session.detach()
        if session.person:
            del self.connected[session.person.id]
            if not session.has_lapsed:
                self._waiting[session.person.id] = session
        self._forget_lapsed_sessions()

    def _forget_lapsed_sessions(self) -> None:
        while self._waiting:
            person_id, earliest = next(iter(self._waiting.items()))
            if len(self._waiting) <= _MOST_WAITING_SESSIONS and not earliest.has_lapsed:
                return
            del self._waiting[person_id]

    # Following the owner's commands.

    def keep_following_store(self) -> None:
        self.clock.call_later(_POLL_SECONDS, self.keep_following_store)
        self._forget_lapsed_sessions()
        self.follow_store()

    def follow_store(self) -> None:
        # An unreadable store is tried again the next time.
        with suppress(Refused):
            self.catch_up()

    def catch_up(self) -> None:
        """Bring back the last run's tables, and follow what has been done to people. Raises Refused."""
        generation = self.store.look_for_changes()
        self.directory.restore()
        if generation == self._generation:
            return
        self._generation = generation
        for login in list(self.logins):
            login.follow_store()
        self._waiting = {id: each for id, each in self._waiting.items() if each.person is self.store.people.by_id(id)}
        self.directory.follow_people()
        self.directory.lobbies.notify_all()

        invitation = self.gate.invitation(is_overheard=True)
        if invitation != self._invitation:
            self._invitation = invitation
            self.show_new_directions()

    def show_new_directions(self) -> None:
        self.directory.lobbies.notify_all()
        for table in self.directory.tables.values():
            table.notify_all()
