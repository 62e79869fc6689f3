"""A matrix of small whole numbers, with each row held side by side in one big integer.

A row of A·B is a weighted sum of B's rows. Write each row of B as one long number, a *word*, with
a few digits (a *lane*) for each entry, and a single multiplication scales the entire row:

    B = [[1, 2, 3],    packs to    1_002_003
         [4, 5, 6]]                4_005_006

    >>> 7 * 1_002_003 + 8 * 4_005_006    # [7, 8]·B = [39, 54, 69]
    39054069

Python runs that in C, ten times faster an entry than it multiplies floats. Our lanes have 32 bits
(or 64) in place of three digits. That leaves three things to arrange.

*Fractions.* A matrix counts in units of its own `step`, so an entry's value is count·step.

*Signs.* A negative count borrows from the lane above, which does sums and products no harm. To
look at the lanes one by one, add half a lane's range to each (`tops`): then none is negative, and
a lane's top bit says whether its count was.

*Overflow.* A count that outgrew its lane would spoil its neighbour in silence. So every matrix
carries a `bound` that no count exceeds, every operation works out its result's bound before it
starts, and where that would not fit, it first rounds its operands to a larger step. A product's
bound is the length of A's longest row times that of B's longest column (Cauchy-Schwarz).
"""

from __future__ import annotations

from math import inf, sqrt

try:
    import math
    import sys
    from array import array
    from itertools import compress
    from math import hypot
    from operator import mul

    CAN_PACK = sys.implementation.name == "cpython"  # PyPy compiles plain loops to better code
    SUMPROD = getattr(math, "sumprod", None)  # a dot product in C, from Python 3.12 on
except (ImportError, AttributeError):
    CAN_PACK, SUMPROD = False, None

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from ..checks.types import Matrix

    Cells = array[int]

LANE_CODE = {16: "h", 32: "i", 64: "q"}  # `array`'s names for whole numbers of these sizes
LANE_LIMIT = {32: 7 * 2**28, 64: 7 * 2**60}  # 7/8 of what fits: the rest is for rounding
FACTOR_LIMIT = {32: 2**14, 64: 2**30}  # what is enough for a count that is to be multiplied


