"""How many bits training needs. Every row has its say: a rare one is the first to be rounded away.

All the numbers in a matrix share one step, so it is the small among the large that suffer. A factor
keeps about 14 bits in a narrow lane and 30 in a wide one, and we ask that the smallest keep 9.
"""

from __future__ import annotations

from ..checks.inputs import SparseRows
from .packing import are_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.inputs import Inputs
    from ..checks.types import Row, Rows

WIDEST_SPREAD = {32: 2.0**5, 64: 2.0**21}  # the largest number over the smallest
FEW = 0.02  # this share of any rows lies near zero by chance
LOUDEST = 0.1  # the noise that a score may have; its estimate is several times too high


def bits_for_data(x: Inputs, lengths: list[float], importance: Row, least: int) -> int:
    """The narrowest lanes that hold every row, column and sample weight, or 0 if none do."""
    sizes, weights = sorted(filter(None, lengths)), list(filter(None, importance))
    if not sizes or not weights:
        return least
    spread = sizes[-1] / sizes[int(FEW * len(sizes))] * max(weights) / min(weights)
    for bits in range(least, 65, 32):
        step = sizes[-1] / 2 ** (bits // 2 - 2)
        if spread <= WIDEST_SPREAD[bits] and (are_bytes(x) or not loses_a_column(x, step)):
            return bits
    return 0


def loses_a_column(x: Inputs, step: float) -> bool:
    """Does a column span only a few steps, and vary in more rows than it has steps to span?"""
    return any(count > 2 + span / step for span, count in faint_columns(x, 32 * step))


def faint_columns(x: Inputs, reach: float) -> list[tuple[float, int]]:
    """For each column that stays within `reach` of its first value: how far, in how many rows."""
    if isinstance(x, SparseRows):
        columns: dict[int, list[float]] = {}
        for row in x.rows:
            for j, value in row.items():
                columns.setdefault(j, []).append(abs(value))
        found = [(max(c), len(c) - c.count(0)) for c in columns.values()]
        return [(span, count) for span, count in found if span < reach]
    first = x.rows[0]
    faint = dict.fromkeys(range(x.width), (0.0, 0))
    start, end = 1, 8
    while faint and start < len(x.rows):  # most columns drop out in the first few rows
        block = x.rows[start:end]
        for j in list(faint):
            column = [row[j] for row in block]
            if changes := len(block) - column.count(first[j]):
                span = max(faint[j][0], max(column) - first[j], first[j] - min(column))
                faint[j] = span, faint[j][1] + changes
                if span >= reach:
                    faint.pop(j)
        start, end = end, end + min(end, 128)
    return list(faint.values())


def scores_are_noisy(scores: Rows, noise: float) -> bool:
    """Noise of 0.01 in a score is 1% of a probability. Nor may it hide how the rows differ."""
    firsts = [row[0] for row in scores]
    return noise > LOUDEST or (len(scores) >= 8 and noise > LOUDEST * (max(firsts) - min(firsts)))


def count_lost(outputs: Rows, y: Rows, noise: float, bits: int) -> int:
    """How many outputs have an error that is lost in the noise, or beside the batch's largest."""
    errors = [abs(a - t) for row, ts in zip(outputs, y) for a, t in zip(row, ts)]
    floor = noise + max(errors) / 2 ** (bits // 2 - 5)
    return len([error for error in errors if 0 < error < floor])
