"""How a forecast uses time itself: whichever way does best on the latest training rows.

Tomorrow always lies outside the training range, so time is not a number like any other.
"""

from __future__ import annotations

from ...checks.arguments import shown
from ...rng import Rng
from ..columns.splits import row_times, splits_in_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .dataset import Dataset

TRENDS = {"none": "no trend", "level": "the latest level", "line": "a straight line that runs on"}
MOST_TRIAL_ROWS, TRIAL_STEPS = 2000, 300


def choose_trend(model: Any, data: Dataset) -> None:
    """Give the column that orders the rows its "trend", if it is an input and has none yet."""
    table = data.table
    clocks = [r for r in table.roles if "orders" in r and r["kind"] in ("number", "date")]
    if not clocks or "trend" in clocks[0] or clocks[0]["asked"]:
        return
    name, roles = clocks[0]["name"], table.roles

    def with_trend(trend: str) -> list[Any]:
        return [dict(role, trend=trend) if role is clocks[0] else role for role in roles]

    sample = data.part(Rng(model.seed, -5).permutation(len(table.lines))[:MOST_TRIAL_ROWS])
    rows = [[i] for i in range(len(sample.table.lines))]
    splits = splits_in_time(rows, row_times(sample.table, [name]), 5, model.seed)[-1:]
    scores = {"none": 0.0}
    for early, late in splits:
        epochs = min(model.epochs or 100, 1 + 32 * TRIAL_STEPS // len(rows))
        for trend in ["none", "level"] + ["line"] * (model.kind == "regressor"):
            sample.table.roles = with_trend(trend)
            past, future = sample.part(early), sample.part(late)
            if len(set(past.y())) > 1 and late:
                twin = model.untrained(epochs=epochs, batch_size=32, early_stopping=False)
                twin.fit(past.table, past.y(), past.weights)
                scores[trend] = twin.score(future.table, future.y(), future.weights)
    best = max([t for t in ("none", "level", "line") if t in scores], key=lambda t: scores[t])
    table.roles = with_trend(best)
    data.notes.append(f"For later {shown(name)}, {TRENDS[best]} did best on the latest rows.")
