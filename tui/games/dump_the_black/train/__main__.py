"""Train the hard bot, and write its weights."""

import argparse
import os
from pathlib import Path

TABLES, TURNS = 4096, 32_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=TURNS, help=f"at each of {TABLES:,} tables")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[4] / "rules/dump_the_black/weights.py")
    args = parser.parse_args()
    # More threads are no faster on matrices this small. NumPy reads this as it is imported.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from tui.games.dump_the_black.train.trainer import Trainer

    trainer = Trainer(TABLES, 1)
    for turn in trainer.train(args.turns):
        if turn % 1000 == 0 or turn == args.turns:
            args.out.write_text(trainer.network.text())
            rate = trainer.results[1] / max(1, trainer.results.sum())
            print(f"turn {turn:,} of {args.turns:,}: {trainer.rounds:,} rounds, {rate:.1%} against normal", flush=True)
            trainer.results[:] = 0


if __name__ == "__main__":
    main()
