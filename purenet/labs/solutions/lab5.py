"""Lab 5: layers, and one of your own.

Lab 3 knew only one kind of network. Now cut it into *layers* that can be put in any order, as
purenet and the large frameworks do. Chapters 5 and 9 of docs/guide.md go with this lab.

Each layer has these methods, on matrices with a row for each example:

    forward(x)                      its output
    backward(x, output, d_output)   dX, the gradient of its input, from that of its output
    gradients(x, d_output)          (dW, db), only if it has weights

An activation is now a layer of its own, so Dense is just Z = X·W + b.
"""

from __future__ import annotations

import math
import random

from .lab1 import Matrix, Pairs, Vector, add_row, argmax, column_sums, descended, matmul, transpose
from .lab4 import batch_loss


class Layer:
    """Written for you: what all layers share. One with no weights leaves w and b empty."""

    w: Matrix = []
    b: Vector = []

    def forward(self, x: Matrix) -> Matrix:
        raise TypeError(f"{type(self).__name__} has no forward")

    def backward(self, x: Matrix, output: Matrix, d_output: Matrix) -> Matrix:
        raise TypeError(f"{type(self).__name__} has no backward")

    def gradients(self, x: Matrix, d_output: Matrix) -> tuple[Matrix, Vector]:
        raise TypeError(f"{type(self).__name__} has no weights, and so no gradients")


class Dense(Layer):
    def __init__(self, inputs: int, units: int) -> None:
        deviation = math.sqrt(2 / inputs)  # so that sums of many inputs stay about as large as one
        self.w = [[random.gauss(0, deviation) for _ in range(units)] for _ in range(inputs)]
        self.b = [0.0] * units

    def forward(self, x: Matrix) -> Matrix:
        """Step 1. Return Z = X·W + b. The weights are self.w, and the biases self.b."""
        return add_row(matmul(x, self.w), self.b)

    def backward(self, x: Matrix, z: Matrix, dz: Matrix) -> Matrix:
        """Step 2. Return dX = dZ·Wᵀ. This layer has no need of x and z for that."""
        return matmul(dz, transpose(self.w))

    def gradients(self, x: Matrix, dz: Matrix) -> tuple[Matrix, Vector]:
        """Step 3. Return (dW, db), where dW = Xᵀ·dZ and db is the column sums of dZ."""
        return matmul(transpose(x), dz), column_sums(dz)


class ReLU(Layer):
    def forward(self, z: Matrix) -> Matrix:
        """Step 4. Return A: each entry of Z if it is above 0, and otherwise 0."""
        return [[v if v > 0 else 0.0 for v in row] for row in z]

    def backward(self, z: Matrix, a: Matrix, da: Matrix) -> Matrix:
        """Step 5. Return dZ: each entry of dA where Z's entry is above 0, and otherwise 0."""
        return [[d if v > 0 else 0.0 for v, d in zip(vs, ds)] for vs, ds in zip(z, da)]


def forward_pass(layers: list[Layer], x: Matrix) -> list[Matrix]:
    """Step 6. Return the *tape*: a list of x, and then each layer's output in turn.

    So the input of layers[i] is tape[i], and its output is tape[i + 1].
    """
    tape = [x]
    for layer in layers:
        tape.append(layer.forward(tape[-1]))
    return tape


def backward_pass(layers: list[Layer], tape: list[Matrix], d: Matrix) -> list[Matrix]:
    """Step 7. Return a list with the gradient of each layer's output, in the order of `layers`.

    `d` is the gradient of the last layer's output, so it is the list's last entry. Each layer's
    `backward` gives the entry before its own. The first layer's `backward` is not needed.
    """
    d_outputs = [d]
    for i in reversed(range(1, len(layers))):
        d_outputs.insert(0, layers[i].backward(tape[i], tape[i + 1], d_outputs[0]))
    return d_outputs


class MyLayer(Layer):
    """An activation of your choice. The check finds its slopes by nudging its input."""

    def forward(self, z: Matrix) -> Matrix:
        """Step 8. Return f of each entry of Z, for any smooth f that is not a straight line.

        Some to choose from: math.tanh(z), math.sin(z), z / (1 + abs(z)).
        """
        return [[v / (1 + abs(v)) for v in row] for row in z]

    def backward(self, z: Matrix, a: Matrix, da: Matrix) -> Matrix:
        """Step 9. Work out f′ on paper. Return dZ: each entry of dA, times f′ of Z's entry."""
        return [[d / (1 + abs(v)) ** 2 for v, d in zip(vs, ds)] for vs, ds in zip(z, da)]


# The rest is written for you.


def learn_batch(layers: list[Layer], batch: Pairs, rate: float) -> None:
    tape = forward_pass(layers, [image for image, _ in batch])
    _, d = batch_loss(tape[-1], [label for _, label in batch])
    for layer, x, d_output in zip(layers, tape, backward_pass(layers, tape, d)):
        if layer.w:
            dw, db = layer.gradients(x, d_output)
            layer.w, layer.b = descended(layer.w, dw, rate), descended([layer.b], [db], rate)[0]


def read(layers: list[Layer], image: Vector) -> int:
    return argmax(forward_pass(layers, [image])[-1][0])


def train(layers: list[Layer], training: Pairs, testing: Pairs, epochs: int, rate: float) -> None:
    for epoch in range(1, epochs + 1):
        pairs = random.sample(training, len(training))
        for start in range(0, len(pairs), 10):
            learn_batch(layers, pairs[start : start + 10], rate)
        right = sum(read(layers, image) == label for image, label in testing)
        print(f"epoch {epoch}: {right} / {len(testing)}", flush=True)


def main(training: Pairs, testing: Pairs) -> None:
    for bend in (ReLU(), MyLayer()):
        print(f"784-16-10 with {type(bend).__name__}")
        random.seed(0)
        train([Dense(784, 16), bend, Dense(16, 10)], training, testing, epochs=3, rate=0.1)
