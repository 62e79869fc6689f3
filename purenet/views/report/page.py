"""A training run as one HTML page, with no scripts and no other files, fit to be mailed.

It is made from the results that `--json` prints, for a reader who never saw the terminal.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .. import findings
from ..sheet import Gallery
from .details import detail_cards
from .markup import (
    bullets,
    card,
    definitions,
    finding_card,
    gallery,
    page,
    remark,
    with_names_isolated,
)
from .training import training_cards

if TYPE_CHECKING:
    from ...tables.evaluation.results import Results

INTERVAL = (
    "The interval is where the figure is likely to lie on other such data. "
    "The baseline is what comes of learning nothing."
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
        "The test in detail": list(detail_cards(results)) if results["rows"] else [],
        "Training": list(training_cards(results, batch_losses, batches_an_epoch, noun)),
        "Pictures": [gallery(shown) for shown in galleries if shown.pictures],
    }
    names = [c["label"] for c in results.get("classes", [])] + results.get("target", [])
    names += [column["name"] for column in results.get("columns", [])]
    return with_names_isolated(page(title, facts, parts), names)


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
