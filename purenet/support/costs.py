"""Whether lanes pay, from rough costs in nanoseconds. Nothing is timed: a seed fixes the result."""

from __future__ import annotations

from ..layers import Dense
from ..packed.dots import DOT_COST
from .examples import SparseRows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Rows
    from .assembly import Assembly


def product_shapes(net: Assembly) -> list[tuple[int, int, int]]:
    """For one example, the (m, k, n) of each layer's product."""
    return [
        (size // layer.units, len(layer.w), layer.units)
        for layer, size in zip(net.layers, net.sizes[1:])
        if isinstance(layer, Dense)
    ]


def predicting_pays(net: Assembly, rows: int) -> bool:
    saved = 0.0
    for m, k, n in product_shapes(net):
        in_floats = m * n * (130 + DOT_COST * k / 2)  # about half of the inputs are zeros
        in_lanes = m * (1500 + 30 * n + k * (60 + 2 * n))
        saved += (rows - 6) * in_floats - rows * in_lanes - 30_000 - k * (600 + 35 * n)
    return saved > 0


def training_pays(net: Assembly, x: Rows, rows: int, steps: int, stays_packed: bool) -> bool:
    """Unless the optimizer `stays_packed`, each step turns the weights into floats and back."""
    first = x[0]
    lit = 1.0 if isinstance(x, SparseRows) else 1.0 - first.count(0) / len(first)  # zeros are free
    saved = 0.0
    for i, (m, k, n) in enumerate(product_shapes(net)):
        m = m * rows
        terms = m * k * (2.4 if i else 2 * lit)
        in_floats = m * n * 200 + k * n * (110 if m > 1 else 20) + terms * n * DOT_COST
        in_lanes = 40_000 + m * (1500 + 20 * n) + k * 900 + terms * (55 + n)
        each_step = k * n * (90 if stays_packed else -80)
        saved += steps * (in_floats + each_step - in_lanes) - 100_000 - 150 * k * n
    return saved > 0
