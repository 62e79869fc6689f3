"""A row of small whole numbers, held side by side in one big integer: a *word*.

A row of A·B is a weighted sum of B's rows. Write each row of B as one long number, with a few
digits (a *lane*) for each entry, and a single multiplication scales the entire row:

    B = [[1, 2, 3],    packs to    1_002_003
         [4, 5, 6]]                4_005_006

    >>> 7 * 1_002_003 + 8 * 4_005_006    # [7, 8]·B = [39, 54, 69]
    39054069

Python runs that in C, ten times faster an entry than it multiplies floats. Our lanes have 32 bits
(or 64) in place of three digits. A negative count borrows from the lane above, which does sums and
products no harm. To look at the lanes one by one, add half a lane's range to each (`tops`): then
none is negative, and a lane's top bit says whether its count was.

This file is all that differs between interpreters: packing, unpacking and the weighted sum, each by
the quickest means that the host has. *Cells* are a matrix's counts in one flat array, or list.
"""

from __future__ import annotations

import math
from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    Cells = Any  # an array, or a list

HAS_LIBRARY = HAS_ARRAY = HAS_COMPRESS = IS_COMPILED = False
try:
    from itertools import compress

    HAS_COMPRESS = True
except ImportError:
    pass
try:
    import sys
    from array import array

    IS_COMPILED = sys.implementation.name == "pypy"  # its plain loops beat all of this
    HAS_ARRAY = sys.byteorder == "little"
    from operator import itemgetter, mul
    from struct import Struct

    HAS_LIBRARY = HAS_ARRAY and HAS_COMPRESS
except (ImportError, AttributeError):
    pass

SUMPROD: Any = getattr(math, "sumprod", None)  # a dot product in C, from Python 3.12 on
HYPOT: Any = getattr(math, "hypot", None)
CAN_PACK = not IS_COMPILED and 1.0 + 2.0**-40 > 1.0  # a small board's floats are too short
LANE_CODE = {16: "h", 32: "i", 64: "q"}  # `array`'s names for whole numbers of these sizes
PIVOT = 1.5 * 2**52
BLOCK = 32  # lanes that are joined or parted at a time, where there is only arithmetic to do it


class Layout:
    """The shape of a word, and the words that have 1, or the top bit, in every lane."""

    def __init__(self, width: int, bits: int) -> None:
        self.width, self.bits, self.size = width, bits, width * bits // 8
        self.ones = ((1 << width * bits) - 1) // ((1 << bits) - 1)
        self.tops = self.ones << bits - 1
        self.code = LANE_CODE[bits]
        self.limit = 7 << bits - 4  # 7/8 of what fits in a lane: the rest is for rounding
        self.half = 1 << bits // 2 - 2  # about half a lane
        # The left side of a product. In training it must leave bits to the gradients on the right.
        self.factor = self.half if bits == 32 else 2 * self.half
        self.lane = (1 << bits) - 1
        self.folds = [bits << power for power in range(math.frexp(width - 1)[1])]
        self.roundings: dict[int, tuple[int, int, int]] = {}
        self.pickers: dict[object, Any] = {}  # for each convolution's windows
        self.family = {width: self}  # the layouts of one run, by their width

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (self.width, self.bits)

    def of_width(self, width: int) -> Layout:
        if width not in self.family:
            self.family[width] = Layout(width, self.bits)
            self.family[width].family = self.family
        return self.family[width]

    def rounding(self, shift: int) -> tuple[int, int, int]:
        """`(word + start >> shift & mask) - back` divides each lane by 2**shift, and rounds it.

        Shifting drops each lane's low bits into the top of the lane below: the mask clears them.
        """
        if shift not in self.roundings:
            back = self.tops >> shift
            start = self.tops + (self.ones << shift - 1)
            self.roundings[shift] = start, (back << 1) - self.ones, back
        return self.roundings[shift]


