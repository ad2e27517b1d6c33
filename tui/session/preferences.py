"""What a session's person prefers."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from rules.bots import LEVELS
from rules.game import Setting
from tui.people.person import Person
from tui.people.preferences import FLAGS, PERSONAL, PREFERENCES, TERMINAL_ONLY

if TYPE_CHECKING:
    from tui.session.session import Session

_SETTINGS = {setting.key: setting for setting in PREFERENCES}
# The level that someone last chose for their bots.
BOT_LEVEL = "bot-level"


class Preferences:
    def __init__(self, session: Session, flags: dict[str, str] | None = None) -> None:
        self._session: Session = weakref.proxy(session)
        # Preferences from the command line, which hold for this run only.
        self.flags = dict(flags or {})

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The preferences that they may choose."""
        door = self._session.door
        fixed = set()
        if not door.is_local:
            # On a server that was started for families, a guest cannot switch that off.
            fixed = {"mouse", *(self.flags.keys() & {"family"})}
        if door.is_page:
            fixed |= TERMINAL_ONLY
        return tuple(setting for setting in PREFERENCES if setting.key not in fixed)

    def get(self, key: str) -> str:
        """The value that is in force. It is always one of the setting's own."""
        door = self._session.door
        setting = _SETTINGS[key]
        if door.only_sums and key == "family":
            return "on"
        if door.is_page and key in TERMINAL_ONLY:
            return setting.default
        value = self.flags.get(key) or self.recall(key)
        return str(value) if value in setting.values else setting.default

    @property
    def for_guests(self) -> dict[str, str]:
        """Those of a host's flags that hold for everyone."""
        keys = [flag.preference for flag in FLAGS if flag.is_for_guests]
        return {key: value for key, value in self.flags.items() if key in keys}

    @property
    def bot_level(self) -> str:
        level = self.recall(BOT_LEVEL)
        return str(level) if level in LEVELS else "normal"

    def _keeper_of(self, key: str) -> Person:
        """At one keyboard, some are the keyboard's and some are each player's own."""
        session = self._session
        assert session.person
        return session.player if key in PERSONAL else session.person

    def recall(self, key: str) -> object:
        """Whatever is stored under this key, unchecked."""
        person = self._session.person
        return self._keeper_of(key).prefs.get(key, person.prefs.get(key)) if person else None

    def remember(self, key: str, value: object) -> None:
        self.flags.pop(key, None)
        if self._session.person and self.recall(key) != value:
            self._session.store.people.remember(self._keeper_of(key), key, value)

    def may_animate(self) -> bool:
        """Motion is the first thing that a busy server gives up."""
        session = self._session
        if self.get("pace") == "instant":
            return False
        return session.venue is None or session.venue.motions.take(session.clock.now())
