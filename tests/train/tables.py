"""Thousands of rounds, played side by side."""

from typing import NamedTuple

import numpy as np

from rules.cards import DECK, HIGHEST_VALUE
from rules.dump_the_black.bots import BLACK_COST, DRAW_WORTH, MISSING_RED_COST
from rules.dump_the_black.state import DEALT, MOST_RESHUFFLES, PLAYERS_FOR_TWO_DECKS, REDS_TO_WIN, SEATS
from tests.train.groups import (
    ALLOWED,
    BLACKS,
    FITS,
    GROUPS,
    HOLDS,
    KINDS,
    LOWEST_RED,
    MOST_REDS,
    NO_GROUP,
    ONE_CARD,
    ONE_DECK,
    ONE_RED,
    REDS,
    SHED,
    SHED_TOTAL,
    SPENT,
    Array,
)

EASY, NORMAL, HARD = range(3)
MOST_SEATS = SEATS[-1]

# The mix of rounds to train on. An item is as likely as the times that it is listed.
PLAYERS = [2] * 68 + [3, 3, 3, 4, 4, 4, 4, 5, 6, 7, 8, 8]
OPPONENTS = [NORMAL] * 15 + [EASY] * 2 + [HARD] * 3
RANDOM_DECKS_SHARE = 0.05
STRICT_SHARE = 0.06
USUAL_GOAL_SHARE = 0.65
# This includes the usual goal. In the other rounds each seat has a goal of its own.
SAME_GOAL_SHARE = 0.72

# The kind of each card in two decks, one deck after the other.
_TWO_DECKS = np.tile(np.repeat(np.arange(KINDS), ONE_DECK), 2)


class Choices(NamedTuple):
    """Moves at many tables, with those of one table together."""

    # For each move, the index of its table among those that were asked about.
    owner: Array
    group: Array
    # The value of the red that it leaves on top, or 0.
    top: Array


def best_of_each(owner: Array, scores: Array) -> Array:
    """The index of each table's best move. Of equals, it takes the first."""
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    highest = np.maximum.reduceat(scores, starts)
    best = np.flatnonzero(scores == highest[owner])
    is_first = np.diff(owner[best], prepend=-1) > 0
    return best[is_first]


