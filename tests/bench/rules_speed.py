"""Random two-player play, beside RLCard and OpenSpiel: python -m tests.bench.rules_speed"""

import time
from random import Random
from statistics import median

import pyspiel
from rlcard.games.uno.game import UnoGame

from rules import new_setup, start
from rules.games import GAMES

TURNS = 50
TURN_SECONDS = 0.1
UNO = UnoGame()
CRAZY_EIGHTS = pyspiel.load_game("crazy_eights", {"players": 2})


def ours(game):
    def play(random):
        state = start(new_setup(game, ["A", "B"], seed=str(random.random())))
        decisions = 0
        while state.to_act is not None:
            state, _ = state.apply(random.choice(state.moves()))
            decisions += 1
        return decisions

    return play


def uno(random):
    UNO.init_game()
    decisions = 0
    while not UNO.is_over():
        UNO.step(random.choice(UNO.get_legal_actions()))
        decisions += 1
    return decisions


def crazy_eights(random):
    state = CRAZY_EIGHTS.new_initial_state()
    decisions = 0
    while not state.is_terminal():
        if not state.is_chance_node():
            decisions += 1
        state.apply_action(random.choice(state.legal_actions()))
    return decisions


def main():
    players = {game: ours(game) for game in GAMES} | {"RLCard UNO": uno, "OpenSpiel crazy_eights": crazy_eights}
    rates = {name: [] for name in players}
    random = Random(1)
    # In short turns, so that a slow moment of the machine falls on all alike.
    for _ in range(TURNS):
        for name, play in players.items():
            began = time.process_time()
            decisions = 0
            while time.process_time() - began < TURN_SECONDS:
                decisions += play(random)
            rates[name].append(decisions / (time.process_time() - began))
    for name, measured in rates.items():
        print(f"{name:24} {median(measured):9,.0f} a second, {median(measured) / median(rates['RLCard UNO']):.2f}x UNO")


if __name__ == "__main__":
    main()
