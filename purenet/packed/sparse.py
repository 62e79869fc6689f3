"""Lanes for rows that are nearly all zeros, such as words: a dict of the other counts for each."""

from __future__ import annotations

from math import inf, sqrt

from .lanes import FACTOR_LIMIT, LANE_CODE, Lanes

try:
    from array import array
    from math import hypot
    from operator import mul
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .lanes import Cells


class SparseLanes(Lanes):
    def __init__(self, rows: list[dict[int, int]], width: int, bits: int, step: float) -> None:
        # A quarter of the usual bound, since rounding long rows again would make them dense.
        Lanes.__init__(self, len(rows), width, bits, step, FACTOR_LIMIT[bits] // 4)
        self.dicts = rows

    def make_cells(self) -> Cells:
        cells = array(LANE_CODE[self.bits], [0]) * (self.height * self.width)
        for i, row in enumerate(self.dicts):
            for j, count in row.items():
                cells[i * self.width + j] = count
        return cells

    def row_length(self) -> float:
        if self.longest == inf:
            self.longest = max([hypot(*row.values()) for row in self.dicts if row], default=0.0)
        return self.longest

    def largest_sum(self, b: Lanes) -> int:
        """Only the few entries of a column that meet a count matter."""
        most = max(map(len, self.dicts))
        return int(1.001 * self.row_length() * min(b.tallest, sqrt(most) * b.bound))

    def weighted_sums(self, words: list[int]) -> list[int]:
        at = words.__getitem__
        return [sum(map(mul, row.values(), map(at, row))) if row else 0 for row in self.dicts]

    def columns(self) -> SparseLanes:
        columns: list[dict[int, int]] = [{} for _ in range(self.width)]
        for i, row in enumerate(self.dicts):
            for j, count in row.items():
                columns[j][i] = count
        return SparseLanes(columns, self.height, self.bits, self.step)


def sparse_lanes(rows: list[dict[int, float]], width: int, bits: int) -> SparseLanes:
    top = max([abs(value) for row in rows for value in row.values()], default=0.0)
    step = max(top, 1e-100) / (FACTOR_LIMIT[bits] // 4)
    counts = [{j: round(value / step) for j, value in row.items()} for row in rows]
    return SparseLanes(counts, width, bits, step)
