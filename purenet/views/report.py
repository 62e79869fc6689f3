"""A training run as one HTML page, with no scripts and no other files, fit to be mailed.

It is made from the results that `--json` prints, for a reader who never saw the terminal.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..tables.cells.table import counted
from . import findings
from .cards import bullets, card, definitions, gallery, page, remark, table
from .charts import roc_chart, scatter_chart
from .confusion import Confusion
from .curves import Curve, curves_drawing
from .findings import Finding, figure
from .sheet import Gallery
from .svg import BLUE, ORANGE

if TYPE_CHECKING:
    from ..tables.evaluation.experiment import Results
    from ..tables.evaluation.scores import TargetScore

MOST_GRID_CLASSES = 50
MOST_MIXUPS = 15
WIDEST_GRID = 1150  # pixels; report.css shows a grid whole where there is this much room
FEW_EPOCHS = 10  # with fewer, the loss is drawn batch by batch

INTERVAL = (
    "The interval is where the figure is likely to lie on other such data. "
    "The baseline is what comes of learning nothing."
)
SCORES = (
    "Precision: the share that is right when this is predicted. Recall: the share that is found "
    "when this is true. F1 is high only when both are. Count: how often it is true."
)
ROC = (
    "A lower threshold finds more of the yeses, and mistakes more noes for them. The AUC is the "
    "area under this curve: 1 is perfect, and 0.5 is chance."
)
SHUFFLING = (
    "How far the test score falls when one column is shuffled. Near 0, the model can do without "
    "it. This shows what the model uses, not what causes what."
)


def report_page(
    title: str,
    facts: Sequence[tuple[str, str]],
    results: Results,
    batch_losses: Sequence[float] = (),
    batches_an_epoch: int = 0,
    galleries: Sequence[Gallery] = (),
) -> str:
    """The page, to be saved as UTF-8. A run on images is one that has `galleries`."""
    noun = "image" if galleries else "row"
    parts = {
        "Summary": [*verdict_cards(results, noun), *decision_cards(results)],
        "The test in detail": list(test_cards(results)) if results["rows"] else [],
        "Training": list(training_cards(results, batch_losses, batches_an_epoch, noun)),
        "Pictures": [gallery(shown) for shown in galleries if shown.pictures],
    }
    return page(title, facts, parts)


def finding_card(finding: Finding, note: str = "") -> str:
    return card(finding.heading, bullets(finding.lines), table(finding.table), remark(note))


def verdict_cards(results: Results, noun: str) -> Iterator[str]:
    if not results["rows"]:
        yield card("Not tested", remark("No rows were held out, so there is no score."))
        return
    for verdict in findings.verdicts(results, noun):
        if "yes" in results:
            verdict.lines.append(findings.what_is_yes(results))
        yield finding_card(verdict, INTERVAL)
    if "folds" in results:
        note = "Each fold is a model of its own, tested on rows that it did not train on."
        yield finding_card(findings.folds(results), note)


def decision_cards(results: Results) -> Iterator[str]:
    if results["notes"]:
        yield card("Decisions and events", bullets(results["notes"]))
    uses = {"to predict": list(map(str, results.get("target", [])))}
    for column in results.get("columns", []):
        is_ignored, name = column["kind"] == "ignored", str(column["name"])
        use = (
            f"ignored: {column['why'] or 'of no use'}"
            if is_ignored
            else f"used as {column['kind']}"
        )
        uses.setdefault(use, []).append(name)
    if len(uses) > 1:
        pairs = [(f"{use} ({len(names):,})", ", ".join(names)) for use, names in uses.items()]
        yield card("Columns", definitions(pairs), wide=len(results["columns"]) > 40)


def test_cards(results: Results) -> Iterator[str]:
    if "classes" in results:
        is_multilabel = results["task"] == "multilabel"
        note = f"{findings.what_is_yes(results)} {SCORES}" if is_multilabel else SCORES
        yield finding_card(findings.class_table(results), note)
    if "roc" in results:
        note = f"{findings.what_is_yes(results)} {ROC}"
        yield card("ROC curve", roc_chart(results["roc"]).element("ROC curve"), remark(note))
        yield finding_card(findings.thresholds(results), "Called: how often it is then predicted.")
    for target in results.get("targets", []):
        yield prediction_card(target, results["rows"])
    if results.get("importance"):
        yield finding_card(findings.importance(results), SHUFFLING + untried_columns(results))
    if "confusion" in results:
        labels = [c["label"] for c in results["classes"]]
        yield from confusion_cards(Confusion(labels, results["confusion"]))


def untried_columns(results: Results) -> str:
    tried, used = (
        len(results["importance"]),
        sum(c["kind"] != "ignored" for c in results["columns"]),
    )
    return f" Only the {tried} of {used:,} with the largest weights were tried." * (tried < used)


def prediction_card(target: TargetScore, rows: int) -> str:
    points, heading = target["points"], f"{target['name']}: predicted against actual"
    note = "A dot for each test row."
    if len(points) < rows:
        note = f"{len(points):,} of the {rows:,} test rows: the worst misses, and an even sample."
    worst = [list(map(figure, (a, p, abs(a - p)))) for a, p in points[:5]]
    misses = remark("The worst misses:") + table([["actual", "predicted", "off by"], *worst], 0)
    return card(heading, remark(note), scatter_chart(points).element(heading), misses)


def confusion_cards(matrix: Confusion) -> Iterator[str]:
    classes, heading = len(matrix.names), "Confusion matrix"
    mixups = matrix.mixups(MOST_MIXUPS if classes <= MOST_GRID_CLASSES else 4 * MOST_MIXUPS)
    if classes > 10 and mixups:
        mistakes = sum(sum(row) - row[i] for i, row in enumerate(matrix.counts))
        note = f"These are {sum(n for _, _, n in mixups):,} of the {counted(mistakes, 'mistake')}."
        rows = [["actual", "predicted", "count"], *([a, p, f"{n:,}"] for a, p, n in mixups)]
        yield card("Commonest mix-ups", table(rows, names=2), remark(note))
    if classes > MOST_GRID_CLASSES:
        yield card(heading, remark(f"{classes:,} classes are too many to draw. --json has it all."))
        return
    panels, whole = matrix.panels(), matrix.grid(range(classes))
    body = "".join(panel.element(heading) for panel in panels)
    if len(panels) > 1:
        body = remark(f"To fit, its columns are shown in {len(panels)} parts.") + body
    if len(panels) > 1 and whole.width <= WIDEST_GRID:
        body = f'<div class="whole">{whole.element(heading)}</div><div class="parts">{body}</div>'
    body += "".join(key.element("what the numbers stand for") for key in matrix.key())
    note = "How often each class was taken for each: blue is right, and orange is wrong."
    yield card(heading, f'<div class="panels">{body}</div>', remark(note), wide=len(panels) > 1)


def training_cards(
    results: Results, losses: Sequence[float], batches: int, noun: str
) -> Iterator[str]:
    history, kept = results["history"], results.get("kept_epoch")
    epochs = len(history.get("loss", []))
    note = "How wrong the network is as it learns: lower is better."
    if results["task"] == "regression":
        note += " It is measured on scaled targets, not in their units."
    if not epochs:
        note += " Training stopped in its first epoch, so there is no validation or accuracy curve."
        curves = [Curve("training", losses, BLUE).averaged(100)]
        yield card("Loss", curves_drawing(curves, "loss", "batch").element("loss"), remark(note))
        return

    def chart(key: str, title: str, training: Curve | None = None) -> str:
        watched = "test" if noun == "image" else "validation"
        curves = [training or Curve("training", history[key], BLUE)]
        curves.append(Curve(watched, history.get("val_" + key, []), ORANGE))
        drawing = curves_drawing([c for c in curves if c.points], title, kept_epoch=kept)
        return drawing.element(f"{title} by epoch")

    by_batch = None
    if epochs < FEW_EPOCHS and batches:
        losses = losses[: epochs * batches] if kept else losses  # not the finishing passes
        by_batch = Curve("training, by batch", losses, BLUE, step=1 / batches).averaged(100)
    note += " " + validation_note(results, noun)
    yield card("Loss", chart("loss", "loss", by_batch), remark(note))
    if results["task"] == "multilabel":
        note = (
            "Each label counts by itself here, so this is higher than the accuracy on whole rows."
        )
        yield card("Labels right", chart("accuracy", "labels right"), remark(note))
    elif "accuracy" in history:
        note = f"The share of {noun}s answered right. An epoch is one pass through them."
        yield card("Accuracy", chart("accuracy", "accuracy"), remark(note))


def validation_note(results: Results, noun: str) -> str:
    is_watched = bool(results["history"].get("val_loss"))
    if noun == "image" and is_watched:
        return (
            "Validation here is the test set, or 2,000 images of it. It is only watched: nothing "
            "is chosen by it."
        )
    if noun == "image":
        return "There is no validation curve, as no test image is one of a known class."
    if not is_watched:
        return "There is no validation curve: that takes about 100 training rows, and three epochs."
    note = "Validation rows are held back from the training rows, to choose when to stop."
    if results["kept_epoch"] == len(results["history"]["loss"]):
        return f"{note} They did best in the last epoch."
    return (
        f"{note} They did best in epoch {results['kept_epoch']}, so later epochs were thrown away. "
        "Any finishing passes, on all the training rows, began from there."
    )
