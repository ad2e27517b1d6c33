"""One person's time in the app."""

from tui.core.clock import Clock
from tui.session.history import History
from tui.session.identity import Identity
from tui.session.lobby import Lobby
from tui.session.notes import Notes
from tui.session.practice import Practice
from tui.session.preferences import Preferences
from tui.store import Store
from tui.words.phrases import Text


class Session:
    """Each kind of session makes its own kinds of these parts.

    No part refers back to its session: a server seldom collects cycles, and one would outlast the guest.
    """

    served = False
    identity: Identity
    preferences: Preferences
    notes: Notes
    lobby: Lobby
    practice: Practice
    history: History

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self.clock = clock

    @property
    def trouble(self) -> Text:
        """Why nothing is being saved. It is empty while all is well."""
        return self._store.trouble or ""

    @property
    def quit_warning(self) -> Text:
        """What to ask before quitting. It is empty if there is no need."""
        return ""
