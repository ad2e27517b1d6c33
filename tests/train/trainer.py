"""TD(0): the estimate for a position is fitted to that for the best choice at the same seat's next decision."""

from collections.abc import Iterator

import numpy as np

from rules.dump_the_black.network import WON
from rules.dump_the_black.state import REDS_TO_WIN
from tests.train.features import GREATEST, outcomes, waiting
from tests.train.groups import NO_GROUP, Array
from tests.train.network import Network, chance, inputs
from tests.train.tables import HARD, MOST_SEATS, NORMAL, Tables, best_of_each

MINIBATCH = 1024
LEARNING_RATE = 0.0012
# The share of decisions that are made at random.
EXPLORE = 0.04
# The inputs' averages are measured over this many turns, before any learning.
WARM_UP_TURNS = 40

# Each seat can have two positions that await a target: the last that it chose, and one in which it was waiting.
CHOSEN = 0
WAITING = 1


class Trainer:
    def __init__(self, size: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.network = Network(self.random)
        self.tables = Tables(size, self.random)
        self.rounds = 0
        self._all_ids = np.arange(size)
        self.tables.deal(self._all_ids)
        # Both are indexed by table, seat, and CHOSEN or WAITING.
        self._positions = np.zeros((size, MOST_SEATS, 2, len(GREATEST)), np.int8)
        self._awaits_target = np.zeros((size, MOST_SEATS, 2), bool)
        self._sample_positions: list[Array] = []
        self._sample_targets: list[Array] = []
        self._duels = 0
        self._duels_won = 0

    def train(self, turns: int) -> Iterator[int]:
        """Yields the number of turns played at each table so far."""
        positions, _ = self.play(WARM_UP_TURNS)
        self.network.centre = inputs(positions.T).mean(axis=1, keepdims=True)
        for turn in range(turns):
            positions, targets = self.play(1)
            rate = LEARNING_RATE * (1 - turn / turns)
            order = self.random.permutation(len(targets))
            for batch in np.array_split(order, max(1, len(targets) // MINIBATCH)):
                self.network.fit(positions[batch].T.copy(), targets[batch], rate=rate)
            yield turn + 1

    def play(self, turns: int) -> tuple[Array, Array]:
        """Gives the positions that these turns gave a target, a row each, and their targets."""
        for _ in range(turns):
            self._play_turn()
        positions = np.concatenate(self._sample_positions)
        targets = np.concatenate(self._sample_targets)
        self._sample_positions.clear()
        self._sample_targets.clear()
        return positions, targets

    def take_win_rate(self) -> float:
        """The share of duels won since the last call, with exploring moves included."""
        rate = self._duels_won / max(1, self._duels)
        self._duels = 0
        self._duels_won = 0
        return rate

    def _play_turn(self) -> None:
        """Plays one turn at every table, and deals again where it ends the round."""
        tables = self.tables
        ids = self._all_ids
        seat = tables.to_act(ids)
        self._note_waiting_seats()

        group, top = self._choose(ids, taking=True)
        took = group != NO_GROUP
        tables.end_turn(ids[took], group=group[took], top=top[took], taking=True)

        drawing = ids[~took]
        has_card = tables.refill(drawing)
        ran_out = drawing[~has_card]
        drawing = drawing[has_card]
        tables.draw(drawing, tables.random_cards(drawing))

        dumping = drawing[~self._has_won(drawing, seat[drawing])]
        group, top = self._choose(dumping, taking=False)
        tables.end_turn(dumping, group=group, top=top, taking=False)

        won = self._has_won(ids, seat)
        over = np.concatenate([ids[won], ran_out])
        self._end_rounds(over, last_seat=seat[over], won=won[over])

    def _has_won(self, ids: Array, seat: Array) -> Array:
        return self.tables.has_won(ids, seat, hands=self.tables.hands[ids, seat])

    def _note_waiting_seats(self) -> None:
        """Keeps the position of a random seat at each table, since the review's graph asks about waiting seats."""
        tables = self.tables
        ids = self._all_ids
        seat = self.random.integers(tables.players)
        turns_waited = (tables.to_act(ids) - seat) % tables.players
        is_useful = (tables.levels[ids, seat] == HARD) & (turns_waited > 1)
        ids = ids[is_useful]
        seat = seat[is_useful]
        self._positions[ids, seat, WAITING] = waiting(tables, ids, seat=seat).T
        self._awaits_target[ids, seat, WAITING] = True

    def _choose(self, ids: Array, *, taking: bool) -> tuple[Array, Array]:
        """Gives each table's group, and the red that it leaves on top."""
        tables = self.tables
        group = np.zeros_like(ids)
        top = np.zeros_like(ids)
        is_hard = tables.levels[ids, tables.to_act(ids)] == HARD
        is_simple = ~is_hard
        if taking:
            is_simple &= tables.top[ids] > 0
        if is_simple.any():
            _, group[is_simple], top[is_simple] = tables.simple_bot_moves(ids[is_simple], taking=taking)
        if is_hard.any():
            group[is_hard], top[is_hard] = self._choose_by_network(ids[is_hard], taking=taking)
        return group, top

    def _choose_by_network(self, ids: Array, *, taking: bool) -> tuple[Array, Array]:
        seat = self.tables.to_act(ids)
        moves, features, wins = outcomes(self.tables, ids, taking=taking)
        scores = np.where(wins, WON, self.network.scores(features))
        best = best_of_each(moves.owner, scores)
        self._give_targets(ids, seat, targets=chance(scores[best]))
        # An exploring table scores its moves at random, but still takes a win.
        table_explores = self.random.random(len(ids)) < EXPLORE
        explores = table_explores[moves.owner] & ~wins
        picked = best_of_each(moves.owner, np.where(explores, self.random.random(len(scores)), scores))
        self._positions[ids, seat, CHOSEN] = features[:, picked].T
        self._awaits_target[ids, seat, CHOSEN] = ~wins[picked]
        return moves.group[picked], moves.top[picked]

    def _give_targets(self, ids: Array, seat: Array, *, targets: Array) -> None:
        """Makes samples of the positions that these seats were keeping."""
        row, slot = np.nonzero(self._awaits_target[ids, seat])
        self._sample_positions.append(self._positions[ids[row], seat[row], slot])
        self._sample_targets.append(targets[row].astype(np.float32))
        self._awaits_target[ids, seat] = False

    def _end_rounds(self, ids: Array, *, last_seat: Array, won: Array) -> None:
        """`won` is whether the seat that played last won. If it did not, the cards ran out."""
        row, seat = np.nonzero(self._awaits_target[ids].any(axis=2))
        self._give_targets(ids[row], seat, targets=won[row] & (last_seat[row] == seat))
        is_duel = self._is_duel(ids)
        hard_won = won & (self.tables.levels[ids, last_seat] == HARD)
        self._duels += int(np.count_nonzero(is_duel))
        self._duels_won += int(np.count_nonzero(is_duel & hard_won))
        self.rounds += len(ids)
        self.tables.deal(ids)

    def _is_duel(self, ids: Array) -> Array:
        """Whether each round is the yardstick: two seats, against `normal`, with five reds to win."""
        tables = self.tables
        against_normal = tables.levels[ids, :2].min(axis=1) == NORMAL
        usual_goals = (tables.goals[ids, :2] == REDS_TO_WIN).all(axis=1)
        return np.asarray((tables.players[ids] == 2) & against_normal & usual_goals)
