"""From floats to lanes."""

from __future__ import annotations

from math import frexp, inf, sqrt

from ..checks.inputs import ByteRows, SparseRows
from .lanes import Lanes
from .sparse import SparseLanes, places_of
from .words import joined, lengths_of, rounded, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..checks.inputs import Inputs
    from ..checks.types import Rows
    from .words import Layout

SMALLEST, LARGEST = 1e-120, 1e120  # steps are multiplied together, and must stay floats


def as_lanes(a: Any, like: Layout) -> Lanes:
    """Any matrix, as lanes of this size."""
    if not isinstance(a, Lanes):
        return float_lanes(a, like)
    return a if a.layout.bits == like.bits else float_lanes(a.floats(), like)


def float_lanes(rows: Any, like: Layout, is_factor: bool = False) -> Lanes:
    """Floats, with as many of their bits as a lane holds; or half as many, for a factor."""
    layout, height = like.of_width(len(rows[0])), len(rows)
    if set(map(len, rows)) != {layout.width}:
        raise ValueError("a layer gave rows of different lengths: make them all one length")
    blocks = [rows[at : at + 32] for at in range(0, height, 32)]  # few enough for the cache
    parts = [lengths_of(zip(*block)) for block in blocks]
    tallest = greatest(lengths_of(zip(*parts)) if height > 32 else parts[0])
    bound = layout.half if is_factor else 1 << min(layout.bits - 2, 50)
    step = step_for(tallest, bound)
    lanes = Lanes(None, height, layout, step, int(tallest / step) + 1, step * step / 12)
    lanes.tallest = tallest / step + 0.5 * sqrt(height)  # rounding may add that
    lanes.measured = lanes.bound if height <= 32 else 0, lanes.tallest
    if height <= 32:
        lanes.own_cells = rounded(rows, step, layout.bits)
    else:
        parts_in_words = [words_of(rounded(block, step, layout.bits), layout) for block in blocks]
        lanes.own_words = [word for words in parts_in_words for word in words]
    return lanes


def weight_lanes(rows: Any, like: Layout) -> Lanes:
    """They keep their floats until they change by more than floats could add."""
    lanes = float_lanes(rows, like)
    lanes.exact = rows
    return lanes


def greatest(lengths: list[float]) -> float:
    if not sum(lengths) < LARGEST:  # also true of NaN
        raise OverflowError("the numbers are too large to pack")
    return max(lengths)


def step_for(length: float, bound: int) -> float:
    """The power of two in which this length, and so any entry in it, counts less than `bound`."""
    return 2.0 ** frexp(1.001 * length + SMALLEST)[1] / bound


def row_lengths(x: Inputs) -> list[float]:
    if isinstance(x, SparseRows):
        return lengths_of([row.values() for row in x.rows])
    if isinstance(x, ByteRows):
        return [length / 255 for length in lengths_of(row.replace(b"\0", b"") for row in x.rows)]
    return lengths_of(x.rows)


def are_bytes(x: Inputs) -> bool:
    """Such rows are counts already."""
    return all(isinstance(row, bytes) for row in x.rows)


class PackedRows:
    """Inputs, rounded once to half a lane, for batches to be taken from.

    If the first layer `skips_zeros` and many are, only the rest are kept, with their places.
    """

    def __init__(self, x: Inputs, longest: float, like: Layout, skips_zeros: bool) -> None:
        self.layout = like.of_width(x.width)
        rows, self.places = x.rows, None
        if isinstance(x, SparseRows):
            self.places = places_of([list(row) for row in rows], x.width, True)
            rows = [row.values() for row in rows]
        elif skips_zeros and mostly_zeros(x):
            self.places = places_of(rows, x.width, False)
        if are_bytes(x):
            self.step, self.variance = 1 / 255 if isinstance(x, ByteRows) else 1.0, 0.0
            self.rows = [row.replace(b"\0", b"") for row in rows] if self.places else rows
            self.bound = 255
        else:
            self.step = step_for(longest, 2 * like.half)
            self.variance, self.bound = self.step**2 / 12, 0
            self.rows = self.rounded_rows(rows, isinstance(x, SparseRows))
        self.longest = longest / self.step + 0.5 * sqrt(x.width)  # rounding may add that

    def rounded_rows(self, rows: list[Any], keeps_zeros: bool) -> list[Any]:
        """It also finds the `bound`."""
        result, count = [], 1 + 2048 // self.layout.width
        sizes = list(map(len, self.places or rows))
        for at in range(0, len(rows), count):
            block: Any = rows[at : at + count]
            if self.places and not keeps_zeros:
                block = [filter(None, row) for row in block]
            cells, end = rounded(block, self.step, self.layout.bits // 2), 0
            if len(cells):
                self.bound = max(self.bound, max(cells), -min(cells))
            for size in sizes[at : at + count]:
                result.append(cells[end : end + size])
                end += size
        return result

    def take(self, positions: Sequence[int]) -> Lanes:
        rows, layout = [self.rows[i] for i in positions], self.layout
        lanes = Lanes(None, len(rows), layout, self.step, self.bound, self.variance)
        if self.places:
            lanes = SparseLanes([self.places[i] for i in positions], rows, lanes, False)
        else:
            lanes.own_cells = joined(rows)
        lanes.longest, lanes.measured = self.longest, (self.bound, inf)
        return lanes


def mostly_zeros(x: Inputs) -> bool:
    """Only speed depends on the answer, so a sample will do."""
    sample: Rows = [list(row) for row in x.rows[:: 1 + len(x.rows) // 16]]
    return sum([row.count(0) for row in sample]) > 0.4 * len(sample) * x.width
