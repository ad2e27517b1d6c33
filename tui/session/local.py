"""A session at this machine's own keyboard."""

from typing import Any

from tui.core.clock import Clock
from tui.session.history import History, export_to_folder
from tui.session.hosting import Hosting
from tui.session.keyboard import Keyboard
from tui.session.local_identity import LocalIdentity
from tui.session.local_lobby import LocalLobby
from tui.session.notes import Notes
from tui.session.preferences import Preferences
from tui.session.session import Session
from tui.store import Store
from tui.store.games import Summary
from tui.tables.config import Seat
from tui.tables.match import Match
from tui.tables.tonight import Tonight
from tui.words.phrases import Text


class LocalNotes(Notes):
    _identity: LocalIdentity

    def get(self, seat: Seat, key: str) -> Any:
        # Another window may have added to them.
        self._identity.reread(seat)
        return super().get(seat, key)


class LocalHistory(History):
    has_evening = True

    def __init__(
        self, store: Store, clock: Clock, *, identity: LocalIdentity, keyboard: Keyboard, lobby: LocalLobby
    ) -> None:
        super().__init__(store, identity)
        self._clock = clock
        self._keyboard = keyboard
        self._lobby = lobby

    def page(self, limit: int, offset: int) -> list[Summary]:
        return self._store.games.finished(limit, offset)

    def export(self, match: Match) -> Text:
        return export_to_folder(match, self._store)

    def evening(self) -> Tonight:
        """The scores of the game under way count as they are made."""
        match = self._lobby.suggested_match()
        tonight = self._keyboard.read_tonight().at(self._clock.date(), match)
        return tonight.counting(match) if match else tonight

    def new_evening(self) -> None:
        self._keyboard.keep_tonight(Tonight.afresh(self._lobby.suggested_match(), self._clock.date()))


class LocalSession(Session):
    hosting: Hosting

    def __init__(self, store: Store, clock: Clock, flags: dict[str, str] | None = None) -> None:
        super().__init__(store, clock)
        keyboard = Keyboard(store, clock)
        identity = LocalIdentity(store, keyboard)
        self.identity = identity
        self.preferences = Preferences(store, identity, flags=flags)
        self.notes = LocalNotes(store, identity)
        lobby = LocalLobby(
            store, clock, keyboard=keyboard, identity=identity, preferences=self.preferences, notes=self.notes
        )
        self.lobby = lobby
        self.hosting = Hosting()
        self.history = LocalHistory(store, clock, identity=identity, keyboard=keyboard, lobby=lobby)
