"""Inputs for the trials. A step's first are small enough to work through by hand.

Its last is larger, with sizes that all differ, since wrong code is often right on a small case.
"""

from __future__ import annotations

from ...rng import Rng
from ..solutions.lab1 import Matrix, one_hot


def numbers(rows: int, columns: int, seed: int = 0) -> Matrix:
    """Tenths between −1 and 1, none of them 0."""
    rng = Rng(seed, 100 * rows + columns)
    return [
        [(1 + rng.below(9)) * (-1, 1)[rng.below(2)] / 10 for _ in range(columns)]
        for _ in range(rows)
    ]


def one_hots(rows: int, columns: int) -> Matrix:
    """Right answers, whose 1 moves a place to the left in each row."""
    return [one_hot(-i % columns, columns) for i in range(rows)]
