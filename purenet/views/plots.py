"""Pictures in one call each: what a caller gives is checked here, and drawn by the charts."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Mapping, Sequence, Sized
from math import isqrt
from typing import Any

from ..checks.arguments import as_list, check_name, check_rows, check_same_length, is_sequence
from ..digits.page.grids import image_grid
from ..files.writing import write_text
from ..matrix import argmax
from ..metrics import confusion_matrix, distinct_labels
from ..network import Sequential
from .boundary import LETTERS, Boundary, Verdict
from .confusion import Confusion
from .curves import curves_drawing, history_curves, show_curves
from .sheet import Grid, image_tile, sheet_drawing, show_tiles
from .svg import Drawing, arranged
from .terminal import Screen

MOST_PICTURES = 1000


class Figure:
    """A picture that shows itself in a notebook, prints as text, and saves as SVG."""

    def __init__(self, description: str, drawing: Drawing, show: Callable[[Screen], None]) -> None:
        self.svg, self._show = drawing.file(description), show

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        text = io.StringIO()
        self._show(Screen(text))
        return text.getvalue().rstrip("\n")

    def save(self, path: str | os.PathLike[str]) -> None:
        if not os.fspath(path).lower().endswith(".svg"):
            raise ValueError(f"a figure is saved as SVG: end the name {os.fspath(path)!r} in .svg")
        write_text(path, self.svg)


def plot_curves(history: Mapping[Any, Any], metric: str = "loss") -> Figure:
    """A metric by epoch, from what `fit` returns, or from a dict of several by name."""
    if not isinstance(history, Mapping) or not history:
        raise TypeError("give the history that fit returns (or model.history_), or a dict of them")
    are_runs = all(isinstance(run, Mapping) for run in history.values())
    runs = {str(name): run for name, run in history.items()} if are_runs else {"": history}
    for run in runs.values():
        check_name(metric, "metric for this history", [key for key in run if key[:4] != "val_"])
    curves = history_curves(runs, metric)
    if not curves:
        raise ValueError("the history is empty: train for at least one whole epoch")
    drawing = curves_drawing(curves, metric)
    return Figure(f"{metric} by epoch", drawing, lambda screen: show_curves(screen, curves, metric))


def plot_digits(images: Any, captions: Any = None) -> Figure:
    """A sheet of images, weights or gradients: each a flat square row, or rows of pixels."""
    images = as_list(images, "images")
    if not 0 < len(images) <= MOST_PICTURES:
        raise ValueError(f"give 1 to {MOST_PICTURES:,} images, such as x[:40], not {len(images):,}")
    words = [""] * len(images) if captions is None else as_list(captions, "captions")
    check_same_length(images, words, "images", "captions")
    planes = [image_planes(image, f"images[{k}]") for k, image in enumerate(images)]
    tiles = list(map(image_tile, planes, map(str, words)))
    return Figure("images", sheet_drawing(tiles), lambda screen: show_tiles(screen, tiles))


def image_planes(image: Any, name: str) -> list[Grid]:
    """A grid for each channel. Three times a square is never a square, so a flat row is clear."""
    if not isinstance(image, Sized):
        raise TypeError(f"{name} must be a row or rows of pixels; pass one image as [image]")
    rows: list[Any] = list(image) if isinstance(image, bytes) else as_list(image, name)
    if rows and not isinstance(rows[0], Sized) and 3 * isqrt(len(rows) // 3) ** 2 == len(rows):
        return [image_grid(rows[c::3], name) for c in range(3)]
    if not (rows and is_sequence(rows[0]) and len(rows[0]) and is_sequence(rows[0][0])):
        return [image_grid(rows, name)]
    channels = len(rows[0][0])
    if channels not in (1, 3, 4):
        raise ValueError(
            f"{name} has {channels} channels: give it as height x width x channels, with 1, 3 "
            "or 4 of them. If its channels come first, move them last"
        )
    pixels = [check_rows(row, f"{name}[{y}]", channels) for y, row in enumerate(rows)]
    return [image_grid([[p[c] for p in row] for row in pixels], name) for c in range(channels)]


def plot_confusion(truth: Any, predicted: Any) -> Figure:
    """How often each class was taken for each other. Give labels, or a network's rows."""
    truth, predicted = class_labels(truth, "truth"), class_labels(predicted, "predicted")
    counts = confusion_matrix(truth, predicted)
    matrix = Confusion(distinct_labels(truth + predicted), counts)
    drawing = arranged([matrix.grid(range(len(counts))), *matrix.key()], gap=40)
    return Figure("confusion matrix", drawing, matrix.show)


def plot_boundary(model: Any, x: Any, y: Any) -> Figure:
    """What a network or a Classifier with two inputs answers all around the examples x and y."""
    is_net = isinstance(model, Sequential)
    if not is_net and not hasattr(model, "predict_proba"):
        raise TypeError("model must be a network or a Classifier")
    names, rows = list(getattr(x, "columns", [])), as_list(x, "x")
    if rows and isinstance(rows[0], Mapping):
        names = list(rows[0])
        rows = [[row.get(name) for name in names] for row in rows]
    points, labels = check_rows(rows, "x", 2), class_labels(y, "y")
    check_same_length(points, labels, "x", "y")

    def ask(places: list[list[float]]) -> list[Verdict]:
        if is_net:
            outputs = [[1 - a[0], a[0]] if len(a) == 1 else a for a in model.predict(places)]
        else:
            given = [dict(zip(names, place)) for place in places] if names else places
            outputs = as_list(model.predict_proba(given), "the probabilities")
        return [(argmax(row), min(1.0, max(row))) for row in outputs]

    ask(points[:1])  # an untrained model says so here
    classes = list(range(max(2, model.sizes[-1]))) if is_net else as_list(model.classes_, "classes")
    if len(classes) > len(LETTERS):
        raise ValueError(f"at most {len(LETTERS)} classes can be told apart, not {len(classes)}")
    if strange := [label for label in labels if label not in classes]:
        raise ValueError(f"y holds {strange[0]!r}, but the model's classes are {classes}")
    groups = [[(p[0], p[1]) for p, a in zip(points, labels) if a == name] for name in classes]
    boundary = Boundary(classes, groups, list(map(str, names)) or ["x[0]", "x[1]"], ask)
    return Figure("decision boundary", boundary.drawing(), boundary.show)


def class_labels(answers: Any, name: str) -> list[Any]:
    """Each answer as a label. A row stands for its largest place, or if alone for its side of ½."""
    return [row_label(a) if is_sequence(a) else a for a in as_list(answers, name)]


def row_label(row: Sequence[Any]) -> Any:
    if len(row) > 1:
        return argmax(list(row))
    return int(row[0] >= 0.5) if isinstance(row[0], float) and 0 <= row[0] <= 1 else row[0]
