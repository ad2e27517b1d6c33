"""Cards as counts, and every group that they can make."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Groups with more reds are hardly ever worth their cost.
MOST_REDS = 4

Array = NDArray[Any]

# A set of cards is 20 counts: the blacks by value, then the reds.
VALUES = np.arange(1, 11, dtype=np.int32)
ONE_DECK = np.array(([2] * 9 + [8]) * 2, np.int32)
# Row n is a red n; row 0 is no card.
RED = np.eye(11, 20, 9, np.int32) * (np.arange(11) > 0)[:, None].astype(np.int32)


def all_groups() -> Array:
    def sets(most: int) -> list[tuple[int, ...]]:
        return [cards for size in range(most + 1) for cards in combinations_with_replacement(range(10), size)]

    red_sets = sets(MOST_REDS)
    groups = [
        np.bincount([*blacks, *(10 + red for red in reds)], minlength=20)
        for blacks in sets(2)[1:]
        for reds in red_sets
        if (sum(blacks) + len(blacks) == sum(reds) + len(reds) if reds else blacks[1:] == blacks[:1])
    ]
    # The first is the empty group, which stands for a draw or a keep.
    return np.array([np.zeros(20), *groups], np.int32)


GROUPS = all_groups()
SHED, SPENT, SHED_TOTAL = GROUPS[:, :10].sum(1), GROUPS[:, 10:].sum(1), GROUPS[:, :10] @ VALUES
LOWEST_RED = np.where(SPENT > 0, (GROUPS[:, 10:] > 0).argmax(1) + 1, 0)
# Sets of groups, a bit each: those that a count of one card allows, that hold a top red, and that the rules allow.
FITS = np.packbits(GROUPS.T[:, None] <= np.arange(MOST_REDS + 1)[:, None], axis=2)
HOLDS = np.packbits((RED @ GROUPS.T > 0) | (SHED == 0), axis=1)
ALLOWED = np.packbits([SHED >= 0, (SHED < 2) | (SPENT < 2)], axis=1)
