"""The fastest product of plain floats: skip zeros, and leave the inner loop to built-in functions.

A row's sums are rounded alike in any batch.
"""

from __future__ import annotations

from .words import SUMPROD

try:
    from itertools import compress
    from operator import mul
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..checks.types import Matrix, Row, Rows, Vector

DOT_COST = 8 if SUMPROD else 16  # nanoseconds for each multiply-add, roughly


class Floats:
    """Marks plain rows whose next product is to be `float_product`."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows


def float_product(a: Rows, b: Rows) -> Matrix:
    """A·B, for plain rows."""
    width = len(b[0])
    if len(b) == 1 or (len(b) <= 4 and width <= 32):
        return short_sums(a, b)
    if width < 4 or (len(b) <= 32 and width <= 16):  # too small for skipping zeros to pay
        return dot_products(a, list(zip(*b)))
    columns: Rows = []
    result = []
    for row in a:
        factors = list(filter(None, row))
        crowded = len(factors) * (DOT_COST + 7 + 30 / width) > len(b) * DOT_COST  # few zeros
        if len(factors) <= 4:
            result += short_sums([factors], list(compress(b, row))) if factors else [[0.0] * width]
        elif crowded and len(a) > 3:  # the rows share one transposing; zeros add exactly nothing
            if not columns:  # for many rows, fresh copies pay: they lie together in memory
                columns = [[v * 1.0 for v in c] if len(a) > 40 else c for c in zip(*b)]
            result += dot_products([row], columns)
        else:
            rows = list(compress(b, row))
            may_merge = not SUMPROD and not crowded and width >= 16
            if may_merge and 4 * len(set(factors)) < 3 * len(factors):
                factors, rows = merge_equal_factors(factors, rows)
            result += dot_products([factors], zip(*rows))
    return result


def dot_products(rows: Rows, columns: Iterable[Row]) -> Matrix:
    if SUMPROD:
        return [[SUMPROD(row, column) for column in columns] for row in rows]
    return [[sum(map(mul, row, column)) for column in columns] for row in rows]


def short_sums(a: Rows, b: Rows) -> Matrix:
    """A·B where B has four rows at most: so few terms cost less written out than as a call."""
    if len(b) == 1:
        return [[t * p for p in b[0]] if t else [0.0] * len(b[0]) for (t,) in a]
    columns = list(zip(*b))
    if len(b) == 2:
        return [[t * p + u * q for p, q in columns] for t, u in a]
    if len(b) == 3:
        return [[t * p + u * q + v * r for p, q, r in columns] for t, u, v in a]
    return [[t * p + u * q + v * r + w * s for p, q, r, s in columns] for t, u, v, w in a]


def merge_equal_factors(factors: Vector, rows: list[Row]) -> tuple[Vector, list[Row]]:
    """f·u + f·v = f·(u + v), and adding is cheaper. Full ink and one-hot inputs repeat a lot."""
    groups: dict[float, list[Row]] = {}
    for factor, row in zip(factors, rows):
        groups.setdefault(factor, []).append(row)
    factors, rows = [], []
    for factor, group in groups.items():
        if len(group) >= 6:
            group = [list(map(sum, zip(*group)))]
        factors += [factor] * len(group)
        rows += group
    return factors, rows
