"""How a model did on test rows, beside a baseline that does nothing."""

from __future__ import annotations

from math import sqrt

from ..metrics import accuracy, class_scores, confusion_matrix, f1, mae, mse, r2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Scores = dict[str, Any]

CLASS_FIGURES = ("precision", "recall", "f1", "count")


def commonest(labels: Any) -> Any:
    counts: dict[Any, int] = {}
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    return max(labels, key=lambda label: counts[label])


def score_classes(truth: list[Any], predicted: list[Any], known: list[Any]) -> Scores:
    """One label a row. The baseline always answers the commonest of the `known` answers."""
    by_class = class_scores(truth, predicted)
    return {
        "task": "classification",
        "rows": len(truth),
        "accuracy": accuracy(truth, predicted),
        "baseline_accuracy": truth.count(commonest(known)) / len(truth),
        "classes": [dict(zip(CLASS_FIGURES, s), label=label) for label, s in by_class.items()],
        "confusion": confusion_matrix(truth, predicted),
    }


def score_labels(
    truth: list[Any], predicted: list[Any], known: list[Any], names: list[str]
) -> Scores:
    """Rows of 0 and 1. The baseline gives each label its commonest value."""
    guess = [[commonest(column) for column in zip(*known)]] * len(truth)
    each = [class_scores(t, p).get(1, (0, 0, 0, 0)) for t, p in zip(zip(*truth), zip(*predicted))]
    return {
        "task": "multilabel",
        "rows": len(truth),
        "accuracy": accuracy(truth, predicted),
        "baseline_accuracy": accuracy(truth, guess),
        "f1": f1(truth, predicted),
        "baseline_f1": f1(truth, guess),
        "classes": [dict(zip(CLASS_FIGURES, s), label=name) for name, s in zip(names, each)],
    }


def score_values(
    truth: list[Any], predicted: list[Any], known: list[Any], names: list[str]
) -> Scores:
    """Rows of numbers. The baseline always answers the mean."""

    def figures(t: Any, p: Any, guess: Any) -> Scores:
        baseline = mae(t, [guess] * len(t))
        return {"mae": mae(t, p), "rmse": sqrt(mse(t, p)), "r2": r2(t, p), "baseline_mae": baseline}

    means = [sum(column) / len(column) for column in zip(*known)]
    each = map(figures, zip(*truth), zip(*predicted), means)
    return {
        "task": "regression",
        "rows": len(truth),
        **figures(truth, predicted, means),
        "targets": [dict(scores, name=name) for name, scores in zip(names, each)],
    }
