"""The forms that a network's inputs may take. Each is kept as it came, and expanded by batch."""

from __future__ import annotations

from math import isfinite

from .arguments import adds_up, as_list, check_count, check_rows, is_sequence, pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from .types import Data, Matrix, Vector


class Inputs:
    """Rows of `width` numbers: lists, or compact ones such as `bytes` and arrays."""

    def __init__(self, rows: list[Any], width: int) -> None:
        self.rows, self.width = rows, width

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, i: int) -> Vector:
        return self.expanded(self.rows[i])

    def expanded(self, row: Any) -> Vector:
        return list(row)

    def __iter__(self) -> Iterator[Vector]:
        return iter(map(self.expanded, self.rows))

    def some(self, positions: Sequence[int]) -> Inputs:
        return type(self)(pick(self.rows, positions), self.width)

    def lists(self) -> Matrix:
        return list(map(self.expanded, self.rows))

    def fault(self, row: Any) -> str:
        """What a row must do, if it does not."""
        is_sound = len(row) == self.width and (isinstance(row, bytes) or adds_up(row))
        return "" if is_sound else f"have {self.width} finite numbers"


class SparseRows(Inputs):
    """Inputs that are nearly all zeros, such as words: for each row, {position: value} of the rest.

    >>> list(SparseRows([{2: 1.5}, {}], 3))
    [[0.0, 0.0, 1.5], [0.0, 0.0, 0.0]]
    """

    def expanded(self, row: Any) -> Vector:
        dense = [0.0] * self.width
        for j, value in row.items():
            dense[j] = value
        return dense

    def fault(self, row: Any) -> str:
        is_sound = not row or (min(row) >= 0 and max(row) < self.width and adds_up(row.values()))
        return "" if is_sound else f"map positions 0 to {self.width - 1} to finite numbers"


class ByteRows(Inputs):
    """Images at a byte for each pixel: each row is `bytes`, in which 0 to 255 stand for 0 to 1.

    >>> list(ByteRows([bytes([0, 51, 255])], 3))
    [[0.0, 0.2, 1.0]]
    """

    def expanded(self, row: Any) -> Vector:
        return [byte / 255 for byte in row]

    def fault(self, row: Any) -> str:
        return "" if isinstance(row, bytes) and len(row) == self.width else f"be {self.width} bytes"


def check_inputs(x: Data, width: int, name: str = "x", allow_none: bool = False) -> Inputs:
    if not isinstance(x, Inputs):
        x = as_list(x, name)
        if not x or not all(map(is_compact, x)):
            if x and is_sequence(x[0]) and len(x[0]) and is_sequence(x[0][0]):
                raise ValueError(f"{name}[0] is nested: give each image as one flat row of {width}")
            return Inputs([] if allow_none and not x else check_rows(x, name, width), width)
        x = Inputs(x, width)
    if check_count(x.width, "width") != width or not (x.rows or allow_none):
        raise ValueError(f"{name} must have at least one row, and a width of {width}")
    inputs: Inputs = x
    for i, row in enumerate(inputs.rows):
        if fault := inputs.fault(row):
            raise ValueError(f"{name}[{i}] must {fault}")
    return inputs


def is_compact(row: object) -> bool:
    return type(row).__name__ in ("bytes", "bytearray", "array")


def check_outputs(row: Vector, i: int) -> Vector:
    if not all(map(isfinite, row)):
        raise ValueError(f"row {i} overflows the network: scale the inputs or the weights down")
    return row
