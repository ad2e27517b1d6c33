"""The network while it learns. Its arrays have a column for each position."""

from itertools import pairwise

import numpy as np

from rules.dump_the_black.features import HAND, TABLE
from tests.train.groups import Array

HIDDEN_UNITS = (128, 32)
# The weights are written as whole numbers: the real ones times this.
SCALE = 1024
WEIGHT_DECAY = 0.05
# How fast Adam's running means of the gradient, and of its square, move.
MEAN_RATE = 0.1
SQUARE_RATE = 0.002
# This many positions at a time fit the processor's cache.
CHUNK = 512

# Each input rises over one stretch of a feature's counts. These are its feature, first count and length.
FEATURE, START, STRETCH = np.array(
    [
        (index, start, feature.step)
        for index, feature in enumerate(TABLE + HAND)
        for start in range(0, feature.greatest, feature.step)
    ]
).T

_WEIGHTS_HEADER = f'''\
"""The hard bot's weights. Written by `python -m tests.train`."""

# ruff: noqa: E501

SCALE = {SCALE}
'''


def chance(scores: Array) -> Array:
    """The logistic function, in a form that cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))


def inputs(features: Array) -> Array:
    """How far each feature has gone into each of its stretches."""
    # This is `np.clip`, in steps that are several times faster on bytes.
    risen = features[FEATURE] - START.astype(np.int8)[:, None]
    risen *= risen > 0
    ends = np.repeat(STRETCH.astype(np.int8), risen.shape[1]).reshape(risen.shape)
    return np.asarray(np.minimum(risen, ends), np.float32)


class Network:
    def __init__(self, random: np.random.Generator) -> None:
        sizes = list(pairwise((len(FEATURE), *HIDDEN_UNITS, 1)))
        self.weights = [random.normal(0, below**-0.5, (above, below)).astype(np.float32) for below, above in sizes]
        self.biases = [np.zeros((above, 1), np.float32) for _, above in sizes]
        # Taken from every input, because inputs that average nothing are learned faster.
        self.centre = np.zeros((len(FEATURE), 1), np.float32)
        self._means = [np.zeros_like(part) for part in self.weights + self.biases]
        self._squares = [np.zeros_like(part) for part in self.weights + self.biases]
        self._steps = 0
        self._layers = self._folded_layers()

    def _folded_layers(self) -> list[tuple[Array, Array]]:
        """Each layer's weights and biases, with the inputs' scale and centre moved into the first."""
        layers: list[tuple[Array, Array]] = list(zip(self.weights, self.biases, strict=True))
        first = self.weights[0] / STRETCH.astype(np.float32)
        layers[0] = (first, self.biases[0] - first @ self.centre)
        return layers

    def _activations(self, features: Array) -> list[Array]:
        """The inputs, the units of each hidden layer, and the output."""
        activations = [inputs(features)]
        for depth, (weights, bias) in enumerate(self._layers):
            units = weights @ activations[-1]
            units += bias
            if depth < len(HIDDEN_UNITS):
                np.maximum(units, 0, out=units)
            activations.append(units)
        return activations

    def scores(self, features: Array) -> Array:
        chunks = np.array_split(features, features.shape[1] // CHUNK + 1, axis=1)
        outputs = [self._activations(chunk)[-1] for chunk in chunks]
        return np.concatenate(outputs, axis=1).ravel()

    def _gradients(self, features: Array, targets: Array) -> list[Array]:
        """The gradient of the cross-entropy for each of the weights, and then each of the biases."""
        *activations, scores = self._activations(features)
        error = (chance(scores) - targets) / len(targets)
        for_weights: list[Array] = []
        for_biases: list[Array] = []
        for depth in reversed(range(len(activations))):
            for_weights.insert(0, error @ activations[depth].T)
            for_biases.insert(0, error.sum(axis=1, keepdims=True))
            if depth > 0:
                is_active = activations[depth] > 0
                error = np.dot(self.weights[depth].T, error) * is_active
        # The first layer ran folded, so its gradient is unfolded.
        for_weights[0] = (for_weights[0] - for_biases[0] * self.centre.T) / STRETCH.astype(np.float32)
        return for_weights + for_biases

    def fit(self, features: Array, targets: Array, *, rate: float) -> None:
        """Takes one step of Adam, with a little weight decay."""
        gradients = self._gradients(features, targets)
        self._steps += 1
        mean_correction = 1 - (1 - MEAN_RATE) ** self._steps
        square_correction = 1 - (1 - SQUARE_RATE) ** self._steps
        parts = self.weights + self.biases
        for part, gradient, mean, square in zip(parts, gradients, self._means, self._squares, strict=True):
            # The tiny terms keep an unused weight's numbers from becoming denormal, which is slow.
            mean += MEAN_RATE * (gradient - mean + 1e-15)
            square += SQUARE_RATE * (gradient * gradient - square + 1e-16)
            step = mean / mean_correction / np.sqrt(square / square_correction)
            part -= rate * (step + WEIGHT_DECAY * part)
        self._layers = self._folded_layers()

    def text(self) -> str:
        """The source of weights.py. Each layer has a line for each input, and then one for its biases."""
        lines = []
        for name, layer in zip(("FIRST", "SECOND", "OUTPUT"), self._layers, strict=True):
            rows = np.rint(np.hstack(layer).T * SCALE).astype(int)
            lines.append(f'{name} = """\\')
            lines.extend(" ".join(map(str, row)) for row in rows)
            lines.append('"""')
        return _WEIGHTS_HEADER + "\n".join(lines) + "\n"
