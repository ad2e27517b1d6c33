"""Telling a server's lobbies that their list of tables has changed."""

from collections.abc import Callable

from tui.core.clock import Clock

# Lobbies are told a few at a time, so that hundreds of repaints do not hold up the tables.
_AT_ONCE = 2
_PAUSE_SECONDS = 0.05


class LobbyWatchers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._listeners: dict[object, Callable[[], None]] = {}
        # The lobbies that are still to be told, as an ordered set.
        self._stale: dict[object, None] = {}
        self._timer_is_set = False

    def watch(self, lobby: object, on_change: Callable[[], None] | None) -> None:
        """With None, the lobby stops watching."""
        if on_change:
            self._listeners[lobby] = on_change
        else:
            self._listeners.pop(lobby, None)
            self._stale.pop(lobby, None)

    def notify_all(self) -> None:
        self._stale.update(dict.fromkeys(self._listeners))
        self._set_timer()

    def _set_timer(self) -> None:
        if self._stale and not self._timer_is_set:
            self._timer_is_set = True
            self._clock.call_later(_PAUSE_SECONDS, self._notify_some)

    def _notify_some(self) -> None:
        self._timer_is_set = False
        for lobby in list(self._stale)[:_AT_ONCE]:
            # Telling one lobby may make another stop watching.
            if lobby in self._stale:
                del self._stale[lobby]
                self._listeners[lobby]()
        self._set_timer()
