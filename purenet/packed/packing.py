"""From floats to lanes.

Rounding floats one by one is slow, so the processor does it for us. A float has 52 bits after its
point. Add the *pivot* 1.5·2**52 steps to a small number, and that number is left in the low bits,
rounded to whole steps:

    >>> from struct import pack, unpack
    >>> unpack("<ii", pack("<d", PIVOT + 6.7))[0], unpack("<ii", pack("<d", PIVOT - 6.7))[0]
    (7, -7)
"""

from __future__ import annotations

from math import inf, sqrt

from .lanes import LANE_CODE, Lanes, size_bound
from .sparse import SparseLanes

try:
    import sys
    from array import array
    from itertools import accumulate, compress, islice
    from math import frexp, hypot
    from struct import Struct
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Sequence

    from ..checks.types import Rows
    from .lanes import Cells

    Values = Sequence[Collection[float]]

PIVOT = 1.5 * 2**52
SMALLEST, LARGEST = 1e-120, 1e120  # steps are multiplied together, and must stay floats


def float_lanes(rows: Rows, bits: int) -> Lanes:
    """Floats, with as many of their bits as the lanes hold."""
    bound = 2**30 if bits == 32 else 2**50
    rows, lengths = list(rows), [0.0] * len(rows[0])
    if set(map(len, rows)) != {len(lengths)}:
        raise ValueError("a layer gave rows of different lengths: make them all one length")
    for at in range(0, len(rows), 32):  # the columns' lengths, from rows that are in the cache
        lengths = list(map(hypot, lengths, *rows[at : at + 32]))
    tallest = greatest(lengths)
    lanes = Lanes(len(rows), len(rows[0]), bits, step_for(tallest, bound), bound)
    lanes.tallest = tallest / lanes.step + len(rows)  # rounding may add that
    lanes.measured = 0, lanes.tallest
    if bits == 32:
        lanes.made["cells"] = rounded(rows, lanes.step, "i")
    else:  # a lane holds the whole float, so take the pivot's own bits away
        lanes.made["cells"] = rounded(rows, lanes.step, "q")
        start = int.from_bytes(rounded([[0.0] * lanes.width], lanes.step, "q"), sys.byteorder)
        lanes.made = {"words": [word - start for word in lanes.words()]}
    return lanes


def greatest(lengths: list[float]) -> float:
    if not sum(lengths) < LARGEST:  # also true of NaN
        raise OverflowError("the numbers are too large to pack")
    return max(lengths)


def step_for(length: float, bound: int) -> float:
    """The power of two in which this length, and so any entry in it, counts less than `bound`."""
    return 2.0 ** frexp(1.001 * length + SMALLEST)[1] / bound


def rounded(rows: Iterable[Iterable[float]], step: float, code: str) -> Cells:
    """The low bits of each entry plus the pivot, in one flat array."""
    pivot, cells = PIVOT * step, array(code)
    parts = 8 // cells.itemsize
    lowest = 0 if sys.byteorder == "little" else parts - 1
    remaining = iter(rows)
    for block in iter(lambda: list(islice(remaining, 8)), []):  # few enough for the cache
        sums = [value + pivot for row in block for value in row]
        cells += array(code, Struct(f"{len(sums)}d").pack(*sums))[lowest::parts]
    return cells


class PackedRows:
    """Inputs, rounded once to half a lane, for batches to be taken from.

    With `places`, only each row's non-zeros are kept, and those are where they belong.
    """

    def __init__(
        self, rows: Values, width: int, bits: int, places: list[Sequence[int]] | None = None
    ) -> None:
        self.bits, self.width, self.places = bits, width, places
        self.ends = [0] + list(accumulate(map(len, places or rows)))
        longest = greatest([hypot(*row) for row in rows])
        self.step = step_for(longest, 2 ** (15 if bits == 32 else 30))
        self.longest = longest / self.step + sqrt(width)  # rounding may add that
        kept = (filter(None, row) for row in rows) if places else rows
        self.cells = rounded(kept, self.step, LANE_CODE[bits // 2])
        blocks = (self.cells[at : at + 512] for at in range(0, len(self.cells), 512))
        self.bound = size_bound((int.from_bytes(b, sys.byteorder) for b in blocks), 513, bits // 2)

    def take(self, positions: Sequence[int]) -> Lanes:
        lanes = Lanes(len(positions), self.width, self.bits, self.step, self.bound)
        lanes.longest, lanes.measured = self.longest, (self.bound, inf)
        rows = [self.cells[self.ends[i] : self.ends[i + 1]] for i in positions]
        if self.places:
            return SparseLanes([(self.places[i], row) for i, row in zip(positions, rows)], lanes)
        lanes.made["cells"] = array(self.cells.typecode, b"".join(rows))
        return lanes


def places_of(rows: Rows) -> list[Sequence[int]]:
    """Where each row's non-zeros are."""
    everywhere = list(range(len(rows[0])))
    return [tuple(compress(everywhere, row)) for row in rows]
