"""What the coach does with each kind of choice, in 2,000 rounds against the normal bot: python -m tests.bench.habits"""

from collections import defaultdict
from random import Random
from statistics import mean

from rules import advise, new_setup, start

ROUNDS = 2000


def reds(cards):
    return [card for card in cards if card.red]


def habits(view, moves, chosen):
    """Yields each kind of choice that this is, and whether the coach did that thing."""
    groups = [move for move in moves if move.cards]
    if groups:
        # A take spends one red that is not its own.
        spent = min(len(reds(move.cards)) for move in groups) - (not view.has_drawn)
        kind = "takes" if not view.has_drawn else "dumps a sum" if spent else "dumps, holding a black pair"
        left = len(reds(view.hand)) - spent
        yield (
            f"{kind}, with {'under 4' if left < 4 else '4' if left == 4 else '5 or more'} reds left",
            bool(chosen.cards),
        )
    values = [card.value for card in reds(chosen.cards)]
    if len(set(values)) > 1:
        yield "leaves its highest red on top", values[-1] == max(values)


def main():
    seen = defaultdict(list)
    for number in range(ROUNDS):
        state, random = start(new_setup("dump-the-black", ["A", "B"], str(number))), Random(number)
        while state.to_act is not None and not state.round.result:
            view, is_coach = state.view(state.to_act), state.to_act == number % 2
            move = advise(view, "hard" if is_coach else "normal", random).move
            for habit, did in habits(view, state.moves(), move) if is_coach else ():
                seen[habit].append(did)
            state, _ = state.apply(move)
    for habit, times in sorted(seen.items()):
        print(f"{habit}: {mean(times):.0%} of {len(times):,}")


if __name__ == "__main__":
    main()
