"""Freeing what guests leave behind, without a full garbage collection, which would pause everyone else.

Widgets refer to each other in circles, so only such a collection would free them. Taken apart, they go at once.
"""

import gc
from collections import deque
from collections.abc import Callable, Iterable

from tui.core.clock import Clock, Timer
from tui.terminal.internals.memory import take_apart

# By then nothing is still running on a widget that has been removed.
_GRACE_SECONDS = 5.0
_AT_ONCE, _PAUSE_SECONDS = 8, 0.01
# What little is left in circles is collected when the server is empty, or else after this many departures.
_MOST_DEPARTURES = 2000
_SWEEP_SECONDS = 0.1


class Collector:
    def __init__(self, clock: Clock, guests: Callable[[], int]) -> None:
        self._clock, self._guests = clock, guests
        self._dead: deque[tuple[float, object]] = deque()
        self._departures = 0
        self._timer: Timer | None = None
        self._sweep: Timer | None = None
        self._thresholds = gc.get_threshold()

    def start(self) -> None:
        gc.collect()
        gc.freeze()
        gc.set_threshold(2000, 4, 2**30)

    def stop(self) -> None:
        gc.set_threshold(*self._thresholds)
        for timer in filter(None, (self._timer, self._sweep)):
            timer.cancel()

    def sweep_soon(self) -> None:
        """Python counts new objects less freed ones. As caches turn over, it would let tens of thousands pile up."""
        if self._sweep is None:
            self._sweep = self._clock.call_later(_SWEEP_SECONDS, self._sweep_the_young)

    def _sweep_the_young(self) -> None:
        self._sweep = None
        gc.collect(1)

    def retire(self, things: Iterable[object], *, departure: bool = False) -> None:
        """Nothing will use these again. With nothing to retire, no timer runs."""
        due = self._clock.now() + _GRACE_SECONDS
        self._dead.extend((due, thing) for thing in things)
        self._departures += departure
        if self._timer is None:
            self._timer = self._clock.call_later(_GRACE_SECONDS, self._take_apart)

    def _take_apart(self) -> None:
        now, self._timer = self._clock.now(), None
        for _ in range(_AT_ONCE):
            if self._dead and self._dead[0][0] <= now:
                take_apart(self._dead.popleft()[1])
        if self._dead:
            self._timer = self._clock.call_later(max(_PAUSE_SECONDS, self._dead[0][0] - now), self._take_apart)
        elif not self._guests() or self._departures >= _MOST_DEPARTURES:
            self._departures = 0
            gc.collect()
