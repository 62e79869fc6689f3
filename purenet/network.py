"""The multilayer perceptron: layers of weighted sums, run forward to answer, backward to learn.

The notation, here and everywhere, for a batch of m examples and a layer of k inputs and n units:

    X  m×k   inputs, an example a row         Z  m×n   weighted sums
    W  k×n   weights, from input i to unit j  A  m×n   activations: the next layer's X
    b  n     biases                           Y  m×n   the right answers, for the last layer

A name with d in front is the gradient of the loss L, and has the same shape: dW is ∂L/∂W.
"""

from __future__ import annotations

from math import isfinite, sqrt

from .activations import ACTIVATIONS
from .losses import batch_loss, choose_loss
from .matrix import add_to_rows, column_sums, float_product, hadamard, transposed
from .rng import Rng
from .support.checks import (
    as_list,
    check_name,
    check_numbers,
    check_rows,
    check_same_length,
    check_shapes,
    check_sizes,
    check_targets,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .activations import Backward, Forward
    from .matrix import Matrix, Product, Vector
    from .optimizers import Optimizer

    Layer = tuple[Matrix, Vector, Forward]  # W, b, f
    Tape = list[tuple[Matrix, Matrix, Matrix]]  # X, Z, A for each layer
    Gradients = tuple[list[Matrix], list[Vector]]  # every dW, every db


def forward_pass(
    layers: list[Layer], x: Matrix, product: Product, masks: Sequence[Matrix] = ()
) -> Tape:
    """Feed X through the layers, keeping each one's X, Z and A for the way back.

    `product` multiplies matrices. `masks` are for dropout: ignore them on a first reading.
    """
    tape = []
    for layer, (w, b, f) in enumerate(layers):
        z = add_to_rows(product(x, w), b)  # Z = X·W + b
        a = [f(row) for row in z]  # A = f(Z)
        tape.append((x, z, a))
        x = hadamard(a, masks[layer]) if layer < len(masks) else a
    return tape


def backward_pass(
    weights: list[Matrix],
    f_backward: Backward,
    tape: Tape,
    dz: Matrix,
    product: Product,
    masks: Sequence[Matrix] = (),
) -> Gradients:
    """Backpropagation: given the last layer's dZ, apply the chain rule back to the first layer."""
    dw: list[Matrix] = []
    db: list[Vector] = []
    for layer in reversed(range(len(weights))):
        x, _, _ = tape[layer]
        dw.insert(0, product(transposed(x), dz))  # dW = Xᵀ·dZ      (k×m)·(m×n)
        db.insert(0, column_sums(dz))  # db = dZ, summed over the batch
        if layer > 0:
            # This layer's X is the A of the layer below, so dX is that layer's dA.
            da = product(dz, transposed(weights[layer]))  # dX = dZ·Wᵀ      (m×n)·(n×k)
            if masks:
                da = hadamard(da, masks[layer - 1])
            _, _, a = tape[layer - 1]  # f′(Z) is worked out from A
            dz = [f_backward(a_row, da_row) for a_row, da_row in zip(a, da)]  # dZ = dA ⊙ f′(Z)
    return dw, db


def last_layer(layers: list[Layer], x: Matrix, product: Product) -> tuple[Matrix, Matrix]:
    """The last layer's Z and A. A few rows go through at a time, so that the tape stays small."""
    all_z, all_a = [], []
    for start in range(0, len(x), 256):
        _, z, a = forward_pass(layers, x[start : start + 256], product)[-1]
        all_z += z
        all_a += a
    return all_z, all_a


def network_outputs(layers: list[Layer], x: Matrix, product: Product) -> Matrix:
    """The network's answers, which are never NaN."""
    _, outputs = last_layer(layers, x, product)
    for i, row in enumerate(outputs):
        if not all(map(isfinite, row)):
            raise ValueError(f"row {i} overflows the network: scale the inputs or the weights down")
    return outputs


def starting_weights(k: int, n: int, activation: str, init: str, rng: Rng) -> Matrix:
    """Random, so that units differ; and of a size at which signals neither fade nor blow up."""
    if init == "zeros":  # only for weights that are about to be replaced, or for experiments
        return [[0.0] * n for _ in range(k)]
    if init == "normal":
        deviation = 1.0
    elif activation == "relu":
        deviation = sqrt(2.0 / k)  # Kaiming He's rule: k terms add up, and ReLU drops half
    else:
        deviation = sqrt(2.0 / (k + n))  # Xavier Glorot's: k terms going forward, n going back
    return [[deviation * rng.normal() for _ in range(n)] for _ in range(k)]


class MLP:
    """A network with `sizes[0]` inputs, `sizes[-1]` outputs, and hidden layers between.

    >>> net = MLP([2, 1], output="linear")
    >>> net.weights[0], net.biases[0] = [[3.0], [4.0]], [0.5]
    >>> net.predict([[1, 10]])
    [[43.5]]
    """

    def __init__(
        self,
        sizes: Sequence[int],
        hidden: str = "relu",
        output: str = "softmax",
        seed: int = 0,
        init: str = "auto",
    ) -> None:
        self.sizes = check_sizes(sizes)
        self.hidden = check_name(hidden, "hidden activation", set(ACTIVATIONS) - {"softmax"})
        self.output = check_name(output, "output activation", ACTIVATIONS)
        check_name(init, "init", ("auto", "normal", "zeros"))
        if output == "softmax" and self.sizes[-1] == 1:
            raise ValueError(
                'softmax over one unit is always 1: use output="sigmoid" for yes or no, '
                'or output="linear" for a number'
            )
        rng = Rng(seed)
        self.weights = [
            starting_weights(k, n, activation, init, rng)
            for k, n, activation in zip(self.sizes, self.sizes[1:], self.activations())
        ]
        self.biases = [[0.0] * n for n in self.sizes[1:]]
        self.optimizer: Optimizer | None = None  # left by `fit`, for the next call to go on with

    def activations(self) -> list[str]:
        return [self.hidden] * (len(self.sizes) - 2) + [self.output]

    def layers(self) -> list[Layer]:
        """(W, b, f) for each layer."""
        functions = [ACTIVATIONS[name][0] for name in self.activations()]
        return list(zip(self.weights, self.biases, functions))

    def predict(self, x: Any) -> Matrix:
        """One row of outputs for each row of x."""
        x = as_list(x, "x")
        return network_outputs(self.layers(), self.check_inputs(x), float_product) if x else []

    def loss(self, x: Any, y: Any, loss: str | None = None) -> float:
        """The mean loss over the rows of x."""
        loss = choose_loss(loss, self.output)
        x, y = self.check_examples(x, y, loss)
        return self.measure(x, y, loss, float_product)[0]

    def gradients(self, x: Any, y: Any, loss: str | None = None) -> Gradients:
        """The gradient of that loss: (dW for each layer, db for each layer)."""
        loss = choose_loss(loss, self.output)
        x, y = self.check_examples(x, y, loss)
        return self.backpropagate(x, y, loss, float_product)[2]

    def backpropagate(
        self,
        x: Matrix,
        y: Matrix,
        loss: str,
        product: Product,
        importance: Vector | None = None,
        masks: Sequence[Matrix] = (),
    ) -> tuple[float, Matrix, Gradients]:
        """Forward, judge, backward: the loss, the outputs and the gradients of one batch."""
        tape = forward_pass(self.layers(), x, product, masks)
        _, z, a = tape[-1]
        value, dz = batch_loss(loss, self.output, z, a, y, importance)
        f_backward = ACTIVATIONS[self.hidden][1]
        return value, a, backward_pass(self.weights, f_backward, tape, dz, product, masks)

    def measure(
        self, x: Matrix, y: Matrix, loss: str, product: Product, importance: Vector | None = None
    ) -> tuple[float, Matrix]:
        """Forward and judge only: the loss and the outputs, for any number of rows."""
        z, a = last_layer(self.layers(), x, product)
        return batch_loss(loss, self.output, z, a, y, importance)[0], a

    def summary(self) -> str:
        """A table of the layers and their parameters."""
        lines = ["layer   inputs   units  activation  parameters"]
        total = 0
        for i, name in enumerate(self.activations()):
            k, n = self.sizes[i : i + 2]
            total += (k + 1) * n
            lines.append(f"{i + 1:>5} {k:>8} {n:>7}  {name:<10} {(k + 1) * n:>11,}")
        return "\n".join(lines + [f"total {total:>40,}"])

    def check_inputs(self, x: Any, name: str = "x") -> Matrix:
        if check_shapes(self.weights, self.biases) != self.sizes:  # anyone may edit the weights
            raise ValueError(f"the weights no longer have sizes {self.sizes}: use from_weights")
        return check_rows(x, name, self.sizes[0])

    def check_examples(self, x: Any, y: Any, loss: str, prefix: str = "") -> tuple[Matrix, Matrix]:
        x, y = self.check_inputs(x, prefix + "x"), as_list(y, prefix + "y")
        check_same_length(x, y, prefix + "x", prefix + "y")
        return x, check_targets(y, self.output, self.sizes[-1], loss, prefix + "y")


def from_weights(weights: Any, biases: Any, hidden: str = "relu", output: str = "softmax") -> MLP:
    """An MLP with a copy of these weights: `weights[layer][i][j]` leads from input i to unit j."""
    w = [check_rows(m, f"weights[{i}]") for i, m in enumerate(as_list(weights, "weights"))]
    b = [check_numbers(v, f"biases[{i}]") for i, v in enumerate(as_list(biases, "biases"))]
    net = MLP(check_shapes(w, b), hidden, output, init="zeros")
    net.weights = [[list(map(float, row)) for row in matrix] for matrix in w]
    net.biases = [list(map(float, row)) for row in b]
    return net
