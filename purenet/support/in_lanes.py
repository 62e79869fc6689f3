"""Keeping a run in lanes: the narrowest that are precise enough, or else floats.

The layers get packed weights and packed batches, and every operation keeps its result packed. So
nothing is unpacked from one batch to the next, unless someone asks for `net.weights`.
"""

from __future__ import annotations

from ..losses import absolute_error
from ..network import forward_pass
from ..packed.matrices import Packed
from .examples import dense_rows, some_rows
from .precision import is_close, loses_a_column, packed_batch, packed_rows, spread_over

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.types import Loss, Matrix, Rows
    from ..network import Sequential
    from ..packed.packing import PackedRows
    from .examples import Examples


class PackedWeights:
    """Packs and unpacks a network's list of weights, in place."""

    def __init__(self) -> None:
        self.weights: list[Any] = []
        self.last: dict[int, Packed] = {}  # so that looking at the weights changes no result

    def pack(self, weights: list[Any], bits: int) -> None:
        self.weights = weights
        for k, w in enumerate(weights):
            if not isinstance(w, Packed) or w.bits != bits:
                rows, last = w.floats() if isinstance(w, Packed) else w, self.last.get(k)
                unchanged = last and last.bits == bits and not last.rows and last.floats() == rows
                weights[k] = last if unchanged else Packed(bits, rows)

    def unpacked(self) -> list[Matrix]:
        for k, w in enumerate(self.weights):
            if isinstance(w, Packed):
                self.weights[k] = w.floats()
                if not w.rows:
                    self.last[k] = w
        return self.weights


class InLanes:
    """`bits` is the size of the lanes that the last check chose, or 0 for floats."""

    def __init__(self, net: Sequential, data: Examples, loss: Loss) -> None:
        self.net, self.data, self.loss, self.steps = net, data, loss, net.steps_for(loss)
        self.choices, self.bits, self.next_check, self.gap = [32, 64], 0, 0, 32
        self.first = net.steps[0]
        self.stored: PackedRows | None = None
        if not (net.packed_weights and net.optimizer.steps):
            net.packed_weights = PackedWeights()
        try:
            self.stored = packed_rows(data.x, 32, self.first)
            # The absolute error's gradient is only a sign, which narrow lanes would flip.
            if loss is absolute_error or loses_a_column(data.x, self.stored.step):
                self.choices, self.stored = [64], None
        except OverflowError:
            self.choices = []

    def batch(self, positions: list[int], weights: list[Any]) -> Rows:
        """These rows' inputs, with the layers made ready for them."""
        step = self.net.optimizer.steps
        if step >= self.next_check:
            self.gap = min(256, 2 * self.gap)  # weights change fastest at first
            self.bits, self.next_check = self.choose(weights, step), step + self.gap
        return self.prepare(positions, weights, self.bits)

    def choose(self, weights: list[Any], turn: int) -> int:
        sample = spread_over(len(self.data.y), 6, turn)
        y = [self.data.y[i] for i in sample]
        wanted = forward_pass(self.steps, self.prepare(sample, weights, 0))[-1]
        try:
            for bits in self.choices:
                got = forward_pass(self.steps, self.prepare(sample, weights, bits))[-1]
                if is_close(got, wanted, y, self.loss, bits):
                    return bits
        except OverflowError:
            pass
        return 0

    def prepare(self, positions: list[int], weights: list[Any], bits: int) -> Rows:
        if not bits:
            self.net.hand_over(self.net.weights)
            return dense_rows(some_rows(self.data.x, positions))
        self.net.packed_weights.pack(weights, bits)
        self.net.__dict__.pop("weights", None)  # asking for them now unpacks them
        self.net.hand_over(weights)
        if bits == 32 and self.stored:
            return Packed(bits, None, self.stored.take(positions))
        return packed_batch(some_rows(self.data.x, positions), bits, self.first)
