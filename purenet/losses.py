"""Losses: one number L for how wrong the network is, and which way makes it worse.

Each function takes one example's output a and right answer y, both rows of n numbers. It returns
the loss and, beside it, the gradient da = ∂L/∂a. A loss of your own does the same.

The cross-entropies judge probabilities, but log(a) fails once a rounds to 0. So they take over the
last activation: they start from the scores z before it, and return dz, from the error a − y.
"""

from __future__ import annotations

from math import exp, log

from .activations import sigmoid
from .checks.arguments import check_function, check_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .checks.types import Loss, Matrix, Row, Rows, Vector


def categorical_crossentropy(z: Row, y: Row) -> tuple[float, Vector]:
    """L = −Σ y·log(a) for a = softmax(z): the surprise at the right class.  dz = a − y."""
    top = max(z)
    powers = [exp(v - top) for v in z]
    total = sum(powers)
    log_total = top + log(total)  # so that log(aᵢ) = zᵢ − log_total
    loss, dz = 0.0, []
    for v, power, t in zip(z, powers, y):
        if t:
            loss += t * (log_total - v)
        dz.append(power / total - t)
    return loss, dz


def binary_crossentropy(z: Row, y: Row) -> tuple[float, Vector]:
    """L = mean of −y·log(a) − (1 − y)·log(1 − a) for a = σ(z).  dz = (a − y) / n."""
    n = len(y)
    # Putting in σ gives log(1 + eᶻ) − y·z; this is that, in a form that cannot overflow.
    loss = sum([max(v, 0.0) + log(1.0 + exp(-abs(v))) - t * v for v, t in zip(z, y)])
    return loss / n, [(sigmoid(v) - t) / n for v, t in zip(z, y)]


def squared_error(a: Row, y: Row) -> tuple[float, Vector]:
    """L = mean of e², for e = a − y. It aims at the mean and fears large errors.  da = 2e / n."""
    n, errors = len(y), [p - t for p, t in zip(a, y)]
    return sum([e * e for e in errors]) / n, [2.0 * e / n for e in errors]


def absolute_error(a: Row, y: Row) -> tuple[float, Vector]:
    """L = mean of |e|, which aims at the median and shrugs off outliers.  da = sign(e) / n."""
    n, errors = len(y), [p - t for p, t in zip(a, y)]
    return sum([abs(e) for e in errors]) / n, [e / abs(e) / n if e else 0.0 for e in errors]


def huber_error(a: Row, y: Row) -> tuple[float, Vector]:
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
CROSSENTROPY_FOR: dict[str, Loss] = {
    "softmax": categorical_crossentropy,
    "sigmoid": binary_crossentropy,
}


def batch_loss(loss: Loss, a: Rows, y: Rows, importance: Row) -> tuple[float, Matrix]:
    """The mean loss of m examples, and its gradient (m×n), where backpropagation starts.

    `importance` makes some examples count for more than others; usually it is all ones.
    """
    m, total, gradients = len(y), 0.0, []
    for a_row, y_row, weight in zip(a, y, importance):
        value, gradient = loss(a_row, y_row)
        share = weight / m
        total += share * value
        gradients.append([share * d for d in gradient])
    return total, gradients


def choose_loss(choice: str | Loss | None, output: str) -> Loss:
    """The loss to use: the one asked for, if it suits the output activation, or the usual one."""
    if choice is None:
        return CROSSENTROPY_FOR.get(output, squared_error)
    if not isinstance(choice, str):
        check_function(choice, "loss")
    loss = LOSSES[check_name(choice, "loss", LOSSES)] if isinstance(choice, str) else choice
    for needed, crossentropy in CROSSENTROPY_FOR.items():
        if loss is crossentropy and output != needed:
            raise ValueError(f'{choice} needs output="{needed}", not "{output}": leave loss out')
    return loss
