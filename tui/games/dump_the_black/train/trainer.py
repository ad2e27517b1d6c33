"""TD(0): the estimate for a position is fitted to that for the best choice at the same seat's next decision."""

from collections.abc import Iterator

import numpy as np

from rules.dump_the_black.network import WON
from rules.dump_the_black.state import REDS_TO_WIN, SEATS
from tui.games.dump_the_black.train.features import TOPS, outcomes, waiting
from tui.games.dump_the_black.train.groups import Array
from tui.games.dump_the_black.train.network import Network, chance, inputs
from tui.games.dump_the_black.train.tables import HARD, NORMAL, Tables, best

MINIBATCH, RATE, EXPLORE = 1024, 0.0012, 0.04


class Trainer:
    def __init__(self, size: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.network, self.tables, self.all = Network(self.random), Tables(size, self.random), np.arange(size)
        self.tables.deal(self.all)
        # Positions that await a target: for each seat, the last that it chose, and one in which it was waiting.
        self.positions = np.zeros((size, SEATS[-1], 2, len(TOPS)), np.int8)
        self.open = np.zeros((size, SEATS[-1], 2), bool)
        self.samples: list[tuple[Array, Array]] = []
        # Rounds lost and won against `normal` with two seats and five reds, exploring moves included.
        self.results = np.zeros(2, int)
        self.rounds = 0

    def settle(self, at: Array, seat: Array, targets: Array) -> None:
        index, kind = np.nonzero(self.open[at, seat])
        self.samples.append((self.positions[at[index], seat[index], kind], targets[index].astype(np.float32)))
        self.open[at, seat] = False

    def choose(self, at: Array, taking: bool) -> tuple[Array, Array]:
        """Each table's group and top red."""
        tables, group, top = self.tables, np.zeros_like(at), np.zeros_like(at)
        hard = tables.levels[at, tables.seat(at)] == HARD
        rote = ~hard & (tables.top[at] > 0) if taking else ~hard
        if rote.any():
            _, group[rote], top[rote] = tables.by_rote(at[rote], taking)
        if hard.any():
            at, seat = at[hard], tables.seat(at[hard])
            moves, features, wins = outcomes(tables, at, taking)
            scores = np.where(wins, WON, self.network.scores(features))
            self.settle(at, seat, chance(scores[best(moves.of, scores)]))
            exploring = (self.random.random(len(at)) < EXPLORE)[moves.of] & ~wins
            picked = best(moves.of, np.where(exploring, self.random.random(len(scores)), scores))
            self.positions[at, seat, 0], self.open[at, seat, 0] = features[:, picked].T, ~wins[picked]
            group[hard], top[hard] = moves.group[picked], moves.top[picked]
        return group, top

    def play_turn(self) -> None:
        tables, at = self.tables, self.all
        seat, other = tables.seat(at), self.random.integers(tables.players)
        # The review's graph also asks for the chances of seats that are waiting.
        asked = (tables.levels[at, other] == HARD) & ((seat - other) % tables.players > 1)
        self.positions[asked, other[asked], 1] = waiting(tables, at[asked], other[asked]).T
        self.open[asked, other[asked], 1] = True

        def winning(at: Array) -> Array:
            return tables.has_won(at, seat[at], tables.hands[at, seat[at]])

        group, top = self.choose(at, True)
        took = group > 0
        tables.end_turn(at[took], group[took], top[took], True)
        drawing = at[~took]
        stocked = tables.refill(drawing)
        ran_out, drawing = drawing[~stocked], drawing[stocked]
        tables.draw(drawing, tables.random_cards(drawing))
        drawing = drawing[~winning(drawing)]
        tables.end_turn(drawing, *self.choose(drawing, False), False)
        won = winning(at)
        over = np.concatenate([at[won], ran_out])
        table, each = np.nonzero(self.open[over].any(2))
        self.settle(over[table], each, won[over[table]] & (seat[over[table]] == each))
        duels = (tables.players[over] == 2) & (tables.levels[over, :2].min(1) == NORMAL)
        duels = over[duels & (tables.goals[over, :2] == REDS_TO_WIN).all(1)]
        self.results += np.bincount(won[duels] & (tables.levels[duels, seat[duels]] == HARD), minlength=2)
        self.rounds += len(over)
        tables.deal(over)

    def play(self, turns: int) -> tuple[Array, Array]:
        """The positions that these turns gave a target, a row each, and their targets."""
        for _ in range(turns):
            self.play_turn()
        positions, targets = (np.concatenate(part) for part in zip(*self.samples, strict=True))
        self.samples.clear()
        return positions, targets

    def train(self, turns: int) -> Iterator[int]:
        """Yields the number of turns played at each table so far."""
        self.network.centre = inputs(self.play(40)[0].T).mean(1, keepdims=True)
        for turn in range(turns):
            positions, targets = self.play(1)
            for picked in np.array_split(self.random.permutation(len(targets)), max(1, len(targets) // MINIBATCH)):
                self.network.fit(positions[picked].T.copy(), targets[picked], RATE * (1 - turn / turns))
            yield turn + 1
