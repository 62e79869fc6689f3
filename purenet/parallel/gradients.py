"""Shared training: each process backpropagates some rows of a batch, and the gradients add up.

The parent alone runs `fit`, holds the data and steps. With each share it sends the weights, which
costs no more than sending the summed gradient would, and leaves no replica that could drift.
"""

from __future__ import annotations

import pickle
from functools import cache
from multiprocessing.reduction import ForkingPickler
from typing import TYPE_CHECKING, Any

from ..layers import Dropout
from ..matrix import add_scaled
from ..network import Sequential, backpropagate
from ..packed.lanes import Lanes
from ..packed.words import Layout
from ..rng import Rng

if TYPE_CHECKING:
    from ..checks.types import Gradients, Loss, Row, Rows
    from ..layers import Layer
    from .processes import Worker


class SharedBatches:
    def __init__(self, net: Sequential, helpers: list[Worker]) -> None:
        self.learners, self.helpers = net.learners, helpers
        self.parts: tuple[list[Layer], list[Layer]] = ([], [])

    def backpropagate(
        self, steps: list[Layer], loss: Loss, x: Rows, y: Rows, importance: Row
    ) -> tuple[float, Rows, Gradients]:
        """As the book's `backpropagate`. The first share is our own."""
        if steps is not self.parts[0]:  # the first batch, or the engine has changed its lanes
            self.parts = steps, self.learners  # in one pickle, they stay the same layers
        shares = split(x, y, importance, 1 + len(self.helpers))
        helpers = self.helpers[: len(shares) - 1]
        weights = bytes(ForkingPickler.dumps([(s.w, s.b, s.trainable) for s in self.learners]))
        states = [layer.rng.state for layer in dropouts(steps)]
        for number, (helper, share) in enumerate(zip(helpers, shares[1:])):
            rng = Rng(sum(states), number)
            helper.send(backpropagate_share, self.parts, weights, rng, loss, share)
        total, outputs, (dw, db) = backpropagate(steps, loss, *shares[0])
        for helper in helpers:
            their_loss, their_outputs, (their_dw, their_db) = helper.receive()
            total, outputs = total + their_loss, [*outputs, *their_outputs]
            dw = [add_scaled(a, 1.0, b) for a, b in zip(dw, their_dw)]
            db = [[u + v for u, v in zip(a, b)] for a, b in zip(db, their_db)]
        return total, outputs, (dw, db)


def split(x: Rows, y: Any, importance: Row, count: int) -> list[tuple[Rows, Rows, Row]]:
    """Each share's loss is a mean over its own rows, so they count by their part of the batch."""
    ends = sorted({len(y) * i // count for i in range(count + 1)})
    return [
        (some_rows(x, a, b), y[a:b], [value * (b - a) / len(y) for value in importance[a:b]])
        for a, b in zip(ends, ends[1:])
    ]


def some_rows(x: Any, start: int, stop: int) -> Any:
    if not isinstance(x, Lanes):
        return x[start:stop]
    rows = Lanes(None, stop - start, x.layout, x.step, x.bound, x.variance)
    rows.own_cells = x.cells()[start * x.layout.width : stop * x.layout.width]
    rows.longest, rows.measured = x.longest, x.measured
    return rows


def backpropagate_share(
    parts: tuple[list[Layer], list[Layer]], weights: bytes, rng: Rng, loss: Loss, share: Any
) -> tuple[float, Rows, Gradients]:
    steps, learners = parts
    for layer, values in zip(learners, pickle.loads(weights)):
        layer.w, layer.b, layer.trainable = values
    for layer in dropouts(steps):
        layer.rng = rng
    return backpropagate(steps, loss, *share)


def dropouts(steps: list[Layer]) -> list[Dropout]:
    layers = [getattr(step, "step", step) for step in steps]  # the fast engine wraps them
    return [layer for layer in layers if isinstance(layer, Dropout)]


@cache
def first_layout(bits: int) -> Layout:
    return Layout(1, bits)


def known_layout(width: int, bits: int) -> Layout:
    """A layout holds masks and pickers, which are too slow to work out again for every batch."""
    return first_layout(bits).of_width(width)


ForkingPickler.register(Layout, lambda layout: (known_layout, (layout.width, layout.bits)))
