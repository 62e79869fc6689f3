"""Optimizers: how a gradient becomes a change in the weights.

The gradient g points uphill, so the plainest rule is a small step the other way: w ← w − rate·g.
An optimizer sees one matrix of parameters at a time (the biases are a matrix of one row), with its
gradient and a `memory`: a dict that is that matrix's own, and lasts from step to step.
"""

from __future__ import annotations

from math import sqrt

from .checks.arguments import check_number, no_others
from .matrix import add_scaled, mean_square, scaled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .checks.types import Gradients, Matrix, Rows, Vector

    Memory = dict[str, Any]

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
        self.owner, self.steps = owner, 0  # whose parameters it remembers, and for how many steps
        self.memories: list[tuple[Memory, Memory]] = []  # for each layer's weights and biases

    def step(
        self, weights: list[Rows], biases: list[Vector], gradients: Gradients, progress: float
    ) -> None:
        """Put new parameters into the two lists. `progress` runs from 0 to 1 over a `fit`."""
        rate, (dw, db) = self.rate, gradients
        if self.final_rate is not None:
            rate += (self.final_rate - rate) * progress
        self.steps += 1
        self.memories = self.memories or [({}, {}) for _ in weights]
        for k, (w_memory, b_memory) in enumerate(self.memories):
            if self.weight_decay:
                weights[k] = scaled(weights[k], 1.0 - rate * self.weight_decay)
            weights[k] = self.update(weights[k], dw[k], w_memory, rate)
            if biases[k]:
                biases[k] = list(self.update([biases[k]], [db[k]], b_memory, rate)[0])

    def update(self, w: Any, g: Rows, memory: Memory, rate: float) -> Rows:
        """The matrix w after one step. It may be changed in place."""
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

    This is Kingma and Ba's rule. For each weight, m and v are recent means of g and g². They start
    at zero, so after t steps they fall short by a factor 1 − βᵗ, which m̂ and v̂ make up for.
    """

    def update(self, w: Matrix, g: Rows, memory: Memory, rate: float) -> Rows:
        if not memory:
            memory["m"] = [[0.0] * len(row) for row in w]
            memory["v"] = [[0.0] * len(row) for row in w]
        # What is the same for every weight is worked out once.
        beta1, rest1, boost1 = BETA1, 1.0 - BETA1, 1.0 / (1.0 - BETA1**self.steps)
        beta2, rest2, boost2 = BETA2, 1.0 - BETA2, 1.0 / (1.0 - BETA2**self.steps)
        for ws, gs, ms, vs in zip(w, g, memory["m"], memory["v"]):
            if any(gs) or any(ms):  # else nothing would move, as for a pixel that is never lit
                for j, slope in enumerate(gs):
                    m = ms[j] = beta1 * ms[j] + rest1 * slope
                    v = vs[j] = beta2 * vs[j] + rest2 * slope * slope
                    m_hat = m * boost1
                    v_hat = v * boost2
                    ws[j] -= rate * m_hat / (sqrt(v_hat) + EPSILON)
        return w


class LayerAdam(Optimizer):
    """Adam with one v for a whole matrix. It takes Adam's rates, and is as quick as momentum."""

    def update(self, w: Rows, g: Rows, memory: Memory, rate: float) -> Rows:
        m = fading_sum(g, BETA1, memory)  # Adam's m, before its factor 1 − β₁
        v = memory["v"] = BETA2 * memory.get("v", 0.0) + (1.0 - BETA2) * mean_square(g, self.steps)
        to_m_hat = (1.0 - BETA1) / (1.0 - BETA1**self.steps)
        v_hat = v / (1.0 - BETA2**self.steps)
        return add_scaled(w, -rate * to_m_hat / (sqrt(v_hat) + EPSILON), m)
