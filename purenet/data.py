"""Data: the examples that a network learns from, and those held out to test it on the way."""

from __future__ import annotations

from .checks.arguments import (
    as_list,
    check_number,
    check_numbers,
    check_same_length,
    is_sequence,
    pick,
    shown,
)
from .checks.inputs import check_inputs
from .checks.targets import check_loss, check_probabilities, check_targets
from .losses import CROSSENTROPY_FOR
from .matrix import argmax
from .rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .checks.types import Data, Loss
    from .network import Sequential


class Examples:
    """Inputs `x`, a row of answers `y` for each, and each one's `importance` in the loss."""

    def __init__(self, net: Sequential, x: Data, y: Data, loss: Loss, prefix: str = "") -> None:
        self.output = net.output
        self.x, y = check_inputs(x, net.sizes[0], prefix + "x"), as_list(y, prefix + "y")
        check_same_length(self.x.rows, y, prefix + "x", prefix + "y")
        self.y = check_targets(y, net.output in CROSSENTROPY_FOR, net.sizes[-1], prefix + "y")
        if loss in CROSSENTROPY_FOR.values() and (is_sequence(y[0]) or net.sizes[-1] == 1):
            check_probabilities(self.y, net.output, prefix + "y")
        check_loss(loss, self.y[0])
        self.importance = [1.0] * len(y)

    def keep_only(self, positions: list[int]) -> None:
        self.x, self.y = self.x.some(positions), pick(self.y, positions)
        self.importance = pick(self.importance, positions)

    def weigh_classes(self, class_weight: dict[int, float]) -> None:
        """Each example counts as its class's weight; a class with none has 1."""
        if not isinstance(class_weight, dict):
            raise TypeError("class_weight must be a dict from label to weight, such as {1: 10.0}")
        binary = len(self.y[0]) == 1
        if self.output not in CROSSENTROPY_FOR or (not binary and max(map(sum, self.y)) > 1.001):
            raise ValueError("class_weight needs one class for each row: leave it out")
        weights = [1.0] * max(2, len(self.y[0]))
        for label, weight in class_weight.items():
            if label not in range(len(weights)):
                last = len(weights) - 1
                raise ValueError(f"class_weight has {shown(label)}: use labels 0 to {last}")
            weights[int(label)] = check_number(weight, f"class_weight[{label}]", 0)
        labels = [round(t[0]) if binary else argmax(t) for t in self.y]
        self.importance = [w * weights[label] for w, label in zip(self.importance, labels)]

    def smooth(self, doubt: float) -> None:
        """Spread a share of each answer evenly over the choices, so that none need be certain."""
        if self.output not in CROSSENTROPY_FOR:
            raise ValueError("label_smoothing needs a softmax or sigmoid output: leave it out")
        even = doubt / (len(self.y[0]) if self.output == "softmax" else 2)
        keys = list(map(tuple, self.y))  # equal answers share one row
        rows = {key: [(1.0 - doubt) * t + even for t in key] for key in set(keys)}
        self.y = [rows[key] for key in keys]


def training_and_validation(
    net: Sequential,
    x: Data,
    y: Data,
    loss: Loss,
    sample_weight: Data,
    validation_data: Data,
    validation_split: float,
    seed: int,
) -> tuple[Examples, Examples | None]:
    data = Examples(net, x, y, loss)
    if sample_weight is not None:
        data.importance = check_numbers(sample_weight, "sample_weight")
        check_same_length(data.y, data.importance, "y", "sample_weight")
        check_number(min(data.importance), "each sample_weight", 0)
    if validation_data is not None:
        if validation_split:
            raise ValueError("give validation_data or validation_split, not both")
        pair = as_list(validation_data, "validation_data")
        if len(pair) != 2:
            raise ValueError("validation_data must be a pair: (x, y)")
        return data, Examples(net, pair[0], pair[1], loss, "validation ")
    if not validation_split:
        return data, None
    count = max(1, round(len(data.y) * check_number(validation_split, "validation_split", 0, 1)))
    if count >= len(data.y):
        raise ValueError("validation_split leaves no rows to train on: lower it, or add rows")
    order = Rng(seed, -2).permutation(len(data.y))
    held = Examples(net, data.x.some(order[:count]), pick(data.y, order[:count]), loss)
    held.importance = pick(data.importance, order[:count])
    data.keep_only(sorted(order[count:]))
    return data, held
