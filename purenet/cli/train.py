"""`purenet train`: set a job up from the data, train it, test it, and keep what was asked for."""

from __future__ import annotations

import os
import time
from argparse import Namespace

from ..views.curves import show_loss
from ..views.terminal import Screen
from .arguments import COLUMN_OPTIONS, TABLE_OPTIONS
from .progress import Progress
from .saving import Keeper
from .workers import workers_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..parallel.workers import Workers
    from .image_job import ImageJob
    from .table_job import TableJob

DIGIT_OPTIONS = ("per_class", "handwriting")


def run(args: Namespace, screen: Screen) -> dict[str, Any]:
    with workers_for(args, screen.note) as workers:
        return train_and_test(args, screen, workers)


def train_and_test(args: Namespace, screen: Screen, workers: Workers) -> dict[str, Any]:
    started = time.perf_counter()
    keeper = Keeper(args)
    job = make_job(args, screen, workers)
    with Progress(screen) as progress:
        try:
            history = job.train(progress)
        except ChildProcessError:
            if not progress.losses:  # an untrained model must not replace an older one
                raise
            with keeper.keeping(job.model, progress):
                raise
        with keeper.keeping(job.model, progress):
            if progress.interrupted:
                screen.note(f"Stopped by {progress.interrupted}; keeping what was learned so far.")
            screen.heading("Loss")
            kept_epoch = getattr(job.model, "kept_epoch_", None)
            show_loss(screen, progress.losses, history.get("loss", []), kept_epoch)
            scores = job.test()
            if scores.get("accuracy") is not None:
                job.model.about["test_accuracy"] = scores["accuracy"]
            seconds = time.perf_counter() - started
            results: Any = {**scores, "history": history, "notes": screen.notes}
            if args.report:
                from .report import write_report

                write_report(args, job, results, progress)
                screen.heading(f"Wrote the report to {args.report}")
    hint = "" if args.save else " Add --save model.json to keep the model."
    screen.show("")
    screen.say(f"Done in {seconds:.1f} s.{hint}")
    return {**results, "seconds": seconds}


def make_job(args: Namespace, screen: Screen, workers: Workers) -> ImageJob | TableJob:
    """Each kind of job is imported only when it is needed, which keeps start-up short."""
    if args.data is not None:
        if args.data != "-":
            os.stat(args.data)
        refuse_options(args, DIGIT_OPTIONS, "rendered digits: leave it out, or give no DATA")
    if args.data is None or not os.path.isdir(args.data):
        refuse_options(args, ("frame",), "photos and scans: leave it out, or give a folder of them")
    if args.data is None or os.path.isdir(args.data):
        from .image_job import ImageJob

        refuse_options(
            args, COLUMN_OPTIONS + TABLE_OPTIONS, "tables: leave it out, or give a CSV file"
        )
        return ImageJob(args, screen, workers)
    from .table_job import TableJob

    refuse_options(args, ("conv",), "images: leave it out, or give a folder of them")
    return TableJob(args, screen, workers)


def refuse_options(args: Namespace, names: tuple[str, ...], purpose: str) -> None:
    for name in names:
        if getattr(args, name):
            raise ValueError(f"--{name.replace('_', '-')} is for {purpose}")
