"""The linear model that every run is compared with, and that may win on a small, noisy table."""

from __future__ import annotations

from ..columns.encoding import encode_columns
from ..columns.splits import find_groups, row_times, split_groups, splits_in_time
from ..models.trends import choose_trend
from .importance import measured

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.types import Callback
    from ..models.dataset import Dataset
    from .importance import Model


def linear_peer(model: Model, data: Dataset) -> Any:
    """On ten million cells, one pass is enough for so simple a model."""
    epochs = 1 if len(data.table.lines) * len(data.table.names) > 10**7 else None
    return model.untrained(hidden_sizes=(), epochs=epochs, batch_size=None, learning_rate=None)


def fit_best(model: Model, data: Dataset, callback: Callback | None) -> None:
    """Train the model: as a linear one, if its size is left open and that wins a trial."""
    choose_trend(model, data)
    is_open = model.hidden_sizes is None and model.epochs is None
    if is_open and 40 <= len(data.table.lines) <= 2000 and linear_wins(model, data):
        model.hidden_sizes = ()
        data.notes.append("A linear model did better on held-out training rows, so it is used.")
    model.fit(data.table, data.y(), callback=callback)


def linear_wins(model: Model, data: Dataset) -> bool:
    table, groups = data.table, find_groups(data.table)
    strata = data.y() if model.kind == "classifier" else [0] * len(table.lines)
    splits = [split_groups(groups, strata, 1 / 3, model.seed)]
    if clocks := [role["name"] for role in table.roles if "orders" in role]:
        splits += splits_in_time(groups, row_times(table, clocks), 4, model.seed)
    scores = []
    try:
        past, future = map(data.part, splits[-1])
        for twin in (model.untrained(), linear_peer(model, past)):
            columns = encode_columns(twin.fit(past.table, past.y()).columns_, future.table)
            scores.append(measured(twin, columns, future.answers)[1])
    except ValueError:  # these rows are too few to learn from
        return False
    return 1 - scores[1] < 0.9 * (1 - scores[0])  # with fewer rows, the trial favours the line
