"""Dealing the examples out: in shuffled batches, with their dropout masks and class weights."""

from __future__ import annotations

from ..matrix import argmax
from ..rng import Rng
from .checks import check_count, check_number, pick, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..matrix import Matrix, Vector
    from ..network import MLP

    DrawMasks = Callable[[int, Rng], list[Matrix]]


class Batches:
    def __init__(
        self,
        x: Matrix,
        y: Matrix,
        importance: Vector | None,
        draw_masks: DrawMasks,
        size: int,
        shuffle: bool,
        seed: int,
    ) -> None:
        self.x, self.y, self.importance, self.draw_masks = x, y, importance, draw_masks
        self.size, self.shuffle, self.seed = check_count(size, "batch_size"), shuffle, seed

    def deal(self, steps_so_far: int) -> list[int]:
        """Put the examples in a new order, and return where each batch starts in it."""
        # The order follows from the steps taken, so two calls of `fit` equal one long call.
        self.rng = Rng(self.seed, 1 + steps_so_far)
        count = len(self.x)
        self.order = self.rng.permutation(count) if self.shuffle else list(range(count))
        return list(range(0, count, self.size))

    def take(self, start: int) -> tuple[Matrix, Matrix, Vector | None, list[Matrix]]:
        """One batch: its inputs, its answers, each example's importance, and its masks."""
        batch = self.order[start : start + self.size]
        importance = pick(self.importance, batch) if self.importance else None
        masks = self.draw_masks(len(batch), self.rng)
        return pick(self.x, batch), pick(self.y, batch), importance, masks


def dropout_masks(widths: list[int], share: float, seed: int) -> DrawMasks:
    """Dropout silences a random `share` of the hidden units, so that none can lean on another.

    A mask holds 0 for a silenced unit and 1 / (1 − share) for the rest, which keeps the sums the
    same on average. Drawing numbers is slow, so each row is a random stretch of one long pattern.
    """
    if not check_number(share, "dropout", 0, 1) or not widths:
        return lambda rows, rng: []
    length = 4096 + max(widths)
    order = Rng(seed, -1).permutation(length)
    pattern = [0.0 if i < share * length else 1.0 / (1.0 - share) for i in order]

    def stretch(width: int, rng: Rng) -> Vector:
        start = rng.below(length - width)
        return pattern[start : start + width]

    return lambda rows, rng: [[stretch(width, rng) for _ in range(rows)] for width in widths]


def importance_of(y: Matrix, class_weight: dict[int, float] | None, net: MLP) -> Vector | None:
    """How much each example counts in the loss: its class's weight, or 1 if it has none."""
    if class_weight is None:
        return None
    if not isinstance(class_weight, dict):
        raise TypeError("class_weight must be a dict from label to weight, such as {1: 10.0}")
    binary = len(y[0]) == 1
    if net.output not in ("softmax", "sigmoid") or any(not binary and sum(t) > 1.001 for t in y):
        raise ValueError("class_weight needs one class for each row: leave it out")
    weights = [1.0] * max(2, len(y[0]))
    for label, weight in class_weight.items():
        if label not in range(len(weights)):
            raise ValueError(f"class_weight has {shown(label)}: use labels 0 to {len(weights) - 1}")
        weights[int(label)] = check_number(weight, f"class_weight[{label}]", 0)
    return [weights[round(t[0]) if binary else argmax(t)] for t in y]


def hold_out(
    x: Matrix, y: Matrix, share: float, validation_data: Any, seed: int
) -> tuple[Matrix, Matrix, tuple[Matrix, Matrix]]:
    """Set a random share of the examples aside, for validation."""
    if validation_data is not None:
        raise ValueError("give validation_data or validation_split, not both")
    count = max(1, round(len(x) * check_number(share, "validation_split", 0, 1)))
    if count >= len(x):
        raise ValueError("validation_split leaves no rows to train on: lower it, or add rows")
    order = Rng(seed, -2).permutation(len(x))
    held, kept = order[:count], sorted(order[count:])
    return pick(x, kept), pick(y, kept), (pick(x, held), pick(y, held))
