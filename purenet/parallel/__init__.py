"""The library's long jobs, on several cores: see docs/parallel.md.

Each function is its namesake with `workers`: a number of processes, or None for as many as gain.
"""

from __future__ import annotations

from ..digits.reader import training
from ..tables.evaluation import experiment
from .workers import Workers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..checks.types import Data, History
    from ..digits import DigitReader
    from ..digits.page.grids import Image
    from ..network import Sequential
    from ..tables.evaluation.importance import Model
    from ..tables.evaluation.results import Results

__all__ = ["fit", "read_images", "train_reader", "train_table"]


def fit(net: Sequential, x: Data, y: Data, *, workers: int | None = None, **more: Any) -> History:
    with Workers(workers) as pool:
        return pool.fit(net, x, y, **more)


def train_reader(*data: Any, workers: int | None = None, **more: Any) -> DigitReader:
    with Workers(workers) as pool:
        return training.train_reader(*data, executor=pool, trainer=pool.fit, **more)


def train_table(*data: Any, workers: int | None = None, **more: Any) -> tuple[Model, Results]:
    with Workers(workers) as pool:
        return experiment.train_table(*data, executor=pool, **more)


def read_images(
    reader: DigitReader, images: Sequence[Image], *, workers: int | None = None
) -> list[str]:
    """`reader.read` of each image. Those of a folder are decoded by the workers too."""
    slices = [images[i : i + 1] for i in range(len(images))]
    with Workers(workers) as pool:
        return list(pool.map(read_one_image, [reader] * len(slices), slices))


def read_one_image(reader: DigitReader, images: Sequence[Image]) -> str:
    return reader.read(images[0])
