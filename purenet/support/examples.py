"""A network's examples, checked: inputs, answers, and how much each one counts."""

from __future__ import annotations

from ..checks.arguments import (
    adds_up,
    as_list,
    check_count,
    check_number,
    check_numbers,
    check_rows,
    check_same_length,
    is_sequence,
    pick,
    shown,
)
from ..losses import CROSSENTROPY_FOR
from ..matrix import argmax
from ..rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..checks.types import Data, Loss, Matrix, Rows, Vector
    from .assembly import Assembly


class SparseRows:
    """Inputs that are nearly all zeros, such as words: for each row, {position: value} of the rest.

    >>> list(SparseRows([{2: 1.5}, {}], 3))
    [[0.0, 0.0, 1.5], [0.0, 0.0, 0.0]]
    """

    def __init__(self, rows: list[dict[int, float]], width: int) -> None:
        self.rows, self.width = rows, width

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, i: int) -> Vector:
        row = [0.0] * self.width
        for j, value in self.rows[i].items():
            row[j] = value
        return row

    def __iter__(self) -> Iterator[Vector]:
        return map(self.__getitem__, range(len(self.rows)))


def row_count(x: Rows) -> int:
    return len(x.rows if isinstance(x, SparseRows) else x)  # some hosts have no len() of objects


def some_rows(x: Rows, positions: list[int]) -> Rows:
    """Those rows of x, still sparse if it is."""
    if isinstance(x, SparseRows):
        return SparseRows(pick(x.rows, positions), x.width)
    return [x[i] for i in positions]


def dense_rows(x: Rows) -> Rows:
    return [x.__getitem__(i) for i in range(len(x.rows))] if isinstance(x, SparseRows) else x


def check_inputs(x: Data, width: int, name: str = "x", allow_none: bool = False) -> Rows:
    if not isinstance(x, SparseRows):
        x = as_list(x, name)
        if x and is_sequence(x[0]) and len(x[0]) and is_sequence(x[0][0]):
            raise ValueError(f"{name}[0] is nested: give each image as one flat row of {width}")
        return [] if allow_none and not x else check_rows(x, name, width)
    if check_count(x.width, "width") != width or not (x.rows or allow_none):
        raise ValueError(f"{name} must have at least one row, and a width of {width}")
    for i, row in enumerate(x.rows):
        if row and not (min(row) >= 0 and max(row) < width and adds_up(row.values())):
            raise ValueError(f"{name}[{i}] must map positions 0 to {width - 1} to finite numbers")
    return x


class Examples:
    """Inputs `x`, a row of answers `y` for each, and each one's `importance` in the loss."""

    def __init__(self, net: Assembly, x: Data, y: Data, loss: Loss, prefix: str = "") -> None:
        self.output = net.output
        self.x, y = check_inputs(x, net.sizes[0], prefix + "x"), as_list(y, prefix + "y")
        check_same_length(range(row_count(self.x)), y, prefix + "x", prefix + "y")
        self.y = check_targets(y, net.output, net.sizes[-1], prefix + "y")
        if loss in CROSSENTROPY_FOR.values() and (is_sequence(y[0]) or net.sizes[-1] == 1):
            check_probabilities(self.y, net.output, prefix + "y")
        check_loss(loss, self.y[0])
        self.importance = [1.0] * len(y)

    def keep_only(self, positions: list[int]) -> None:
        self.x, self.y = some_rows(self.x, positions), pick(self.y, positions)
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
    net: Assembly,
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
    held = Examples(net, some_rows(data.x, order[:count]), pick(data.y, order[:count]), loss)
    held.importance = pick(data.importance, order[:count])
    data.keep_only(sorted(order[count:]))
    return data, held


def check_targets(y: list[Any], output: str, width: int, name: str) -> Matrix:
    """The answers as one row of `width` numbers each; a class label becomes a one-hot row."""
    if is_sequence(y[0]):
        return check_rows(y, name, width)
    if width == 1:
        return [[value] for value in check_numbers(y, name)]
    if output not in CROSSENTROPY_FOR:
        raise ValueError(f"the network has {width} outputs, so give {name} as rows of {width}")
    rows: dict[object, Vector] = {}  # equal labels share one row
    for i, label in enumerate(y):
        if type(label) is not int or label not in rows:
            if is_sequence(label) or label not in range(width):
                raise ValueError(
                    f"{name}[{i}] is {shown(label)}, but labels must be whole numbers from 0 to "
                    f"{width - 1}, one for each output (a Classifier takes labels of any kind)"
                )
            rows[label] = rows.get(label) or [float(k == label) for k in range(width)]
    return [rows[label] for label in y]


def check_probabilities(y: Matrix, output: str, name: str) -> None:
    for i, row in enumerate(y):
        if min(row) < 0 or max(row) > 1:
            raise ValueError(f"{name}[{i}] is {shown(row)}, but a cross-entropy needs 0 to 1")
        if output == "softmax" and abs(sum(row) - 1) > 1e-4:
            raise ValueError(
                f"{name}[{i}] does not sum to 1: give a label or a one-hot row, "
                'or use output="sigmoid" for several labels a row'
            )


def check_loss(loss: Loss, y: Vector) -> None:
    """Try a loss once: a gradient of the wrong length would be cut short in silence."""
    answer: Any = loss([0.5] * len(y), y)
    is_pair = isinstance(answer, (list, tuple)) and len(answer) == 2
    if not (is_pair and is_sequence(answer[1]) and len(answer[1]) == len(y)):
        raise TypeError(
            "a loss takes one example's (a, y), and returns (loss, da): "
            f"a number, and a list of {len(y)} slopes. This one returned {shown(answer)}"
        )
