"""The bots' skill, and how many rounds it takes to rank them: python -m tests.bench.skill [ROUNDS]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random

from rules import advise
from rules.dump_the_black.coach import judge, skill
from rules.games import make_setup, start

LEVELS = ("easy", "normal", "hard")
SAMPLES = 10_000


def one_round(job):
    """Against the normal bot, in each seat by turns. Returns its choices, what they gave away, and whether it won."""
    level, number = job
    state, random, seat = (
        start(make_setup("dump-the-black", ["A", "B"], f"{level} {number}", {})),
        Random(number),
        number % 2,
    )
    verdicts = []
    while state.to_act is not None and not state.round.result:
        is_judged = state.to_act == seat
        move = advise(state.view(state.to_act), level if is_judged else "normal", random).move
        if is_judged and len(state.moves()) > 1:
            verdicts.append(judge(state, move, 0, graphed=False))
        state, _ = state.apply(move)
    return sum(len(each.choices) > 1 for each in verdicts), sum(each.loss for each in verdicts), seat in state.winners


def figure(rounds):
    return skill(sum(choices for choices, *_ in rounds), sum(lost for _, lost, _ in rounds))


def main(count):
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(one_round, product(LEVELS, range(count)), chunksize=50))
    rounds = {level: played[at * count : (at + 1) * count] for at, level in enumerate(LEVELS)}
    for level, own in rounds.items():
        won, lost = ([each for each in own if each[2] == outcome] for outcome in (True, False))
        print(f"{level}: {figure(own)}; in the rounds that it won {figure(won)}, and in the others {figure(lost)}")
    random = Random(1)
    for size in (5, 10, 20):
        samples = ([figure(random.sample(own, size)) or 0 for own in rounds.values()] for _ in range(SAMPLES))
        in_order = sum(easy < normal < hard for easy, normal, hard in samples)
        print(f"{size} rounds each put them in order in {in_order / SAMPLES:.1%} of samples")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
