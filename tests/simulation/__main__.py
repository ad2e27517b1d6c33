"""Runs many seeds, and says how much they finished: python -m tests.simulation SEEDS [FIRST]"""

import asyncio
import gc
import sys
from collections import Counter

from tests.simulation.runs import Fault, check

seeds, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
finished, faults = Counter(), 0
gc.freeze()
gc.set_threshold(50_000)
for seed in range(first, first + seeds):
    try:
        finished += asyncio.run(check(seed))
    except Fault as fault:
        faults += 1
        print(fault, flush=True)
print(f"{seeds} seeds, {faults} faults. Each of the two runs finished: {dict(finished)}")
sys.exit(bool(faults))
