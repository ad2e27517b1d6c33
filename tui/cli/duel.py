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

# How many games a worker plays before it reports back.
_BATCH = 50
# 95% of a normal distribution lies within this many standard deviations.
_Z_95 = 1.959964
_ERASE_TO_END_OF_LINE = "\x1b[K"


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
        digits = len(str(self.games))
        return self.records / f"{self.game}-{number + 1:0{digits}}.txt"


def play_game(duel: Duel, number: int) -> tuple[Record, float]:
    """Plays one game, and returns its record and the first level's share of the win."""
    # The two take turns to sit first.
    first_levels_seat = number % 2
    names = list(duel.names)
    levels = list(duel.levels)
    if first_levels_seat == 1:
        names.reverse()
        levels.reverse()
    setup = new_setup(duel.game, names, seed=f"{duel.seed}-{number + 1}")
    # Repeatable, but the bots learn nothing of the shuffle from it.
    random = Random(f"bots:{duel.seed}:{number}")

    state = start(setup)
    moves = []
    while state.to_act is not None:
        seat = state.to_act
        move = advise(state.view(seat), levels[seat], random).move
        moves.append(move)
        state, _ = state.apply(move)
    share = 1 / len(state.winners) if first_levels_seat in state.winners else 0.0
    return Record(setup, tuple(moves)), share


def _play_batch(duel: Duel, first_number: int) -> float:
    wins = 0.0
    for number in range(first_number, min(first_number + _BATCH, duel.games)):
        record, share = play_game(duel, number)
        wins += share
        if duel.records:
            duel.path(number).write_text(write_record(record), encoding="utf-8")
    return wins


def _ignore_ctrl_c() -> None:
    """The parent process ends the workers, which would otherwise each print a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}{_ERASE_TO_END_OF_LINE}", end="", file=sys.stderr, flush=True)


def _play_all(duel: Duel) -> float:
    """Returns how many games the first level won."""
    wins = 0.0
    played = 0
    with Pool(initializer=_ignore_ctrl_c) as pool:
        for batch_wins in pool.imap(partial(_play_batch, duel), range(0, duel.games, _BATCH)):
            wins += batch_wins
            played = min(played + _BATCH, duel.games)
            _show_progress(f"{played:,} of {duel.games:,} games: {wins / played:.1%}")
    _show_progress("")
    return wins


def interval(rate: float, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval, which holds for few games and for rates near 0 or 1."""
    z_squared = _Z_95 * _Z_95
    middle = rate + z_squared / (2 * games)
    reach = _Z_95 * sqrt(rate * (1 - rate) / games + z_squared / (4 * games * games))
    scale = 1 + z_squared / games
    # Rounding must not put the rate outside its own interval.
    low = min(rate, (middle - reach) / scale)
    high = max(rate, (middle + reach) / scale)
    return max(0.0, low), min(1.0, high)


def _from_arguments(args: Namespace) -> Duel:
    with checked_by_the_rules():
        first, second = map(parse_level, args.levels)
        seed = secrets.token_hex(8) if args.seed is None else parse_seed(args.seed)
        game = find_game(args.game)
    records = Path(args.records) if args.records else None
    return Duel(game.key, levels=(first, second), seed=seed, games=args.games, records=records)


def _prepare_records_folder(duel: Duel) -> None:
    if duel.records is None:
        return
    duel.records.mkdir(parents=True, exist_ok=True)
    for number in range(duel.games):
        if duel.path(number).exists():
            raise Refused(f"{duel.path(number)} is there already: give --records another folder")


def _without_needless_point(count: float) -> float:
    """A shared win counts as a fraction, but a whole number is printed as one."""
    return int(count) if count.is_integer() else count


def _print_result(duel: Duel, wins: float, *, as_json: bool) -> None:
    rate = wins / duel.games
    low, high = interval(rate, duel.games)
    first, second = duel.names
    won = _without_needless_point(wins)
    lost = _without_needless_point(duel.games - wins)
    if as_json:
        report = {"games": duel.games, "wins": {first: won, second: lost}, "rate": rate, "low": low, "high": high}
        print(json.dumps(report))
    else:
        score = f"{first} won {won:,} of {duel.games:,} games against {second}"
        print(f"{score}: {rate:.1%} (95% interval {low:.1%} to {high:.1%})")


def duel(args: Namespace) -> int:
    planned = _from_arguments(args)
    _prepare_records_folder(planned)
    wins = _play_all(planned)
    _print_result(planned, wins, as_json=args.json)
    return 0
