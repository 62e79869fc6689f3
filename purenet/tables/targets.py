"""From the user's answers to a network's outputs, and back.

A class becomes its place in the sorted list of classes, and comes back as the label it was.
With several yes-or-no labels to a row, each has its own output and its own pair of labels.
A number is scaled like an input, and comes back in its own units.
"""

from __future__ import annotations

from math import inf

from ..matrix import argmax
from ..metrics import distinct_labels
from ..support.checks import as_list, check_numbers, check_rows, is_sequence, shown
from .columns import TARGET_KNEE, draw_in, let_out, plan_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..matrix import Matrix
    from .columns import Plan

MAX_CLASSES = 1000


def check_labels(values: list[Any]) -> list[Any]:
    """Plain labels, or rows of them that are all one length. Rows of one label are unwrapped."""
    rows = [as_list(v, "labels") if is_sequence(v) else [v] for v in values]
    for i, row in enumerate(rows):
        row = rows[i] = [v.tolist() if hasattr(v, "tolist") else v for v in row]
        for label in row:
            if (
                not isinstance(label, (str, bool, int, float))
                or label in (inf, -inf)
                or label != label
            ):
                raise ValueError(
                    f"labels[{i}] holds {shown(label)}: a label is text, a number or a bool. "
                    "Leave out rows that have none; give several labels as rows of 0 and 1"
                )
        if not row or len(row) != len(rows[0]):
            raise ValueError(
                f"labels[{i}] has {len(row)} labels and labels[0] has {len(rows[0])}: "
                "give several labels as rows of 0 and 1, a place for each"
            )
    return [row[0] if len(row) == 1 else row for row in rows]


def plan_classes(labels: list[Any]) -> list[Any]:
    """The sorted classes; for rows of labels, a [no, yes] pair for each place in the row."""
    if isinstance(labels[0], list):
        return [no_and_yes(distinct_labels(list(c)), j) for j, c in enumerate(zip(*labels))]
    classes = distinct_labels(labels)
    if len(classes) == 1:
        raise ValueError(f"every label is {shown(classes[0])}: give rows of at least two classes")
    measured = not isinstance(classes[0], str) and len(classes) > max(20, 0.75 * len(labels))
    if measured or len(classes) > MAX_CLASSES:
        raise ValueError(
            f"{len(classes):,} different labels are too many (the limit is {MAX_CLASSES:,}, and "
            "they should repeat): to predict a number, use a Regressor"
        )
    return classes


def no_and_yes(seen: list[Any], place: int) -> list[Any]:
    if len(seen) > 2:
        raise ValueError(
            f"place {place} of the label rows holds {shown(seen)}: with several labels to a row, "
            "each has two values, such as 0 and 1. Otherwise train one model for each"
        )
    if len(seen) == 1 and seen[0] in (0, 1):
        return [type(seen[0])(0), type(seen[0])(1)]
    return [seen[0], seen[-1]]


def encode_labels(classes: list[Any], labels: list[Any]) -> list[Any]:
    if isinstance(classes[0], list):
        return [[1.0 if v == pair[1] else 0.0 for v, pair in zip(row, classes)] for row in labels]
    place = {label: k for k, label in enumerate(classes)}
    return [place[label] for label in labels]


def decode_labels(classes: list[Any], outputs: Matrix, threshold: float | None) -> list[Any]:
    """The likeliest class; or, with a threshold, "yes" from that probability up."""
    if isinstance(classes[0], list):
        if threshold is None:  # one-hot rows
            return [[p[int(k == argmax(row))] for k, p in enumerate(classes)] for row in outputs]
        return [[pair[int(p >= threshold)] for p, pair in zip(row, classes)] for row in outputs]
    if threshold is not None:
        return [classes[int(row[1] >= threshold)] for row in outputs]
    return [classes[argmax(row)] for row in outputs]


def plan_values(values: list[Any]) -> tuple[Plan, Matrix]:
    """How to scale each target, and the scaled targets."""
    flat = not is_sequence(values[0])
    rows = [[v] for v in check_numbers(values, "values")] if flat else check_rows(values, "values")
    scales, scaled = [], []
    for column in zip(*rows):
        plan = plan_numbers([float(v) for v in column])
        center, scale = plan.get("center", float(column[0])), plan.get("scale", 0.0)
        scaled.append([draw_in((v - center) / (scale or 1.0), TARGET_KNEE) for v in column])
        # `let_out` is an exponential: do not let it run far past anything seen in training.
        reach = max(TARGET_KNEE, max(map(abs, scaled[-1]))) + 0.5
        scales.append({"center": center, "scale": scale, "reach": reach})
    return {"flat": flat, "scales": scales}, list(map(list, zip(*scaled)))


def decode_values(plan: Plan, outputs: Matrix) -> list[Any]:
    rows = [
        [
            s["center"] + s["scale"] * let_out(max(-s["reach"], min(z, s["reach"])), TARGET_KNEE)
            for z, s in zip(row, plan["scales"])
        ]
        for row in outputs
    ]
    return [row[0] for row in rows] if plan["flat"] else rows
