"""Sums against simulated children, and puzzles against play-outs: python -m tests.bench.learners"""

from multiprocessing import Pool
from random import Random
from statistics import mean

from rules import advise
from rules.cards import in_hand_order
from rules.dump_the_black.coach import ranked
from tests.sums.learners import placed, weak_share
from tui.puzzles.puzzles import search_for_a_puzzle
from tui.sums.hands import LEVELS
from tui.tables.config import Seat

PUZZLES, PLAY_OUTS = 40, 300


def wins(state, move, seed):
    """With the cards that its player cannot see dealt afresh. `hard` plays on, against `normal`."""
    unseen, held = (
        Random(seed).sample(state.hands[1] + state.pile, len(state.hands[1] + state.pile)),
        len(state.hands[1]),
    )
    state = state._replace(
        hands=(state.hands[0], in_hand_order(unseen[:held])), pile=tuple(unseen[held:]), seed=str(seed)
    )
    state, _ = state.apply(move)
    while not state.round.result:
        state, _ = state.apply(advise(state.view(state.to_act), ("hard", "normal")[state.to_act], Random(0)).move)
    return state.scores[0]


def lead(number):
    """The answer's lead over the next best: as the coach says, and as it plays out."""
    *_, match = search_for_a_puzzle(Seat("Ann"), f"sample {number}", to_dump=number % 5 < 3)
    best, second, *_ = ranked(match.state.view(0))
    outs = [wins(match.state, best.move, seed) - wins(match.state, second.move, seed) for seed in range(PLAY_OUTS)]
    return best.chance - second.chance, mean(outs)


def main():
    for pinned in (True, False):
        met, by_chance = map(mean, zip(*(weak_share(seed, pinned) for seed in range(1000, 2000)), strict=True))
        print(f"level {'set' if pinned else 'auto'}: weak facts are {met:.0%} of run 4, {met / by_chance:.1f}x chance")
    near = mean(abs(placed(seed, able) - able) <= 1 for able in LEVELS for seed in range(1000, 1200))
    print(f"placed within a level after one run: {near:.0%}")
    with Pool() as pool:
        said, found = zip(*pool.map(lead, range(PUZZLES), 1), strict=True)
    print(f"play-outs agree on {sum(each > 0 for each in found)} of {PUZZLES} puzzles")
    print(f"mean lead: {mean(said):.1%} said, {mean(found):.1%} found")


if __name__ == "__main__":
    main()
