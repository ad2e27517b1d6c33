"""Full garbage collections, which pause every guest, moved to quiet moments."""

import gc

from tui.clock import Clock, Timer

_QUIET_SECONDS = 1.0
# Litter is counted in closed apps. A server that is never quiet is collected at this much.
_MOST_LITTER = 250
# About this many of the middle generation's collections leave as much behind as one closed app.
_COLLECTIONS_AN_APP = 2


class Collector:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._departures = 0
        self._active_at = 0.0
        self._timer: Timer | None = None
        self._thresholds = gc.get_threshold()

    def start(self) -> None:
        gc.collect()
        gc.freeze()
        gc.set_threshold(2000, 10, 2**30)

    def stop(self) -> None:
        gc.set_threshold(*self._thresholds)
        if self._timer:
            self._timer.cancel()

    def note_activity(self, *, departure: bool = False) -> None:
        """With no activity, no timer runs."""
        self._departures += departure
        self._active_at = self._clock.now()
        if self._timer is None:
            self._timer = self._clock.later(_QUIET_SECONDS, self._look)

    def _look(self) -> None:
        self._timer = None
        litter = self._departures + gc.get_count()[2] // _COLLECTIONS_AN_APP
        busy_for = self._active_at + _QUIET_SECONDS - self._clock.now()
        if litter >= _MOST_LITTER or (busy_for <= 0 and (self._departures or litter >= _MOST_LITTER // 5)):
            self._departures = 0
            gc.collect()
        elif busy_for > 0:
            self._timer = self._clock.later(busy_for, self._look)
