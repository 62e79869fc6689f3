"""Metrics: how good the answers are, in terms that people use. A loss is for the optimizer.

Every function takes the right answers first, then the predicted ones. An answer is a label or a
number, or a row of them when there are several to an example.
"""

from __future__ import annotations

from math import inf

from .checks.answers import paired_labels, paired_rows, paired_values
from .checks.arguments import as_list, check_numbers, plain, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .checks.types import Vector


def accuracy(truth: Any, predicted: Any) -> float:
    """The share of examples answered right. A row of labels must be right in full.

    >>> accuracy(["cat", "dog", "dog", "dog"], ["dog", "dog", "dog", "dog"])
    0.75
    """
    truth, predicted = paired_rows(truth, predicted)
    paired_labels(truth, predicted)
    return sum([1 for t, p in zip(truth, predicted) if t == p]) / len(truth)


def confusion_matrix(truth: Any, predicted: Any, classes: Any = None) -> list[list[int]]:
    """Entry (i, j) counts the examples of class i that were called class j.

    >>> confusion_matrix([0, 0, 1], [0, 1, 1])
    [[1, 1], [0, 1]]
    """
    truth, predicted = paired_labels(truth, predicted)
    classes = distinct_labels(truth + predicted) if classes is None else as_list(classes, "classes")
    place = {plain(label): i for i, label in enumerate(classes)}
    counts = [[0] * len(classes) for _ in classes]
    for t, p in zip(truth, predicted):
        if t not in place or p not in place:
            raise ValueError(f"{shown(p if t in place else t)} is not in classes: add it")
        counts[place[t]][place[p]] += 1
    return counts


def class_scores(truth: Any, predicted: Any) -> dict[Any, tuple[float, float, float, int]]:
    """For each class: precision, recall, F1, and the number of its examples."""
    truth, predicted = paired_labels(truth, predicted)
    classes = distinct_labels(truth + predicted)
    counts = confusion_matrix(truth, predicted, classes)
    scores = {}
    for i, label in enumerate(classes):
        hits, real, called = counts[i][i], sum(counts[i]), sum([row[i] for row in counts])
        scores[label] = hits / (called or 1), hits / (real or 1), 2 * hits / (real + called), real
    return scores


def precision(truth: Any, predicted: Any, label: Any = None) -> float:
    """Of the examples called `label`, the share that really are. See `f1` for the default."""
    return score_of_class(0, truth, predicted, label)


def recall(truth: Any, predicted: Any, label: Any = None) -> float:
    """Of the examples that really are `label`, the share found. See `f1` for the default."""
    return score_of_class(1, truth, predicted, label)


def f1(truth: Any, predicted: Any, label: Any = None) -> float:
    """2·precision·recall / (precision + recall), which is high only when both are.

    With no `label`, answers of 0 and 1 are scored on the 1s (rows of them are pooled: micro-F1),
    and any others by the mean over the classes (macro-F1).

    >>> f1([1, 1, 0, 0], [1, 0, 1, 0])
    0.5
    """
    return score_of_class(2, truth, predicted, label)


def score_of_class(which: int, truth: Any, predicted: Any, label: Any) -> float:
    scores = class_scores(truth, predicted)
    if label is None and set(scores) <= {0, 1}:
        return scores[1][which] if 1 in scores else 0.0
    if label is None:
        return sum([score[which] for score in scores.values()]) / len(scores)
    if label not in scores:
        raise ValueError(f"label {shown(label)} is in neither list: choose one that occurs")
    return scores[label][which]


def auc(truth: Any, scores: Any) -> float:
    """The chance that a yes scores above a no: 1 is perfect, and 0.5 is guessing.

    It is the area under the ROC curve, and needs no threshold. The later label means yes.

    >>> auc(["no", "no", "yes", "yes"], [0.1, 0.6, 0.4, 0.9])
    0.75
    """
    curve = roc_curve(truth, scores)
    return sum([(b[1] - a[1]) * (a[2] + b[2]) / 2 for a, b in zip(curve, curve[1:])])


def roc_curve(truth: Any, scores: Any) -> list[tuple[float, float, float]]:
    """As the threshold falls: (threshold, share of the noes called yes, share of the yeses)."""
    truth, scores = paired_values(truth, scores)
    labels = distinct_labels(truth)
    if len(labels) != 2:
        raise ValueError(f"truth holds {shown(labels)}: give examples of exactly two classes")
    ranked = sorted(zip(check_numbers(scores, "scores"), [t == labels[1] for t in truth]))
    yeses, found = truth.count(labels[1]), 0
    points = {inf: (inf, 0.0, 0.0)}
    for called, (score, is_yes) in enumerate(reversed(ranked), 1):
        found += is_yes
        points[score] = score, (called - found) / (len(truth) - yeses), found / yeses
    return sorted(points.values(), reverse=True)


def mae(truth: Any, predicted: Any) -> float:
    """Mean absolute error: how far off an answer is on average, in the target's own units."""
    errors = errors_between(*paired_values(truth, predicted))
    return sum([abs(e) for e in errors]) / len(errors)


def mse(truth: Any, predicted: Any) -> float:
    """Mean squared error, in which a few large misses outweigh many small ones."""
    errors = errors_between(*paired_values(truth, predicted))
    return sum([e * e for e in errors]) / len(errors)


def r2(truth: Any, predicted: Any) -> float:
    """R² = 1 − MSE / (the MSE of always guessing the mean): 1 is perfect, 0 is no use.

    Several targets are scored one by one, and averaged.
    """
    truth, predicted = paired_rows(truth, predicted)
    scores = []
    for t, p in zip(zip(*truth), zip(*predicted)):
        error = mse(t, p)
        if min(t) == max(t):
            scores.append(0.0 if error else 1.0)
        else:
            scores.append(1.0 - error / mse(t, [sum(t) / len(t)] * len(t)))
    return sum(scores) / len(scores)


def errors_between(truth: list[Any], predicted: list[Any]) -> Vector:
    pairs = zip(check_numbers(truth, "truth"), check_numbers(predicted, "predicted"))
    return [p - t for t, p in pairs]


def distinct_labels(labels: list[Any]) -> list[Any]:
    """Each label once, in order: numbers first, then the rest as text."""
    numbers = {label for label in labels if isinstance(label, (bool, int, float))}
    return sorted(numbers) + sorted(set(labels) - numbers, key=str)
