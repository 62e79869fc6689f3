"""Predicting: in wide lanes where they pay, but in floats for each row that might be off."""

from __future__ import annotations

from .packing import PackedRows, float_lanes, greatest, row_lengths
from .steps import HAVE_PRODUCTS, in_floats, in_lanes, kind_of, lanes_pay
from .words import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..checks.inputs import Inputs
    from ..checks.types import Matrix
    from .steps import BuiltIn, Step

    Forward = Callable[[list[Step], Any], list[Any]]

DEVIATIONS = 5  # of the noise at the worst row and the worst output, which no error exceeds
FEW_ROWS = 6  # always get floats, so that a row's answer alone is exact


def fast_outputs(
    forward: Forward, steps: list[Step], built_in: BuiltIn, chunks: list[Inputs], tolerance: float
) -> Matrix:
    """The last step's outputs for all of these rows, each within `tolerance`."""
    exact = in_floats(steps, built_in)
    outputs: Matrix = []
    count = sum([len(chunk.rows) for chunk in chunks])
    quick = None
    # How a user's own layer magnifies an error is unknown. And with no backward pass to share the
    # cost, and lanes twice as wide, it takes about three times the rows for them to pay.
    is_ours = all(kind_of(step, built_in) for step in steps)
    if (
        tolerance
        and count > FEW_ROWS
        and is_ours
        and lanes_pay(steps, built_in, count / 3, count / 3)
    ):
        quick = LanePredictor(forward, steps, built_in, tolerance)
    for chunk in chunks:
        rows: list[Any] = quick.outputs(chunk) if quick else [None] * len(chunk.rows)
        unsure = [i for i, row in enumerate(rows) if row is None]
        if unsure:
            for i, row in zip(unsure, forward(exact, chunk.some(unsure).lists())[-1]):
                rows[i] = list(row)
        if 2 * len(unsure) > len(rows):
            quick = None  # it is only costing time
        outputs += rows
    return outputs


class LanePredictor:
    def __init__(
        self, forward: Forward, steps: list[Step], built_in: BuiltIn, tolerance: float
    ) -> None:
        self.forward, self.tolerance, self.layout = forward, tolerance, Layout(1, 64)
        self.squash = steps[-1] if kind_of(steps[-1], built_in) in ("Softmax", "Sigmoid") else None
        self.layers = steps[:-1] if self.squash else steps
        self.built_in = built_in
        self.steps: list[Step] = []
        self.skips_zeros = kind_of(steps[0], built_in) == "Dense"

    def outputs(self, x: Inputs) -> list[Any]:
        """A row of outputs for each row; or None, if it may be off by more than the tolerance.

        A probability p moves by at most 2·p·(1 − p) times the scores' largest error.
        """
        try:
            self.steps = self.steps or in_lanes(
                list(map(self.packed, self.layers)), self.built_in, False
            )
            rows = PackedRows(x, greatest(row_lengths(x)), self.layout, self.skips_zeros)
            outputs = self.forward(self.steps, rows.take(range(len(x.rows))))[-1]
        except OverflowError:
            return [None] * len(x.rows)
        error = DEVIATIONS * self.steps[-1].noise
        if error < self.tolerance and not self.squash:
            return list(outputs)
        if error > 0.01 or not self.squash:
            return [None] * len(outputs)
        limit = self.tolerance / (2 * error or 1.0)
        chances = self.squash.forward(outputs)
        return [row if max([p - p * p for p in row]) < limit else None for row in chances]

    def packed(self, layer: Step) -> Step:
        """A stand-in with packed weights. The layer itself may be in use by another thread."""
        if kind_of(layer, self.built_in) not in HAVE_PRODUCTS:
            return layer
        twin = type(layer)(layer.units)
        twin.w, twin.b = float_lanes(layer.w, self.layout), layer.b
        twin.windows = getattr(layer, "windows", None)
        return twin
