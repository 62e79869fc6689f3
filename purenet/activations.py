"""Activations: the bend after each weighted sum. Without one, many layers would equal one layer.

Each comes as a pair of functions on one example's row of n numbers:

    forward(z)         a = f(z)
    backward(a, da)    dz = da·f′(z), by the chain rule (softmax mixes its row, so needs a sum)

where `da` is short for ∂L/∂a, how fast the loss L grows with a, and `dz` for ∂L/∂z.
Each f′ can be written in terms of the output a, so going backward does not need z.
"""

from __future__ import annotations

from math import exp, tanh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .matrix import Vector

    Forward = Callable[[Vector], Vector]
    Backward = Callable[[Vector, Vector], Vector]


def relu_forward(z: Vector) -> Vector:
    """f(z) = max(0, z), written so that a NaN is passed on, not hidden."""
    return [0.0 if v <= 0.0 else v for v in z]


def relu_backward(a: Vector, da: Vector) -> Vector:
    """f′ = 1 where the unit was on, and 0 where it was off."""
    return [d if v else 0.0 for v, d in zip(a, da)]


def sigmoid(z: float) -> float:
    """σ(z) = 1 / (1 + e⁻ᶻ) squeezes any number into 0 to 1. The second form cannot overflow.

    >>> sigmoid(0), sigmoid(-1000)
    (0.5, 0.0)
    """
    return 1.0 / (1.0 + exp(-z)) if z > -700.0 else exp(z)


def sigmoid_forward(z: Vector) -> Vector:
    return [sigmoid(v) for v in z]


def sigmoid_backward(a: Vector, da: Vector) -> Vector:
    """σ′ = a·(1 − a)."""
    return [d * v * (1.0 - v) for v, d in zip(a, da)]


def tanh_forward(z: Vector) -> Vector:
    """An S-curve like the sigmoid, from −1 to 1."""
    return list(map(tanh, z))


def tanh_backward(a: Vector, da: Vector) -> Vector:
    """tanh′ = 1 − a²."""
    return [d * (1.0 - v * v) for v, d in zip(a, da)]


def linear_forward(z: Vector) -> Vector:
    """f(z) = z, for outputs that may be any number."""
    return z


def linear_backward(a: Vector, da: Vector) -> Vector:
    """f′ = 1."""
    return da


def softmax(z: Vector, temperature: float = 1.0) -> Vector:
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


def softmax_backward(a: Vector, da: Vector) -> Vector:
    """Every output depends on every score, so the chain rule sums: dzᵢ = aᵢ·(daᵢ − Σ aⱼ·daⱼ)."""
    average = sum([v * d for v, d in zip(a, da)])
    return [v * (d - average) for v, d in zip(a, da)]


ACTIVATIONS: dict[str, tuple[Forward, Backward]] = {
    "relu": (relu_forward, relu_backward),
    "sigmoid": (sigmoid_forward, sigmoid_backward),
    "tanh": (tanh_forward, tanh_backward),
    "linear": (linear_forward, linear_backward),
    "softmax": (softmax, softmax_backward),
}
