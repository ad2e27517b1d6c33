"""The hard bot at handicaps and larger tables, its time, and the review's calibration: python -m tests.bench.coach"""

import gc
import time
from functools import partial
from math import log, sqrt
from multiprocessing import Pool
from random import Random
from statistics import fmean

from rules import advise, new_setup, start
from rules.bots import LEVELS
from rules.cards import DECK, in_hand_order
from rules.dump_the_black.coach import SHARPNESS, chances
from tests.rig import DUMP, NAMES

GOALS = [(5, 5), (4, 5), (3, 5), (2, 5), (4, 6), (3, 6), (3, 3), (7, 7)]
HANDICAP_ROUNDS = 4000
CALIBRATION_ROUNDS = 10_000
CHUNK = 50
# Standard errors in a 95% interval.
Z_95 = 1.96


def play_round(levels, seed, goals=(5,)):
    """Gives the state at the start of each turn, and the scores."""
    setup = new_setup(DUMP, NAMES[: len(levels)], seed, {"reds": ",".join(map(str, goals))})
    state = start(setup)
    random = Random(seed)
    states = []
    while not state.round.result:
        states.append(state)
        state, _ = state.apply(advise(state.view(state.to_act), levels[state.to_act], random).move)
    return [state for state in states if not state.drawn], state.scores


def among_normals(players, number):
    """Gives 1 if `hard` wins this round against `normal` bots, and 0 if not."""
    hard_seat = number % players
    levels = ["normal"] * players
    levels[hard_seat] = "hard"
    _, scores = play_round(levels, f"among {number}")
    return scores[hard_seat]


def at_handicap(goals, number):
    """One deal played three ways. For each goal: whether `hard` wins with it, and whether `normal` does."""
    # The seats are swapped in every other deal.
    order = -1 if number % 2 else 1

    def wins(*levels):
        _, scores = play_round(levels[::order], f"handicap {number}", goals=goals[::order])
        return scores[::order]

    plain = wins("normal", "normal")
    return (wins("hard", "normal")[0], plain[0]), (wins("normal", "hard")[1], plain[1])


def handicaps(pool):
    for goals in GOALS:
        deals = pool.map(partial(at_handicap, goals), range(HANDICAP_ROUNDS), chunksize=CHUNK)
        for side, (own, other) in enumerate((goals, goals[::-1])):
            pairs = [deal[side] for deal in deals]
            hard = fmean(won for won, _ in pairs)
            normal = fmean(won for _, won in pairs)
            # The deals are the same, so the interval is that of a paired difference.
            variance = fmean((first - second) ** 2 for first, second in pairs) - (hard - normal) ** 2
            gain = f"{100 * (hard - normal):.1f} ± {100 * Z_95 * sqrt(variance / len(pairs)):.1f}"
            print(f"needing {own} against {other}: hard {hard:.1%}, normal {normal:.1%}, a gain of {gain} points")


def called_chances(name, sharpness, number):
    """Some positions of a round between bots of any levels: each seat's chance, and whether it won."""
    random = Random(f"{name} table {number}")
    levels = [random.choice(LEVELS) for _ in range(random.choice([2, 2, 2, 2, 3, 3, 4, 4, 6, 8]))]
    goals = [random.randint(2, 7) for _ in levels] if random.random() < 0.25 else [5]
    states, scores = play_round(levels, f"{name} {number}", goals)
    picked = [state for state in states if random.random() < 0.1]
    return [list(zip(chances(state, sharpness), scores, strict=True)) for state in picked]


def sample(pool, name, sharpness):
    rounds = pool.map(partial(called_chances, name, sharpness), range(CALIBRATION_ROUNDS), chunksize=CHUNK)
    return [position for positions in rounds for position in positions]


def calibration(pool):
    positions = sample(pool, "fitting", 1)

    def loss(power):
        """The log loss of the winners' chances, sharpened by this power."""
        total = 0
        for seats in positions:
            all_chances = sum(chance**power for chance, _ in seats)
            total -= sum(log(chance**power / all_chances) for chance, won in seats if won)
        return total

    fitted = min((n / 100 for n in range(60, 131)), key=loss)
    print(f"sharpness is {SHARPNESS}; the best fit is {fitted}, which on other rounds gives:")
    pairs = [pair for seats in sample(pool, "calibration", fitted) for pair in seats]
    for tenth in range(11):
        band = [pair for pair in pairs if round(pair[0] * 10) == tenth]
        said = fmean(chance for chance, _ in band)
        won = fmean(score for _, score in band)
        print(f"called {said:5.1%}  won {won:5.1%}  of {len(band):,}")


def slowest_move():
    # As the app does, or the slowest move is the one in which everything imported is collected.
    gc.freeze()
    state = start(new_setup(DUMP, NAMES[:8], "1"))
    slowest = 0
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
            wins = sum(pool.starmap(among_normals, [(players, number) for number in range(rounds)], chunksize=CHUNK))
            print(f"hard among {players - 1} normal bots: {wins / rounds:.1%} of {rounds:,} rounds")
        handicaps(pool)
        calibration(pool)


if __name__ == "__main__":
    main()
