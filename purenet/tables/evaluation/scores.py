"""How a model did on test rows: beside a baseline that does nothing, and give or take how much."""

from __future__ import annotations

from math import sqrt

from ...metrics import (
    accuracy,
    auc,
    class_scores,
    confusion_matrix,
    distinct_labels,
    f1,
    mae,
    mse,
    r2,
    roc_curve,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Optional, TypedDict

    from ...checks.types import Matrix, Vector

    Groups = Optional[list[list[int]]]  # rows that are alike, and so count as one piece of evidence

    class ClassScore(TypedDict):
        label: Any
        precision: float
        recall: float
        f1: float
        count: int

    class Errors(TypedDict, total=False):
        mae: float
        rmse: float
        r2: float
        baseline_mae: float
        linear_mae: float
        interval: Vector  # 95%, for the accuracy, the micro-F1 or the MAE

    class TargetScore(Errors, total=False):
        name: Any
        points: Matrix  # [truth, prediction]: a sample, and the worst errors

    class Cutoff(ClassScore):
        """How the rarer class fares at a threshold; `count` is how often it is predicted."""

        threshold: float
        missed: int
        false_alarms: int

    class Scores(Errors, total=False):
        task: str
        rows: int
        accuracy: float
        loss: float
        baseline_accuracy: float
        linear_accuracy: float
        f1: float
        baseline_f1: float
        linear_f1: float
        classes: list[ClassScore]
        confusion: list[list[int]]
        targets: list[TargetScore]
        auc: float
        roc: Matrix  # [share of the noes called yes, share of the yeses found]
        thresholds: list[Cutoff]


LOW_CUTS = [float(f"{digit}e-{power}") for power in range(1, 7) for digit in (1, 2, 3, 5)] + [0.4]
RECALL_GOALS = (0.9, 0.95, 0.98, 0.99)


def commonest(labels: Any) -> Any:
    counts: dict[Any, int] = {}
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    return max(labels, key=lambda label: counts[label])


def class_score(label: Any, s: tuple[float, float, float, int]) -> ClassScore:
    return {"label": label, "precision": s[0], "recall": s[1], "f1": s[2], "count": s[3]}


def score_classes(
    truth: list[Any],
    predicted: list[Any],
    known: list[Any],
    groups: Groups = None,
    classes: Iterable[Any] = (),
) -> Scores:
    """One label a row. The baseline always answers the commonest of the `known` answers.

    Those, and any further `classes`, are listed even if they have no test rows.
    """
    each, labels = (
        class_scores(truth, predicted),
        distinct_labels(truth + predicted + known + list(classes)),
    )
    hits = [float(t == p) for t, p in zip(truth, predicted)]
    return {
        "task": "classification",
        "rows": len(truth),
        "accuracy": accuracy(truth, predicted),
        "interval": share_interval(hits, [1.0] * len(hits), groups),
        "baseline_accuracy": truth.count(commonest(known)) / len(truth),
        "classes": [class_score(label, each.get(label, (0, 0, 0, 0))) for label in labels],
        "confusion": confusion_matrix(truth, predicted, labels),
    }


def score_labels(
    truth: Matrix, predicted: Matrix, known: Matrix, names: list[Any], groups: Groups = None
) -> Scores:
    """Rows of 0 and 1. The baseline gives each label its commonest value."""
    guess = [[commonest(column) for column in zip(*known)]] * len(truth)
    each = [class_scores(t, p).get(1, (0, 0, 0, 0)) for t, p in zip(zip(*truth), zip(*predicted))]
    hits = [sum([a * b for a, b in zip(t, p)]) for t, p in zip(truth, predicted)]
    return {
        "task": "multilabel",
        "rows": len(truth),
        "accuracy": accuracy(truth, predicted),
        "baseline_accuracy": accuracy(truth, guess),
        "f1": f1(truth, predicted),
        "interval": share_interval(
            hits, [sum(t + p) / 2 for t, p in zip(truth, predicted)], groups
        ),
        "baseline_f1": f1(truth, guess),
        "classes": [class_score(name, s) for name, s in zip(names, each)],
    }


def score_values(
    truth: Matrix, predicted: Matrix, known: Matrix, names: list[Any], groups: Groups = None
) -> Scores:
    """Rows of numbers. The baseline always answers the mean."""

    def figures(t: Any, p: Any, guess: Any) -> Any:
        error, baseline = mae(t, p), mae(t, [guess] * len(t))
        misses = [sum([abs(a - b) for a, b in zip(u, v)]) / len(u) for u, v in zip(t, p)]
        margin = 2 * standard_error(misses, [1.0] * len(t), groups)
        scores = {"mae": error, "rmse": sqrt(mse(t, p)), "r2": r2(t, p), "baseline_mae": baseline}
        return dict(scores, interval=[max(0.0, error - margin), error + margin])

    means = [sum(column) / len(column) for column in zip(*known)]
    scores: Scores = figures(truth, predicted, means)
    scores.update({"task": "regression", "rows": len(truth), "targets": []})
    for name, t, p, mean in zip(names, zip(*truth), zip(*predicted), means):
        target = figures([[v] for v in t], [[v] for v in p], [mean])
        points = sorted(map(list, zip(t, p)), key=lambda pair: -abs(pair[0] - pair[1]))
        target.update(name=name, points=points[:20] + points[20 :: 1 + len(t) // 500])
        scores["targets"].append(target)
    return scores


def standard_error(tops: Vector, bottoms: Vector, groups: Groups) -> float:
    """Of sum(tops) / sum(bottoms), as other test rows would move it."""
    total, groups = sum(bottoms) or 1.0, groups or [[i] for i in range(len(tops))]
    ratio = sum(tops) / total
    swings = [sum([tops[i] - ratio * bottoms[i] for i in group]) / total for group in groups]
    return sqrt(sum([s * s for s in swings]) * len(groups) / max(1, len(groups) - 1))


def share_interval(tops: Vector, bottoms: Vector, groups: Groups) -> Vector:
    """Wilson's 95% interval, honest near 100%, for as many trials as the rows are worth."""
    p, error = sum(tops) / (sum(bottoms) or 1.0), standard_error(tops, bottoms, groups)
    n = min(p * (1 - p) / error**2, sum(bottoms)) if error > 1e-9 else len(groups or tops)
    middle, margin = p + 1.92 / n, 1.96 * sqrt(p * (1 - p) / n + 0.96 / n**2)
    return [max(0.0, min((middle + side) / (1 + 3.84 / n), 1.0)) for side in (-margin, margin)]


def score_ranking(truth: list[Any], chances: Vector, labels: list[Any], threshold: float) -> Scores:
    """For two labels, and the probabilities of the second: what other thresholds would give.

    Beside the one in use are those with the best F1, few false alarms, and few misses.
    """
    yeses = [int(t == labels[1]) for t in truth]
    if len(set(yeses)) < 2:
        return {}
    curve, rare = roc_curve(yeses, chances), int(2 * sum(yeses) <= len(yeses))
    shown = curve[:: 1 + len(curve) // 200] + curve[-1:]

    def at(cut: float) -> Cutoff:
        called = [y for y, p in zip(yeses, chances) if (p >= cut) == rare]
        hits, real = called.count(rare), yeses.count(rare)
        return {
            "threshold": cut,
            "label": labels[rare],
            "precision": hits / (len(called) or 1),
            "recall": hits / real,
            "f1": 2 * hits / (real + len(called)),
            "count": len(called),
            "missed": real - hits,
            "false_alarms": len(called) - hits,
        }

    # From the threshold that calls the rarer class least often, to the one that calls it most.
    cuts = sorted(set(LOW_CUTS + [round(1 - cut, 7) for cut in LOW_CUTS]), reverse=bool(rare))
    rows = list(map(at, cuts))
    best = max(rows, key=lambda row: (row["f1"], -abs(row["threshold"] - 0.5)))
    chosen = {row["threshold"]: row for row in (best, at(0.5), at(threshold))}
    careful = [row for row in rows if row["precision"] >= 0.99][-1:]
    thorough = [[row for row in rows if row["recall"] >= goal][:1] for goal in RECALL_GOALS]
    for row in sum(thorough, careful) + [at(0.1), at(0.9)]:
        if row["count"] not in [0] + [other["count"] for other in chosen.values()]:
            chosen[row["threshold"]] = row
    return {
        "auc": auc(yeses, chances),
        "roc": [[point[1], point[2]] for point in shown],
        "thresholds": [chosen[cut] for cut in sorted(chosen)],
    }
