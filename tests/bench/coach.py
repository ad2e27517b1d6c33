"""The hard bot among more players, its time for a move, and the review's calibration: python -m tests.bench.coach"""

import gc
import time
from math import log
from multiprocessing import Pool
from random import Random

from rules import advise, new_setup, start
from rules.bots import LEVELS
from rules.cards import DECK, in_hand_order
from rules.dump_the_black.coach import SHARPNESS, chances
from tests.rig import DUMP, NAMES


def play_round(levels, seed):
    state, random = start(new_setup(DUMP, NAMES[: len(levels)], seed)), Random(seed)
    states = []
    while not state.round.result:
        states.append(state)
        state, _ = state.apply(advise(state.view(state.to_act), levels[state.to_act], random).move)
    return [state for state in states if not state.drawn], state.scores


def among_normals(players, number):
    levels = ["hard" if seat == number % players else "normal" for seat in range(players)]
    return play_round(levels, f"among {number}")[1][number % players]


def called(number):
    """One position of a round between bots of any levels: each seat's chance, and whether it won."""
    random = Random(number)
    levels = [random.choice(LEVELS) for _ in range(random.choice([2, 2, 2, 2, 3, 3, 4, 4, 6, 8]))]
    states, scores = play_round(levels, f"calibration {number}")
    picked = [state for state in states if random.random() < 0.1]
    return [list(zip(chances(state), scores, strict=True)) for state in picked]


def calibration(positions):
    pairs = [pair for position in positions for pair in position]
    for tenth in range(11):
        band = [pair for pair in pairs if round(pair[0] * 10) == tenth]
        said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
        print(f"called {said:5.1%}  won {won:5.1%}  of {len(band):,}")

    def loss(power):
        return -sum(log(p**power / sum(q**power for q, _ in seats)) for seats in positions for p, won in seats if won)

    print(f"sharpness is {SHARPNESS}; the best fit is {SHARPNESS * min((n / 20 for n in range(12, 30)), key=loss):.2f}")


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
        calibration([position for round_ in pool.map(called, range(10_000), 50) for position in round_])


if __name__ == "__main__":
    main()
