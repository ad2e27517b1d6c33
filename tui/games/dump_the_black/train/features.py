"""What `rules.dump_the_black.features` works out, for every table at once."""

import numpy as np

from rules.dump_the_black.features import HAND, PARTS, TABLE
from rules.dump_the_black.state import SEATS
from tui.games.dump_the_black.train.groups import GROUPS, ONE_DECK, RED, SPENT, VALUES, Array
from tui.games.dump_the_black.train.tables import Choices, Tables

TOPS = np.array([top for top, _ in TABLE + HAND])[:, None]


def sums(counts: Array, most: int) -> list[Array]:
    """The totals that one card can make, and two, up to `most`. Bit n stands for n."""
    totals = [np.ones_like(counts[0]), *[np.zeros_like(counts[0]) for _ in range(most)]]
    for value, count in enumerate(counts, 1):
        for size in range(most, 0, -1):
            for copies in range(1, size + 1):
                totals[size] |= (totals[size - copies] << value * copies) * (count >= copies)
    return totals[1:]


def less(totals: Array, counts: Array) -> Array:
    return np.asarray(np.bitwise_or.reduce((totals >> VALUES[:, None]) * (counts > 0)))


def outcomes(tables: Tables, at: Array, taking: bool) -> tuple[Choices, Array, Array]:
    """Every move with every red on top, the features that it leaves, and whether it wins."""
    of, group, _ = tables.choices(at, taking)
    index, top = np.nonzero(np.column_stack([SPENT[group] == 0, GROUPS[group, 10:] > 0]))
    of, group, seat = of[index], group[index], tables.seat(at)
    moved, old_top = group > 0, tables.top[at][of]
    hands = tables.hands[at, seat][of] - GROUPS[group] + RED[old_top * moved * taking]
    wait = (tables.players[at][of] - 1) * (moved | (not taking))
    left = features(tables, at, seat, of, hands, np.where(moved, top, old_top), wait)
    return Choices(of, group, top), left, tables.has_won(at[of], seat[of], hands)


def waiting(tables: Tables, at: Array, seat: Array) -> Array:
    wait = (seat - tables.seat(at)) % tables.players[at]
    return features(tables, at, seat, np.arange(len(at)), tables.hands[at, seat], tables.top[at], wait)


def features(tables: Tables, at: Array, seat: Array, of: Array, hands: Array, top: Array, wait: Array) -> Array:
    """As `Features` has them, with a column for each hand."""
    players, decks, own_goal = tables.players[at], tables.decks[at], tables.goals[at, seat]
    after = at, (seat + 1) % players
    unseen = decks[:, None] * ONE_DECK - tables.hands[at, seat] - tables.discards[at]
    drawable = np.minimum(unseen, tables.recycled[at]).T.copy()
    unseen = unseen.T.copy()
    cards, draws = np.maximum(1, unseen.sum(0)), np.maximum(1, drawable.sum(0))
    received, goal, spent = tables.received[after], tables.goals[after], tables.spent[after]
    fresh = (received[:, None] - tables.lacked[after]).T
    fresh[0] = 0
    seats = np.arange(SEATS[-1])[:, None]
    later = (seats < players) & (seats != seat) & (seats != after[1])
    goals, all_received, all_shed, all_spent = (
        array[at].T.copy() for array in (tables.goals, tables.received, tables.shed, tables.spent)
    )
    spenders = later & (all_spent > 0)
    table = [
        players - 2,
        decks - 1,
        tables.strict[at],
        own_goal - 2,
        tables.turns[at] // players,
        tables.pile[at].sum(1),
        tables.reshuffles[at],
        40 * unseen[10:].sum(0) // cards,
        40 * drawable[10:].sum(0) // draws,
        goal - 2,
        received - tables.shed[after] - spent - goal + 6,
        tables.shed[after],
        spent,
        tables.idle[after],
        spent,
        tables.since_spending[after],
        tables.size_on_spending[after] - goal,
        tables.last_shed[after],
        tables.last_spent[after],
        2 * (unseen[:10] * fresh[1:]).sum(0) // cards,
        received - 2 * (spent + goal) + 14,
        (unseen - drawable)[:10].sum(0),
        (unseen - drawable)[10:].sum(0),
        (later * (8 - goals)).max(0),
        spenders.sum(0),
        (spenders * (8 + goals - all_received + all_shed + all_spent)).max(0),
        (later * (2 * all_shed - all_received + 10)).max(0),
        *(unseen * (2 // decks)),
    ]
    counts = hands.T.copy()
    blacks, reds = counts[:10], counts[10:]
    (black1, black2), (red1, red2, red3) = sums(blacks, 2), sums(reds, 3)
    held, pairs, spare = blacks.sum(0), (blacks >> 1).sum(0), reds.sum(0) - own_goal[of]
    total = (VALUES[:, None] * blacks).sum(0, dtype=np.int32)
    last = (1 << np.minimum(total, 20)) * ((held == 1) | (held == 2))
    cost = np.select([last * pairs > 0, last & red1 > 0, last & red2 > 0, last & red3 > 0], [0, 1, 2, 3], 4)
    with_red1, with_red2 = less(black1, reds), less(black2, reds)
    two_for_one = black1 | less(red1, blacks)
    in_pile, all_draws = drawable.take(of, 1), draws[of].astype(np.int32)

    def odds(red: bool, wanted: Array) -> Array:
        found = (wanted >> VALUES[:, None] & 1) * (in_pile[10:] if red else in_pile[:10])
        return np.asarray(PARTS * found.sum(0, dtype=np.int32) // all_draws)

    twins, top_fresh = unseen[top - 1, of] * (top > 0), fresh[top, of]
    halves = np.array([(unseen[:ways] * unseen[:ways][::-1]).sum(0) for ways in (0, *range(10))])
    hand = [
        *counts,
        held,
        reds.sum(0),
        spare + 7,
        total,
        (VALUES[:, None] * reds).sum(0),
        pairs,
        *(np.bitwise_count(black & red) for black in (black1, black2) for red in (red1, red2)),
        4 - cost,
        (spare - cost + 6) * (cost < 4),
        odds(False, black1),
        odds(False, two_for_one),
        odds(False, two_for_one | less(red2, blacks)),
        odds(False, red1),
        odds(False, red1 | red2),
        odds(True, black1),
        odds(True, black2),
        odds(True, black2 | with_red2),
        odds(True, black1 | with_red1),
        odds(True, last | less(last, reds)),
        top,
        twins // decks[of],
        top_fresh,
        8 * twins * top_fresh // cards[of],
        halves[top, of] // (2 * decks[of] ** 2),
        twins - drawable[top - 1, of] * (top > 0),
        black1 >> top & 1,
        black2 >> top & 1,
        (top > 0) & (with_red1 | with_red2) >> top,
        wait,
    ]
    both = np.concatenate([np.array(table, np.int16).take(of, 1), np.array(hand, np.int16)])
    return np.asarray(np.clip(both, 0, TOPS.astype(np.int16)).astype(np.int8))
