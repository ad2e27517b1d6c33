"""Something that a screen shows for a few seconds."""

from tui.core.clock import Timer
from tui.screens.base import CardScreen


class Timeout:
    """The screen asks `running` as it presents, and is updated when the time is up."""

    def __init__(self, screen: CardScreen, seconds: float) -> None:
        self._screen = screen
        self._seconds = seconds
        self._timer: Timer | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self) -> None:
        self.stop()
        self._timer = self._screen.after(self._seconds, self._expire)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _expire(self) -> None:
        self._timer = None
        self._screen.app.request_update()
