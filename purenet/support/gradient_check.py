"""You never have to trust a derivation: nudge each number, and watch the loss."""

from __future__ import annotations

from ..checks.arguments import check_rows
from .precision import spread_over

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Data, Loss
    from ..network import Sequential

NUDGE = 1e-6


def check_gradients(net: Sequential, x: Data, y: Data, loss: str | Loss | None = None) -> float:
    """The worst gap between backpropagation's slopes and nudged ones, as a share of their size.

    It tries up to 40 entries of each matrix of weights, each row of biases, and the inputs. Right
    derivatives give less than 1e-4, and wrong ones usually more than 0.01. Give it a few rows.

    >>> from math import cos, sin
    >>> from purenet import Activation, Dense, Sequential
    >>> for derivative in (cos, sin):
    ...     net = Sequential([Dense(3, Activation(sin, derivative)), Dense(1)], input_shape=2)
    ...     print(check_gradients(net, [[0.5, -1.0]], [2.0]) < 1e-4)
    True
    False
    """
    x = [list(row) for row in check_rows(x, "x")]
    net.set_weights(net.weights, net.biases)  # so that no two rows are one list
    dw, db = net.gradients(x, y, loss)
    values = net.weights + [[b] for b in net.biases if b] + [x]
    gradients = dw + [[d] for d in db if d] + [net.input_gradients(x, y, loss)]
    worst, least = 0.0, 1e-5 * max(1.0, abs(net.loss(x, y, loss)))  # below it, rounding rules
    for matrix, gradient in zip(values, gradients):
        width, pairs = len(matrix[0]), []
        if [len(row) for row in gradient] != [width] * len(matrix):
            raise ValueError(f"a gradient must have its matrix's shape, {len(matrix)}x{width}")
        for turn, at in enumerate(spread_over(len(matrix) * width, 40)):
            i, j = at // width, (at + turn * (len(matrix) * width > 40)) % width
            value, losses = matrix[i][j], []
            try:
                for nudge in (NUDGE, -NUDGE):
                    matrix[i][j] = value + nudge
                    losses.append(net.loss(x, y, loss))
            finally:
                matrix[i][j] = value
            pairs.append((gradient[i][j], (losses[0] - losses[1]) / (2 * NUDGE)))
        gaps = [abs(u - v) / max([least] + [abs(s) for _, s in pairs]) for u, v in pairs]
        worst = max([worst] + [gap if gap >= 0 else float("inf") for gap in gaps])  # NaN is worst
    return worst
