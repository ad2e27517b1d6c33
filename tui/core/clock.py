"""Time, injected so that tests can move it by hand."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Returns seconds on a clock that never runs backwards."""
        return time.monotonic()

    def timestamp(self) -> float:
        """Returns seconds since 1970, for what is stored or shown."""
        return time.time()

    def call_later(self, delay: float, call: Callable[[], object]) -> Timer:
        # An empty context, or the timer would keep alive the app whose key set it.
        return asyncio.get_running_loop().call_later(max(0.0, delay), call, context=Context())