class Lanes:
    """Counts that never change, as `words`, or as `cells` (one flat array of them), or both."""

    def __init__(self, height: int, width: int, bits: int, step: float, bound: int) -> None:
        self.height, self.width, self.bits = height, width, bits
        self.step, self.bound = step, bound
        self.longest = self.tallest = inf  # bounds on the (Euclidean) length of a row, a column
        self.measured = (0, inf)  # `bound` and `tallest`, when last taken from the counts
        self.made: dict[str, Any] = {}  # each form of this matrix that has been worked out

    def with_words(self, words: list[int], step: float, bound: int) -> Lanes:
        """A new matrix of this one's width."""
        result = Lanes(len(words), self.width, self.bits, step, bound)
        result.made = {"words": words, "ones": self.ones()}
        return result

    def changed(self, words: list[int], step: float, shift: int, most: float) -> Lanes:
        """A new matrix whose counts are within `most` of ours divided by 2**shift."""
        result = self.with_words(words, step, -(-self.bound >> shift) + int(most))
        result.tallest = self.tallest / 2**shift + most * sqrt(self.height)
        result.measured = self.measured[0] >> shift, self.measured[1] / 2**shift
        return result

    def ones(self) -> int:
        """The word with 1 in every lane."""
        if "ones" not in self.made:
            line = array(LANE_CODE[self.bits], [1]) * self.width
            self.made["ones"] = int.from_bytes(line, sys.byteorder)
        ones: int = self.made["ones"]
        return ones

    def tops(self) -> int:
        """The word with the top bit of every lane."""
        return self.ones() << self.bits - 1

    def words(self) -> list[int]:
        if "words" not in self.made:
            cells, code, tops = self.cells(), LANE_CODE[self.bits], self.tops()
            data = (cells if cells.typecode == code else array(code, cells)).tobytes()
            read, order, size = int.from_bytes, sys.byteorder, self.width * self.bits // 8
            self.made["words"] = [
                (read(data[at : at + size], order) ^ tops) - tops
                for at in range(0, len(data), size)
            ]
        words: list[int] = self.made["words"]
        return words

    def cells(self) -> Cells:
        if "cells" not in self.made:
            self.made["cells"] = self.make_cells()
        cells: Cells = self.made["cells"]
        return cells

    def make_cells(self) -> Cells:
        tops, size, order = self.tops(), self.width * self.bits // 8, sys.byteorder
        rows = [(word + tops ^ tops).to_bytes(size, order) for word in self.words()]
        return array(LANE_CODE[self.bits], b"".join(rows))

    def counts(self) -> list[int]:
        if "counts" not in self.made:
            self.made["counts"] = self.cells().tolist()
        counts: list[int] = self.made["counts"]
        return counts

    def rows(self) -> Iterator[list[int]]:
        """Made one at a time: thousands of lists at once would keep the garbage collector busy."""
        counts, width = self.counts(), self.width
        return (counts[at : at + width] for at in range(0, len(counts), width))

    def floats(self) -> Matrix:
        step, width, cells = self.step, self.width, self.cells()
        rows = (cells[at : at + width].tolist() for at in range(0, len(cells), width))
        return [[step * count for count in row] if any(row) else [0.0] * width for row in rows]

    def measure(self) -> None:
        """Take each bound from the counts themselves again, if it may have drifted far off."""
        bound, tallest = self.measured
        if 3 * self.bound > 4 * bound:
            bound = self.bound = min(self.bound, size_bound(self.words(), self.width, self.bits))
        if 2 * self.tallest > 3 * tallest:
            tallest = self.measure_columns()
        self.measured = bound, tallest

    def measure_columns(self) -> float:
        cells, width = self.cells(), self.width
        self.tallest = max([hypot(*cells[j::width].tolist()) for j in range(width)])
        return self.tallest

    def fitted(self, limit: int) -> Lanes:
        """This matrix with no count past `limit`, rounded no more than it must be."""
        if self.bound <= limit:
            return self
        last: Lanes | None = self.made.get("fitted")
        if last and min(limit // 2, FACTOR_LIMIT[self.bits] // 8) < last.bound <= limit:
            return last  # good enough, and already paid for
        self.measure()
        last = self.shifted((max(0, self.bound - 1) // limit).bit_length())
        if last is not self:
            self.made["fitted"] = last
        return last

    def shifted(self, shift: int) -> Lanes:
        """The same values, counted in steps 2**shift times as large."""
        if not shift:
            return self
        return self.changed(self.times(1, shift), self.step * 2.0**shift, shift, 0.5)

    def times(self, factor: int, shift: int) -> list[int]:
        """The words with each count times factor / 2**shift, rounded. Its product must fit a lane.

        Shifting a word drops each lane's low bits into the top of the lane below: mask them off.
        """
        if not shift:
            return [word * factor for word in self.words()]
        if shift > self.bits - 4:  # nothing is left but a step or two
            return [0] * self.height
        ones, tops = self.ones(), self.tops()
        start, back = tops + (ones << shift - 1), tops >> shift  # half a new step, to round
        mask = (back << 1) - ones
        if factor == 1:
            return [(w + start >> shift & mask) - back if w else 0 for w in self.words()]
        return [(w * factor + start >> shift & mask) - back if w else 0 for w in self.words()]

    def row_length(self) -> float:
        """No row is longer than this. It is measured only if the plain bound would cost bits."""
        self.longest = min(self.longest, sqrt(self.width) * self.bound)
        if self.longest > 4 * FACTOR_LIMIT[self.bits] and "row lengths" not in self.made:
            self.longest = self.made["row lengths"] = max([hypot(*row) for row in self.rows()])
        return self.longest

    def largest_sum(self, b: Lanes) -> int:
        """A bound for our product with B: a dot product is at most the product of two lengths."""
        return int(1.001 * self.row_length() * min(b.tallest, sqrt(b.height) * b.bound))

    def weighted_sums(self, words: list[int]) -> list[int]:
        """For each of our rows, Σ count·word: the whole of a matrix product."""
        counts, rows, start = self.counts(), self.rows(), 0
        if self.width == 1:
            return [count * words[0] for count in counts]
        sample = counts[:: 2 * (len(counts) // 128) + 1]
        usual = counts[0]
        if usual and 2 * sample.count(usual) > len(sample) > 8:
            # A background that is not 0, as in centred images: count from there instead.
            rows, start = ([count - usual for count in row] for row in rows), usual * sum(words)
        elif 8 * sample.count(0) <= len(sample):
            if SUMPROD:
                return [SUMPROD(row, words) for row in rows]
            return [sum(map(mul, row, words)) for row in rows]
        return [sum(map(mul, filter(None, row), compress(words, row)), start) for row in rows]


def size_bound(words: Iterable[int], width: int, bits: int) -> int:
    """The power of two that no count in these words exceeds.

    A small count's high bits are all alike, so the highest bit to differ from the one below it
    gives the count's size, whatever its sign.
    """
    changes = 0
    for word in map(abs, filter(None, words)):
        changes |= word ^ word << 1
    lanes = array(LANE_CODE[bits].upper(), changes.to_bytes(width * bits // 8, sys.byteorder))
    return (1 << max(lanes).bit_length()) // 2
