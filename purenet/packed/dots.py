"""The fastest product of plain floats: skip zeros, and leave the inner loop to built-in functions.

A row's sums are rounded alike in any batch.
"""

from __future__ import annotations

from .lanes import SUMPROD

try:
    from itertools import compress, repeat
    from operator import mul
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..support.types import Matrix, Row, Rows, Vector

DOT_COST = 8 if SUMPROD else 16  # nanoseconds for each multiply-add, roughly


def float_product(a: Rows, b: Rows) -> Matrix:
    """A·B, for plain rows."""
    width = len(b[0])
    if len(b) == 1:
        return [[u * v for v in b[0]] if u else [0.0] * width for (u,) in a]
    if width < 4 or (len(b) <= 32 and width <= 16):  # too small for skipping zeros to pay
        return dot_products(a, list(zip(*b)))
    columns: Rows = []
    result = []
    for row in a:
        factors = list(filter(None, row))
        crowded = len(factors) * (DOT_COST + 7 + 30 / width) > len(b) * DOT_COST  # few zeros
        if len(factors) < 4:
            result.append(short_sum(factors, list(compress(b, row)), width))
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


def short_sum(factors: Vector, rows: list[Row], width: int) -> Vector:
    if not factors:
        return [0.0] * width
    total = list(map(mul, repeat(factors[0]), rows[0]))
    for factor, row in zip(factors[1:], rows[1:]):
        total = [t + factor * v for t, v in zip(total, row)]
    return total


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
