"""What `rules.dump_the_black.features` works out, for every table at once. It has the names and the reasons.

Here cards are counted with a row for each kind or value, and a column for each table or hand.
"""

import numpy as np

from rules.cards import HIGHEST_VALUE
from rules.dump_the_black.features import CANNOT_CLEAR, HAND, ODDS_PARTS, SHARE_PARTS, TABLE
from tests.train.groups import BLACKS, GROUPS, NO_GROUP, ONE_DECK, ONE_RED, REDS, SPENT, VALUES, Array
from tests.train.tables import MOST_SEATS, Choices, Tables

GREATEST = np.array([feature.greatest for feature in TABLE + HAND], np.int16)[:, None]
_VALUE_COLUMN = VALUES[:, None]


def outcomes(tables: Tables, ids: Array, *, taking: bool) -> tuple[Choices, Array, Array]:
    """Gives every move with every red on top, the features that it leaves, and whether it wins."""
    owner, group, _ = tables.choices(ids, taking=taking)
    # Column n is whether a group can leave a red n on top, and column 0 whether it leaves none.
    can_leave = np.column_stack([SPENT[group] == 0, GROUPS[group, REDS] > 0])
    index, top = np.nonzero(can_leave)
    owner = owner[index]
    group = group[index]
    seat = tables.to_act(ids)
    plays_group = group != NO_GROUP
    old_top = tables.top[ids][owner]
    hands = tables.hands[ids, seat][owner] - GROUPS[group]
    wait = tables.players[ids][owner] - 1
    if taking:
        hands += ONE_RED[np.where(plays_group, old_top, 0)]
        # To take nothing is to draw, so the turn goes on.
        wait = np.where(plays_group, wait, 0)
    new_top = np.where(plays_group, top, old_top)
    columns = _Features(tables, ids, seat=seat).columns(hands, owner=owner, top=new_top, wait=wait)
    wins = tables.has_won(ids[owner], seat[owner], hands=hands)
    return Choices(owner, group, top=top), columns, wins


def waiting(tables: Tables, ids: Array, *, seat: Array) -> Array:
    """The features of these seats as they wait for the others."""
    wait = (seat - tables.to_act(ids)) % tables.players[ids]
    features = _Features(tables, ids, seat=seat)
    return features.columns(tables.hands[ids, seat], owner=np.arange(len(ids)), top=tables.top[ids], wait=wait)


def _transposed(array: Array) -> Array:
    # The copy puts each new row together in memory, which makes the sums over it faster.
    return array.T.copy()


def _only_where(condition: Array, numbers: Array) -> Array:
    """The numbers where the condition holds, and 0 elsewhere. Multiplying is faster than `np.where`."""
    return np.asarray(numbers * condition)


def _sums(counts: Array, *, most: int) -> list[Array]:
    """The totals that one card can make, and two, up to `most`. Bit n stands for the total n."""
    by_size = [np.zeros_like(counts[0]) for _ in range(most + 1)]
    # No cards make the total 0.
    by_size[0] += 1
    for value, count in enumerate(counts, start=1):
        for size in range(most, 0, -1):
            for copies in range(1, size + 1):
                by_size[size] |= _only_where(count >= copies, by_size[size - copies] << (value * copies))
    return by_size[1:]


def _remainders(totals: Array, counts: Array) -> Array:
    """The values that make one of these totals together with one of these cards."""
    return np.asarray(np.bitwise_or.reduce(_only_where(counts > 0, totals >> _VALUE_COLUMN)))


def _has(totals: Array, total: Array) -> Array:
    return np.asarray((totals >> total) & 1)


