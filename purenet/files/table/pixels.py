"""Pictures saved as CSV have hundreds of cells to a row, each from 0 to 255: a byte holds one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

SHADES = [str(shade) for shade in range(256)]
BYTE_OF = {text: shade for shade, text in enumerate(SHADES)}


class PixelCells(Sequence[str]):
    """A row's cells. Those at its ends stay text, as either may be a label. Raises KeyError."""

    def __init__(self, cells: list[str]) -> None:
        self.first, self.last = cells[0], cells[-1]
        self.middle = bytes(map(BYTE_OF.__getitem__, cells[1:-1]))

    def __len__(self) -> int:
        return len(self.middle) + 2

    def __iter__(self) -> Iterator[str]:
        return chain([self.first], map(SHADES.__getitem__, self.middle), [self.last])

    def __getitem__(self, place: Any) -> Any:
        k = range(len(self))[place]
        if isinstance(k, range):
            return [self[i] for i in k]
        if 0 < k <= len(self.middle):
            return SHADES[self.middle[k - 1]]
        return self.last if k else self.first


def pixel_columns(rows: list[PixelCells]) -> list[Any]:
    """Each column as `bytes`, but for an end that holds other cells."""
    cells, width = b"".join([row.middle for row in rows]), len(rows[0].middle)
    first, last = (
        bytes(map(BYTE_OF.__getitem__, end)) if BYTE_OF.keys() >= set(end) else end
        for end in ([row.first for row in rows], [row.last for row in rows])
    )
    return [first, *(cells[j::width] for j in range(width)), last]
