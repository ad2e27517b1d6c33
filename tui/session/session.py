"""One person's time in the app."""

from __future__ import annotations

from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from tui.core.clock import Clock
from tui.session.bookmarks import Bookmarks
from tui.session.history import History
from tui.session.hosting import Hosting
from tui.session.identity import Identity
from tui.session.lobby import Lobby
from tui.session.notes import Notes
from tui.session.preferences import Preferences
from tui.store import Store
from tui.words.phrases import Text

if TYPE_CHECKING:
    from tui.session.practice import Practice


class Session:
    """Each kind of session makes its own kinds of these parts.

    No part refers back to its session: a server seldom collects cycles, and one would outlast the guest.
    """

    served = False
    identity: Identity
    preferences: Preferences
    notes: Notes
    lobby: Lobby
    history: History
    # Only someone at this machine's own keyboard can start a party or a server.
    hosting: Hosting | None = None

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self.clock = clock
        # A server gives all its sessions the same one.
        self.bookmarks = Bookmarks(clock)

    @cached_property
    def practice(self) -> Practice:
        # Tables are imported when first needed, so that the lobby is up sooner.
        from tui.session.practice import Practice

        return Practice(self.clock, identity=self.identity, preferences=self.preferences, notes=self.notes)

    @property
    def today(self) -> str:
        """The local date, in ISO form."""
        return date.fromtimestamp(self.clock.date()).isoformat()

    @property
    def trouble(self) -> Text:
        """Why nothing is being saved. It is empty while all is well."""
        return self._store.trouble or ""

    @property
    def quit_warning(self) -> Text:
        """What to ask before quitting. It is empty if there is no need."""
        return ""
