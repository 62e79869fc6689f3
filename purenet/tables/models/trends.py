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

TRENDS = {"none": "none", "level": "the last level holds", "line": "a straight line runs on"}
MOST_TRIAL_ROWS, TRIAL_STEPS = 2000, 250


def choose_trend(model: Any, data: Dataset) -> None:
    """Give the column that orders the rows its "trend", if it is an input and has none yet."""
    roles = [r for r in data.table.roles if "orders" in r and r["kind"] in ("number", "date")]
    if not roles or "trend" in roles[0] or roles[0]["asked"]:
        return
    name = roles[0]["name"]
    sample = data.part(Rng(model.seed, -5).permutation(len(data.table.lines))[:MOST_TRIAL_ROWS])
    times = row_times(sample.table, [name])
    epochs = min(model.epochs or 60, 1 + 32 * TRIAL_STEPS // len(times))
    trends = ["level", "none"] + ["line"] * (model.kind == "regressor")
    twin, errors = model.untrained(epochs=epochs, batch_size=32, early_stopping=False), {}
    for early, late in splits_in_time([[i] for i in range(len(times))], times, 5, model.seed)[-1:]:
        for trend in trends:
            try:
                past, future = sample.part(early), sample.part(late)
                past.table.roles = with_trend(past.table.roles, trend)
                twin.fit(past.table, past.y(), past.weights)
                errors[trend] = 1 - twin.score(future.table, future.y(), future.weights)
            except ValueError:  # these rows are too few to learn from
                break
    # No trial can foresee a change within the latest rows, so a near tie goes to their level.
    errors["level"] = 0.95 * errors.get("level", 0.0)
    best = min([t for t in trends if t in errors], key=lambda trend: errors[trend])
    data.table.roles = with_trend(data.table.roles, best)
    data.notes.append(f"Trend in {shown(name)}, by a trial on the latest rows: {TRENDS[best]}.")


def with_trend(roles: list[Any], trend: str) -> list[Any]:
    return [dict(role, trend=trend) if "orders" in role else role for role in roles]
