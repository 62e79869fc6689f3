"""A model's scores, on screen."""

from __future__ import annotations

from . import findings
from .confusion import Confusion
from .findings import Finding
from .terminal import DIM, Screen, label_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tables.evaluation.results import Results
    from ..tables.evaluation.scores import Scores


def show_results(screen: Screen, results: Results) -> None:
    """The scores on a table, and what lies behind them."""
    show_scores(screen, results, "row")
    if "folds" in results:
        show_finding(screen, findings.folds(results))
    if "yes" in results:
        screen.show("")
        screen.say(findings.what_is_yes(results))
    if "auc" in results:
        show_finding(screen, findings.thresholds(results))
    if results["importance"]:
        show_finding(screen, findings.importance(results, 8))


def show_scores(screen: Screen, scores: Scores, noun: str) -> None:
    for verdict in findings.verdicts(scores, noun):
        show_finding(screen, verdict)
    if "classes" in scores:
        show_finding(screen, findings.class_table(scores))
    if "confusion" in scores:
        screen.show("")
        Confusion([c["label"] for c in scores["classes"]], scores["confusion"]).show(screen)


def show_finding(screen: Screen, finding: Finding) -> None:
    """Names that would be alike once shortened are numbered, and spelled out below."""
    screen.heading(finding.heading)
    for line in finding.lines:
        screen.say(line, DIM)
    if finding.table:
        head, *rows = finding.table
        names = [label_text(row[0]) for row in rows]
        key = []
        if len(set(names)) < len(rows):
            key = [f"[{k}] {row[0]}" for k, row in enumerate(rows, 1)]
        screen.table([head, *([label_text(n), *row[1:]] for n, row in zip(key or names, rows))])
        for line in key:
            screen.say("  " + line, DIM)
