"""What a person did at a terminal, and telling a held key from several presses."""

from collections.abc import Callable
from math import inf
from typing import Protocol

from msgspec import Struct

from tui.core.clock import Timer

# A held key first repeats within this many seconds.
REPEAT_DELAY = 0.7
# From then on it repeats within this many.
REPEAT_GAP = 0.25
# Once it is known to be held, a link that stutters for this long does not end that.
_STUTTER = 0.5


class Press(Struct, frozen=True):
    key: str
    character: str | None = None


class Pasted(Struct, frozen=True):
    text: str


class Click(Struct, frozen=True):
    x: int
    y: int


class Held(Struct, frozen=True):
    """The repeats of this key are being left out."""

    key: str


Input = Press | Pasted | Click | Held


class Timing(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], None], /) -> Timer: ...


class HoldGuard:
    """A key that can make a move counts once however long it is held.

    A quick second press looks just like a held key's first repeat, so it waits to see if a third is behind it.
    """

    def __init__(self, timing: Timing, deliver: Callable[[Input], None], *, typing: Callable[[], bool]) -> None:
        self._timing = timing
        self._deliver = deliver
        self._typing = typing
        self._last_press: Press | None = None
        self._last_press_time = -inf
        # Runs while a second press waits to see if it is a repeat.
        self._pending: Timer | None = None
        self._held = False

    def press(self, press: Press) -> None:
        now = self._timing.time()
        gap = now - self._last_press_time
        self._last_press_time = now
        may_be_repeat = self._can_make_a_move(press.key) and press == self._last_press and gap < REPEAT_DELAY
        still_held = self._held and gap < _STUTTER
        if may_be_repeat and (self._pending or still_held):
            if not self._held:
                self._deliver(Held(press.key))
            self._held = True
            self.drop_pending()
            return

        self._deliver_pending()
        self._last_press = press
        self._held = False
        if may_be_repeat:
            self._pending = self._timing.call_later(REPEAT_GAP, self._deliver_pending)
        else:
            self._deliver(press)

    def drop_pending(self) -> None:
        if self._pending:
            self._pending.cancel()
            self._pending = None

    def _deliver_pending(self) -> None:
        if self._pending and self._last_press:
            self.drop_pending()
            self._deliver(self._last_press)

    def _can_make_a_move(self, key: str) -> bool:
        if key == "enter":
            return True
        is_letter = len(key) == 1 and key.isalpha()
        return (is_letter or key == "delete") and not self._typing()