class Tables:
    """Rounds in play. Every array has a row for each table.

    `ids` is always an array of table numbers, and the other arguments have an item for each of those tables.
    """

    def __init__(self, size: int, random: np.random.Generator) -> None:
        def zeros(*shape: int) -> Array:
            return np.zeros((size, *shape), np.int32)

        self.random = random
        self.players = zeros()
        self.decks = zeros()
        self.strict = zeros()
        self.turns = zeros()
        self.reshuffles = zeros()
        # The kind of the top discard, and its value if it is red.
        self.top_kind = zeros()
        self.top = zeros()
        self.pile = zeros(KINDS)
        self.discards = zeros(KINDS)
        # The cards of the last shuffle.
        self.recycled = zeros(KINDS)
        self.hands = zeros(MOST_SEATS, KINDS)
        self.goals = zeros(MOST_SEATS)
        self.levels = zeros(MOST_SEATS)
        # The fields of `SeatMemory`.
        self.received = zeros(MOST_SEATS)
        self.shed = zeros(MOST_SEATS)
        self.spent = zeros(MOST_SEATS)
        self.idle = zeros(MOST_SEATS)
        self.since_spending = zeros(MOST_SEATS)
        self.size_on_spending = zeros(MOST_SEATS)
        self.last_shed = zeros(MOST_SEATS)
        self.last_spent = zeros(MOST_SEATS)
        self.lacked = zeros(MOST_SEATS, HIGHEST_VALUE + 1)

    def to_act(self, ids: Array) -> Array:
        return np.asarray(self.turns[ids] % self.players[ids])

    def deal(self, ids: Array) -> None:
        """Starts new rounds. A deal that gives someone a winning hand is made again."""
        self._pick_settings(ids)
        # Sorting by random keys shuffles. At a table with one deck, the second deck's keys are raised to sort last.
        is_unused = np.arange(len(_TWO_DECKS)) >= len(DECK) * self.decks[ids, None]
        keys = self.random.random(is_unused.shape)
        keys[is_unused] += 1
        order = keys.argsort(axis=1)
        row, place = np.nonzero(np.arange(DEALT * MOST_SEATS) < DEALT * self.players[ids, None])
        np.add.at(self.hands, (ids[row], place // DEALT, _TWO_DECKS[order[row, place]]), 1)
        hands = self.hands[ids]
        self.pile[ids] -= hands.sum(axis=1)
        is_winning = ~hands[..., BLACKS].any(axis=2) & (hands.sum(axis=2) >= self.goals[ids])
        lucky = ids[is_winning.any(axis=1)]
        if len(lucky):
            self.deal(lucky)

    def _pick_settings(self, ids: Array) -> None:
        """Clears these tables, and gives them random settings and opponents. At least one seat is `hard`."""
        random = self.random
        size = len(ids)
        players = random.choice(PLAYERS, size)
        usual_decks = np.where(players >= PLAYERS_FOR_TWO_DECKS, 2, 1)
        has_random_decks = random.random(size) < RANDOM_DECKS_SHARE
        decks = np.where(has_random_decks, random.integers(1, 3, size), usual_decks)
        goals = random.integers(2, 8, (size, MOST_SEATS))
        roll = random.random((size, 1))
        goals = np.where(roll < SAME_GOAL_SHARE, goals[:, :1], goals)
        goals = np.where(roll < USUAL_GOAL_SHARE, REDS_TO_WIN, goals)
        strict = random.random(size) < STRICT_SHARE
        self.clear(ids, players=players, decks=decks, strict=strict, goals=goals)
        self.levels[ids] = random.choice(OPPONENTS, (size, 1))
        self.levels[ids, random.integers(players)] = HARD

    def clear(self, ids: Array, *, players: Array, decks: Array, strict: Array, goals: Array) -> None:
        for array in vars(self).values():
            if isinstance(array, np.ndarray):
                array[ids] = 0
        self.players[ids] = players
        self.decks[ids] = decks
        self.strict[ids] = strict
        self.goals[ids] = goals
        self.pile[ids] = decks[:, None] * ONE_DECK
        self.recycled[ids] = self.pile[ids]
        self.received[ids] = DEALT

    def refill(self, ids: Array) -> Array:
        """Reshuffles where the pile is empty. Returns whether each table has a card to draw."""
        empty = ids[~self.pile[ids].any(axis=1)]
        can_reshuffle = (self.reshuffles[empty] < MOST_RESHUFFLES) & (self.discards[empty].sum(axis=1) > 1)
        empty = empty[can_reshuffle]
        top_card = ONE_CARD[self.top_kind[empty]]
        self.pile[empty] = self.discards[empty] - top_card
        self.recycled[empty] = self.pile[empty]
        self.discards[empty] = top_card
        self.reshuffles[empty] += 1
        return np.asarray(self.pile[ids].any(axis=1))

    def random_cards(self, ids: Array) -> Array:
        """The kind of a random card from each pile."""
        running_total = self.pile[ids].cumsum(axis=1)
        picked = self.random.integers(running_total[:, -1:])
        return np.asarray((running_total > picked).argmax(axis=1))

    def draw(self, ids: Array, kinds: Array) -> None:
        seat = self.to_act(ids)
        self.lacked[ids, seat, self.top[ids]] = self.received[ids, seat]
        self.received[ids, seat] += 1
        self.pile[ids, kinds] -= 1
        self.hands[ids, seat, kinds] += 1

    def end_turn(self, ids: Array, *, group: Array, top: Array, taking: bool) -> None:
        seat = self.to_act(ids)
        self.turns[ids] += 1
        self.idle[ids, seat] += 1
        self.since_spending[ids, seat] += np.where(self.spent[ids, seat] > 0, 1, 0)
        dumps = group != NO_GROUP
        self._dump(ids[dumps], seat[dumps], group=group[dumps], top=top[dumps], taking=taking)

    def _dump(self, ids: Array, seat: Array, *, group: Array, top: Array, taking: bool) -> None:
        cards = GROUPS[group]
        spent = SPENT[group]
        if taking:
            cards = cards - ONE_RED[self.top[ids]]
            spent = spent - 1
        self.hands[ids, seat] -= cards
        self.discards[ids] += cards
        self.top[ids] = top
        self.top_kind[ids] = np.where(top > 0, HIGHEST_VALUE + top - 1, cards.argmax(axis=1))
        row, black_kind = np.nonzero(cards[:, BLACKS])
        self.lacked[ids[row], seat[row], black_kind + 1] = self.received[ids, seat][row]
        self.idle[ids, seat] = 0
        self.last_shed[ids, seat] = SHED[group]
        self.last_spent[ids, seat] = spent
        self.shed[ids, seat] += SHED[group]
        self.spent[ids, seat] += spent
        spenders = (ids[spent > 0], seat[spent > 0])
        self.since_spending[spenders] = 0
        self.size_on_spending[spenders] = self.hands[spenders].sum(axis=1)

    def has_won(self, ids: Array, seat: Array, *, hands: Array) -> Array:
        has_blacks = hands[:, BLACKS].any(axis=1)
        return np.asarray(~has_blacks & (hands.sum(axis=1) >= self.goals[ids, seat]))

    def choices(self, ids: Array, *, taking: bool) -> Choices:
        """The empty group and every other that can be played, each with its lowest red on top."""
        hands = self.hands[ids, self.to_act(ids)]
        playable = ALLOWED[self.strict[ids]]
        if taking:
            hands += ONE_RED[self.top[ids]]
            playable &= HOLDS[self.top[ids]]
        for fits, counts in zip(FITS, np.minimum(hands, MOST_REDS).T, strict=True):
            playable &= fits.take(counts, axis=0)
        # This is `np.nonzero` of the rows, which is much faster done flat.
        flags = np.unpackbits(playable, axis=1).view(bool)
        owner, group = np.divmod(np.flatnonzero(flags), flags.shape[1])
        return Choices(owner, group, top=LOWEST_RED[group])

    def simple_bot_moves(self, ids: Array, *, taking: bool) -> Choices:
        """The moves of `easy` and `normal`, but for the order of equals."""
        owner, group, top = self.choices(ids, taking=taking)
        seat = self.to_act(ids)
        missing_reds = (self.goals[ids, seat] - self.hands[ids, seat, REDS].sum(axis=1))[owner]
        spent = np.maximum(0, SPENT[group] - 1) if taking else SPENT[group]
        newly_missing = np.maximum(0, missing_reds + spent) - np.maximum(0, missing_reds)
        gain = BLACK_COST * SHED[group] - MISSING_RED_COST * newly_missing
        # The half makes playing no group win a tie.
        gain_needed = DRAW_WORTH if taking else 0
        gain = np.where(group == NO_GROUP, gain_needed + 0.5, gain)
        merit = np.where(self.levels[ids, seat][owner] == EASY, SHED[group], gain)
        # The factors rank by merit, then by the fewest reds, and then by the highest total.
        picked = best_of_each(owner, merit * 1000 - spent * 30 + SHED_TOTAL[group])
        return Choices(owner[picked], group[picked], top=top[picked])
