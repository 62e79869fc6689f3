"""`train --report`: what was run, in words, above the results that the terminal showed."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import TYPE_CHECKING

from ..files.writing import write_text
from ..tables.cells.table import counted
from ..views.report.page import report_page
from .image_job import ImageJob

if TYPE_CHECKING:
    from ..tables.evaluation.results import Results
    from .progress import Progress
    from .table_job import TableJob

UNSHOWN_OPTIONS = ("command", "data", "test", "save", "report", "json", "encoding")


def write_report(
    args: Namespace, job: ImageJob | TableJob, results: Results, progress: Progress
) -> None:
    galleries = job.galleries() if isinstance(job, ImageJob) else []
    noun = "image" if galleries else "row"
    source = short_name(args.data) if args.data else "rendered digits"
    trained_on = f"{counted(results['training_rows'], noun)} of {source}"
    if results.get("split") == "latest":
        trained_on += "; for the test, only earlier ones"
    facts = [
        ("Trained on", trained_on),
        ("Tested on", tested_on(args, results, noun) + period(results)),
        ("Network", " → ".join("×".join(map(str, shape)) for shape in job.net.shapes)),
        ("Options", options(args)),
    ]
    if "target" in results:
        facts.insert(0, ("Predicts", ", ".join(map(str, results["target"]))))
    if progress.interrupted:
        facts.append(("Training", f"stopped early by {progress.interrupted}"))
    title = f"purenet: {source}" + (f", tested on {short_name(args.test)}" if args.test else "")
    losses, batches = progress.losses, progress.batches_an_epoch
    page = report_page(title, facts, results, losses, batches, galleries)
    write_text(args.report, page, "report")


def short_name(path: str) -> str:
    """Without its folders, which are no business of whoever is sent the page."""
    return "standard input" if path == "-" else os.path.basename(os.path.abspath(path))


def tested_on(args: Namespace, results: Results, noun: str) -> str:
    examples = counted(results["rows"], noun)
    if not results["rows"]:
        return "nothing"
    if args.test:
        return f"{examples} of {short_name(args.test)}"
    if not args.data:
        return f"{examples}, also rendered: not real handwriting"
    if noun == "image":
        return f"{examples} that it did not train on"
    if "folds" in results:
        return f"{examples}, in {len(results['folds'])} folds"
    return f"the latest {examples}" if results["split"] == "latest" else f"{examples} held out"


def period(results: Results) -> str:
    return ", from {} to {}".format(*results["period"]) if "period" in results else ""


def options(args: Namespace) -> str:
    """Those that were given and that shape the result, as they would be typed."""
    words = []
    for name, value in vars(args).items():
        if name not in UNSHOWN_OPTIONS and value is not None and value is not False:
            words.append("--" + name.replace("_", "-"))
            if isinstance(value, dict):
                value = [f"{label}={weight:g}" for label, weight in value.items()]
            if value is not True:
                values = value if isinstance(value, (list, tuple)) else [value]
                words.append(",".join(map(str, values)) or "0")
    return " ".join(words)
