"""Small inputs that a student can work through by hand."""

from __future__ import annotations

from ...rng import Rng
from ..solutions.lab1 import Matrix


def numbers(rows: int, columns: int, seed: int = 0) -> Matrix:
    """Tenths between −1 and 1, none of them 0."""
    rng = Rng(seed, 100 * rows + columns)
    return [
        [(1 + rng.below(9)) * (-1, 1)[rng.below(2)] / 10 for _ in range(columns)]
        for _ in range(rows)
    ]
