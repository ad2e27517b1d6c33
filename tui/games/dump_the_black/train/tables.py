"""Thousands of rounds, played side by side."""

from typing import NamedTuple

import numpy as np

from rules.dump_the_black.state import DEALT, MOST_RESHUFFLES, REDS_TO_WIN, SEATS
from tui.games.dump_the_black.train.groups import (
    ALLOWED,
    FITS,
    GROUPS,
    HOLDS,
    LOWEST_RED,
    MOST_REDS,
    ONE_DECK,
    RED,
    SHED,
    SHED_TOTAL,
    SPENT,
    Array,
)

EASY, NORMAL, HARD = range(3)
PLAYERS = [2] * 68 + [3, 3, 3, 4, 4, 4, 4, 5, 6, 7, 8, 8]
OPPONENTS = [NORMAL] * 15 + [EASY] * 2 + [HARD] * 3


class Choices(NamedTuple):
    """Moves at many tables, those of one table together."""

    # An index into the tables that were asked about.
    of: Array
    group: Array
    top: Array


def best(of: Array, scores: Array) -> Array:
    """The index of each table's first maximum."""
    starts = np.flatnonzero(np.diff(of, prepend=-1))
    found = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[of])
    return found[np.diff(of[found], prepend=-1) > 0]


class Tables:
    """Rounds in play. `at` is always an array of table numbers, and `seat` has one seat for each."""

    def __init__(self, size: int, random: np.random.Generator) -> None:
        def zeros(*shape: int) -> Array:
            return np.zeros((size, *shape), np.int32)

        self.random, seats = random, SEATS[-1]
        self.players, self.decks, self.strict, self.turns, self.top, self.reshuffles = (zeros() for _ in range(6))
        self.pile, self.discards, self.recycled = zeros(20), zeros(20), zeros(20)
        # Which of the 20 cards lies on top of the discards.
        self.uppermost = zeros()
        self.hands, self.goals, self.levels = zeros(seats, 20), zeros(seats), zeros(seats)
        self.received, self.shed, self.spent, self.idle = (zeros(seats) for _ in range(4))
        self.since_spending, self.size_on_spending, self.last_shed, self.last_spent = (zeros(seats) for _ in range(4))
        self.lacked = zeros(seats, 11)

    def seat(self, at: Array) -> Array:
        return np.asarray(self.turns[at] % self.players[at])

    def deal(self, at: Array) -> None:
        """New rounds, with settings and opponents picked at random."""
        random, size = self.random, len(at)
        players = random.choice(PLAYERS, size)
        decks = np.where(random.random(size) < 0.05, random.integers(1, 3, size), 1 + (players >= 5))
        goals, kind = random.integers(2, 8, (size, SEATS[-1])), random.random((size, 1))
        goals = np.where(kind < 0.65, REDS_TO_WIN, np.where(kind < 0.72, goals[:, :1], goals))
        self.clear(at, players, decks, random.random(size) < 0.06, goals)
        self.levels[at] = random.choice(OPPONENTS, (size, 1))
        self.levels[at, random.integers(players)] = HARD
        decked = np.repeat(np.tile(np.arange(20), 2), np.tile(ONE_DECK, 2))
        order = (random.random((size, len(decked))) + (np.arange(len(decked)) >= 52 * decks[:, None])).argsort(1)
        table, place = np.nonzero(np.arange(DEALT * SEATS[-1]) < DEALT * players[:, None])
        np.add.at(self.hands, (at[table], place // DEALT, decked[order[table, place]]), 1)
        hands = self.hands[at]
        self.pile[at] -= hands.sum(1)
        lucky = (~hands[..., :10].any(2) & (hands.sum(2) >= goals)).any(1)
        if lucky.any():
            self.deal(at[lucky])

    def clear(self, at: Array, players: Array, decks: Array, strict: Array, goals: Array) -> None:
        for array in vars(self).values():
            if isinstance(array, np.ndarray):
                array[at] = 0
        self.players[at], self.decks[at], self.strict[at], self.goals[at] = players, decks, strict, goals
        self.pile[at] = self.recycled[at] = decks[:, None] * ONE_DECK
        self.received[at] = DEALT

    def refill(self, at: Array) -> Array:
        """Reshuffle where the pile is empty. Returns whether each table has a card to draw."""
        empty = at[~self.pile[at].any(1)]
        empty = empty[(self.reshuffles[empty] < MOST_RESHUFFLES) & (self.discards[empty].sum(1) > 1)]
        kept = np.eye(20, dtype=np.int32)[self.uppermost[empty]]
        self.pile[empty] = self.recycled[empty] = self.discards[empty] - kept
        self.discards[empty] = kept
        self.reshuffles[empty] += 1
        return np.asarray(self.pile[at].any(1))

    def random_cards(self, at: Array) -> Array:
        below = self.pile[at].cumsum(1)
        return np.asarray((below > self.random.integers(below[:, -1:])).argmax(1))

    def draw(self, at: Array, cards: Array) -> None:
        seat = self.seat(at)
        self.lacked[at, seat, self.top[at]] = self.received[at, seat]
        self.received[at, seat] += 1
        self.pile[at, cards] -= 1
        self.hands[at, seat, cards] += 1

    def end_turn(self, at: Array, group: Array, top: Array, taking: bool) -> None:
        seat = self.seat(at)
        self.turns[at] += 1
        self.idle[at, seat] += 1
        self.since_spending[at, seat] += self.spent[at, seat] > 0
        at, seat, group, top = (array[group > 0] for array in (at, seat, group, top))
        cards, spent = GROUPS[group] - taking * RED[self.top[at]], SPENT[group] - taking
        self.hands[at, seat] -= cards
        self.discards[at] += cards
        self.top[at], self.uppermost[at] = top, np.where(top > 0, top + 9, cards.argmax(1))
        table, black = np.nonzero(cards[:, :10])
        self.lacked[at[table], seat[table], black + 1] = self.received[at, seat][table]
        self.idle[at, seat], self.last_shed[at, seat], self.last_spent[at, seat] = 0, SHED[group], spent
        self.shed[at, seat] += SHED[group]
        self.spent[at, seat] += spent
        at, seat = at[spent > 0], seat[spent > 0]
        self.since_spending[at, seat], self.size_on_spending[at, seat] = 0, self.hands[at, seat].sum(1)

    def has_won(self, at: Array, seat: Array, hands: Array) -> Array:
        return np.asarray(~hands[:, :10].any(1) & (hands.sum(1) >= self.goals[at, seat]))

    def choices(self, at: Array, taking: bool) -> Choices:
        """The empty group and every other, each with its lowest red on top."""
        hands, bits = self.hands[at, self.seat(at)], ALLOWED[self.strict[at]]
        if taking:
            hands += RED[self.top[at]]
            bits &= HOLDS[self.top[at]]
        for fits, counts in zip(FITS, np.minimum(hands, MOST_REDS).T, strict=True):
            bits &= fits.take(counts, 0)
        of, group = np.divmod(np.flatnonzero(np.unpackbits(bits).view(bool)), 8 * bits.shape[1])
        return Choices(of, group, LOWEST_RED[group])

    def by_rote(self, at: Array, taking: bool) -> Choices:
        """The moves of `easy` and `normal`, but for the order of equals."""
        of, group, top = self.choices(at, taking)
        seat = self.seat(at)
        short = (self.goals[at, seat] - self.hands[at, seat, 10:].sum(1))[of]
        spent = np.maximum(0, SPENT[group] - taking)
        gain = 10 * SHED[group] - 21 * (np.maximum(0, short + spent) - np.maximum(0, short))
        gain = np.where(group == 0, 5 * taking + 0.5, gain)
        merit = np.where(self.levels[at, seat][of] == EASY, SHED[group], gain)
        picked = best(of, merit * 1000 - spent * 30 + SHED_TOTAL[group])
        return Choices(of[picked], group[picked], top[picked])
