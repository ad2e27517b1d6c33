"""When garbage is collected.

Left to itself, Python collects in the middle of a key, since that is when objects are made. So we collect the young
ones between keys. Widgets refer to each other in circles, so only a full collection frees a screen that has closed,
and nobody is answered meanwhile. That waits for a quiet moment. A server that has none collects once many screens have
closed, and its memory has grown by more than a larger crowd accounts for.
"""

import gc
import sys
from typing import Self

from tui.core.clock import Clock, Timer

# After this long with no screen updated, nobody is waiting for anything.
_QUIET_SECONDS = 5.0
# How often a busy server looks at its growth. Garbage that piles up meanwhile makes the pause longer.
_LOOK_SECONDS = 1.0
# Python counts new objects less freed ones. As caches turn over, it would let tens of thousands of young ones pile up,
# and take long over them at once.
_YOUNG_SECONDS = 0.1
# Growth since the last full collection that is worth a quiet moment, in Python's memory blocks of about 100 bytes.
_WORTH_COLLECTING = 30_000
# The growth at which even a busy server collects. With more, the pauses are fewer but longer.
_WORTH_A_PAUSE = 35_000
# With fewer closed widgets than this, the growth is mostly of caches and games, which no collection would free.
_WIDGETS_WORTH_A_PAUSE = 200
# This much more is collected in any case, since other things than screens may be garbage.
_UNEXPLAINED_GROWTH = 1_000_000
# A collection goes through everything, so a large server waits for more.
_WORTH_A_PAUSE_FOR_EACH_GUEST = 700
# About what one more guest takes, with their table.
_BLOCKS_FOR_A_GUEST = 5_000
_NEVER = 2**30


class Collector:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._thresholds = gc.get_threshold()
        self._blocks_kept = sys.getallocatedblocks()
        # How many are here, and the most that have been since the last full collection.
        self._guests = self._most_guests = 0
        self._active_at = clock.now()
        self._has_departures = False
        self._widgets_closed = 0
        self._young_timer: Timer | None = None
        self._quiet_timer: Timer | None = None

    def __enter__(self) -> Self:
        self._blocks_kept = sys.getallocatedblocks()
        # What has been imported lives to the end, so no collection need go through it again.
        gc.freeze()
        gc.set_threshold(2000, 4, _NEVER)
        return self

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(*self._thresholds)
        for timer in (self._young_timer, self._quiet_timer):
            if timer:
                timer.cancel()

    def note_activity(self) -> None:
        """Someone's screen has been updated. While nobody's is, no timer runs."""
        self._active_at = self._clock.now()
        if self._young_timer is None:
            self._young_timer = self._clock.call_later(_YOUNG_SECONDS, self._collect_the_young)
        if self._quiet_timer is None:
            self._quiet_timer = self._clock.call_later(_LOOK_SECONDS, self._collect_if_quiet)

    def note_closed(self, widgets: int) -> None:
        self._widgets_closed += widgets

    def note_arrival(self) -> None:
        """A larger crowd takes more memory, none of which a collection would free."""
        self._guests += 1
        if self._guests > self._most_guests:
            self._most_guests = self._guests
            self._blocks_kept += _BLOCKS_FOR_A_GUEST

    def note_departure(self) -> None:
        """A whole app is now garbage, though nothing has grown."""
        self._guests -= 1
        self._has_departures = True
        self.note_activity()

    def _collect_the_young(self) -> None:
        self._young_timer = None
        gc.collect(generation=1)

    def _collect_if_quiet(self) -> None:
        self._quiet_timer = None
        growth = sys.getallocatedblocks() - self._blocks_kept
        worth_a_pause = max(_WORTH_A_PAUSE, self._most_guests * _WORTH_A_PAUSE_FOR_EACH_GUEST)
        if self._widgets_closed < _WIDGETS_WORTH_A_PAUSE:
            worth_a_pause += _UNEXPLAINED_GROWTH
        if growth > worth_a_pause:
            self._collect_all()
        elif self._clock.now() < self._active_at + _QUIET_SECONDS:
            self._quiet_timer = self._clock.call_later(_LOOK_SECONDS, self._collect_if_quiet)
        elif self._has_departures or growth > _WORTH_COLLECTING:
            self._collect_all()

    def _collect_all(self) -> None:
        gc.collect()
        self._blocks_kept = sys.getallocatedblocks()
        self._most_guests = self._guests
        self._has_departures = False
        self._widgets_closed = 0
