"""Two optimizers for pictures, which take out of the gradient what all the pictures share."""

from __future__ import annotations

from ..matrix import add_row, add_scaled, column_sums, product, row_count
from ..optimizers import LayerAdam
from ..packed.lanes import Lanes
from ..packed.packing import as_lanes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Gradients, Rows
    from ..layers import Layer

MEAN_SHARE = 0.8  # taking all of the mean image away learns worse


class CentredAdam(LayerAdam):
    """Takes each unit's mean gradient away first (*gradient centralization*, by Yong and others).

    Where most inputs are lit, as in a filled picture or a pooled map, most of a unit's gradient
    only says "all weights up" or "all down". The bias can do that alone, and the rest of the
    gradient then gets longer steps.
    """

    def step(self, layers: list[Layer], gradients: Gradients, progress: float) -> None:
        dw = [
            add_row(g, [-total / row_count(g) for total in column_sums(g)])
            if row_count(g) > 1
            else g
            for g in gradients[0]
        ]
        LayerAdam.step(self, layers, (dw, gradients[1]), progress)


class MeanImageAdam(LayerAdam):
    """Steps as if most of the mean image μ were taken from every input, which speeds learning.

    Really taking it would fill the zeros that make pixels cheap. But (X − μ)ᵀ·dZ = dW − μᵀ·db.
    """

    beta1 = 0.6  # the run is too short for a long memory

    def __init__(self, rate: float, images: Rows) -> None:
        LayerAdam.__init__(self, rate, final_rate=0.0)
        self.mean = [[total / len(images)] for total in column_sums(images)]

    def step(self, layers: list[Layer], gradients: Gradients, progress: float) -> None:
        dw, db = gradients
        mean: Rows = as_lanes(self.mean, dw[0].layout) if isinstance(dw[0], Lanes) else self.mean
        first = add_scaled(dw[0], -MEAN_SHARE, product(mean, [db[0]]))
        LayerAdam.step(self, layers, ([first] + dw[1:], db), progress)
