"""Whether lanes pay, from rough costs in nanoseconds. Nothing is timed: a seed fixes the result."""

from __future__ import annotations

from ..layers import Dense
from ..packed.dots import DOT_COST

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def training_pays(net: Assembly, rows: int, steps: int, stays_packed: bool) -> bool:
    """Unless the optimizer `stays_packed`, each step turns the weights into floats and back."""
    saved = 0.0
    for i, (m, k, n) in enumerate(product_shapes(net)):
        m, products = m * rows, 3 if i else 2
        in_floats = m * n * 200 + k * n * 110 + products * m * k * n * DOT_COST * 0.8
        in_lanes = 40_000 + m * (1500 + 20 * n) + k * 900 + products * m * k * (45 + n)
        each_step = k * n * (90 if stays_packed else -80)
        saved += steps * (in_floats + each_step - in_lanes) - 100_000 - 150 * k * n
    return saved > 0
