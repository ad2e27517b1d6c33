"""The hard bot at handicaps and larger tables, its time, and the review's calibration: python -m tests.bench.coach"""

import gc
import time
from functools import partial
from math import log, sqrt
from multiprocessing import Pool
from random import Random

from rules import advise, new_setup, start
from rules.bots import LEVELS
from rules.cards import DECK, in_hand_order
from rules.dump_the_black.coach import SHARPNESS, chances
from tests.rig import DUMP, NAMES

GOALS = [(5, 5), (4, 5), (3, 5), (2, 5), (4, 6), (3, 6), (3, 3), (7, 7)]
HANDICAP_ROUNDS = 4000


def play_round(levels, seed, goals=(5,)):
    setup = new_setup(DUMP, NAMES[: len(levels)], seed, {"reds": ",".join(map(str, goals))})
    state, random = start(setup), Random(seed)
    states = []
    while not state.round.result:
        states.append(state)
        state, _ = state.apply(advise(state.view(state.to_act), levels[state.to_act], random).move)
    return [state for state in states if not state.drawn], state.scores


def among_normals(players, number):
    levels = ["hard" if seat == number % players else "normal" for seat in range(players)]
    return play_round(levels, f"among {number}")[1][number % players]


def at_handicap(goals, number):
    """One deal played three ways. For each goal: whether `hard` wins with it, and whether `normal` does."""
    order = -1 if number % 2 else 1

    def wins(*levels):
        return play_round(levels[::order], f"handicap {number}", goals[::order])[1][::order]

    plain = wins("normal", "normal")
    return (wins("hard", "normal")[0], plain[0]), (wins("normal", "hard")[1], plain[1])


def handicaps(pool):
    for goals in GOALS:
        deals = pool.map(partial(at_handicap, goals), range(HANDICAP_ROUNDS), 50)
        for side, (own, other) in enumerate((goals, goals[::-1])):
            pairs = [deal[side] for deal in deals]
            hard, normal = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
            # The deals are the same, so the interval is that of a paired difference.
            variance = sum(first != second for first, second in pairs) / len(pairs) - (hard - normal) ** 2
            gain = f"{100 * (hard - normal):.1f} ± {196 * sqrt(variance / len(pairs)):.1f}"
            print(f"needing {own} against {other}: hard {hard:.1%}, normal {normal:.1%}, a gain of {gain} points")


def called(name, sharpness, number):
    """Some positions of a round between bots of any levels: each seat's chance, and whether it won."""
    random = Random(f"{name} table {number}")
    levels = [random.choice(LEVELS) for _ in range(random.choice([2, 2, 2, 2, 3, 3, 4, 4, 6, 8]))]
    goals = [random.randint(2, 7) for _ in levels] if random.random() < 0.25 else [5]
    states, scores = play_round(levels, f"{name} {number}", goals)
    picked = [state for state in states if random.random() < 0.1]
    return [list(zip(chances(state, sharpness), scores, strict=True)) for state in picked]


def sample(pool, name, sharpness):
    return [seats for round_ in pool.map(partial(called, name, sharpness), range(10_000), 50) for seats in round_]


def calibration(pool):
    positions = sample(pool, "fitting", 1)

    def loss(power):
        return -sum(log(p**power / sum(q**power for q, _ in seats)) for seats in positions for p, won in seats if won)

    fitted = min((n / 100 for n in range(60, 131)), key=loss)
    print(f"sharpness is {SHARPNESS}; the best fit is {fitted}, which on other rounds gives:")
    pairs = [pair for seats in sample(pool, "calibration", fitted) for pair in seats]
    for tenth in range(11):
        band = [pair for pair in pairs if round(pair[0] * 10) == tenth]
        said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
        print(f"called {said:5.1%}  won {won:5.1%}  of {len(band):,}")


def slowest_move():
    # As the app does, or the slowest move is the one in which everything imported is collected.
    gc.freeze()
    state, slowest = start(new_setup(DUMP, NAMES[:8], "1")), 0
    for seed, size in enumerate([6, 20, 40, 60, 80, 95] * 10):
        hand = in_hand_order(Random(seed).sample(DECK * 2, size))
        view = state._replace(hands=(hand, *state.hands[1:]), drawn=hand[0]).view(0)
        began = time.process_time()
        advise(view, "hard", Random())
        slowest = max(slowest, time.process_time() - began)
    return slowest


def main():
    print(f"slowest hard move, hands of 6 to 95 cards: {slowest_move() * 1000:.0f} ms")
    with Pool() as pool:
        for players, rounds in ((4, 8000), (8, 4000)):
            wins = sum(pool.starmap(among_normals, [(players, number) for number in range(rounds)], 50))
            print(f"hard among {players - 1} normal bots: {wins / rounds:.1%} of {rounds:,} rounds")
        handicaps(pool)
        calibration(pool)


if __name__ == "__main__":
    main()
