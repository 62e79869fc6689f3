"""Lanes for inputs that are mostly zeros, such as pixels and words: only the rest are kept."""

from __future__ import annotations

from math import sqrt

from .lanes import LANE_CODE, Lanes

try:
    from array import array
    from operator import mul
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .lanes import Cells

    Line = tuple[Sequence[int], Sequence[int]]  # places, and the counts there


class SparseLanes(Lanes):
    """A line for each row; or, once it is `flipped`, for each column."""

    def __init__(self, lines: list[Line], like: Lanes, flipped: bool = False) -> None:
        Lanes.__init__(self, like.height, like.width, like.bits, like.step, like.bound)
        self.lines, self.flipped, self.longest = lines, flipped, like.longest

    def transposed(self) -> SparseLanes:
        like = Lanes(self.width, self.height, self.bits, self.step, self.bound)
        return SparseLanes(self.lines, like, not self.flipped)

    def make_cells(self) -> Cells:
        cells = array(LANE_CODE[self.bits], [0]) * (self.height * self.width)
        across, along = (1, self.width) if self.flipped else (self.width, 1)
        for i, (places, counts) in enumerate(self.lines):
            for j, count in zip(places, counts):
                cells[i * across + j * along] = count
        return cells

    def shifted(self, shift: int) -> Lanes:
        if not shift:
            return self
        half = 1 << shift - 1
        lines: list[Line] = [(at, [c + half >> shift for c in counts]) for at, counts in self.lines]
        step, bound = self.step * 2.0**shift, self.bound + half >> shift
        return SparseLanes(
            lines, Lanes(self.height, self.width, self.bits, step, bound), self.flipped
        )

    def row_length(self) -> float:
        return min(self.longest, sqrt(self.width) * self.bound)

    def weighted_sums(self, words: list[int]) -> list[int]:
        if not self.flipped:
            word_at = words.__getitem__
            return [sum(map(mul, counts, map(word_at, places))) for places, counts in self.lines]
        sums = [0] * self.height
        for (places, counts), word in zip(self.lines, words):
            for i, count in zip(places, counts):
                sums[i] += count * word
        return sums
