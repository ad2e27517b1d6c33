"""Cards as counts, and every group that they can make.

Suits do not matter, so there are 20 kinds of card: the blacks by value, then the reds. A set of cards is a count of
each kind.
"""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.cards import HIGHEST_VALUE

Array = NDArray[Any]

# Groups with more reds are hardly ever worth their cost.
MOST_REDS = 4

KINDS = 2 * HIGHEST_VALUE
BLACKS = slice(0, HIGHEST_VALUE)
REDS = slice(HIGHEST_VALUE, KINDS)
VALUES = np.arange(1, HIGHEST_VALUE + 1, dtype=np.int32)
ONE_DECK = np.array([2, 2, 2, 2, 2, 2, 2, 2, 2, 8] * 2, np.int32)
# Row n is the set that holds one card of kind n.
ONE_CARD = np.eye(KINDS, dtype=np.int32)
# Row n is the set that holds one red of value n. Row 0 is empty.
ONE_RED = np.vstack([np.zeros(KINDS, np.int32), ONE_CARD[REDS]])


def _value_sets(most: int) -> list[tuple[int, ...]]:
    """Every choice of up to this many values, starting with the empty one."""
    values = range(1, HIGHEST_VALUE + 1)
    return [chosen for size in range(most + 1) for chosen in combinations_with_replacement(values, size)]


def _is_group(blacks: tuple[int, ...], reds: tuple[int, ...]) -> bool:
    if reds:
        return sum(blacks) == sum(reds)
    return len(blacks) == 2 and blacks[0] == blacks[1]


def _all_groups() -> Array:
    groups: list[Array] = [np.zeros(KINDS)]
    red_sets = _value_sets(MOST_REDS)
    for blacks in _value_sets(2):
        for reds in red_sets:
            if _is_group(blacks, reds):
                kinds = [value - 1 for value in blacks] + [HIGHEST_VALUE + value - 1 for value in reds]
                groups.append(np.bincount(kinds, minlength=KINDS))
    return np.array(groups, np.int32)


# A group is known by its row here. The first is empty, and stands for a draw or a keep.
GROUPS = _all_groups()
NO_GROUP = 0

# For each group: how many blacks it sheds, how many reds it spends, the blacks' total, and its lowest red or 0.
SHED = GROUPS[:, BLACKS].sum(axis=1)
SPENT = GROUPS[:, REDS].sum(axis=1)
SHED_TOTAL = GROUPS[:, BLACKS] @ VALUES
LOWEST_RED = np.where(SPENT > 0, (GROUPS[:, REDS] > 0).argmax(axis=1) + 1, 0)

# Sets of groups, with a bit for each group, so that `&` narrows down eight at a time.
# FITS[kind, count] has the groups that need no more than that count of that kind.
FITS = np.packbits(GROUPS.T[:, None] <= np.arange(MOST_REDS + 1)[:, None], axis=2)
# HOLDS[value] has the groups that hold a red of that value, and the empty group.
HOLDS = np.packbits((ONE_RED @ GROUPS.T > 0) | (SHED == 0), axis=1)
# ALLOWED[0] has every group, and ALLOWED[1] those that a strict table allows.
ALLOWED = np.packbits([np.ones(len(GROUPS), bool), (SHED < 2) | (SPENT < 2)], axis=1)
