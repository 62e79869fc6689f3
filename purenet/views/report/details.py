"""The test in detail: each class, target and column."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .. import findings
from ..confusion import Confusion
from ..terminal import counted
from .charts import roc_chart
from .markup import card, finding_card, remark, table
from .rows import mistake_cards, target_cards, words_card

if TYPE_CHECKING:
    from ...tables.evaluation.results import Results

MOST_GRID_CLASSES = 50
MOST_MIXUPS = 15
WIDEST_GRID = 1150  # pixels; style.css shows a grid whole where there is this much room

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


def detail_cards(results: Results) -> Iterator[str]:
    if "classes" in results:
        is_multilabel = results["task"] == "multilabel"
        note = f"{findings.what_is_yes(results)} {SCORES}" if is_multilabel else SCORES
        yield finding_card(findings.class_table(results), note)
    if "roc" in results:
        note = f"{findings.what_is_yes(results)} {ROC}"
        yield card("ROC curve", roc_chart(results["roc"]).element("ROC curve"), remark(note))
        yield finding_card(findings.thresholds(results))
    yield from target_cards(results)
    if "words" in results:
        yield words_card(results["words"])
    if results.get("importance"):
        yield finding_card(findings.importance(results), SHUFFLING + untried_columns(results))
    if "confusion" in results:
        labels = [c["label"] for c in results["classes"]]
        yield from confusion_cards(Confusion(labels, results["confusion"]))
    if "classes" in results:
        yield from mistake_cards(results)


def untried_columns(results: Results) -> str:
    tried, used = (
        len(results["importance"]),
        sum(c["kind"] != "ignored" for c in results["columns"]),
    )
    return f" Only the {tried} of {used:,} with the largest weights were tried." * (tried < used)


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
