"""A brief motion on a screen. What it shows is already in force, so no key waits for it."""

from typing import TYPE_CHECKING

from tui.core.clock import Timer

if TYPE_CHECKING:
    from tui.screens.base import CardScreen

_FRAME_SECONDS = 0.06


class Motion:
    def __init__(self, screen: "CardScreen") -> None:
        self._screen = screen
        self._kind = ""
        self._frame = self._frames = 0
        self._timer: Timer | None = None

    def start(self, kind: str, frames: int) -> bool:
        """False at instant pace, or on a busy server."""
        self.stop()
        if self._screen.app.session.preferences.may_animate():
            self._kind, self._frame, self._frames = kind, 1, frames
            self._wait()
        return bool(self._kind)

    def stop(self) -> None:
        self._kind = ""
        if self._timer:
            self._timer.cancel()

    def of(self, *kinds: str) -> float | None:
        """How far it has got, between 0 and 1, if it is of one of these kinds; with none given, of any."""
        return self._frame / (self._frames + 1) if self._kind and (self._kind in kinds or not kinds) else None

    def _wait(self) -> None:
        screen = self._screen
        self._timer = screen.app.session.clock.call_later(_FRAME_SECONDS, lambda: screen.call_later(self._next_frame))

    def _next_frame(self) -> None:
        self._frame += 1
        if self._kind and self._frame <= self._frames:
            self._wait()
        else:
            self._kind = ""
        self._screen.update_view()
