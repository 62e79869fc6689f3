"""Running any number of rows through a network."""

from __future__ import annotations

from math import isfinite

from ..packed.lanes import CAN_PACK
from .costs import predicting_pays, product_shapes
from .examples import dense_rows, row_count, some_rows
from .precision import checked_outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Matrix, Rows, Vector
    from ..layers import Layer
    from .assembly import Assembly
    from .precision import Forward


def in_chunks(x: Rows, net: Assembly) -> list[Rows]:
    """A few hundred rows at a time, so that the tape stays small."""
    widest = max(net.sizes + [m * k for m, k, _ in product_shapes(net)])
    count = row_count(x)
    parts = -(-count // max(1, min(512, 500_000 // widest)))
    ends = [count * (part + 1) // parts for part in range(parts)]
    return [some_rows(x, list(range(start, end))) for start, end in zip([0] + ends, ends)]


def outputs_of(
    forward: Forward, steps: list[Layer], x: Rows, net: Assembly, tolerance: float
) -> Matrix:
    """The last step's outputs, which may be off by up to `tolerance`."""
    outputs: Matrix = []
    for chunk in in_chunks(x, net):
        rows = None
        if CAN_PACK and tolerance and predicting_pays(net, row_count(chunk)):
            rows = checked_outputs(forward, steps, chunk, tolerance)
        outputs.extend(map(list, rows or forward(steps, dense_rows(chunk))[-1]))
    return outputs


def check_outputs(row: Vector, i: int) -> Vector:
    if not all(map(isfinite, row)):
        raise ValueError(f"row {i} overflows the network: scale the inputs or the weights down")
    return row
