"""Test results in words and tables. The terminal and the report both show these, and so agree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from ..tables.cells.table import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..tables.evaluation.results import Results
    from ..tables.evaluation.scores import ClassScore, Scores, TargetScore

MEASURE_NAMES = {"auc": "AUC", "r2": "R2", "f1": "micro-F1", "accuracy": "accuracy"}


class Finding:
    """A heading, sentences, and a table whose first row and first column are names."""

    def __init__(self, heading: str, lines: Sequence[str], table: Sequence[list[str]] = ()) -> None:
        self.heading, self.lines, self.table = heading, list(lines), table


def figure(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def as_headline(scores: Scores, value: float) -> str:
    if scores["task"] == "regression":
        return figure(value)
    return f"{value:.3f}" if scores["task"] == "multilabel" else f"{value:.1%}"


def verdicts(scores: Scores, noun: str) -> list[Finding]:
    """The figure to look at. Numeric targets have one each, as their units differ."""
    rows = counted(scores["rows"], noun)
    if scores["task"] == "regression":
        return [target_verdict(target, rows) for target in scores["targets"]]
    low, high = (as_headline(scores, end) for end in scores["interval"])
    lines = [f"95% interval: {low} to {high}"]
    if scores["task"] == "multilabel":
        lines.append(f"Baseline: {scores['baseline_f1']:.3f} for each label's commonest value")
        lines += linear_lines(scores, "linear_f1", "{:.3f}".format)
        lines.append(f"Accuracy: {scores['accuracy']:.1%} of rows have every label right")
        return [Finding(f"Test micro-F1: {scores['f1']:.3f} on {rows}", lines)]
    lines.append(f"Baseline: {scores['baseline_accuracy']:.1%} for the commonest class")
    lines += linear_lines(scores, "linear_accuracy", "{:.1%}".format)
    return [Finding(f"Test accuracy: {scores['accuracy']:.2%} on {rows}", lines)]


def linear_lines(scores: Any, key: str, text: Callable[[float], str]) -> list[str]:
    return [f"Linear model on the same inputs: {text(scores[key])}"] if key in scores else []


def target_verdict(target: TargetScore, rows: str) -> Finding:
    error, r2 = figure(target["mae"]), target["r2"]
    low, high = map(figure, target["interval"])
    explained = f"{r2:.0%}" if r2 > 0 else "none"
    lines = [
        f"Predictions are off by {error} on average (95% interval: {low} to {high})",
        f"Baseline: always guessing the mean is off by {figure(target['baseline_mae'])}",
        *linear_lines(target, "linear_mae", lambda error: f"off by {figure(error)}"),
        f"R2: {r2:.3f}, so {explained} of the variation is explained",
        f"RMSE, in which large misses count for more: {figure(target['rmse'])}",
    ]
    return Finding(f"Test MAE for {target['name']}: {error} on {rows}", lines)


def class_figures(c: ClassScore) -> list[str]:
    return [f"{c['precision']:.3f}", f"{c['recall']:.3f}", f"{c['f1']:.3f}", f"{c['count']:,}"]


def class_table(scores: Scores) -> Finding:
    """A class with no test rows has no scores, which is not the same as scores of 0."""
    kind = "label" if scores["task"] == "multilabel" else "class"
    table = [[kind, "precision", "recall", "F1", "count"]]
    for c in scores["classes"]:
        table.append([str(c["label"]), *(class_figures(c) if c["count"] else "---0")])
    is_untested = any(not c["count"] for c in scores["classes"])
    lines = [f"A {kind} with a count of 0 has no test examples, so no scores."] * is_untested
    return Finding(f"Scores by {kind}", lines, table)


def folds(results: Results) -> Finding:
    each = ", ".join(as_headline(results, value) for value in results["folds"])
    is_mixed = len(results.get("targets", [])) > 1
    return Finding(f"Each fold: {each}", ["These are means over the targets' MAEs."] * is_mixed)


def what_is_yes(results: Results) -> str:
    names: dict[str, list[str]] = {}
    for name, yes in zip(results["target"], results["yes"]):
        names.setdefault(str(yes), []).append(str(name))
    answers = [f"{yes} for {', '.join(targets)}" for yes, targets in names.items()]
    if len(names) == 1 < len(results["target"]):
        answers = [f"{results['yes'][0]} for every label"]
    threshold = results["threshold"]
    return f"Yes means {'; '.join(answers)}. It is predicted from probability {threshold} up."


def thresholds(results: Results) -> Finding:
    cutoffs, yes = results["thresholds"], results["yes"][0]
    rare = cutoffs[0]["label"]
    rows = [
        [f"{Decimal(str(c['threshold'])):f}", *class_figures(c)[:3]]
        + [f"{c['missed']:,}", f"{c['false_alarms']:,}"]
        for c in cutoffs
    ]
    lines = [
        f"--threshold P predicts {yes} when its probability is at least P",
        f"The figures are for the rarer class, {rare}: "
        f"a {'lower' if rare == yes else 'higher'} threshold misses fewer",
    ]
    head = ["threshold", "precision", "recall", "F1", "missed", "false alarms"]
    return Finding(f"AUC: {results['auc']:.3f}", lines, [head, *rows])


def importance(results: Results, most: int | None = None) -> Finding:
    every = results["importance"]
    head = ["shuffled column", f"fall in {MEASURE_NAMES[every[0]['measure']]}"]
    # Adding 0 turns -0.0 into 0.0.
    rows = [[str(one["column"]), f"{round(one['drop'], 3) + 0:.3f}"] for one in every[:most]]
    return Finding("What the model leans on", [], [head, *rows])
