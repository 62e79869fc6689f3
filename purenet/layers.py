"""Layers: the steps that a network is made of. Each goes forward to answer, and backward to learn.

The notation, here and everywhere, for a batch of m examples and a layer of k inputs and n units:

    X  m×k   inputs, an example a row         Z  m×n   weighted sums
    W  k×n   weights, from input i to unit j  A  m×n   activations: the next layer's X
    b  n     biases                           Y  m×n   the right answers, for the last layer

A name with d in front is the gradient of the loss L, and has the same shape: dW is ∂L/∂W.
"""

from __future__ import annotations

from math import sqrt

from .checks.arguments import check_count, check_number, no_others
from .checks.shapes import check_flat, check_parameters, size_of
from .matrix import add_row, column_sums, masked, product, row_count, scaled, transposed
from .rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .checks.types import Matrix, Row, Rows, Shape, Vector

STRETCHES = 4096  # how many different masks a Dropout can draw


class Layer:
    """What a network asks of a layer. To make your own, override what differs."""

    w: Rows = ()  # a layer that learns sets this matrix, or biases, or both, in `connect`
    b: Row = ()
    activation: str | Layer | None = None  # the network runs it next, as a step of its own
    trainable = True  # False freezes `w` and `b`
    training = False  # true while `fit` learns from a batch
    training_only = False  # if true, the layer is skipped in predicting
    connected: tuple[Shape, Shape] | None = None  # the shapes in and out, once it is in a network

    def connect(self, shape: Shape) -> Shape:
        """Get ready for examples of this shape, and return the shape of the output."""
        return shape

    def forward(self, x: Rows) -> Rows:
        """A row of output for each row of input."""
        return x

    def backward(self, x: Rows, output: Rows, d_output: Rows) -> Rows:
        """dX, by the chain rule from the output's gradient."""
        raise NotImplementedError(f"{type(self).__name__} needs a backward(x, output, d_output)")

    def gradients(self, x: Rows, d_output: Rows) -> tuple[Rows, Vector]:
        """If the layer learns: dW and db, shaped as `w` and `b` (so [] for one that it lacks)."""
        raise NotImplementedError(f"{type(self).__name__} needs a gradients(x, d_output)")

    def learns(self, frozen: bool = False) -> bool:
        """Whether it has weights or biases, and is trainable (or `frozen` ones count too)."""
        return (self.trainable or frozen) and bool(self.w or self.b)


class Dense(Layer):
    """Each of n units takes a weighted sum of all k inputs."""

    def __init__(self, units: int, activation: str | Layer | None = None, **others: object) -> None:
        no_others("Dense", others)
        self.units, self.activation = check_count(units, "a layer's size"), activation

    def connect(self, shape: Shape) -> Shape:
        k, n = check_flat(shape), self.units
        check_parameters((k + 1) * n)
        # Only the shapes: the network then draws `starting_weights`.
        self.w, self.b = [[0.0] * n for _ in range(k)], [0.0] * n
        return (n,)

    def forward(self, x: Rows) -> Rows:
        return add_row(product(x, self.w), self.b)  # Z = X·W + b

    def backward(self, x: Rows, z: Rows, dz: Rows) -> Rows:
        return product(dz, transposed(self.w))  # dX = dZ·Wᵀ

    def gradients(self, x: Rows, dz: Rows) -> tuple[Rows, Vector]:
        return product(transposed(x), dz), column_sums(dz)  # dW = Xᵀ·dZ, db = Σ dZ


def starting_weights(k: int, n: int, before_relu: bool, init: str, rng: Rng) -> Matrix:
    """Random, so that units differ; and of a size at which signals neither fade nor blow up."""
    if init == "normal":
        deviation = 1.0
    elif before_relu:
        deviation = sqrt(2.0 / k)  # Kaiming He's rule: k terms add up, and ReLU drops half
    else:
        deviation = sqrt(2.0 / (k + n))  # Xavier Glorot's: k terms going forward, n going back
    return [[deviation * rng.normal() for _ in range(n)] for _ in range(k)]


class Dropout(Layer):
    """In training, silences a random `share` of its inputs, so that no unit can lean on another.

    The rest grow by 1 / (1 − share), which keeps the next layer's sums the same on average.
    """

    training_only = True

    def __init__(self, share: float = 0.5, **others: object) -> None:
        no_others("Dropout", others)
        self.share = check_number(share, "dropout", 0, 1)
        self.rng = Rng()  # `fit` sets it from its own seed

    def connect(self, shape: Shape) -> Shape:
        # A coin for each input would be slow. So shuffle one long pattern of 0s and 1s now, and
        # give each example a random stretch of it.
        self.width = size_of(shape)
        order = Rng(self.width, -1).permutation(STRETCHES + self.width)
        self.pattern = [int(i >= self.share * len(order)) for i in order]
        return shape

    def forward(self, x: Rows) -> Rows:
        starts = [self.rng.below(STRETCHES) for _ in range(row_count(x))]
        self.keep = [self.pattern[start : start + self.width] for start in starts]
        return scaled(masked(x, self.keep), 1.0 / (1.0 - self.share))

    def backward(self, x: Rows, a: Rows, da: Rows) -> Rows:
        return scaled(masked(da, self.keep), 1.0 / (1.0 - self.share))


class Checkpoint:
    """Some layers as they are at one moment: their weights, and any other state of theirs.

    Training gives a layer new weights and leaves the old ones alone, so those need no copying.
    """

    def __init__(self, layers: list[Layer]) -> None:
        self.layers = [(layer, layer.w, layer.b, state_copy(layer)) for layer in layers]

    def restore(self) -> None:
        for layer, w, b, state in self.layers:
            layer.w, layer.b = w, b
            for name in state:
                setattr(layer, name, data_copy(state[name]))


def state_copy(layer: Layer) -> dict[str, object]:
    held = getattr(layer, "__dict__", {})
    return {k: data_copy(held[k]) for k in held if k not in ("w", "b", "training", "trainable")}


def data_copy(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {key: data_copy(value[key]) for key in value}
    if kind in (list, tuple, set):
        return kind(value if set(map(type, value)) <= {int, float} else map(data_copy, value))
    return value
