"""Long work, a slice at a time, because other guests share the loop."""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")

_SLICE_SECONDS = 0.003
# Answering a key takes the loop a dozen turns. A real pause lets them all run, where sleep(0) would allow one.
_PAUSE_SECONDS = 0.002


async def let_others_run() -> None:
    await asyncio.sleep(_PAUSE_SECONDS)


async def in_slices(work: Iterable[Item]) -> list[Item]:
    """Does what `list(work)` does, but pauses now and then to let other tasks run."""
    done = []
    deadline = time.perf_counter() + _SLICE_SECONDS
    for item in work:
        done.append(item)
        if time.perf_counter() > deadline:
            await let_others_run()
            deadline = time.perf_counter() + _SLICE_SECONDS
    return done
