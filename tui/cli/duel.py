"""`duel`: two bots, many games, every core."""

import json
import secrets
import signal
import sys
from argparse import Namespace
from functools import partial
from math import sqrt
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import NamedTuple

from rules.bots import advise, parse_level
from rules.games import find_game, new_setup, parse_seed, start
from rules.record import Record, write_record
from tui.core.refusal import Refused, checked_by_the_rules

_SHARE = 50


class Duel(NamedTuple):
    game: str
    levels: tuple[str, str]
    seed: str
    games: int
    records: Path | None = None

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.levels
        return (f"{first}-1", f"{second}-2") if first == second else self.levels

    def path(self, number: int) -> Path:
        assert self.records
        return self.records / f"{self.game}-{number + 1:0{len(str(self.games))}}.txt"


def play_game(duel: Duel, number: int) -> tuple[Record, float]:
    """One game, and the first level's share of the win."""
    order = -1 if number % 2 else 1
    setup = new_setup(duel.game, duel.names[::order], f"{duel.seed}-{number + 1}")
    # Repeatable, but the bots learn nothing of the shuffle from it.
    random = Random(f"bots:{duel.seed}:{number}")
    state, moves = start(setup), []
    while (seat := state.to_act) is not None:
        moves.append(advise(state.view(seat), duel.levels[::order][seat], random).move)
        state, _ = state.apply(moves[-1])
    return Record(setup, tuple(moves)), (number % 2 in state.winners) / len(state.winners)


def _play_share(duel: Duel, first: int) -> float:
    wins = 0.0
    for number in range(first, min(first + _SHARE, duel.games)):
        record, share = play_game(duel, number)
        wins += share
        if duel.records:
            duel.path(number).write_text(write_record(record), encoding="utf-8")
    return wins


def interval(rate: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds for few games and for rates near 0 or 1."""
    z = 1.959964
    middle, reach = (
        rate + z * z / (2 * games),
        z * sqrt(rate * (1 - rate) / games + z * z / (4 * games * games)),
    )
    scale = 1 + z * z / games
    return max(0.0, min(rate, (middle - reach) / scale)), min(1.0, max(rate, (middle + reach) / scale))


def duel(args: Namespace) -> int:
    with checked_by_the_rules():
        first, second = map(parse_level, args.levels)
        seed = secrets.token_hex(8) if args.seed is None else parse_seed(args.seed)
        plan = Duel(find_game(args.game).key, (first, second), seed, args.games, args.records and Path(args.records))
    if plan.records:
        plan.records.mkdir(parents=True, exist_ok=True)
        if taken := next((path for path in map(plan.path, range(plan.games)) if path.exists()), None):
            raise Refused(f"{taken} is there already: give --records another folder")
    wins, watched = 0.0, sys.stderr.isatty()
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        for done, share in enumerate(pool.imap(partial(_play_share, plan), range(0, plan.games, _SHARE)), 1):
            wins += share
            if watched:
                played = min(done * _SHARE, plan.games)
                print(
                    f"\r{played:,} of {plan.games:,} games: {wins / played:.1%}\x1b[K",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
    if watched:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    rate = wins / plan.games
    low, high = interval(rate, plan.games)
    counts = [int(count) if count == int(count) else count for count in (wins, plan.games - wins)]
    if args.json:
        print(
            json.dumps(
                {
                    "games": plan.games,
                    "wins": dict(zip(plan.names, counts, strict=True)),
                    "rate": rate,
                    "low": low,
                    "high": high,
                }
            )
        )
    else:
        score = f"{plan.names[0]} won {counts[0]:,} of {plan.games:,} games against {plan.names[1]}"
        print(f"{score}: {rate:.1%} (95% interval {low:.1%} to {high:.1%})")
    return 0
