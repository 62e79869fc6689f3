"""About how many seconds a job takes one core, from its size alone: within a factor of three."""

from __future__ import annotations

import os
from contextlib import suppress

from ..checks.arguments import check_count
from ..convolution import Conv2D
from ..digits.reader.examples import RENDERED_AT_ONCE
from ..network import BUILT_IN, Sequential
from ..packed.steps import products_of
from ..tables.models.dataset import Dataset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECONDS_EACH = 1.5  # of work, that repay starting a process
MOST_WORKERS = 32  # for one parent to keep busy; on Windows it cannot even wait for 64
FEWEST_ROWS = 4  # of a batch, that repay sending the weights
MOST_SHARES = 8  # the parent adds the gradients in turn, so more would keep it waiting


def task_seconds(part: Any) -> float:
    """For the arguments of a task, or for one of them."""
    if isinstance(part, tuple) and isinstance(part[0], Sequential):  # and rows to predict
        return row_seconds(part[0]) * len(part[1])
    if isinstance(part, tuple):
        return sum(map(task_seconds, part))
    if isinstance(part, list) and part:  # of like things, down to the pixels of an image
        return len(part) * task_seconds(part[0])
    if isinstance(part, Dataset):  # for a fold
        return 3e-5 * len(part.table.lines) * (10 + len(part.table.names))
    if isinstance(part, dict) and "variations" in part:  # a recipe, for a chunk of digits
        return 3e-4 * RENDERED_AT_ONCE
    if hasattr(part, "paths"):
        return sum(map(picture_seconds, part.paths))
    return 1e-6


def picture_seconds(path: str) -> float:
    with suppress(OSError):  # whoever reads it will say why
        return 0.005 + 2e-6 * os.path.getsize(path)
    return 0.0


def training_size(net: Sequential, y: Any, options: dict[str, Any]) -> tuple[float, int]:
    """The seconds that a `fit` takes, and the most shares that its batches can have."""
    if not row_seconds(net) or callable(options.get("loss")):
        return 0.0, 1
    rows = len(y) * check_count(options.get("epochs", 10), "epochs", 0)
    batch = min(len(y), check_count(options.get("batch_size", 32), "batch_size"))
    return 3 * row_seconds(net) * rows, min(MOST_SHARES, batch // FEWEST_ROWS)


def row_seconds(net: Sequential) -> float:
    """For one row's forward pass; or 0 for a network that is not to be shared.

    A dense one has too little work for each weight that must be sent. And a layer or a loss of the
    user's own may keep count of what it sees, so it must see every row.
    """
    kinds = set(map(type, net.steps)) if isinstance(net, Sequential) else set()
    if Conv2D not in kinds or kinds - set(BUILT_IN):
        return 0.0
    return 2e-9 * sum([m * k * n for m, k, n in products_of(net.steps, BUILT_IN)])
