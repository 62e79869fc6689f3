"""Training in the narrowest lanes that are precise enough, or else in floats.

The layers get packed batches, and every operation keeps its result packed. With SGD and LayerAdam
the weights stay packed too, from one batch to the next, unless someone asks to see them.
"""

from __future__ import annotations

from ..checks.arguments import pick
from .lanes import Lanes
from .packing import PackedRows, greatest, row_lengths, weight_lanes
from .precision import FEW, bits_for_data, count_lost, scores_are_noisy
from .steps import HAVE_PRODUCTS, in_floats, in_lanes, kind_of, lanes_pay
from .words import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.types import Matrix, Rows, Vector
    from .steps import BuiltIn, Step


class FastEngine:
    """Stands in for the book's `Engine`. `bits` is the size of its lanes, or 0 for floats.

    `names` are those of the loss and of the optimizer's rule, or "" for a user's own.
    """

    def __init__(
        self,
        layers: list[Step],
        built_in: BuiltIn,
        data: Any,
        optimizer: Any,
        names: tuple[str, str],
        batch_size: int,
        epochs: int,
    ) -> None:
        self.layers, self.built_in, self.data, self.optimizer = layers, built_in, data, optimizer
        loss, rule = names
        self.classifies, self.stays_packed = loss.endswith("entropy"), rule in ("SGD", "LayerAdam")
        self.packable = [layer for layer in layers if kind_of(layer, built_in) in HAVE_PRODUCTS]
        self.last: list[Any] = []  # the weights, as the last step left them
        rows, bits = min(batch_size, len(data.y)), 0
        between_packings = epochs * len(data.y) if self.stays_packed else rows
        if lanes_pay(layers, built_in, rows, between_packings):
            # Adam's steps are as long for a tiny gradient as for a large one, so that only the
            # bounded ones of a cross-entropy may be rounded. The absolute error's is only a sign.
            is_ours = rule and all(kind_of(layer, built_in) for layer in layers)
            is_smooth = self.classifies or (self.stays_packed and loss in ("mse", "huber"))
            self.lengths = row_lengths(data.x)
            least = 32 if is_ours and is_smooth else 64
            bits = bits_for_data(data.x, self.lengths, data.importance, least)
        self.use(bits)

    def use(self, bits: int) -> None:
        self.bits, self.lost, self.seen = bits, 0.0, 0.0
        if bits:
            self.layout = Layout(1, bits)
            self.steps = in_lanes(self.layers, self.built_in, not self.stays_packed)
            skips_zeros = kind_of(self.layers[0], self.built_in) == "Dense"
            try:
                self.rows = PackedRows(
                    self.data.x, greatest(self.lengths), self.layout, skips_zeros
                )
                self.resume()
                return
            except OverflowError:
                self.bits = 0
        self.steps = in_floats(self.layers, self.built_in)
        self.close()

    def batch(self, positions: list[int]) -> tuple[Rows, Matrix, Vector]:
        data = self.data
        self.y, importance = pick(data.y, positions), pick(data.importance, positions)
        if not self.bits:
            return [data.x[i] for i in positions], self.y, importance
        for layer, last in zip(self.packable, self.last):
            if not self.stays_packed and layer.trainable:
                layer.w = layer.w.lend() if isinstance(layer.w, Lanes) else layer.w
            elif layer.w is not last or last.lent:
                layer.w = self.packed(layer.w, last)
        return self.rows.take(positions), self.y, importance

    def packed(self, w: Any, last: Any) -> Lanes:
        """A matrix in lanes: the `last` ones if it is unchanged, so that a look alters nothing."""
        rows = w.lend() if isinstance(w, Lanes) else w
        if isinstance(last, Lanes) and last.layout.bits == self.bits and last.floats() == rows:
            last.lent = None
            return last
        return weight_lanes(list(map(list, rows)), self.layout)

    def end_batch(self) -> None:
        """Go on with more bits if this batch's outputs were too noisy for what is left to learn."""
        if not self.bits:
            return
        self.last = [layer.w if isinstance(layer.w, Lanes) else None for layer in self.packable]
        outputs, noise = self.steps[-1].outputs, self.steps[-1].noise
        if self.classifies:
            is_noisy = scores_are_noisy(outputs, noise)
        else:
            self.seen = 0.9 * self.seen + len(outputs)
            self.lost = 0.9 * self.lost + count_lost(outputs, self.y, noise, self.bits)
            is_noisy = self.lost > 4 + FEW * self.seen * len(outputs[0])
        if is_noisy:
            self.close()
            self.use(64 if self.bits == 32 else 0)

    def resume(self) -> None:
        """Pack the weights and the momentum; as they were, if nothing has changed them since."""
        self.last = [None] * len(self.packable)
        for i, layer in enumerate(self.packable if self.stays_packed else []):
            memory = self.optimizer.memories.get(layer, [{}])[0]
            w, m = memory.pop("lanes", (None, None))
            layer.w = self.last[i] = self.packed(layer.w, w)
            if "m" in memory:
                memory["m"] = self.packed(memory["m"], m)

    def close(self) -> None:
        """Leave plain lists behind, and their lanes where the next call can find them."""
        for i, layer in enumerate(self.packable):
            memory = self.optimizer.memories.get(layer, [{}])[0]
            m = memory.get("m")
            if self.last and self.stays_packed and self.bits:
                memory["lanes"] = bare(self.last[i]), bare(m)
            if isinstance(m, Lanes):
                memory["m"] = m.floats()
            if isinstance(layer.w, Lanes):
                layer.w = layer.w.lend()


def bare(a: Any) -> Lanes | None:
    return a.bare() if isinstance(a, Lanes) else None
