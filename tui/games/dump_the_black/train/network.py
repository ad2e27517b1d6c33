"""The network while it learns."""

from itertools import pairwise

import numpy as np

from rules.dump_the_black.features import HAND, TABLE
from tui.games.dump_the_black.train.groups import Array

UNITS, SCALE, DECAY = (128, 32), 1024, 0.05
# Each input rises from 0 to 1 over one stretch of a feature's counts.
OWNER, START, STRETCH = np.array(
    [(feature, start, step) for feature, (top, step) in enumerate(TABLE + HAND) for start in range(0, top, step)]
).T


def chance(scores: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))


def inputs(features: Array) -> Array:
    """How far each feature has gone into each of its stretches."""
    risen = features[OWNER] - START.astype(np.int8)[:, None]
    risen *= risen > 0
    ends = np.repeat(STRETCH.astype(np.int8), risen.shape[1]).reshape(risen.shape)
    return np.asarray(np.minimum(risen, ends), np.float32)


class Network:
    def __init__(self, random: np.random.Generator) -> None:
        sizes = list(pairwise((len(OWNER), *UNITS, 1)))
        self.weights = [random.normal(0, below**-0.5, (above, below)).astype(np.float32) for below, above in sizes]
        self.biases = [np.zeros((above, 1), np.float32) for _, above in sizes]
        # Taken from every input, because inputs that average nothing are learned faster.
        self.centre = np.zeros((len(OWNER), 1), np.float32)
        self.moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self.weights + self.biases]
        self.steps = 0
        self.fold()

    def fold(self) -> None:
        """Move the inputs' scale and centre into the first layer."""
        first = self.weights[0] / STRETCH.astype(np.float32)
        self.folded = list(zip(self.weights, self.biases, strict=True))
        self.folded[0] = first, self.biases[0] - first @ self.centre

    def layers(self, features: Array) -> list[Array]:
        layers = [inputs(features)]
        for weights, bias in self.folded:
            units = weights @ layers[-1]
            units += bias
            layers.append(units if len(units) == 1 else np.maximum(units, 0, out=units))
        return layers

    def scores(self, features: Array) -> Array:
        # In pieces that fit the processor's cache.
        pieces = np.array_split(features, features.shape[1] // 512 + 1, axis=1)
        return np.concatenate([self.layers(piece)[-1][0] for piece in pieces])

    def fit(self, features: Array, targets: Array, rate: float) -> None:
        """One step of Adam on the cross-entropy, with a little weight decay."""
        *layers, scores = self.layers(features)
        error = (chance(scores) - targets) / len(targets)
        for_weights: list[Array] = []
        for_biases: list[Array] = []
        for depth in reversed(range(len(layers))):
            for_weights.insert(0, error @ layers[depth].T)
            for_biases.insert(0, error.sum(1, keepdims=True))
            if depth:
                error = np.dot(self.weights[depth].T, error) * (layers[depth] > 0)
        for_weights[0] = (for_weights[0] - for_biases[0] * self.centre.T) / STRETCH.astype(np.float32)
        self.steps += 1
        parts = zip(self.weights + self.biases, for_weights + for_biases, self.moments, strict=True)
        for part, gradient, (mean, square) in parts:
            # The tiny terms keep an unused weight's numbers from becoming denormal, which is slow.
            mean += 0.1 * (gradient - mean + 1e-15)
            square += 0.002 * (gradient * gradient - square + 1e-16)
            step = mean / (1 - 0.9**self.steps) / np.sqrt(square / (1 - 0.998**self.steps))
            part -= rate * (step + DECAY * part)
        self.fold()

    def text(self) -> str:
        """The source of weights.py. Each layer has a line for each input, and then one for its biases."""
        text = '"""The hard bot\'s weights. Written by `python -m tui.games.dump_the_black.train`."""\n\n'
        text += f"# ruff: noqa: E501\n\nSCALE = {SCALE}\n"
        for name, parts in zip(("FIRST", "SECOND", "OUTPUT"), self.folded, strict=True):
            lines = np.rint(np.hstack(parts).T * SCALE).astype(int)
            text += f'{name} = """\\\n' + "".join(" ".join(map(str, line)) + "\n" for line in lines) + '"""\n'
        return text
