"""A training run as one HTML page, with no scripts and no other files, fit to be mailed.

Each section is a function from plain data to HTML, and is left out when it has nothing to show.
Text from the caller passes through `_safe` on its way in.
"""

from __future__ import annotations

import heapq
import math
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from .charts import MAX_POINTS, epoch_chart, ink_picture, scatter_chart, signed_picture

Picture = tuple[Sequence[float], str]  # flat, square pixels with ink 1, and a caption
LabelScore = tuple[object, float, float, float, int]  # name, precision, recall, F1, count
Scatter = tuple[str, Sequence[float], Sequence[float]]  # target, actual, predicted
Confusion = Sequence[Sequence[int]]  # [actual class][predicted class]

_MAX_TABLE_CLASSES = 20
_MAX_MIXUPS = 10
_MAX_UNITS = 128


def report_page(
    title: str,
    facts: Sequence[tuple[str, object]],
    history: Mapping[str, Sequence[float]],
    *,
    classes: Sequence[object] | None = None,
    confusion: Confusion | None = None,
    label_scores: Sequence[LabelScore] | None = None,
    scatter: Sequence[Scatter] | None = None,
    samples: Sequence[Picture] | None = None,
    mistakes: Sequence[Picture] | None = None,
    weights: Sequence[Sequence[float]] | None = None,
) -> str:
    """Return the page, to be saved as UTF-8.

    `facts` are (label, text) pairs and `history` is what `fit` returns. `weights` has a flat
    square of first-layer weights for each hidden unit.
    """
    sections = [
        _curves(history, "loss"),
        _curves(history, "accuracy", percent=True),
        _confusion(classes or range(len(confusion)), confusion) if confusion else "",
        _scores(label_scores or []),
        *(_predictions(*target) for target in scatter or []),
        _gallery("Samples", "Some of the images, with their labels.", samples or []),
        _gallery("Most confident mistakes", "Wrong, and sure of it.", mistakes or []),
        _weights(weights or []),
    ]
    summary = "".join(f"<div><dt>{_safe(k)}</dt><dd>{_safe(v)}</dd></div>" for k, v in facts)
    style = (pkgutil.get_data(__name__, "report.css") or b"").decode()
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_safe(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        f"<h1>{_safe(title)}</h1>\n<dl>{summary}</dl>\n"
        f"<main>\n{''.join(sections)}</main>\n</body>\n</html>\n"
    )


def _safe(value: object) -> str:
    return escape(str(value))


def _section(heading: str, note: str, body: str, wide: bool = False) -> str:
    if not body:
        return ""
    opening = '<section class="wide">' if wide else "<section>"
    return f"{opening}<h2>{_safe(heading)}</h2><p>{note}</p>{body}</section>\n"


def _table(headings: Sequence[object], rows: Iterable[tuple[object, str]], style: str = "") -> str:
    """Each row is its name and the HTML of its cells."""
    head = "".join(f"<th><span>{_safe(heading)}</span></th>" for heading in headings)
    body = "".join(f"<tr><th>{_safe(name)}</th>{cells}</tr>" for name, cells in rows)
    table = f'<table class="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return f'<div class="scroll">{table}</div>'


def _cells(*values: object) -> str:
    return "".join(f"<td>{_safe(value)}</td>" for value in values)


def _curves(history: Mapping[str, Sequence[float]], measure: str, percent: bool = False) -> str:
    scale, unit = (100, "%") if percent else (1, "")
    curves: dict[str, Sequence[float]] = {
        name: [scale * value for value in history[key]]
        for name, key in [("training", measure), ("validation", "val_" + measure)]
        if history.get(key)
    }
    legend = " ".join(
        f'<span class="key {name}">{name}, last {values[-1]:.4g}{unit}</span>'
        for name, values in curves.items()
    )
    return _section(measure.capitalize(), legend, epoch_chart(measure, curves, unit))


def _confusion(classes: Sequence[object], confusion: Confusion) -> str:
    """A table of counts; or, with too many classes for that, a picture and the worst mix-ups."""
    note = "Rows are actual classes and columns are predicted ones."
    shades = _shades(confusion)
    if len(classes) > _MAX_TABLE_CLASSES:
        picture = signed_picture([shade for row in shades for shade in row], "confusion matrix")
        return _section("Confusion matrix", note, picture) + _mixups(classes, confusion)
    rows = ["".join(map(_shaded_cell, *pair)) for pair in zip(confusion, shades)]
    letters = [len(str(name)) for name in classes]
    style = "matrix turned" if max(letters) > 3 and sum(letters) > 30 else "matrix"
    table = _table(["", *classes], zip(classes, rows), style)
    return _section("Confusion matrix", note, table, wide=len(classes) > 10)


def _shades(confusion: Confusion) -> list[list[float]]:
    """Each count's share of its row, negative for mistakes. The root lets rare ones show."""
    return [
        [math.sqrt(count / total) * (1 if i == j else -1) for j, count in enumerate(row)]
        for i, row in enumerate(confusion)
        for total in [sum(row) or 1]
    ]


def _shaded_cell(count: int, shade: float) -> str:
    if not count:
        return '<td class="zero">0</td>'
    colour = "--blue" if shade > 0 else "--orange"
    return f'<td style="background:rgb(var({colour})/{0.6 * abs(shade):.2f})">{count}</td>'


def _mixups(classes: Sequence[object], confusion: Confusion) -> str:
    wrong = [
        (count, i, j)
        for i, row in enumerate(confusion)
        for j, count in enumerate(row)
        if count and i != j
    ]
    worst = heapq.nlargest(_MAX_MIXUPS, wrong, key=lambda mixup: mixup[0])
    rows = [(classes[i], _cells(classes[j], f"{count:,}")) for count, i, j in worst]
    table = _table(["actual", "predicted", "count"], rows) if rows else ""
    return _section("Commonest mix-ups", "The largest counts off the diagonal.", table)


def _scores(scores: Sequence[LabelScore]) -> str:
    rows = [
        (name, _cells(f"{precision:.1%}", f"{recall:.1%}", f"{f1:.1%}", f"{count:,}"))
        for name, precision, recall, f1, count in scores
    ]
    table = _table(["label", "precision", "recall", "F1", "count"], rows) if rows else ""
    note = "Precision: right when predicted. Recall: found when present."
    return _section("Scores by label", note, table)


def _predictions(target: str, actual: Sequence[float], predicted: Sequence[float]) -> str:
    note = "Perfect predictions would lie on the dashed line."
    if len(actual) > MAX_POINTS:
        note += f" Showing {MAX_POINTS:,} of {len(actual):,} rows."
    return _section(f"{target}: predicted against actual", note, scatter_chart(actual, predicted))


def _gallery(heading: str, note: str, pictures: Sequence[Picture]) -> str:
    figures = "".join(
        f"<figure>{ink_picture(pixels, caption)}<figcaption>{_safe(caption)}</figcaption></figure>"
        for pixels, caption in pictures
    )
    return _section(heading, note, figures and f'<div class="gallery">{figures}</div>', wide=True)


def _weights(units: Sequence[Sequence[float]]) -> str:
    note = "What each hidden unit looks for: ink on blue excites it, and ink on orange quiets it."
    if len(units) > _MAX_UNITS:
        note += f" Showing {_MAX_UNITS} of {len(units):,} units."
    tiles = "".join(signed_picture(unit, f"unit {n}") for n, unit in enumerate(units[:_MAX_UNITS]))
    body = tiles and f'<div class="gallery small">{tiles}</div>'
    return _section("First-layer weights", note, body, wide=True)
