"""The right answers that a network is to learn, and the loss that judges them."""

from __future__ import annotations

from .arguments import check_numbers, check_rows, is_sequence, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .types import Loss, Matrix, Vector


def check_targets(y: list[Any], classifies: bool, width: int, name: str) -> Matrix:
    """The answers as one row of `width` numbers each; a class label becomes a one-hot row."""
    if is_sequence(y[0]):
        return check_rows(y, name, width)
    if width == 1:
        return [[value] for value in check_numbers(y, name)]
    if not classifies:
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