class _Hands:
    """Many hands, with the totals that their cards can make."""

    def __init__(self, hands: Array) -> None:
        self.counts = _transposed(hands)
        self.blacks = self.counts[BLACKS]
        self.reds = self.counts[REDS]
        self.black_count = self.blacks.sum(axis=0)
        self.red_count = self.reds.sum(axis=0)
        self.black_total = (_VALUE_COLUMN * self.blacks).sum(axis=0, dtype=np.int32)
        self.pairs = (self.blacks // 2).sum(axis=0)
        self.one_black, self.two_blacks = _sums(self.blacks, most=2)
        self.one_red, self.two_reds, self.three_reds = _sums(self.reds, most=3)
        fit_one_group = (self.black_count == 1) | (self.black_count == 2)
        self.all_blacks = _only_where(fit_one_group, 1 << np.minimum(self.black_total, 2 * HIGHEST_VALUE))
        self.completes_one = _remainders(self.one_black, self.reds)
        self.completes_two = _remainders(self.two_blacks, self.reds)

    def cost_to_clear(self) -> Array:
        is_one_pair = (self.all_blacks > 0) & (self.pairs > 0)
        with_reds = [(self.all_blacks & totals) > 0 for totals in (self.one_red, self.two_reds, self.three_reds)]
        return np.select([is_one_pair, *with_reds], [0, 1, 2, 3], default=CANNOT_CLEAR)


class _Features:
    """What one seat at each of these tables knows."""

    def __init__(self, tables: Tables, ids: Array, *, seat: Array) -> None:
        self._tables = tables
        self._ids = ids
        self._seat = seat
        self._players = tables.players[ids]
        self._next_seat = (seat + 1) % self._players
        self._decks = tables.decks[ids]
        self._goal = tables.goals[ids, seat]
        unseen = self._decks[:, None] * ONE_DECK - tables.hands[ids, seat] - tables.discards[ids]
        self._unseen = _transposed(unseen)
        self._drawable = _transposed(np.minimum(unseen, tables.recycled[ids]))
        self._unseen_count = np.maximum(1, self._unseen.sum(axis=0))
        self._drawable_count = np.maximum(1, self._drawable.sum(axis=0))
        received = tables.received[ids, self._next_seat]
        self._since_lacking = (received[:, None] - tables.lacked[ids, self._next_seat]).T
        self._since_lacking[0] = 0

    def columns(self, hands: Array, *, owner: Array, top: Array, wait: Array) -> Array:
        """A column of every feature for each hand. `owner` is the index of each hand's table."""
        in_other_hands = self._unseen - self._drawable
        table_counts = [
            *self._round_counts(),
            *self._next_seat_counts(),
            in_other_hands[BLACKS].sum(axis=0),
            in_other_hands[REDS].sum(axis=0),
            *self._later_seat_counts(),
            *(self._unseen * (2 // self._decks)),
        ]
        held = _Hands(hands)
        hand_counts = [
            *self._card_counts(held, owner),
            *self._group_counts(held, owner),
            *self._draw_odds(held, owner),
            *self._top_red_counts(held, owner, top=top),
            wait,
        ]
        table_columns = np.array(table_counts, np.int16).take(owner, axis=1)
        columns = np.concatenate([table_columns, np.array(hand_counts, np.int16)])
        return np.asarray(np.clip(columns, 0, GREATEST), np.int8)

    def _round_counts(self) -> list[Array]:
        tables = self._tables
        ids = self._ids
        return [
            self._players - 2,
            self._decks - 1,
            tables.strict[ids],
            self._goal - 2,
            tables.turns[ids] // self._players,
            tables.pile[ids].sum(axis=1),
            tables.reshuffles[ids],
            SHARE_PARTS * self._unseen[REDS].sum(axis=0) // self._unseen_count,
            SHARE_PARTS * self._drawable[REDS].sum(axis=0) // self._drawable_count,
        ]

    def _next_seat_counts(self) -> list[Array]:
        tables = self._tables
        seat = (self._ids, self._next_seat)
        goal = tables.goals[seat]
        spent = tables.spent[seat]
        size = tables.received[seat] - tables.shed[seat] - spent
        likely_blacks = 2 * (self._unseen[BLACKS] * self._since_lacking[1:]).sum(axis=0) // self._unseen_count
        likely_reds = tables.received[seat] - 2 * (spent + goal) + 14
        return [
            goal - 2,
            size - goal + 6,
            tables.shed[seat],
            spent,
            tables.idle[seat],
            np.minimum(spent, 1),
            tables.since_spending[seat],
            tables.size_on_spending[seat] - goal,
            tables.last_shed[seat],
            tables.last_spent[seat],
            likely_blacks,
            likely_reds,
        ]

    def _later_seat_counts(self) -> list[Array]:
        goals = _transposed(self._tables.goals[self._ids])
        received = _transposed(self._tables.received[self._ids])
        shed = _transposed(self._tables.shed[self._ids])
        spent = _transposed(self._tables.spent[self._ids])
        sizes = received - shed - spent
        seats = np.arange(MOST_SEATS)[:, None]
        is_later = (seats < self._players) & (seats != self._seat) & (seats != self._next_seat)
        is_spender = is_later & (spent > 0)
        lowest_goal = _only_where(is_later, 8 - goals).max(axis=0)
        nearest_spender = _only_where(is_spender, 8 + goals - sizes).max(axis=0)
        best_shedder = _only_where(is_later, 2 * shed - received + 10).max(axis=0)
        return [lowest_goal, is_spender.sum(axis=0), nearest_spender, best_shedder]

    def _card_counts(self, hands: _Hands, owner: Array) -> list[Array]:
        return [
            *hands.counts,
            hands.black_count,
            hands.red_count,
            hands.red_count - self._goal[owner] + 7,
            hands.black_total,
            (_VALUE_COLUMN * hands.reds).sum(axis=0),
        ]

    def _group_counts(self, hands: _Hands, owner: Array) -> list[Array]:
        cost = hands.cost_to_clear()
        nearness = _only_where(cost != CANNOT_CLEAR, hands.red_count - cost - self._goal[owner] + 6)
        return [
            hands.pairs,
            np.bitwise_count(hands.one_black & hands.one_red),
            np.bitwise_count(hands.one_black & hands.two_reds),
            np.bitwise_count(hands.two_blacks & hands.one_red),
            np.bitwise_count(hands.two_blacks & hands.two_reds),
            CANNOT_CLEAR - cost,
            nearness,
        ]

    def _draw_odds(self, hands: _Hands, owner: Array) -> list[Array]:
        drawable = self._drawable.take(owner, axis=1)
        drawable_count = self._drawable_count[owner].astype(np.int32)

        def odds(colour: slice, wanted: Array) -> Array:
            helpful = (_has(wanted, _VALUE_COLUMN) * drawable[colour]).sum(axis=0, dtype=np.int32)
            return np.asarray(ODDS_PARTS * helpful // drawable_count)

        pair_or_one_red = hands.one_black | _remainders(hands.one_red, hands.blacks)
        return [
            odds(BLACKS, hands.one_black),
            odds(BLACKS, pair_or_one_red),
            odds(BLACKS, pair_or_one_red | _remainders(hands.two_reds, hands.blacks)),
            odds(BLACKS, hands.one_red),
            odds(BLACKS, hands.one_red | hands.two_reds),
            odds(REDS, hands.one_black),
            odds(REDS, hands.two_blacks),
            odds(REDS, hands.two_blacks | hands.completes_two),
            odds(REDS, hands.one_black | hands.completes_one),
            odds(REDS, hands.all_blacks | _remainders(hands.all_blacks, hands.reds)),
        ]

    def _top_red_counts(self, hands: _Hands, owner: Array, *, top: Array) -> list[Array]:
        has_top = top > 0
        decks = self._decks[owner]
        twins = _only_where(has_top, self._unseen[top - 1, owner])
        drawable_twins = _only_where(has_top, self._drawable[top - 1, owner])
        since_lacking = self._since_lacking[top, owner]
        return [
            top,
            twins // decks,
            since_lacking,
            8 * twins * since_lacking // self._unseen_count[owner],
            self._ways_to_add_up()[top, owner] // (2 * decks**2),
            twins - drawable_twins,
            _has(hands.one_black, top),
            _has(hands.two_blacks, top),
            _only_where(has_top, _has(hands.completes_one | hands.completes_two, top)),
        ]

    def _ways_to_add_up(self) -> Array:
        """Row n has the ways that two unseen blacks add up to n."""
        ways = np.zeros((HIGHEST_VALUE + 1, len(self._ids)), int)
        for total in range(2, HIGHEST_VALUE + 1):
            lower_blacks = self._unseen[: total - 1]
            ways[total] = (lower_blacks * lower_blacks[::-1]).sum(axis=0)
        return ways
