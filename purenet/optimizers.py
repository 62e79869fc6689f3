"""Optimizers: how a gradient becomes a change in the weights.

The gradient g points uphill, so the plainest rule is a small step the other way: w ← w − rate·g.
Every weight is treated alike and alone, so the rules are written for one: g is its entry in dW,
and m and v are running sums that it keeps from step to step.
"""

from __future__ import annotations

from math import sqrt

from .support.checks import check_name, check_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .matrix import Matrix, Vector
    from .network import MLP, Gradients


def rows_of(weights: list[Matrix], biases: list[Vector]) -> Matrix:
    """All of a network's parameters, or their gradients, as one list of rows (not copies)."""
    return [row for matrix in weights for row in matrix] + biases


class Optimizer:
    """What SGD and Adam share.

    With `final_rate`, the rate slides there in a straight line during each call of `fit`: long
    strides first, then short ones to settle. With `weight_decay`, each step first shrinks the
    weights (not the biases) by the share rate·weight_decay, so only useful ones stay large.
    """

    def __init__(self, rate: float, final_rate: float | None, weight_decay: float) -> None:
        self.rate = check_number(rate, "the learning rate", 0)
        self.final_rate = None if final_rate is None else check_number(final_rate, "final_rate", 0)
        self.weight_decay = check_number(weight_decay, "weight_decay", 0)
        self.net: MLP | None = None  # the network that `steps` and `memory` belong to
        self.steps = 0
        self.memory: list[Matrix] = []

    def attach(self, net: MLP) -> None:
        """Go on where we left off with this network; start afresh with any other."""
        if net is not self.net:
            self.net, self.steps, self.memory = net, 0, []
        net.optimizer = self
        # Steps change rows in place, so each must be its own: those of [[0] * n] * k are not.
        net.weights[:] = [[list(row) for row in matrix] for matrix in net.weights]
        net.biases[:] = [list(row) for row in net.biases]

    def settings(self) -> list[float | None]:
        return [self.rate, self.final_rate, self.weight_decay, getattr(self, "momentum", None)]

    def step(self, net: MLP, gradients: Gradients, progress: float = 0.0) -> None:
        """Change the network's parameters in place. `progress` runs from 0 to 1 over a `fit`."""
        rate = self.rate
        if self.final_rate is not None:
            rate += (self.final_rate - rate) * progress
        if self.weight_decay:
            kept = 1.0 - rate * self.weight_decay
            for row in rows_of(net.weights, []):
                row[:] = [kept * w for w in row]
        self.steps += 1
        self.update(rows_of(net.weights, net.biases), rows_of(*gradients), rate)

    def update(self, parameters: Matrix, gradients: Matrix, rate: float) -> None:
        raise NotImplementedError("a kind of optimizer must define `update`")

    def remember(self, parameters: Matrix, count: int) -> list[Matrix]:
        """`count` numbers for each parameter that last from step to step, starting at zero."""
        if not self.memory:
            self.memory = [[[0.0] * len(row) for row in parameters] for _ in range(count)]
        return self.memory


class SGD(Optimizer):
    """Stochastic gradient descent. With momentum β, it steps along a fading sum of gradients.

    m ← β·m + g
    w ← w − rate·m
    """

    def __init__(
        self,
        rate: float = 0.01,
        momentum: float = 0.0,
        final_rate: float | None = None,
        weight_decay: float = 0.0,
    ) -> None:
        Optimizer.__init__(self, rate, final_rate, weight_decay)
        self.momentum = check_number(momentum, "momentum", 0, 1)

    def update(self, parameters: Matrix, gradients: Matrix, rate: float) -> None:
        beta, directions = self.momentum, gradients
        if beta:
            directions = self.remember(parameters, 1)[0]
            for ms, gs in zip(directions, gradients):
                ms[:] = [beta * m + g for m, g in zip(ms, gs)]
        for ws, ms in zip(parameters, directions):
            if any(ms):
                ws[:] = [w - rate * m for w, m in zip(ws, ms)]


class Adam(Optimizer):
    """Momentum, divided by the gradient's usual size: every weight moves at about the same pace.

    m ← β₁·m + g         m̂ = m / (1 + β₁ + β₁² + ...)    the recent mean of g
    v ← β₂·v + g²        v̂ = v / (1 + β₂ + β₂² + ...)    the recent mean of g²
    w ← w − rate·m̂ / (√v̂ + ε)                             ε is tiny, and saves dividing by 0

    These are the m̂ and v̂ of Kingma and Ba's paper, whose "bias correction" is that division.
    """

    def __init__(
        self, rate: float = 0.001, final_rate: float | None = None, weight_decay: float = 0.0
    ) -> None:
        Optimizer.__init__(self, rate, final_rate, weight_decay)

    def update(self, parameters: Matrix, gradients: Matrix, rate: float) -> None:
        beta1, beta2, epsilon = 0.9, 0.999, 1e-8
        total1 = (1.0 - beta1**self.steps) / (1.0 - beta1)  # 1 + β₁ + β₁² + ..., a term a step
        total2 = (1.0 - beta2**self.steps) / (1.0 - beta2)
        # The two divisions are the same for every weight, so fold them into the constants.
        rate, epsilon = rate * sqrt(total2) / total1, epsilon * sqrt(total2)
        sums, squares = self.remember(parameters, 2)
        for ws, gs, ms, vs in zip(parameters, gradients, sums, squares):
            if any(gs) or any(ms):  # else nothing would move, as for a pixel that is never lit
                for j, g in enumerate(gs):
                    m = beta1 * ms[j] + g
                    v = beta2 * vs[j] + g * g
                    ws[j] = ws[j] - rate * m / (sqrt(v) + epsilon)
                    ms[j], vs[j] = m, v


def choose_optimizer(choice: Optimizer | str | None, last: Optimizer | None) -> Optimizer:
    """What `choice` stands for. None, or the name that made the `last` one, goes on with that."""
    if isinstance(choice, Optimizer):
        return choice
    if choice is None:
        return last or Adam()
    new = Adam() if check_name(choice, "optimizer", ("adam", "sgd")) == "adam" else SGD()
    return last if last and type(last) is type(new) and last.settings() == new.settings() else new
