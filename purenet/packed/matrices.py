"""`Packed`: to its reader a list of rows, and to matrix.py the way to each operation's twin."""

from __future__ import annotations

from .arranging import lanes_add_patches, lanes_patches, lanes_reshaped, lanes_transposed
from .packing import LARGEST, SMALLEST, float_lanes
from .twins import (
    contest,
    lanes_add_row,
    lanes_add_scaled,
    lanes_column_sums,
    lanes_masked,
    lanes_mean_square,
    lanes_product,
    lanes_scaled,
    lanes_to_largest,
    lanes_where_positive,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..checks.types import Matrix, Row, Rows, Vector
    from ..support.windows import Windows
    from .lanes import Lanes


class Packed:
    """A matrix as floats, as lanes of `bits` bits, or as both; each is made when it is needed.

    Reading its rows hands the floats out. They may then be edited, so the lanes are dropped.
    """

    def __init__(self, bits: int, rows: Any = None, lanes: Lanes | None = None) -> None:
        self.bits, self.lanes = bits, lanes
        self.rows: Matrix | None = rows
        self.arranged: dict[object, Packed] = {}  # a layer asks for these more than once

    def floats(self) -> Matrix:
        """The rows, only to be read."""
        return self.rows or (self.lanes.floats() if self.lanes else [])

    def hand_out(self) -> Matrix:
        self.rows, self.lanes, self.arranged = self.floats(), None, {}
        return self.rows

    def __len__(self) -> int:
        return self.lanes.height if self.lanes else len(self.floats())

    def __iter__(self) -> Iterator[Vector]:
        return iter(self.hand_out())

    def __getitem__(self, i: int) -> Vector:
        return self.hand_out()[i]

    def __setitem__(self, i: int, row: Vector) -> None:
        self.hand_out()[i] = row

    def __getstate__(self) -> dict[str, Any]:
        lanes = None if self.rows else self.of(self)
        bare = lanes and lanes.changed(lanes.words(), lanes.step, 0, 0)
        return Packed(self.bits, self.rows, bare).__dict__

    def of(self, other: Rows) -> Lanes:
        """Any matrix, as lanes of this one's size."""
        if not isinstance(other, Packed):
            return float_lanes(other, self.bits)
        if other.bits != self.bits:
            return float_lanes(other.floats(), self.bits)
        other.lanes = other.lanes or float_lanes(other.floats(), self.bits)
        return other.lanes

    def result(self, lanes: Lanes) -> Packed:
        if not lanes.step < LARGEST:
            raise OverflowError("the numbers are too large to pack")
        if lanes.step < SMALLEST * SMALLEST:
            lanes = lanes.with_words([0] * lanes.height, SMALLEST, 0)
        return Packed(self.bits, None, lanes)

    def product(self, b: Rows) -> Packed:
        return self.result(lanes_product(self.of(self), self.of(b)))

    def transposed(self) -> Packed:
        return self.result(lanes_transposed(self.of(self)))

    def add_row(self, row: Row) -> Packed:
        return self.result(lanes_add_row(self.of(self), row))

    def column_sums(self) -> Vector:
        return lanes_column_sums(self.of(self))

    def add_scaled(self, factor: float, b: Rows) -> Packed:
        lanes = lanes_add_scaled(self.of(self), factor, self.of(b))
        if lanes:
            return self.copied() if lanes is self.lanes else self.result(lanes)
        pairs = zip(self.floats(), self.of(b).floats())  # a change too small for these lanes
        return Packed(self.bits, [[u + factor * v for u, v in zip(*pair)] for pair in pairs])

    def scaled(self, factor: float) -> Packed:
        if self.rows:  # these floats may hold more than lanes could
            return Packed(self.bits, [[factor * v for v in row] for row in self.rows])
        return self.result(lanes_scaled(self.of(self), factor))

    def mean_square(self, turn: int) -> float:
        return lanes_mean_square(self.of(self), turn)

    def copied(self) -> Packed:
        if self.rows:
            return Packed(self.bits, list(map(list, self.rows)))
        return Packed(self.bits, None, self.lanes)  # lanes never change

    def where_positive(self, a: Rows) -> Packed:
        return self.result(lanes_where_positive(self.of(self), self.of(a)))

    def masked(self, keep: list[list[int]]) -> Packed:
        return self.result(lanes_masked(self.of(self), keep))

    def reshaped(self, width: int) -> Packed:
        if width not in self.arranged:
            self.arranged[width] = self.result(lanes_reshaped(self.of(self), width))
        return self.arranged[width]

    def patches(self, windows: Windows) -> Packed:
        if windows not in self.arranged:
            self.arranged[windows] = self.result(lanes_patches(self.of(self), windows))
        return self.arranged[windows]

    def add_patches(self, windows: Windows) -> Packed:
        return self.result(lanes_add_patches(self.of(self), windows))

    def largest(self, n: int) -> Packed:
        return self.result(contest(self.of(self), n)[0])

    def to_largest(self, n: int, d: Rows) -> Packed:
        return self.result(lanes_to_largest(self.of(self), n, self.of(d)))
