"""`purenet evaluate`: score a saved model on rows or images whose answers are known."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import Any

from ..digits import DigitReader
from ..tables.evaluation.bare_networks import as_estimator
from ..tables.evaluation.experiment import evaluate_table
from ..tables.models.estimators import Classifier
from ..views.scores import show_results
from ..views.terminal import Screen
from .loading import open_model
from .new_images import evaluate_images
from .new_rows import NewRows, about_file, inputs_of, show_notes
from .workers import workers_for


def run(args: Namespace, screen: Screen) -> dict[str, Any]:
    model = open_model(args)
    if args.data != "-":
        os.stat(args.data)
        if os.path.isdir(args.data):
            with workers_for(args, screen.note) as workers:
                return {**evaluate_images(model, args.data, screen, workers), "notes": screen.notes}
    if isinstance(model, DigitReader):
        raise ValueError(f"{args.model} reads images: give it a folder of pictures or IDX files")
    model = as_estimator(model)
    count = len(model.possible_labels()) if isinstance(model, Classifier) else model.net_.sizes[-1]
    new = NewRows(args.data, args, model, inputs_of(model), screen)
    with about_file(args.data):
        names = new.target_names(args.target, count)
        results = evaluate_table(model, new.renamed(list(zip(names, names))), names)
    show_results(screen, results)
    screen.show("")
    show_notes(screen, results["notes"])
    return {**results, "notes": screen.notes}
