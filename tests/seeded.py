"""The program with its chance taken out: python -m tests.seeded ARGUMENTS. TEST_PATCH holds code to run first."""

import os
import sys
from itertools import count
from random import Random

import tui.tables.config
import tui.tables.table
from tui.cli import main


def seed(setattr):
    seeds = count(1)
    setattr(tui.tables.config, "new_seed", lambda: f"test {next(seeds)}")
    setattr(tui.tables.table, "Random", lambda: Random(1))


if __name__ == "__main__":
    seed(setattr)
    exec(os.environ.get("TEST_PATCH", ""), {})
    sys.exit(main())
