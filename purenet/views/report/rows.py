"""The tested rows themselves: predictions beside the truth, the worst misses, and telling words."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import isfinite
from typing import TYPE_CHECKING

from ..findings import figure
from ..svg import WIDTH
from ..terminal import counted
from .charts import scatter_charts, time_chart
from .markup import card, definitions, remark

if TYPE_CHECKING:
    from ...tables.evaluation.results import Results, TestedRow, Words
    from ...tables.evaluation.scores import TargetScore

WORST_MISSES, MISTAKES_SHOWN, LONGEST_TEXT = 5, 8, 160
BROAD = 720  # pixels, for a chart on a desk's screen or on paper
MOST_DATES = 400  # on a line; more are averaged


def target_cards(results: Results) -> Iterator[str]:
    for k, target in enumerate(results.get("targets", [])):
        yield from forecast_cards(target, k, results.get("tested", []))
        yield from scatter_cards(target, results["rows"])
        yield worst_misses_card(results, target, k)


def where(results: Results, row: TestedRow) -> str:
    """How to find the row again."""
    parts = [row.get("date"), row.get("id"), f"{results['row_word']} {row['row']}"]
    return ", ".join(filter(None, parts))


def forecast_cards(target: TargetScore, k: int, rows: Sequence[TestedRow]) -> Iterator[str]:
    by_date: dict[str, list[tuple[float, float]]] = {}
    for row in rows:
        if "date" in row and isfinite(row["predicted"][k]):
            by_date.setdefault(row["date"], []).append((row["truth"][k], row["predicted"][k]))
    dates = sorted(by_date)
    if len(dates) < 2:
        return
    size, points = 1 + (len(dates) - 1) // MOST_DATES, []
    for at in range(0, len(dates), size):
        pairs = [pair for date in dates[at : at + size] for pair in by_date[date]]
        actual, predicted = (sum(v / len(pairs) for v in side) for side in zip(*pairs))
        points.append((dates[at], actual, predicted))
    heading, note = f"{target['name']} by date", f"Tested from {dates[0]} to {dates[-1]}."
    if size > 1:
        note += f" Each point is the mean over {size} dates in a row."
    elif any(len(pairs) > 1 for pairs in by_date.values()):
        note += " Each point is the mean of that date's rows."
    broad, narrow = (
        time_chart(str(target["name"]), points, width).element(heading) for width in (BROAD, WIDTH)
    )
    charts = f'<div class="broad">{broad}</div><div class="narrow">{narrow}</div>'
    yield card(heading, remark(note), charts, wide=True)


def scatter_cards(target: TargetScore, rows: int) -> Iterator[str]:
    points, heading = target["points"], f"{target['name']}: predicted against actual"
    note = "A dot for each test row."
    if len(points) < rows:
        note = f"{len(points):,} of the {rows:,} test rows: the worst misses, and an even sample."
    for chart in scatter_charts(points, WORST_MISSES):
        yield card(heading, remark(note), chart.element(heading))
        heading, note = f"{target['name']}: a close-up", "The same, where most of the rows lie."


def worst_misses_card(results: Results, target: TargetScore, k: int) -> str:
    def miss(row: TestedRow) -> float:
        return float(abs(row["truth"][k] - row["predicted"][k]))

    pairs = []
    for row in heapq.nlargest(WORST_MISSES, results.get("tested", []), key=miss):
        actual, ours = (figure_within(v[k], miss(row)) for v in (row["truth"], row["predicted"]))
        verdict = f"{actual}, predicted as {ours}: off by {figure(miss(row))}"
        pairs.append((where(results, row), verdict))
    return card(f"{target['name']}: the worst misses", definitions(pairs))


def figure_within(value: float, miss: float) -> str:
    """With more digits than usual, if a miss of this size needs them to show.

    >>> figure_within(1013.246, 0.31), figure_within(1013.246, 310)
    ('1,013.25', '1,013')
    """
    whole = Decimal(value).adjusted() + 1  # digits before the point
    digits = min(15, whole - Decimal(miss).adjusted() + 1)
    if not miss or digits <= max(4, whole * (whole <= 12)):
        return figure(value)
    return f"{value:,.{digits}g}"


def words_card(lists: Sequence[Words]) -> str:
    is_mixed = len({one["column"] for one in lists}) > 1
    pairs = [
        (f"towards {one['label']}" + f", in {one['column']}" * is_mixed, " · ".join(one["words"]))
        for one in lists
    ]
    note = "The words that push the model hardest towards each answer, strongest first."
    if any("##" in word for one in lists for word in one["words"]):
        note += " In a long number, # stands for any digit."
    return card("Telling words", remark(note), definitions(pairs))


def mistake_cards(results: Results) -> Iterator[str]:
    def answer(values: Sequence[object]) -> str:
        if results["task"] != "multilabel":
            return str(values[0])
        labels = zip(results["target"], values, results["yes"])
        return " + ".join(str(name) for name, value, yes in labels if value == yes) or "no label"

    wrong = [row for row in results.get("tested", []) if row["truth"] != row["predicted"]]
    if not wrong:
        return
    pairs = []
    for row in wrong[:MISTAKES_SHOWN]:
        verdict = f"{answer(row['truth'])}, taken for {answer(row['predicted'])}"
        if text := " ".join(row.get("text", "").split()):
            excerpt = text[:LONGEST_TEXT] + "…" * (len(text) > LONGEST_TEXT)
            pairs.append((f"{where(results, row)}: {verdict}", excerpt))
        else:
            pairs.append((where(results, row), verdict))
    note = f"{len(pairs)} of the {counted(len(wrong), 'row')} that it got wrong."
    yield card("Some mistakes", remark(note), definitions(pairs), wide="text" in wrong[0])
