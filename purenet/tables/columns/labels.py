"""From the user's answers to a network's outputs, and back.

A class becomes its place in the sorted list of classes, and comes back as the label it was.
With several yes-or-no labels to a row, each has its own output and its own pair of labels.
"""

from __future__ import annotations

from math import inf

from ...checks.arguments import as_list, is_sequence, plain, shown
from ...matrix import argmax
from ...metrics import distinct_labels
from ..cells.parsing import is_missing, one_spelling
from ..cells.table import unwrapped
from ..cells.text import trimmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Union

    from ...checks.types import Matrix

    Label = Union[str, bool, int, float]

MAX_CLASSES = 1000


def answer_columns(values: Any, name: str) -> tuple[list[list[Any]], bool]:
    """A column for each target, and whether the answers came singly rather than in rows."""
    if values is None:
        raise ValueError(f"fit requires y to be passed, but the target y is None: give the {name}")
    answers = as_list(unwrapped(values), name)
    if not answers:
        raise ValueError(f"{name} is empty: give at least two rows and their answers")
    rows = [as_list(v, name) if is_sequence(v) else [v] for v in answers]
    for i, row in enumerate(rows):
        if not row or len(row) != len(rows[0]):
            raise ValueError(
                f"{name}[{i}] has {len(row)} values and {name}[0] has {len(rows[0])}: "
                "give every row a place for each target, with 0 and 1 for several labels"
            )
    return [list(map(plain, column)) for column in zip(*rows)], not is_sequence(answers[0])


def read_labels(cells: list[Any], missing: Iterable[str] = ()) -> list[Label | None]:
    """The caller's labels, each in its commonest spelling; and None where there is none."""
    texts = [cell if isinstance(cell, str) and trimmed(cell) else "" for cell in cells]
    for i, cell in enumerate(cells):
        if not is_missing(cell) and (not isinstance(cell, (str, bool, int, float)) or cell == inf):
            raise ValueError(f"labels[{i}] is {shown(cell)}: a label is text, a number or a bool")
    texts = one_spelling(texts, list(missing) + [""])
    return [t or (None if is_missing(cell) else cell) for cell, t in zip(cells, texts)]


def plan_classes(columns: list[list[Any]]) -> list[Any]:
    """The sorted classes; for several targets, a [no, yes] pair for each."""
    if len(columns) > 1:
        return [no_and_yes(distinct_labels(column), j) for j, column in enumerate(columns)]
    classes = distinct_labels(columns[0])
    if len(classes) == 1:
        raise ValueError(f"there is one class, {shown(classes[0])}: give rows of two classes")
    measured = not isinstance(classes[0], str) and len(classes) > max(20, 0.75 * len(columns[0]))
    if measured or len(classes) > MAX_CLASSES:
        raise ValueError(
            f"{len(classes):,} different labels are too many (the limit is {MAX_CLASSES:,}, and "
            "they should repeat): to predict a continuous number, use a Regressor"
        )
    return classes


def no_and_yes(seen: list[Label], place: int) -> list[Any]:
    if len(seen) > 2:
        raise ValueError(
            f"place {place} of the label rows holds {shown(seen)}: with several labels to a row, "
            "each has two values, such as 0 and 1. Otherwise train one model for each"
        )
    if len(seen) == 1 and seen[0] in (0, 1):
        return [type(seen[0])(0), type(seen[0])(1)]
    return [seen[0], seen[-1]]


def encode_labels(classes: list[Any], columns: list[list[Any]]) -> list[Any]:
    """For each row, its class's place; or a 0 or 1 for each target."""
    if len(columns) > 1:
        return [[float(v == pair[1]) for v, pair in zip(row, classes)] for row in zip(*columns)]
    place = {label: k for k, label in enumerate(classes)}
    if strange := set(columns[0]) - set(place):
        raise ValueError(
            f"the label {shown(strange.pop())} is not among {shown(classes)}: "
            "give every class to the first partial_fit, as classes="
        )
    return [place[label] for label in columns[0]]


def decode_labels(classes: list[Any], outputs: Matrix, threshold: float | None) -> list[Any]:
    """The likeliest class; or, with a threshold, "yes" from that probability up."""
    if isinstance(classes[0], list):
        if threshold is None:  # one-hot rows
            return [[p[int(k == argmax(row))] for k, p in enumerate(classes)] for row in outputs]
        return [[pair[int(p >= threshold)] for p, pair in zip(row, classes)] for row in outputs]
    if threshold is not None:
        return [classes[int(row[1] >= threshold)] for row in outputs]
    return [classes[argmax(row)] for row in outputs]
