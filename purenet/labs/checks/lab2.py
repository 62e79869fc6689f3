"""The trials of lab 2."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ...activations import Sigmoid, sigmoid
from ...matrix import argmax
from ...network import MLP, from_weights
from ..solutions.lab1 import one_hot
from ..trials import Step, Trial
from .inputs import numbers

DEEP = (5, 4, 6, 2, 5)  # the sizes of the network for a step's last trial


def twins(*sizes: int) -> tuple[str, MLP]:
    """The lines that make the student's network, and the engine's with the same weights."""
    weights = [numbers(k, n, seed) for seed, (k, n) in enumerate(zip(sizes, sizes[1:]))]
    biases = [numbers(1, n, 10 + seed)[0] for seed, n in enumerate(sizes[1:])]
    code = f"net = NeuralNetwork({list(sizes)})\nnet.weights = {weights}\nnet.biases = {biases}\n"
    return code, from_weights(weights, biases, "sigmoid", "sigmoid")


def initialize() -> Iterator[Trial]:
    for sizes in ([2, 3], [4, 3, 2], list(DEEP)):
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
    rng = Random(7)
    yield Trial(
        "net = NeuralNetwork([2, 3, 2], seed=7)\n"
        "sorted(v for w in net.weights for row in w for v in row)",
        sorted(rng.gauss(0, 1) for _ in range(12)),
        "Each weight is one call of self.rng.gauss(0, 1), for mean 0 and deviation 1.",
    )
    code = "w = NeuralNetwork([9, 9]).weights[0]\nw != sorted(w), w[0] != sorted(w[0])"
    yield Trial(code, (True, True), "Leave the weights in the random order that they come in.")


def activation_function() -> Iterator[Trial]:
    call = "NeuralNetwork.activation_function"
    for z in (0, 2, -2, 0.5, -0.5, 9, -9):
        mirrored = [(sigmoid(-z), "That is the sigmoid of -z: look at the sign inside exp.")]
        hint = "It is 1 / (1 + math.exp(-z)). Mind the brackets."
        yield Trial(f"{call}({z})", sigmoid(z), hint, mirrored)
    for z in (-1000, 1000):
        hint = "Give exp nothing above 0: use exp(-z) if z >= 0, and the other form if not."
        yield Trial(f"{call}({z})", sigmoid(z), hint)


def activation_function_derivative() -> Iterator[Trial]:
    for z in (0, 2, -0.5, -1000, 1000):
        yield Trial(
            f"NeuralNetwork.activation_function_derivative({z})",
            Sigmoid().backward([[z]], [[sigmoid(z)]], [[1.0]])[0][0],
            "With a = NeuralNetwork.activation_function(z), the slope is a * (1 - a).",
            [(z * (1 - z), "That is z * (1 - z). Take the sigmoid of z first.")],
        )


def feed_forward() -> Iterator[Trial]:
    for sizes in [(1, 1), (1, 1, 1), (2, 3, 2), DEEP]:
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
    code += "from array import array\nclass Image: pass  # stands in for a NumPy array\n"
    code += f"image = Image()\nimage.flatten = lambda: array('d', {x[0]})\nnet.feed_forward(image)"
    yield Trial(code, net.predict(x)[0], "An image may be an array: start from [as_row(image)].")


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
    # This network answers with the place of the largest pixel, once the biases are added.
    code = f"net = NeuralNetwork([5, 5])\nnet.weights = {[[one_hot(i, 5) for i in range(5)]]}\n"
    code += f"net.biases = {[[0, 0, 0, 0, 2]]}\n"
    for answer, image in [(1, [0, 3, 0, 0, 0]), (3, [1, 0, 2, 4, 0]), (4, [0, 0, 3, 0, 2])]:
        pairs: list[object] = [(image, label) for label in range(5) for _ in range(label + 1)]
        yield Trial(code + f"net.evaluate({pairs})", answer + 1, hint)
    pairs = [(image, 4), (image, one_hot(4, 5))]
    yield Trial(code + f"net.evaluate({pairs})", 2, "Use as_digit on each label.")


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
