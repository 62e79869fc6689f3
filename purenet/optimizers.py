"""Optimizers: how a gradient becomes a change in the weights.

The gradient g points uphill, so the plainest rule is a small step the other way: w ← w − rate·g.
An optimizer sees one matrix of parameters at a time (the biases are a matrix of one row), with its
gradient and a `memory`: a dict that is that matrix's own, and lasts from step to step.
"""

from __future__ import annotations

from math import sqrt

from .checks.arguments import check_name, check_number, no_others
from .matrix import add_scaled, copied, mean_square, scaled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .checks.types import Gradients, Matrix, Memory, Rows
    from .layers import Layer

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


class Optimizer:
    """What all optimizers share. To make your own, override `update`.

    With `final_rate`, the rate slides there in a straight line during each call of `fit`: long
    strides first, then short ones to settle. With `weight_decay`, each step first shrinks the
    weights (not the biases) by the share rate·weight_decay, so only useful ones stay large.
    """

    def __init__(
        self,
        rate: float = 0.001,
        final_rate: float | None = None,
        weight_decay: float = 0.0,
        **others: object,
    ) -> None:
        no_others(type(self).__name__, others)
        self.rate = check_number(rate, "the learning rate", 0)
        self.final_rate = None if final_rate is None else check_number(final_rate, "final_rate", 0)
        self.weight_decay = check_number(weight_decay, "weight_decay", 0)
        self.start_afresh(None)

    def start_afresh(self, owner: object) -> None:
        self.owner, self.steps = owner, 0  # the network that it trains, and for how many steps
        self.memories: dict[Layer, tuple[Memory, Memory]] = {}  # for its weights, and its biases

    def step(self, layers: list[Layer], gradients: Gradients, progress: float) -> None:
        """Give each layer new weights and biases. `progress` runs from 0 to 1 over a `fit`."""
        rate = self.rate
        if self.final_rate is not None:
            rate += (self.final_rate - rate) * progress
        self.steps += 1
        for layer, dw, db in zip(layers, gradients[0], gradients[1]):
            w_memory, b_memory = self.memories.setdefault(layer, ({}, {}))
            if layer.w:
                shrink = 1.0 - rate * self.weight_decay
                w = scaled(layer.w, shrink) if self.weight_decay else copied(layer.w)
                layer.w = self.update(w, dw, w_memory, rate)
            if layer.b:
                layer.b = list(self.update([list(layer.b)], [db], b_memory, rate)[0])

    def update(self, w: Any, g: Rows, memory: Memory, rate: float) -> Rows:
        """The matrix w after one step. It is a copy, so it may be changed in place."""
        raise NotImplementedError(f"{type(self).__name__} needs an update(w, g, memory, rate)")


class SGD(Optimizer):
    """Stochastic gradient descent. With momentum β, it steps along a fading sum of gradients."""

    def __init__(
        self,
        rate: float = 0.01,
        momentum: float = 0.0,
        final_rate: float | None = None,
        weight_decay: float = 0.0,
        **others: object,
    ) -> None:
        Optimizer.__init__(self, rate, final_rate, weight_decay, **others)
        self.momentum = check_number(momentum, "momentum", 0, 1)

    def update(self, w: Rows, g: Rows, memory: Memory, rate: float) -> Rows:
        m = fading_sum(g, self.momentum, memory)  # m ← g + β·m
        return add_scaled(w, -rate, m)  # w ← w − rate·m


def fading_sum(g: Rows, beta: float, memory: Memory) -> Rows:
    m = memory["m"] = add_scaled(g, beta, memory["m"]) if beta and "m" in memory else g
    return m


class Adam(Optimizer):
    """Momentum, divided by the gradient's usual size: every weight moves at about the same pace.

    This is Kingma and Ba's rule, w ← w − rate·m̂ / (√v̂ + ε), where m̂ and v̂ are each weight's
    recent means of g and of g². We keep fading sums m and v, and `to_means` turns those into means.
    """

    def update(self, w: Matrix, g: Rows, memory: Memory, rate: float) -> Rows:
        if not memory:
            memory["m"] = [[0.0] * len(row) for row in w]
            memory["v"] = [[0.0] * len(row) for row in w]
        # The factors are the same for every weight, so they move into the rate and into ε.
        to_m_hat, to_v_hat = to_means(memory)
        rate, epsilon = rate * to_m_hat / sqrt(to_v_hat), EPSILON / sqrt(to_v_hat)
        beta1, beta2, root = BETA1, BETA2, sqrt
        for ws, gs, ms, vs in zip(w, g, memory["m"], memory["v"]):
            if any(gs) or any(ms):  # else nothing would move, as for a pixel that is never lit
                for j, slope in enumerate(gs):
                    m = ms[j] = slope + beta1 * ms[j]
                    v = vs[j] = slope * slope + beta2 * vs[j]
                    ws[j] -= rate * m / (root(v) + epsilon)
        return w


def to_means(memory: Memory, beta1: float = BETA1) -> tuple[float, float]:
    """Count a step. After t of them, a fading sum has 1 + β + β² + … = (1 − βᵗ) / (1 − β) terms'
    worth in it, so the inverse of that makes it a mean: one factor for m, and one for v."""
    t = memory["t"] = memory.get("t", 0) + 1
    return (1.0 - beta1) / (1.0 - beta1**t), (1.0 - BETA2) / (1.0 - BETA2**t)


class LayerAdam(Optimizer):
    """Adam with one v for a whole matrix. It takes Adam's rates, and is nearly as quick as SGD."""

    beta1 = BETA1

    def update(self, w: Rows, g: Rows, memory: Memory, rate: float) -> Rows:
        m = fading_sum(g, self.beta1, memory)
        v = memory["v"] = mean_square(g) + BETA2 * memory.get("v", 0.0)
        to_m_hat, to_v_hat = to_means(memory, self.beta1)
        return add_scaled(w, -rate * to_m_hat / (sqrt(v * to_v_hat) + EPSILON), m)


def choose_optimizer(choice: Optimizer | str | None, last: Optimizer | None) -> Optimizer:
    """What `choice` stands for. None, or the name that made the `last` one, goes on with that."""
    if isinstance(choice, Optimizer):
        return choice
    if choice is None:
        return last or Adam()
    new = Adam() if check_name(choice, "optimizer", ("adam", "sgd")) == "adam" else SGD()
    settings = ("rate", "final_rate", "weight_decay", "momentum")
    same = all(getattr(new, name, None) == getattr(last, name, None) for name in settings)
    return last if last and same and type(last) is type(new) else new
