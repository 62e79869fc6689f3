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

*Floats must become small integers.* Each row of A is counted in a unit that keeps its length
(Euclidean norm) under 2**15, each column of B in one that keeps it under 2**16. A dot product is
at most the product of the lengths (Cauchy-Schwarz), so no sum outgrows its lane. The rounding
puts an entry of A·B off by at most 5e-5·√k·‖row‖·‖column‖, for a row with k non-zeros.

*Converting must be cheap.* A 32-bit float has 23 bits after its point, so adding the *pivot*
1.5·2**23 units to a small number leaves that number, rounded to whole units, in the low bits:

    >>> from struct import Struct
    >>> lane = Struct("<f")
    >>> lanes_to_int(lane, [PIVOT + 6.7]) - lanes_to_int(lane, [PIVOT])
    7

The way back is the same trick reversed. It works for any unit that is a power of two.
"""

from __future__ import annotations

from math import floor, frexp, ldexp

try:
    import sys
    from itertools import compress
    from math import hypot
    from operator import add, mul, sub
    from struct import Struct

    CAN_PACK = sys.implementation.name == "cpython"  # PyPy compiles plain loops to better code
except (ImportError, AttributeError):
    CAN_PACK = False

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .matrix import Matrix, Rows

PIVOT = 1.5 * 2**23
ROW_BITS, COLUMN_BITS = 15, 16
SPARE_BITS = 9  # a lane has 32 bits, and 23 of them go back into a float
TINY_NORM = 1e-18  # shorter rows and columns are rounded as if they were this long


def packed_product(a: Rows, b: Rows) -> Matrix | None:
    """A·B to about five digits, or None where packing would not pay or the numbers do not fit."""
    width = len(b[0])
    if not CAN_PACK or min(len(a), len(b), width) < 4:
        return None
    nonzeros = [list(filter(None, row)) for row in a]
    if not packing_pays(len(a), len(b), width, sum(map(len, nonzeros))):
        return None
    row_units = units_for([hypot(*values) for values in nonzeros], ROW_BITS)
    column_units = units_for(list(map(hypot, *b)), COLUMN_BITS)
    if not row_units or not column_units:
        return None

    lanes = Struct(f"<{width}f")
    pivots = [PIVOT * unit for unit in column_units]
    zero = lanes_to_int(lanes, pivots)
    packed = [lanes_to_int(lanes, map(add, row, pivots)) - zero for row in b]

    ones = int.from_bytes(b"\1\0\0\0" * width, "little")  # 1 in every lane
    middle = ones * (2**31 + 2 ** (SPARE_BITS - 1))  # sums start here: none goes below zero
    fractions = ones * (2**23 - 1)
    ways_back = {}  # for each unit that a row has: the result's pivots, and their exponent bits
    for unit in set(row_units):
        offsets = [pivot * unit * 2**SPARE_BITS for pivot in pivots]
        ways_back[unit] = offsets, lanes_to_int(lanes, offsets) & ~fractions

    result = []
    for row, values, unit in zip(a, nonzeros, row_units):
        if not values:
            result.append([0.0] * width)
            continue
        counts = [floor(value / unit + 0.5) for value in values]
        total = sum(map(mul, counts, compress(packed, row)), middle)  # all the real work
        offsets, exponents = ways_back[unit]
        floats = (total >> SPARE_BITS) & fractions | exponents
        result.append(list(map(sub, lanes.unpack(floats.to_bytes(4 * width, "little")), offsets)))
    return result


def packing_pays(rows: int, depth: int, width: int, nonzeros: int) -> bool:
    """Compare rough costs in nanoseconds. We never time it: a seed must fix the result."""
    packing = 10_000 + depth * (500 + 65 * width) + rows * 2_000 + nonzeros * (140 + 3 * width)
    return packing < nonzeros * width * 30 + rows * width * 60


def units_for(norms: list[float], bits: int) -> list[float] | None:
    """For each norm, a power of two in which it counts just under 2**bits; 5% is kept for rounding.

    None if the norms are NaN, or beyond what a 32-bit float can hold once multiplied.
    """
    if not 1e-9 < sum(norms) < 1e17:
        return None
    return [ldexp(1.0, frexp(1.05 * norm + TINY_NORM)[1] - bits) for norm in norms]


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
