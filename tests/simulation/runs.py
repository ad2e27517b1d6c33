"""Running a seed twice, and finding the fewest steps that show a fault."""

import os
import tempfile
import traceback
from pathlib import Path

from pytest import MonkeyPatch

from tests.simulation.world import World, steps_of

# Most seeds are short, so that there can be many.
LENGTHS = (5, 5, 5, 5, 7, 7, 7, 24)


class Fault(AssertionError):
    pass


async def run(seed, steps, *, is_calm):
    """Returns the world, and its outcome or what went wrong."""
    with tempfile.TemporaryDirectory() as folder, MonkeyPatch.context() as patch:
        # A party's screen saves its recap where it was started.
        patch.chdir(folder)
        world = World(seed, Path(folder), patch, is_calm=is_calm)
        try:
            await world.begin()
            for step in steps:
                await world.take(step)
            return world, world.checks.outcome()
        except Exception as error:
            where = "".join(traceback.format_tb(error.__traceback__)[-2:])
            return world, f"{type(error).__name__} in the {'calm' if is_calm else 'interrupted'} run: {error}\n{where}"
        finally:
            await world.end()


def difference(calm, interrupted):
    for part, expected in calm.items():
        found = interrupted[part]
        if found != expected:
            if isinstance(expected, list):
                expected, found = next(
                    pair for pair in zip([*expected, None], [*found, None], strict=False) if pair[0] != pair[1]
                )
            return f"Interruptions changed the {part}:\n  calm: {expected}\n  interrupted: {found}"
    return ""


async def fault_in(seed, steps):
    """Returns a world, and what is wrong, if anything."""
    world, calm = await run(seed, steps, is_calm=True)
    if isinstance(calm, str):
        return world, calm
    world, interrupted = await run(seed, steps, is_calm=False)
    return world, interrupted if isinstance(interrupted, str) else difference(calm, interrupted)


async def shortest(seed, steps, fault):
    """Leaves out ever smaller stretches of steps, for as long as a fault of the same kind still shows."""
    stretch = len(steps) // 2
    while stretch:
        for start in reversed(range(0, len(steps), stretch)):
            fewer = steps[:start] + steps[start + stretch :]
            _, found = await fault_in(seed, fewer)
            if found[:20] == fault[:20]:
                steps = fewer
        stretch //= 2
    return steps


async def check(seed):
    """Returns how much the seed finished. Raises Fault. Set SIMULATION_AS_IS to have a fault's steps unshortened."""
    steps = steps_of(seed, LENGTHS[seed % len(LENGTHS)])
    world, fault = await fault_in(seed, steps)
    if not fault:
        return world.finished
    if not os.environ.get("SIMULATION_AS_IS"):
        steps = await shortest(seed, steps, fault)
        world, fault = await fault_in(seed, steps)
    listed = ", ".join(f"{step.number} {step.kind}" for step in steps)
    story = "\n  ".join(world.story[-25:])
    raise Fault(f"Seed {seed}, with {world.players}\nSteps: {listed}\n  {story}\n{fault}\n")
