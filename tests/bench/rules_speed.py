"""Random two-player play, beside RLCard and OpenSpiel: python -m tests.bench.rules_speed"""

import time
from random import Random
from statistics import median

import pyspiel
from rlcard.games.uno.game import UnoGame

from rules import new_setup, start
from rules.games import GAMES


def ours(game):
    def play(random):
        state, decisions = start(new_setup(game, ["A", "B"], str(random.random()))), 0
        while state.to_act is not None:
            state, _ = state.apply(random.choice(state.moves()))
            decisions += 1
        return decisions

    return play


def uno(random, game=UnoGame()):  # noqa: B008
    game.init_game()
    decisions = 0
    while not game.is_over():
        game.step(random.choice(game.get_legal_actions()))
        decisions += 1
    return decisions


def crazy_eights(random, game=pyspiel.load_game("crazy_eights", {"players": 2})):  # noqa: B008
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(random.choice(state.legal_actions()))
    return decisions


def main():
    players = {game: ours(game) for game in GAMES} | {"RLCard UNO": uno, "OpenSpiel crazy_eights": crazy_eights}
    rates, random = {name: [] for name in players}, Random(1)
    # In short turns, so that a slow moment of the machine falls on all alike.
    for _ in range(50):
        for name, play in players.items():
            began, decisions = time.process_time(), 0
            while time.process_time() - began < 0.1:
                decisions += play(random)
            rates[name].append(decisions / (time.process_time() - began))
    for name, measured in rates.items():
        print(f"{name:24} {median(measured):9,.0f} a second, {median(measured) / median(rates['RLCard UNO']):.2f}x UNO")


if __name__ == "__main__":
    main()
