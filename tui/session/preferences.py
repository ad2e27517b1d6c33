"""What a session's person prefers."""

from rules.game import Setting
from tui.players.preferences import PREFERENCES
from tui.session.identity import Identity
from tui.store import Store

_SETTINGS = {setting.key: setting for setting in PREFERENCES}


class Preferences:
    def __init__(self, store: Store, identity: Identity, flags: dict[str, str] | None = None) -> None:
        self._store = store
        self._identity = identity
        # Preferences from the command line, which hold for this session only.
        self.flags = dict(flags or {})

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The preferences that they may choose."""
        return PREFERENCES

    def get(self, key: str) -> str:
        """The value that is in force. It is always one of the setting's own."""
        setting = _SETTINGS[key]
        value = self.flags.get(key) or self.recall(key)
        return str(value) if value in setting.values else setting.default

    def recall(self, key: str) -> object:
        """Whatever is stored under this key, unchecked."""
        fallback = self._identity.player.prefs.get(key)
        return self._identity.owner_of(key).prefs.get(key, fallback)

    def remember(self, key: str, value: object) -> None:
        self.flags.pop(key, None)
        if self.recall(key) != value:
            self._store.players.remember(self._identity.owner_of(key), key, value)

    def may_animate(self) -> bool:
        return self.get("pace") != "instant"
