"""The recipe in docs/sandboxes.md for training in slices, with a fresh Monty for each call."""

import csv

from purenet import Classifier
from purenet.metrics import accuracy

from .hosts import bundled, in_monty, recipe

SLICES, SECONDS_A_CALL = 8, 5


def call(expression, **inputs):
    code = recipe("train_a_slice", "python")
    script = bundled(f"{code}\nresult = {expression}", "Classifier", "to_dict", "from_dict")
    return in_monty(script, SECONDS_A_CALL, **inputs)


def accuracies(known, new, target):
    """On the `new` CSV text: after the slices, and after one `fit` with no limit."""
    saved = None
    for _ in range(SLICES):
        saved = call(f"train_a_slice(text, {target!r}, saved)", text=known, saved=saved)
    sliced = call("predictions(text, saved)", text=new, saved=saved)
    rows, new_rows = (list(csv.DictReader(text.splitlines())) for text in (known, new))
    labels, truth = ([row.pop(target) for row in table] for table in (rows, new_rows))
    return accuracy(truth, sliced), accuracy(
        truth, Classifier().fit(rows, labels).predict(new_rows)
    )
