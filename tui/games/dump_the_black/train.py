"""Train the hard bot and write its weights: python -m tui.games.dump_the_black.train [--batches N]

Temporal-difference learning, TD(lambda). Each batch of rounds is played with the current weights against a mix of
opponents, and the network is then fitted to the returns. Every random source is seeded.
"""

import argparse
import os
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import Any, cast

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from numpy.typing import NDArray

from rules import advise, new_setup, start
from rules.dump_the_black.features import ROWS, Features
from rules.dump_the_black.network import WON, Outcome, choices, outcome, waiting
from rules.dump_the_black.state import State

HIDDEN, SCALE = 48, 200
LAMBDA, EXPLORE = 0.6, 0.03
ROUNDS_A_BATCH, SHARES, MINIBATCH = 1000, 4, 512
PLAYERS = [2] * 28 + [3, 3, 3, 4, 4, 4, 4, 5, 6, 7, 8, 8]
OPPONENTS = ["normal"] * 7 + ["easy", "hard", "hard"]

Array = NDArray[Any]
# The hidden layer, the output layer and its bias.
Net = list[Array]


def judge(net: Net, table: list[int], outcomes: list[Outcome]) -> list[float]:
    hidden, output, bias = net
    open_ones = [rows for rows in outcomes if rows is not None]
    scores = iter(np.maximum(hidden[open_ones].sum(1) + hidden[table].sum(0), 0) @ output + bias)
    return [WON if rows is None else float(next(scores)) for rows in outcomes]


def play_round(net: Net, random: Random) -> Iterator[tuple[list[int], float]]:
    """One round. Returns (rows, target) for each position that a learning seat passed through."""
    count = random.choice(PLAYERS)
    levels = ["hard", *[random.choice(OPPONENTS)] * (count - 1)]
    random.shuffle(levels)
    settings = {"dealt-win": "redeal"}
    if random.random() < 0.08:
        settings["dumps"] = "strict"
    if random.random() < 0.06:
        settings["decks"] = random.choice("12")
    state = cast(State, start(new_setup("dump-the-black", list("ABCDEFGH"[:count]), str(random.random()), settings)))
    # For each learner: (rows, chance of the best choice, whether that choice was made).
    paths: dict[int, list[tuple[list[int], float, bool]]] = {
        seat: [] for seat, level in enumerate(levels) if level == "hard"
    }
    while not state.round.result:
        seat = state.to_act
        assert seat is not None
        view = state.view(seat)
        # The review's graph also asks for the chances of seats that are waiting.
        if not view.has_drawn and (other := random.randrange(count)) in paths and (seat - other) % count > 1:
            seen = state.view(other)
            features = Features(seen)
            rows = waiting(seen, features)
            paths[other].append((features.table + rows, judge(net, features.table, [rows])[0], True))
        if seat in paths:
            moves, features = list(choices(view)), Features(view)
            outcomes = [outcome(view, features, move) for move in moves]
            scores = judge(net, features.table, outcomes)
            best = pick = scores.index(max(scores))
            if outcomes[best] is not None:
                pick = random.randrange(len(moves)) if random.random() < EXPLORE else best
                paths[seat].append((features.table + (outcomes[pick] or []), scores[best], pick == best))
            move = moves[pick]
        else:
            move = advise(view, levels[seat], random).move
        state, _ = state.apply(move)
    for seat, path in paths.items():
        target = float(state.scores[seat])
        for rows, score, greedy in reversed(path):
            yield rows, target
            estimate = 1 / (1 + np.exp(-score))
            target = LAMBDA * target + (1 - LAMBDA) * estimate if greedy else estimate


def play_share(net: Net, seed: str) -> tuple[Array, Array]:
    random = Random(seed)
    samples = [sample for _ in range(ROUNDS_A_BATCH // SHARES) for sample in play_round(net, random)]
    rows, targets = zip(*samples, strict=True)
    return np.array(rows, np.int16), np.array(targets, np.float32)


def gradients(net: Net, rows: Array, targets: Array) -> tuple[Array, Array, Array]:
    hidden, output, bias = net
    inputs = np.zeros((len(rows), ROWS), np.float32)
    np.put_along_axis(inputs, rows.astype(np.intp), 1, axis=1)
    units = np.maximum(inputs @ hidden, 0)
    error = (1 / (1 + np.exp(-(units @ output + bias))) - targets) / len(rows)
    return inputs.T @ (np.outer(error, output) * (units > 0)), units.T @ error, error.sum(keepdims=True)


def write(net: Net, path: Path) -> None:
    hidden, output, bias = net

    def line(numbers: Array) -> str:
        return " ".join(str(round(float(number) * SCALE)) for number in numbers)

    rows = "\n".join(map(line, hidden))
    path.write_text(
        '"""The hard bot\'s weights. Written by `python -m tui.games.dump_the_black.train`."""\n\n'
        "# ruff: noqa: E501\n\n"
        f'SCALE = {SCALE}\nBIAS = {float(bias[0]):.4f}\nOUTPUT = "{line(output)}"\nHIDDEN = """\\\n{rows}\n"""\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=600)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[3] / "rules/dump_the_black/weights.py")
    args = parser.parse_args()
    random = np.random.default_rng(1)
    net = [random.normal(0, 0.05, shape).astype(np.float32) for shape in ((ROWS, HIDDEN), HIDDEN, 1)]
    mean, square = [np.zeros_like(part) for part in net], [np.zeros_like(part) for part in net]
    steps = 0
    with Pool() as pool:
        for batch in range(args.batches):
            shares = pool.starmap(play_share, [(net, f"{batch}:{share}") for share in range(SHARES)])
            rows, targets = (np.concatenate(part) for part in zip(*shares, strict=True))
            rate = 0.002 * (1 - batch / args.batches) + 0.00003
            for picked in np.array_split(random.permutation(len(rows)), len(rows) // MINIBATCH):
                steps += 1
                # Adam, with a little weight decay.
                for part, m, s, g in zip(net, mean, square, gradients(net, rows[picked], targets[picked]), strict=True):
                    m += 0.1 * (g - m)
                    s += 0.001 * (g * g - s)
                    part -= rate * (m / (1 - 0.9**steps) / (np.sqrt(s / (1 - 0.999**steps)) + 1e-8) + 0.01 * part)
            if batch % 25 == 0 or batch == args.batches - 1:
                write(net, args.out)
                print(f"batch {batch + 1} of {args.batches}", flush=True)


if __name__ == "__main__":
    main()
