"""Lab 2: a network that answers.

NeuralNetwork([784, 15, 15, 10]) takes the 784 pixels of a 28×28 image. It passes them through two
hidden layers of 15 units to 10 outputs, one for each digit. The highest output is its answer.
Chapters 2 and 3 of docs/guide.md go with this lab.

A layer of k inputs and n units has a k×n matrix of weights W, where W[i][j] leads from input i to
unit j, and a vector b of n biases. With one example in each row of X, it works out

    Z = X·W + b        A = σ(Z), entry by entry

and its A is the next layer's X. The weights are random for now: lab 3 will train them.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any

from .lab1 import Matrix, Pairs, Vector, add_row, argmax, matmul


def entry_by_entry(function: Callable[[float], float]) -> Callable[[Any], Any]:
    """Written for you. It lets a function of one number take a list, a matrix or an array too."""

    def apply(z: Any) -> Any:
        z = z.tolist() if hasattr(z, "tolist") else z
        return [apply(v) for v in z] if isinstance(z, (list, tuple)) else function(z)

    return apply


class NeuralNetwork:
    def __init__(self, sizes: list[int], seed: int = 0) -> None:
        self.sizes, self.layer_count = list(sizes), len(sizes)
        self.rng = random.Random(seed)
        self.weights: list[Matrix] = []
        self.biases: list[Vector] = []
        self.initialize()

    def initialize(self) -> None:
        """Step 1. Append a matrix to self.weights and a vector to self.biases, for each layer.

        The first of self.sizes is the number of inputs, which have no weights of their own. So
        the sizes [4, 3, 2] need a 4×3 and a 3×2 matrix, and vectors of 3 and of 2 biases.

        Draw each weight afresh with self.rng.gauss(0, 1), since units that started alike would
        stay alike. Start each bias at 0.
        """
        for k, n in zip(self.sizes, self.sizes[1:]):
            self.weights.append([[self.rng.gauss(0, 1) for _ in range(n)] for _ in range(k)])
            self.biases.append([0.0] * n)

    @staticmethod
    @entry_by_entry
    def activation_function(z: float) -> float:
        """Step 2. Return the sigmoid of the one number z: σ(z) = 1 / (1 + exp(−z)).

        math.exp(1000) overflows, so for a negative z use the equal form exp(z) / (1 + exp(z)).
        Thanks to @entry_by_entry, you can then call your function on a whole vector or matrix.
        """
        return 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))

    @staticmethod
    @entry_by_entry
    def activation_function_derivative(z: float) -> float:
        """Step 3. Return the sigmoid's slope at z: σ′(z) = σ(z)·(1 − σ(z)). Lab 3 needs it.

        There is no `self` here, so call σ as NeuralNetwork.activation_function(z).
        """
        a: float = NeuralNetwork.activation_function(z)
        return a * (1 - a)

    def feed_forward(self, image: Vector) -> Vector:
        """Step 4. Return the last layer's activations for one image, as a vector.

        Start from X = [as_row(image)], a matrix of one row. Then apply the two equations at the
        top of this file for each layer in turn, the last one included. Use matmul and
        add_row from lab 1: on lists, + would only join them end to end.
        """
        a = [as_row(image)]
        for w, b in zip(self.weights, self.biases):
            a = self.activation_function(add_row(matmul(a, w), b))
        return a[0]

    def evaluate(self, pairs: Pairs) -> int:
        """Step 5. Return how many of these (image, label) pairs the network reads right.

        Its answer is the position of its highest output, which `argmax` finds. Compare that with
        as_digit(label).
        """
        return sum(argmax(self.feed_forward(image)) == as_digit(label) for image, label in pairs)


# The rest is written for you.


def as_row(values: Any) -> Vector:
    """A plain list of numbers, from a list or from a NumPy array of any shape."""
    return list(values.flatten().tolist() if hasattr(values, "flatten") else values)


def as_digit(label: Any) -> int:
    """A label may be the digit itself, or a row with a 1 at the digit's position."""
    row = [label] if isinstance(label, (int, float)) else as_row(label)
    return argmax(row) if len(row) > 1 else int(row[0])


def main(training: Pairs, testing: Pairs) -> None:
    network = NeuralNetwork([784, 15, 15, 10])
    image, label = testing[0]
    print(f"outputs for a {label}:", [round(a, 2) for a in network.feed_forward(image)])
    print(f"before training: {network.evaluate(testing)} / {len(testing)}")
    print("Random weights get about one in ten right. Lab 3 makes them learn.")
