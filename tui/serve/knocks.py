"""Guests at a party whose browsers have forgotten them, and who ask the host to let them back in."""

from collections.abc import Callable
from typing import NamedTuple

from tui.core.clock import Clock, Timer
from tui.tables.config import Seat

_PATIENCE_SECONDS = 60


class Knock(NamedTuple):
    # Whom they say they are.
    seat: Seat
    # It is given a link code once the host agrees, and an empty one if the time runs out.
    answer: Callable[[str], None]


class Knocks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # By whoever knocked, the earliest first.
        self._waiting: dict[object, tuple[Knock, Timer]] = {}
        self.on_change: Callable[[], None] = lambda: None

    @property
    def first(self) -> Knock | None:
        return next((knock for knock, _ in self._waiting.values()), None)

    def add(self, knocker: object, knock: Knock) -> None:
        self.withdraw(knocker)
        self._waiting[knocker] = (knock, self._clock.call_later(_PATIENCE_SECONDS, lambda: self._answer(knocker, "")))
        self.on_change()

    def withdraw(self, knocker: object) -> None:
        if knocker in self._waiting:
            _, timer = self._waiting.pop(knocker)
            timer.cancel()
            self.on_change()

    def answer_first(self, link_code: str) -> None:
        self._answer(next(iter(self._waiting)), link_code)

    def _answer(self, knocker: object, link_code: str) -> None:
        knock, _ = self._waiting[knocker]
        self.withdraw(knocker)
        knock.answer(link_code)
