"""The trials of lab 2."""

from __future__ import annotations

from collections.abc import Iterator

from ...activations import Sigmoid, sigmoid
from ...matrix import argmax
from ...network import MLP, from_weights
from ..trials import Step, Trial
from .inputs import numbers


def twins(*sizes: int) -> tuple[str, MLP]:
    """The lines that make the student's network, and the engine's with the same weights."""
    weights = [numbers(k, n, seed) for seed, (k, n) in enumerate(zip(sizes, sizes[1:]))]
    biases = [numbers(1, n, 10 + seed)[0] for seed, n in enumerate(sizes[1:])]
    code = f"net = NeuralNetwork({list(sizes)})\nnet.weights = {weights}\nnet.biases = {biases}\n"
    return code, from_weights(weights, biases, "sigmoid", "sigmoid")


def initialize() -> Iterator[Trial]:
    for sizes in ([2, 3], [4, 3, 2]):
        net, shapes = f"net = NeuralNetwork({sizes})\n", list(zip(sizes, sizes[1:]))
        yield Trial(
            net + "[(len(w), len(w[0])) for w in net.weights]  # rows and columns",
            shapes,
            "Append one matrix to self.weights for each pair of neighbouring sizes.",
            [([(n, k) for k, n in shapes], "It is turned: W has a row for each input.")],
        )
        hint = "Each size but the first needs a vector of that many biases, all 0."
        yield Trial(net + "net.biases", MLP(sizes).biases, hint)
    net = "net = NeuralNetwork([2, 3])\n"
    hint = "Call self.rng.gauss(0, 1) afresh for each number. [row] * k repeats one row."
    yield Trial(net + "len({v for row in net.weights[0] for v in row})  # all differ", 6, hint)
    hint = "Draw from self.rng, not from `random`, so that one seed gives one network."
    yield Trial(net + "net.weights == NeuralNetwork([2, 3]).weights", True, hint)
    yield Trial(
        "w = NeuralNetwork([1, 2000]).weights[0][0]\n"
        "abs(sum(w) / 2000) < 0.1, 0.8 < sum(v * v for v in w) / 2000 < 1.2  # mean, mean square",
        (True, True),
        "Use self.rng.gauss(0, 1): its numbers have mean 0 and deviation 1.",
    )


def activation_function() -> Iterator[Trial]:
    call = "NeuralNetwork.activation_function"
    for z in (0, 2, -2):
        mirrored = [(sigmoid(-z), "That is the sigmoid of -z: look at the sign inside exp.")]
        hint = "It is 1 / (1 + math.exp(-z)). Mind the brackets."
        yield Trial(f"{call}({z})", sigmoid(z), hint, mirrored)
    for z in (-1000, 1000):
        hint = "Give exp nothing above 0: use exp(-z) if z >= 0, and the other form if not."
        yield Trial(f"{call}({z})", sigmoid(z), hint)


def activation_function_derivative() -> Iterator[Trial]:
    for z in (0, 2, -1000):
        yield Trial(
            f"NeuralNetwork.activation_function_derivative({z})",
            Sigmoid().backward([[z]], [[sigmoid(z)]], [[1.0]])[0][0],
            "With a = NeuralNetwork.activation_function(z), the slope is a * (1 - a).",
            [(z * (1 - z), "That is z * (1 - z). Take the sigmoid of z first.")],
        )


def feed_forward() -> Iterator[Trial]:
    for sizes in [(1, 1), (1, 1, 1), (2, 3, 2)]:
        (code, net), x = twins(*sizes), numbers(1, sizes[0], 20)
        w, b, no_biases = net.weights, net.biases, [[0.0] * n for n in sizes[1:]]
        mistakes = [
            (net.predict(x), "That is a matrix of one row. Return the row itself."),
            (
                from_weights(w, no_biases, "sigmoid", "sigmoid").predict(x)[0],
                "Add the biases with add_row: on lists, + only joins.",
            ),
            (from_weights(w, b, "sigmoid", "linear").predict(x)[0], "Bend the last layer too."),
            (from_weights(w, b, "linear", "sigmoid").predict(x)[0], "Bend every layer's sums."),
        ]
        hint = "For each w and b: multiply, add, take the sigmoid. The result is the next input."
        yield Trial(code + f"net.feed_forward({x[0]})", net.predict(x)[0], hint, mistakes)


def evaluate() -> Iterator[Trial]:
    (code, net), image = twins(2, 3), [1, 0]
    said = argmax(net.predict([image])[0])
    right, wrong = (image, said), (image, (said + 1) % 3)
    hint = "Count the pairs for which argmax(self.feed_forward(image)) is as_digit(label)."
    yield Trial(code + f"net.evaluate({[right]})", 1, hint)
    share = [(2 / 3, "That is the share. Return the count.")]
    yield Trial(code + f"net.evaluate({[right, wrong, right]})", 2, hint, share)
    row = [int(i == said) for i in range(3)]
    yield Trial(code + f"net.evaluate({[(image, row)]})", 1, "A label may be a row: use as_digit.")


STEPS: list[Step] = [
    (trials.__name__, trials)
    for trials in (
        initialize,
        activation_function,
        activation_function_derivative,
        feed_forward,
        evaluate,
    )
]
