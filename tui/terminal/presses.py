"""What a person did at a terminal, and telling a held key from several presses."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

# A held key repeats first within the one, and from then on within the other.
REPEAT_DELAY, REPEAT_GAP = 0.7, 0.25
# Once it is known to be held, a link that stutters for this long does not end that.
_STUTTER = 0.5


class Press(NamedTuple):
    key: str
    character: str | None = None


class Pasted(NamedTuple):
    text: str


class Click(NamedTuple):
    x: int
    y: int


class Held(NamedTuple):
    """The repeats of this key are being left out."""

    key: str


Input = Press | Pasted | Click | Held


class Timer(Protocol):
    def cancel(self) -> None: ...


class Timing(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], None], /) -> Timer: ...


class HoldGuard:
    """A key that can make a move counts once however long it is held.

    A quick second press looks just like a held key's first repeat, so it waits to see if a third is behind it.
    """

    def __init__(self, timing: Timing, deliver: Callable[[Input], None], typing: Callable[[], bool]) -> None:
        self._timing, self._deliver, self._typing = timing, deliver, typing
        self._pressed: Press | None = None
        self._pressed_at = float("-inf")
        self._doubtful: Timer | None = None
        self._held = False

    def press(self, press: Press) -> None:
        now = self._timing.time()
        gap, self._pressed_at = now - self._pressed_at, now
        guarded = press.key == "enter" or (
            (press.key == "delete" or (len(press.key) == 1 and press.key.isalpha())) and not self._typing()
        )
        again = guarded and press == self._pressed and gap < REPEAT_DELAY
        if again and (self._doubtful or (self._held and gap < _STUTTER)):
            if not self._held:
                self._deliver(Held(press.key))
            self._held = True
            self.settle(deliver=False)
            return
        self.settle(deliver=True)
        self._pressed, self._held = press, False
        if again:
            self._doubtful = self._timing.call_later(REPEAT_GAP, lambda: self.settle(deliver=True))
        else:
            self._deliver(press)

    def settle(self, *, deliver: bool) -> None:
        if self._doubtful and self._pressed:
            self._doubtful.cancel()
            self._doubtful = None
            if deliver:
                self._deliver(self._pressed)