def words_of(cells: Cells, layout: Layout) -> list[int]:
    tops, size, width, bits = layout.tops, layout.size, layout.width, layout.bits
    if HAS_ARRAY:
        data, read = bytes(array(layout.code, cells)), int.from_bytes
        if len(data) == size:
            return [(read(data, "little") ^ tops) - tops]
        starts = range(0, len(data), size)
        return [(read(data[at : at + size], "little") ^ tops) - tops for at in starts]
    words, units = [0] * (len(cells) // width), [1 << bits * j for j in range(min(width, BLOCK))]
    for j in range(0, width, BLOCK):
        count = min(BLOCK, width - j)
        parts = [cells[at : at + count] for at in range(j, len(cells), width)]
        sums = weighted_sums(parts, units[:count], False)
        words = [word + (part << bits * j) for word, part in zip(words, sums)]
    return words


def mask_words(rows: list[list[int]], layout: Layout) -> list[int]:
    """The same for rows of 0s and 1s, which need only a byte each."""
    if not HAS_LIBRARY:
        return words_of(joined(rows), layout)
    data, words = bytearray(layout.size), []
    for row in rows:
        data[:: layout.bits // 8] = row
        words.append(int.from_bytes(data, "little"))
    return words


def cells_of(words: list[int], layout: Layout) -> Cells:
    tops, size, width, bits = layout.tops, layout.size, layout.width, layout.bits
    if HAS_ARRAY:
        rows = [(word + tops ^ tops).to_bytes(size, "little") for word in words]
        return array(layout.code, b"".join(rows))
    lane, top, block = layout.lane, 1 << bits - 1, (1 << bits * BLOCK) - 1
    starts = range(0, width, BLOCK)
    blocks = [(bits * j, list(range(0, bits * min(BLOCK, width - j), bits))) for j in starts]
    parts = [(word + tops >> at & block, shifts) for word in words for at, shifts in blocks]
    return [(part >> shift & lane) - top for part, shifts in parts for shift in shifts]


def strided(cells: Cells, start: int, stride: int) -> Cells:
    if HAS_ARRAY and not HAS_LIBRARY:  # MicroPython's arrays cannot
        return [cells[i] for i in range(start, len(cells), stride)]
    return cells[start::stride]


def joined(parts: list[Cells]) -> Cells:
    """Several runs of cells as one. `bytes` are cells too, from 0 to 255."""
    if HAS_LIBRARY:
        return array(getattr(parts[0], "typecode", "B"), b"".join(parts))
    return [count for part in parts for count in part]


def rounded(values: Iterable[Iterable[float]], step: float, bits: int) -> Cells:
    """Rows of floats as whole numbers of `bits` bits, in steps of a power of two.

    Rounding floats one by one is slow, so the processor does it for us. A float has 52 bits after
    its point. Add the *pivot* 1.5·2**52 steps to a small number, and that number is left in the low
    bits, rounded to whole steps.
    """
    if not HAS_LIBRARY:
        per_step = 1.0 / step
        return compact([round(v * per_step) if v else 0 for row in values for v in row], bits)
    pivot = PIVOT * step
    sums = [v + pivot for row in values for v in row]
    data = Struct(f"{len(sums)}d").pack(*sums)
    if bits < 64:
        return array(LANE_CODE[bits], data)[:: 64 // bits]
    # A lane holds the whole float, so take the pivot's own bits away.
    top = 1 << 63
    offsets = array("Q", [top - array("Q", Struct("d").pack(pivot))[0]]) * len(sums)
    lifted = int.from_bytes(data, "little") + int.from_bytes(offsets, "little")
    tops = int.from_bytes(array("Q", [top]) * len(sums), "little")
    return array("q", (lifted ^ tops).to_bytes(len(data), "little"))


def compact(counts: list[int], bits: int) -> Cells:
    """Counts in as little memory as the host allows."""
    return array(LANE_CODE[bits], counts) if HAS_ARRAY else counts


def weighted_sums(rows: Iterable[Sequence[int]], words: list[int], has_zeros: bool) -> list[int]:
    """For each row, Σ count·word: the whole of a matrix product."""
    if HAS_LIBRARY and has_zeros:
        return [sum(map(mul, filter(None, row), compress(words, row))) for row in rows]
    if SUMPROD and HAS_COMPRESS and has_zeros:
        return [SUMPROD(filter(None, row), compress(words, row)) for row in rows]
    if SUMPROD:
        return [SUMPROD(row, words) for row in rows]
    if HAS_LIBRARY:
        return [sum(map(mul, row, words)) for row in rows]
    sums = []
    for row in rows:
        total = 0
        for count, word in zip(row, words):
            if count:
                total += count * word
        sums.append(total)
    return sums


def lengths_of(rows: Iterable[Any]) -> list[float]:
    """The Euclidean length of each row."""
    if HYPOT:
        return [HYPOT(*row) for row in rows]
    return [sqrt(sum([v * v for v in row if v])) for row in rows]


def picked_sums(rows: list[Any], places: list[Any], words: list[int]) -> list[int]:
    """The same for rows that list only their non-zeros, which belong in these places."""
    if HAS_LIBRARY:
        word_at = words.__getitem__
        return [sum(map(mul, row, map(word_at, at))) for row, at in zip(rows, places)]
    pairs = zip(rows, places)
    return [weighted_sums([row], [words[i] for i in at], False)[0] for row, at in pairs]


def positions_of(row: Sequence[float], everywhere: list[int]) -> list[int]:
    """Of a row's non-zeros."""
    if HAS_COMPRESS:
        return list(compress(everywhere, row))
    return [j for j in everywhere if row[j]]


def picker(places: list[int], size: int) -> Callable[[Cells], Cells]:
    """A function that picks these places from every `size` cells; place −1 gives 0.

    From an array, neighbouring places are cut out together, as one slice.
    """
    runs: list[list[int]] = []  # the start and the end of each
    for i, place in enumerate(places):
        if i and (places[i - 1] < 0 if place < 0 else place == runs[-1][1]):
            runs[-1][1] += 1
        else:
            runs.append([size, size + 1] if place < 0 else [place, place + 1])
    zeros = max([end for _, end in runs] + [size]) - size
    cutters = {}  # by the bytes in a cell

    def pick_cells(cells: Cells) -> Cells:
        if not HAS_LIBRARY:
            padded = [list(cells[at : at + size]) + [0] for at in range(0, len(cells), size)]
            return [row[i] for row in padded for i in places]
        unit = cells.itemsize
        if unit not in cutters:
            cutters[unit] = itemgetter(slice(0), *[slice(unit * i, unit * j) for i, j in runs])
        data, tail, cut = cells.tobytes(), bytes(unit * zeros), cutters[unit]
        rows = [data[at : at + unit * size] + tail for at in range(0, len(data), unit * size)]
        return array(cells.typecode, b"".join([b"".join(cut(row)) for row in rows]))

    return pick_cells
