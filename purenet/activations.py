"""Activations: the bend after each weighted sum. Without one, many layers would equal one layer.

Each is a layer with no weights. Going forward, A = f(Z), entry by entry. Going backward, the chain
rule gives dZ = dA·f′(Z). For the usual ones, f′ is quickest to work out from the output A.
"""

from __future__ import annotations

from math import exp, tanh

from .checks.arguments import check_function
from .checks.shapes import check_flat
from .layers import Layer
from .matrix import where_positive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .checks.types import Row, Rows, Shape, Vector

    Function = Callable[[float], float]


class Activation(Layer):
    """Your own: a function of one number, and its derivative, as in (math.sin, math.cos)."""

    def __init__(self, f: Function, derivative: Any = None) -> None:
        check_function(f, "f", ': name a built-in activation in its layer, as in Dense(8, "relu")')
        check_function(derivative, "derivative")
        self.f, self.derivative = f, derivative

    def forward(self, z: Rows) -> Rows:
        return [list(map(self.f, row)) for row in z]

    def backward(self, z: Rows, a: Rows, da: Rows) -> Rows:
        return [[d * self.derivative(v) for v, d in zip(vs, ds)] for vs, ds in zip(z, da)]


class ReLU(Layer):
    """f(z) = max(0, z).  f′ = 1 where the unit is on, and 0 where it is off."""

    def forward(self, z: Rows) -> Rows:
        return where_positive(z, z)

    def backward(self, z: Rows, a: Rows, da: Rows) -> Rows:
        return where_positive(z, da)


def sigmoid(z: float) -> float:
    """σ(z) = 1 / (1 + e⁻ᶻ) squeezes any number into 0 to 1. The second form cannot overflow.

    >>> sigmoid(0), sigmoid(-1000)
    (0.5, 0.0)
    """
    return 1.0 / (1.0 + exp(-z)) if z > -80.0 else exp(z)


class Sigmoid(Layer):
    """σ′ = a·(1 − a)."""

    def forward(self, z: Rows) -> Rows:
        return [[sigmoid(v) for v in row] for row in z]

    def backward(self, z: Rows, a: Rows, da: Rows) -> Rows:
        return [[d * v * (1.0 - v) for v, d in zip(vs, ds)] for vs, ds in zip(a, da)]


class Tanh(Layer):
    """An S-curve like the sigmoid, from −1 to 1.  tanh′ = 1 − a²."""

    def forward(self, z: Rows) -> Rows:
        return [list(map(tanh, row)) for row in z]

    def backward(self, z: Rows, a: Rows, da: Rows) -> Rows:
        return [[d * (1.0 - v * v) for v, d in zip(vs, ds)] for vs, ds in zip(a, da)]


def softmax(z: Row, temperature: float = 1.0) -> Vector:
    """aᵢ = exp(zᵢ) / Σ exp(zⱼ) turns scores (*logits*) into probabilities that sum to 1.

    Taking the top score from all of them changes nothing, and keeps exp from overflowing.
    Scores are divided by the temperature: a high one evens the odds, a low one sharpens them.

    >>> softmax([1000, 0]), softmax([3, 3])
    ([1.0, 0.0], [0.5, 0.5])
    """
    if not temperature > 0:
        raise ValueError(f"temperature must be above 0, not {temperature}")
    top = max(z)
    powers = [exp((v - top) / temperature) for v in z]
    total = sum(powers)
    return [p / total for p in powers]


class Softmax(Layer):
    """Every output depends on every score, so the chain rule sums: dzᵢ = aᵢ·(daᵢ − Σ aⱼ·daⱼ)."""

    def connect(self, shape: Shape) -> Shape:
        if check_flat(shape) == 1:
            raise ValueError(
                'softmax over one unit is always 1: use "sigmoid" for yes or no, '
                'or "linear" for a number'
            )
        return shape

    def forward(self, z: Rows) -> Rows:
        return [softmax(row) for row in z]

    def backward(self, z: Rows, a: Rows, da: Rows) -> Rows:
        averages = [sum([v * d for v, d in zip(vs, ds)]) for vs, ds in zip(a, da)]
        return [[v * (d - mean) for v, d in zip(vs, ds)] for vs, ds, mean in zip(a, da, averages)]


# "linear", f(z) = z, needs no layer at all.
ACTIVATIONS = {"relu": ReLU, "sigmoid": Sigmoid, "tanh": Tanh, "softmax": Softmax, "linear": None}
