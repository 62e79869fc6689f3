"""`purenet evaluate`: score a saved model on rows or images whose answers are known."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import Any

from ..digits import DigitReader
from ..files import load_model
from ..matrix import argmax
from ..network import MLP
from ..support.scores import score_classes, score_labels, score_values
from ..tables.estimators import Classifier, Regressor
from ..tables.targets import encode_labels
from ..views.scores import show_scores
from ..views.terminal import Screen, counted
from .decisions import listed
from .new_images import evaluate_images
from .new_rows import NewRows, plans_of


def run(args: Namespace, screen: Screen) -> dict[str, Any]:
    model = load_model(args.model)
    os.stat(args.data)
    if os.path.isdir(args.data):
        scores = evaluate_images(model, args.data, screen)
    elif isinstance(model, DigitReader):
        raise ValueError(f"{args.model} reads images: give it a folder of pictures or IDX files")
    else:
        known = possible_answers(model)
        new = NewRows(args.data, args, model, plans_of(model), screen)
        net = model if isinstance(model, MLP) else model.net_
        names = new.target_names(args.target, len(known) if known else net.sizes[-1])
        x, y = labelled_rows(new, names, known, screen)
        scores = judge_rows(screen, model, x, y, y, names)[0]
    return {**scores, "notes": screen.notes}


def possible_answers(model: Any) -> list[list[Any]] | None:
    """For each target, the labels that the model can give; None if it gives numbers."""
    if isinstance(model, Classifier):
        return model.classes_ if isinstance(model.classes_[0], list) else [model.classes_]
    is_softmax = isinstance(model, MLP) and model.output == "softmax"
    return [list(range(model.sizes[-1]))] if is_softmax else None


def predict_answers(model: Classifier | Regressor | MLP, rows: list[Any]) -> list[list[Any]]:
    """For each row, an answer for each target."""
    answers: list[Any] = model.predict(rows)
    if isinstance(model, MLP) and model.output == "softmax":
        answers = list(map(argmax, answers))
    return [answer if isinstance(answer, list) else [answer] for answer in answers]


def labelled_rows(
    new: NewRows, names: list[str], known: list[list[Any]] | None, screen: Screen
) -> tuple[list[Any], list[Any]]:
    """A file's rows, and their answers."""
    if known is None:
        lenient = new.about.get("lenient", [])
        answers = [new.table.numbers(name, name in lenient) for name in names]
    else:
        answers = [new.labels(name, labels) for name, labels in zip(names, known)]
        for name, column, labels in zip(names, answers, known):
            if strange := sorted(set(column) - {None, *labels}, key=str):
                message = f"{name!r} holds labels that the model never saw: {listed(strange)}"
                if len(names) > 1:
                    raise ValueError(f"{message}. Spell them as {listed(labels)}")
                screen.note(f"{message}. They count as mistakes.")
    return with_answers(new.rows(), answers, screen)


def with_answers(
    rows: list[Any], answers: list[list[Any]], screen: Screen
) -> tuple[list[Any], list[Any]]:
    """The rows that have every target, and those targets. The others are left out and counted."""
    pairs = [(row, list(y)) for row, y in zip(rows, zip(*answers)) if None not in y]
    if not pairs:
        raise ValueError("no row has a value for the target: choose another with --target")
    if len(pairs) < len(rows):
        screen.note(f"Left out {counted(len(rows) - len(pairs), 'row')} with no target.")
    return [row for row, _ in pairs], [y for _, y in pairs]


def judge_rows(
    screen: Screen, model: Any, x: list[Any], y: list[Any], known_y: list[Any], names: list[str]
) -> tuple[dict[str, Any], list[list[Any]]]:
    """Show and return the scores, and the predictions. The baseline learns from `known_y`."""
    predicted, labels = predict_answers(model, x), possible_answers(model)
    if labels is None:
        scores = score_values(y, predicted, known_y, names)
    elif len(labels) > 1:
        truth, guessed, known = (encode_labels(labels, rows) for rows in (y, predicted, known_y))
        scores = score_labels(truth, guessed, known, names)
    else:
        scores = score_classes(*([row[0] for row in rows] for rows in (y, predicted, known_y)))
    show_scores(screen, scores, "row")
    return scores, predicted
