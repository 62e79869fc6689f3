"""A model's scores, on screen."""

from __future__ import annotations

from ..tables.sheet import listed
from .terminal import BOLD, DIM, GREEN, RED, WIDTH, Screen, counted, label_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..support.scores import ClassScore, Scores
    from ..tables.study import Results

MEASURE_NAMES = {"auc": "AUC", "r2": "R2", "f1": "micro-F1", "accuracy": "accuracy"}


def figure(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def headline(scores: Scores) -> tuple[str, str, str]:
    """The one figure to look at: its name, its value, and the baseline's."""
    if scores["task"] == "regression":
        return "MAE", figure(scores["mae"]), f"{figure(scores['baseline_mae'])} for the mean"
    if scores["task"] == "multilabel":
        usual = f"{scores['baseline_f1']:.3f} for each label's commonest value"
        return "micro-F1", f"{scores['f1']:.3f}", usual
    usual = f"{scores['baseline_accuracy']:.1%} for the commonest class"
    return "accuracy", f"{scores['accuracy']:.2%}", usual


def as_headline(scores: Scores, value: float) -> str:
    if scores["task"] == "regression":
        return figure(value)
    return f"{value:.3f}" if scores["task"] == "multilabel" else f"{value:.1%}"


def class_figures(c: ClassScore) -> list[str]:
    return [f"{c['precision']:.3f}", f"{c['recall']:.3f}", f"{c['f1']:.3f}", f"{c['count']:,}"]


def show_results(screen: Screen, results: Results) -> None:
    """The scores on a table, and what lies behind them."""
    show_scores(screen, results, "row")
    if "folds" in results:
        each = ", ".join(as_headline(results, value) for value in results["folds"])
        screen.heading(f"Each fold: {each}")
    if "yes" in results:
        pairs = [f"{name} = {yes}" for name, yes in zip(results["target"], results["yes"])]
        screen.show("")
        screen.say(f"Predicted from probability {results['threshold']} up: {listed(pairs)}.")
    if "auc" in results:
        cutoffs = results["thresholds"]
        screen.heading(f"AUC: {results['auc']:.3f}. Finding {label_text(cutoffs[0]['label'])}:")
        rows = [[str(c["threshold"]), *class_figures(c)] for c in cutoffs]
        screen.table([["threshold", "precision", "recall", "F1", "predicted"], *rows])
    if leanings := results["importance"][:8]:
        screen.heading("What the model leans on")
        rows = [[label_text(one["column"]), f"{one['drop']:.3f}"] for one in leanings]
        fall = f"fall in {MEASURE_NAMES[leanings[0]['measure']]}"
        screen.table([["shuffled column", fall], *rows])


def show_scores(screen: Screen, scores: Scores, noun: str) -> None:
    name, value, baseline = headline(scores)
    screen.heading(f"Test {name}: {value} on {counted(scores['rows'], noun)}")
    low, high = (as_headline(scores, end) for end in scores["interval"])
    screen.say(f"95% interval: {low} to {high}", DIM)
    screen.say(f"Baseline: {baseline}", DIM)
    screen.show("")
    if scores["task"] == "regression":
        rows = [["target", "MAE", "RMSE", "R2", "baseline MAE"]]
        for t in scores["targets"]:
            figures = map(figure, (t["mae"], t["rmse"], t["r2"], t["baseline_mae"]))
            rows.append([label_text(t["name"]), *figures])
    else:
        rows = [["class", "precision", "recall", "F1", "count"]]
        for c in scores["classes"]:
            rows.append([label_text(c["label"]), *class_figures(c)])
    screen.table(rows)
    if "confusion" in scores:
        show_confusion(screen, [c["label"] for c in scores["classes"]], scores["confusion"])


def show_confusion(screen: Screen, classes: list[Any], counts: list[list[int]]) -> None:
    """The confusion matrix, if it fits. Long names are numbered across the top."""
    names = heads = [label_text(label, 20) for label in classes]
    if (2 + max(map(len, names))) * (len(names) + 1) > WIDTH:
        heads = [f"[{k + 1}]" for k in range(len(names))]
        names = [f"{head} {name}" for head, name in zip(heads, names)]
    left = 2 + max(map(len, names))
    cell = 2 + max(len(str(max(map(max, counts)))), *map(len, heads))
    if left + cell * len(names) > WIDTH:
        return
    screen.show("", screen.paint("Confusion matrix", BOLD) + " (rows: truth; columns: predicted)")
    screen.show(screen.paint(" " * left + "".join(head.rjust(cell) for head in heads), DIM))
    for i, row in enumerate(counts):
        styles = [DIM if not n else GREEN if i == j else RED for j, n in enumerate(row)]
        cells = [screen.paint(str(n or ".").rjust(cell), style) for n, style in zip(row, styles)]
        screen.show(screen.paint(f"  {names[i]}".ljust(left), DIM) + "".join(cells))
