"""Why it is fast: one of Python's big integers can do the work of a whole row of floats.

Skip this file on a first reading; it changes how long a product takes, not what it means.

A row of A·B is a weighted sum of B's rows. Write each row of B as one long number, with a few
digits (a *lane*) for each entry, and a single multiplication scales the entire row:

    B = [[1, 2, 3],    packs to    1_002_003
         [4, 5, 6]]                4_005_006

    >>> 7 * 1_002_003 + 8 * 4_005_006    # [7, 8]·B = [39, 54, 69]
    39054069

Python runs that multiplication in C, ten times faster an entry than it multiplies floats. We use
lanes of 32 bits in place of three digits, which leaves two things to arrange.

*Floats must become small integers.* Each row of A is counted in steps of a size that keeps its
length (Euclidean norm) under 2**15, and each column of B under 2**16. A dot product is
at most the product of the lengths (Cauchy-Schwarz), so no sum outgrows its lane. The rounding
puts an entry of A·B off by at most 5e-5·√k·‖row‖·‖column‖, for a row with k non-zeros.

*Converting must be cheap.* A 32-bit float has 23 bits after its point, so adding the *pivot*
1.5·2**23 steps to a small number leaves that number, rounded to whole steps, in the low bits:

    >>> from struct import Struct
    >>> lane = Struct("<f")
    >>> lanes_to_int(lane, [PIVOT + 6.7]) - lanes_to_int(lane, [PIVOT])
    7

The way back is the reverse: keep a lane's top 23 bits, put a pivot's exponent above them, read
the lane as a float, and subtract that pivot. Both ways work for any step that is a power of two.
"""

from __future__ import annotations

import math
from math import floor, frexp, ldexp

try:
    import sys
    from itertools import compress, repeat
    from math import hypot
    from operator import add, mul, sub
    from struct import Struct

    CAN_PACK = sys.implementation.name == "cpython"  # PyPy compiles plain loops to better code
except (ImportError, AttributeError):
    CAN_PACK = False

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..matrix import Matrix, Row, Rows, Vector

PIVOT = 1.5 * 2**23
ROW_BITS, COLUMN_BITS = 15, 16
SPARE_BITS = 9  # a lane has 32 bits, and 23 of them go back into a float
TINY_NORM = 1e-18  # shorter rows and columns are rounded as if they were this long
SUMPROD = getattr(math, "sumprod", None)  # a dot product in C, from Python 3.12 on
DOT_COST = 14 if SUMPROD else 28  # nanoseconds for each multiply-add of floats, roughly


def packed_product(a: Rows, b: Rows) -> Matrix | None:
    """A·B to about five significant figures; None where packing would not pay or would not fit."""
    width = len(b[0])
    if not CAN_PACK or not packing_pays(len(a), len(b), width):
        return None
    norms = list(map(hypot, *b))
    if not 1e-9 < sum(norms) < 1e17:  # beyond this, or with a NaN, 32-bit floats will not do
        return None

    # Pack each row of B.
    lanes = Struct(f"<{width}f")
    pivots = [PIVOT * step_for(norm, COLUMN_BITS) for norm in norms]
    zero = lanes_to_int(lanes, pivots)
    packed = [lanes_to_int(lanes, map(add, row, pivots)) - zero for row in b]

    ones = int.from_bytes(b"\1\0\0\0" * width, "little")  # 1 in every lane
    middle = ones * (2**31 + 2 ** (SPARE_BITS - 1))  # sums start here, so none goes below zero
    fractions = ones * (2**23 - 1)
    ways_back: dict[float, tuple[Vector, int]] = {}  # by step: the result's pivots and exponents
    result = []
    for row in a:
        values = list(filter(None, row))
        if not values:
            result.append([0.0] * width)
            continue
        # Count this row of A in whole steps, and multiply.
        norm = hypot(*values)
        if not norm < 1e17:
            return None
        step = step_for(norm, ROW_BITS)
        per_step = 1.0 / step
        counts = [floor(value * per_step + 0.5) for value in values]
        rows = packed if len(values) == len(row) else compress(packed, row)
        total = sum(map(mul, counts, rows), middle)  # the whole row of A·B, in this one line
        # Unpack.
        if step not in ways_back:
            offsets = list(map(mul, pivots, repeat(step * 2**SPARE_BITS)))
            ways_back[step] = offsets, lanes_to_int(lanes, offsets) & ~fractions
        offsets, exponents = ways_back[step]
        floats = (total >> SPARE_BITS) & fractions | exponents
        result.append(list(map(sub, lanes.unpack(floats.to_bytes(4 * width, "little")), offsets)))
    return result if max(ways_back, default=1.0) > 1e-14 else None


def packing_pays(m: int, k: int, n: int) -> bool:
    """Compare rough costs for (m×k)·(k×n). We never time it: a seed must fix the result."""
    packing = 8000 + 400 * n + k * (600 + 60 * n) + m * (2000 + 55 * n) + m * k * (80 + 2 * n)
    return k >= 4 and packing < m * n * (100 + DOT_COST * k)


def step_for(norm: float, bits: int) -> float:
    """The power of two in which a norm counts just under 2**bits, with 5% kept for rounding."""
    return ldexp(1.0, frexp(1.05 * norm + TINY_NORM)[1] - bits)


def lanes_to_int(lanes: Struct, values: Iterable[float]) -> int:
    """The bits of a row of 32-bit floats, side by side in one integer."""
    return int.from_bytes(lanes.pack(*values), "little")


def rounding_hides_features(x: Rows) -> bool:
    """Would a typical row lose a feature? It does when one is thousands of times the others."""
    if not CAN_PACK:
        return False
    sample = x[:: 1 + len(x) // 128]
    faint = sorted([hypot(*row) for row in sample])[len(sample) // 2] / 300
    lost = [column for column in zip(*sample) if 0 < max(column) - min(column) < faint]
    return 2 * sum([len(column) - column.count(0) for column in lost]) >= len(sample)


# Full precision cannot be packed. There, speed comes from skipping zeros, and from leaving the
# inner loop to built-in functions. A row's sums are rounded alike in any batch.


def unpacked_product(a: Rows, b: Rows) -> Matrix:
    """A·B in full precision."""
    width = len(b[0])
    if width < 4 or (len(b) <= 32 and width <= 16):  # too small for skipping zeros to pay
        return dot_products(a, list(zip(*b)))
    columns: Rows = []
    result = []
    for row in a:
        factors = list(filter(None, row))
        crowded = len(factors) * (DOT_COST + 12 + 50 / width) > len(b) * DOT_COST  # few zeros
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


def short_sum(factors: Vector, rows: Rows, width: int) -> Vector:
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
