"""Train the hard bot, and write its weights."""

import argparse
import os
from pathlib import Path

TABLES = 4096
TURNS = 32_000
TURNS_PER_SAVE = 1000
WEIGHTS = Path(__file__).parents[2] / "rules/dump_the_black/weights.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=TURNS, help=f"at each of {TABLES:,} tables")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    # More threads are no faster on matrices this small. NumPy reads this as it is imported.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from tests.train.trainer import Trainer

    trainer = Trainer(TABLES, seed=1)
    for turn in trainer.train(args.turns):
        if turn % TURNS_PER_SAVE == 0 or turn == args.turns:
            args.out.write_text(trainer.network.text(), "utf-8")
            rate = trainer.take_win_rate()
            print(f"turn {turn:,} of {args.turns:,}: {trainer.rounds:,} rounds, {rate:.1%} against normal", flush=True)


if __name__ == "__main__":
    main()
