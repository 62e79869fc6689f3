"""Lanes for inputs that are mostly zeros, such as pixels and words: only the rest are kept."""

from __future__ import annotations

from math import inf, sqrt

from .lanes import Lanes
from .words import compact, picked_sums, positions_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .words import Cells

MOST_LISTED = 1_000_000  # places; past that, memory counts for more than the last few percent


class SparseLanes(Lanes):
    """For each row (or once it is `flipped`, each column), some places and the counts there."""

    def __init__(self, places: list[Any], lines: list[Any], like: Lanes, flipped: bool) -> None:
        Lanes.__init__(self, None, like.height, like.layout, like.step, like.bound, like.variance)
        self.places, self.lines, self.flipped = places, lines, flipped

    def transposed(self) -> SparseLanes:
        layout = self.layout.of_width(self.height)
        like = Lanes(None, self.layout.width, layout, self.step, self.bound, self.variance)
        return SparseLanes(self.places, self.lines, like, not self.flipped)

    def make_cells(self) -> Cells:
        width = self.layout.width
        cells = [0] * (self.height * width)
        across, along = (1, width) if self.flipped else (width, 1)
        for i, (places, counts) in enumerate(zip(self.places, self.lines)):
            for j, count in zip(places, counts):
                cells[i * across + j * along] = count
        return compact(cells, self.layout.bits)

    def measure(self) -> None:
        pass  # the stored rows' bound stands

    def shifted(self, shift: int) -> Lanes:
        if not shift:
            return self
        half, step = 1 << shift - 1, self.step * 2.0**shift
        lines = [[count + half >> shift for count in counts] for counts in self.lines]
        bound, variance = self.bound + half >> shift, self.variance + step * step / 12
        like = Lanes(None, self.height, self.layout, step, bound, variance)
        return SparseLanes(self.places, lines, like, self.flipped)

    def row_length(self) -> float:
        return self.longest if self.longest < inf else sqrt(self.layout.width) * self.bound

    def weighted_sums(self, words: list[int]) -> list[int]:
        if not self.flipped:
            return picked_sums(self.lines, self.places, words)
        sums = [0] * self.height
        for places, counts, word in zip(self.places, self.lines, words):
            for i, count in zip(places, counts):
                sums[i] += count * word
        return sums


def places_of(rows: list[Any], width: int, are_places: bool) -> list[Sequence[int]]:
    """Where each row's non-zeros are."""
    everywhere = [] if are_places else list(range(width))
    is_large = len(rows) * min(width, 1000) > 4 * MOST_LISTED
    places: list[Sequence[int]] = []
    for row in rows:
        found = row if are_places else positions_of(row, everywhere)
        places.append(compact(found, 16 if width < 2**15 else 32) if is_large else tuple(found))
    return places
