"""Losses: one number L for how wrong the network is, and which way makes it worse.

Each function takes one example: the last layer's sums z, its outputs a = f(z), and the right
answer y, all rows of n numbers. It returns the loss and, beside it, the gradient.

The cross-entropies judge probabilities. They work from z, since log(a) fails once a rounds to 0,
and they return dz = ∂L/∂z: the activation's derivative cancels, leaving just a − y.
The others judge the error e = a − y, and return da = ∂L/∂a.
"""

from __future__ import annotations

from math import exp, log

from .activations import ACTIVATIONS
from .support.checks import check_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .matrix import Matrix, Vector

    Loss = Callable[[Vector, Vector, Vector], tuple[float, Vector]]


def categorical_crossentropy(z: Vector, a: Vector, y: Vector) -> tuple[float, Vector]:
    """L = −Σ y·log(a) for a = softmax(z): the surprise at the right class.  dz = a − y."""
    # log(aᵢ) = zᵢ − log Σ exp(z) for every i. Solve it at the largest aᵢ, which cannot be 0.
    log_total = max(z) - log(max(a))
    loss = sum([t * (log_total - v) for v, t in zip(z, y) if t])
    return loss, [p - t for p, t in zip(a, y)]


def binary_crossentropy(z: Vector, a: Vector, y: Vector) -> tuple[float, Vector]:
    """L = mean of −y·log(a) − (1 − y)·log(1 − a) for a = σ(z).  dz = (a − y) / n."""
    n = len(y)
    # Putting in σ gives log(1 + eᶻ) − y·z; this is that, in a form that cannot overflow.
    loss = sum([max(v, 0.0) + log(1.0 + exp(-abs(v))) - t * v for v, t in zip(z, y)])
    return loss / n, [(p - t) / n for p, t in zip(a, y)]


def squared_error(z: Vector, a: Vector, y: Vector) -> tuple[float, Vector]:
    """L = mean of e², which aims at the mean and fears large errors.  da = 2e / n."""
    n, errors = len(y), [p - t for p, t in zip(a, y)]
    return sum([e * e for e in errors]) / n, [2.0 * e / n for e in errors]


def absolute_error(z: Vector, a: Vector, y: Vector) -> tuple[float, Vector]:
    """L = mean of |e|, which aims at the median and shrugs off outliers.  da = sign(e) / n."""
    n, errors = len(y), [p - t for p, t in zip(a, y)]
    return sum([abs(e) for e in errors]) / n, [e / abs(e) / n if e else 0.0 for e in errors]


def huber_error(z: Vector, a: Vector, y: Vector) -> tuple[float, Vector]:
    """L = mean of e²/2 while |e| ≤ 1, and of |e| − 1/2 beyond.  da = (e, held within ±1) / n."""
    n, errors = len(y), [p - t for p, t in zip(a, y)]
    loss = sum([e * e / 2.0 if abs(e) <= 1.0 else abs(e) - 0.5 for e in errors])
    return loss / n, [max(-1.0, min(e, 1.0)) / n for e in errors]


LOSSES: dict[str, Loss] = {
    "categorical_crossentropy": categorical_crossentropy,
    "sparse_categorical_crossentropy": categorical_crossentropy,
    "binary_crossentropy": binary_crossentropy,
    "mse": squared_error,
    "mae": absolute_error,
    "huber": huber_error,
}
CROSSENTROPY_FOR = {"softmax": "categorical_crossentropy", "sigmoid": "binary_crossentropy"}


def batch_loss(
    name: str, output: str, z: Matrix, a: Matrix, y: Matrix, importance: Vector | None = None
) -> tuple[float, Matrix]:
    """The mean loss of m examples, and its gradient dZ (m×n), where backpropagation starts.

    `importance` makes some examples count for more than others.
    """
    judge, backward = LOSSES[name], ACTIVATIONS[output][1]
    gives_dz = name.endswith("crossentropy")
    total, dz = 0.0, []
    for i in range(len(y)):
        loss, gradient = judge(z[i], a[i], y[i])
        if not gives_dz:
            gradient = backward(a[i], gradient)
        share = (importance[i] if importance else 1.0) / len(y)
        total += share * loss
        dz.append([share * d for d in gradient])
    return total, dz


def choose_loss(name: str | None, output: str) -> str:
    """The loss to use: the one asked for, if it suits the output activation, or the usual one."""
    usual = CROSSENTROPY_FOR.get(output, "mse")
    name = usual if name is None else check_name(name, "loss", LOSSES)
    if name.endswith("crossentropy") and not name.endswith(usual):
        needed = "sigmoid" if name.startswith("binary") else "softmax"
        raise ValueError(f'{name} needs output="{needed}"; with "{output}", use loss="{usual}"')
    return name
